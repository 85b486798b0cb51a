//! The one declaration of a function: signature, documentation and body.

use std::fmt;

use super::{Call, CallError};
use crate::{Type, Value};

/// Runs on arguments that are converted, and that are null, unknown, untyped or marked only where
/// their parameter allows it. An argument that is known may still hold unknown elements.
pub type Body = fn(&Call, &[Value]) -> Result<Value, CallError>;

/// Gives the result's type when an unknown argument keeps the body from running. Only then is it
/// called, so that known calls never pay for types: a check that both need goes in a shared helper.
pub type TypeRule = fn(&[Value]) -> Result<Type, CallError>;

/// A function of the language. Start from [`Function::BASE`] for the usual settings.
pub struct Function {
    pub name: &'static str,
    /// One or two sentences.
    pub summary: &'static str,
    /// Expressions, each with an expression that gives exactly the same value. They run as tests.
    pub examples: &'static [(&'static str, &'static str)],
    pub params: &'static [Param],
    /// Takes the arguments after `params`.
    pub variadic: Option<Param>,
    pub returns: Returns,
    /// Whether an unknown result is known not to be null.
    pub never_null: bool,
    /// Whether the result changes from call to call, so that a plan leaves it unknown.
    pub impure: bool,
    pub body: Body,
}

impl Function {
    pub const BASE: Function = Function {
        name: "",
        summary: "",
        examples: &[],
        params: &[],
        variadic: None,
        returns: Returns::Fixed(Shape::Any),
        never_null: true,
        impure: false,
        body: |_, _| {
            Err(CallError::failed("this function works on expressions, so only an evaluator can call it"))
        },
    };

    /// The parameter that takes the argument at `index`.
    pub fn param(&self, index: usize) -> Option<&Param> {
        self.params.get(index).or(self.variadic.as_ref())
    }
}

/// The signature, such as `join(separator string, lists ...list(string)) string`.
impl fmt::Display for Function {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let fixed = self.params.iter().map(|param| format!("{} {}", param.name, param.shape));
        let variadic = self.variadic.iter().map(|param| format!("{} ...{}", param.name, param.shape));
        write!(f, "{}({})", self.name, fixed.chain(variadic).collect::<Vec<_>>().join(", "))?;
        match self.returns {
            Returns::Fixed(Shape::Any) | Returns::Computed(_) => Ok(()),
            Returns::Fixed(shape) => write!(f, " {shape}"),
        }
    }
}

#[derive(Clone, Copy)]
pub enum Returns {
    Fixed(Shape),
    Computed(TypeRule),
}

/// A parameter. Each `allow_` hands one kind of argument to the body instead of the common handling.
#[derive(Clone, Copy)]
pub struct Param {
    pub name: &'static str,
    pub shape: Shape,
    pub(super) null: bool,
    pub(super) unknown: bool,
    pub(super) untyped: bool,
    pub(super) marked: bool,
    pub(super) moves_elements: bool,
}

impl Param {
    pub const fn new(name: &'static str, shape: Shape) -> Param {
        Param {
            name,
            shape,
            null: false,
            unknown: false,
            untyped: false,
            marked: false,
            moves_elements: false,
        }
    }

    /// Otherwise a null is an error.
    pub const fn allow_null(self) -> Param {
        Param { null: true, ..self }
    }

    /// Otherwise an unknown, or an open object, makes the result unknown.
    pub const fn allow_unknown(self) -> Param {
        Param { unknown: true, ..self }
    }

    /// Otherwise a null or unknown of dynamic type makes the result an unknown of dynamic type.
    pub const fn allow_dynamic(self) -> Param {
        Param { untyped: true, ..self }
    }

    /// Otherwise marks at any depth move from the argument to the result.
    pub const fn allow_marked(self) -> Param {
        Param { marked: true, ..self }
    }

    /// Otherwise the argument's unknown elements are among the causes of a wholly unknown result.
    pub const fn moves_elements(self) -> Param {
        Param { moves_elements: true, ..self }
    }
}

/// A type that can be written in a constant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Any,
    Bool,
    Number,
    String,
    List(&'static Shape),
    Set(&'static Shape),
    Map(&'static Shape),
}

impl Shape {
    pub fn to_type(self) -> Type {
        match self {
            Shape::Any => Type::Dynamic,
            Shape::Bool => Type::Bool,
            Shape::Number => Type::Number,
            Shape::String => Type::String,
            Shape::List(element) => Type::list(element.to_type()),
            Shape::Set(element) => Type::set(element.to_type()),
            Shape::Map(element) => Type::map(element.to_type()),
        }
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Shape::Any => f.write_str("any"),
            Shape::List(element) | Shape::Set(element) | Shape::Map(element) => {
                write!(f, "{}({element})", self.to_type().kind_name())
            }
            primitive => f.write_str(primitive.to_type().kind_name()),
        }
    }
}
