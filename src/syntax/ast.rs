//! The tree of an expression. Chains are flat, so its depth follows only the nesting of brackets.

use tfsh_stdlib::{Span, Str, Value};

use super::Diagnostic;

#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum ExprKind {
    /// A number, bool, null, string with no interpolation, or bare object key. In a `.tfvars.json`, any value.
    Literal(Value),
    Reference(Reference),
    Postfix(Box<Postfix>),
    Parentheses(Box<Expr>),
    Tuple(Vec<Expr>),
    Object(Vec<ObjectItem>),
    Call(Box<Call>),
    Unary(UnaryOperator, Box<Expr>),
    Binary(Box<Binary>),
    Conditional(Box<Conditional>),
    For(Box<For>),
    /// Parts to convert to strings and join. An `%{ if }` is a `Conditional` between two templates.
    Template(Vec<Expr>),
    /// `"${x}"` with nothing around it: the value of `x`, unconverted.
    Interpolation(Box<Expr>),
    /// `%{ for }`: holds a tuple `For` whose elements are joined into one string.
    TemplateFor(Box<Expr>),
    /// Text that did not parse. Evaluating it reports the diagnostic.
    Invalid(Diagnostic),
}

/// A name and the constant steps after it, such as `var.users["ana"].id`.
#[derive(Clone, Debug)]
pub struct Reference {
    pub root: Str,
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug)]
pub struct Step {
    pub kind: StepKind,
    /// Includes the dot or the brackets.
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum StepKind {
    Attribute(Str),
    /// A literal key: `[0]`, `["a"]` or the legacy `.0`.
    Index(Value),
}

/// Accesses applied in turn to `source`, which is never itself a `Postfix`.
#[derive(Clone, Debug)]
pub struct Postfix {
    pub source: Expr,
    pub accesses: Vec<Access>,
}

#[derive(Clone, Debug)]
pub enum Access {
    Step(Step),
    /// `[key]` with a computed key. The span includes the brackets.
    Index {
        key: Expr,
        span: Span,
    },
    /// `[*]` or `.*`, which the span covers, with the accesses that apply to each element.
    Splat {
        each: Vec<Access>,
        span: Span,
    },
}

/// A bare name as key is a string `Literal`. So a key that is a `Reference` has steps and no
/// parentheses, which Terraform refuses on evaluation as an "Ambiguous attribute key".
#[derive(Clone, Debug)]
pub struct ObjectItem {
    pub key: Expr,
    pub value: Expr,
}

#[derive(Clone, Debug)]
pub struct Call {
    /// With its namespace, if any: `provider::aws::arn_parse`, `core::max`.
    pub name: Str,
    pub name_span: Span,
    pub arguments: Vec<Expr>,
    /// The last argument is followed by `...`.
    pub expand_last: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnaryOperator {
    Negate,
    Not,
}

/// Operators of one precedence, applied from the left. `rest` is never empty.
#[derive(Clone, Debug)]
pub struct Binary {
    pub first: Expr,
    pub rest: Vec<(BinaryOperator, Expr)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BinaryOperator {
    Or,
    And,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Add,
    Subtract,
    Multiply,
    Divide,
    Modulo,
}

/// `a ? b : c ? d : e` has two arms, and means `a ? b : (c ? d : e)`. `arms` is never empty.
#[derive(Clone, Debug)]
pub struct Conditional {
    pub arms: Vec<Arm>,
    pub otherwise: Expr,
}

#[derive(Clone, Debug)]
pub struct Arm {
    pub condition: Expr,
    pub result: Expr,
}

/// `[for key_name, value_name in collection : value if condition]`, or with `key => value` in braces.
#[derive(Clone, Debug)]
pub struct For {
    pub key_name: Option<Str>,
    pub value_name: Str,
    pub collection: Expr,
    /// Present exactly when the result is an object.
    pub key: Option<Expr>,
    pub value: Expr,
    pub condition: Option<Expr>,
    /// The value is followed by `...`.
    pub grouped: bool,
}

impl Expr {
    pub fn as_reference(&self) -> Option<&Reference> {
        match &self.kind {
            ExprKind::Reference(reference) => Some(reference),
            _ => None,
        }
    }

    /// The name, if this is a bare word such as `string` or `all`.
    pub fn as_keyword(&self) -> Option<&Str> {
        self.as_reference().filter(|reference| reference.steps.is_empty()).map(|reference| &reference.root)
    }

    /// The text, if this is a string with no interpolation or a bare object key.
    pub fn as_string(&self) -> Option<&Str> {
        match &self.kind {
            ExprKind::Literal(Value::String(text)) => Some(text),
            _ => None,
        }
    }
}

impl Reference {
    /// The name of step `position`, if it exists and is an attribute.
    pub fn attribute(&self, position: usize) -> Option<&Str> {
        match &self.steps.get(position)?.kind {
            StepKind::Attribute(name) => Some(name),
            StepKind::Index(_) => None,
        }
    }
}

impl Access {
    pub fn span(&self) -> Span {
        match self {
            Access::Step(Step { span, .. }) | Access::Index { span, .. } | Access::Splat { span, .. } => {
                *span
            }
        }
    }
}

impl UnaryOperator {
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Negate => "-",
            Self::Not => "!",
        }
    }
}

impl BinaryOperator {
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Or => "||",
            Self::And => "&&",
            Self::Equal => "==",
            Self::NotEqual => "!=",
            Self::Less => "<",
            Self::LessOrEqual => "<=",
            Self::Greater => ">",
            Self::GreaterOrEqual => ">=",
            Self::Add => "+",
            Self::Subtract => "-",
            Self::Multiply => "*",
            Self::Divide => "/",
            Self::Modulo => "%",
        }
    }
}

impl For {
    /// The key, value and condition: the parts that see the loop variables.
    pub fn per_element(&self) -> impl Iterator<Item = &Expr> {
        self.key.iter().chain([&self.value]).chain(&self.condition)
    }
}
