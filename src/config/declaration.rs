//! The declarations of a module. Each `span` is the block's header, or a local's whole definition.

use std::rc::Rc;

use tfsh_stdlib::{Defaults, Marks, Span, Str, Type, Value};

use super::{Mode, Module, Name, ProviderName};
use crate::syntax::{Attribute, Body, Diagnostic, Expr, Reference};

#[derive(Clone, Debug)]
pub enum Declaration {
    Variable(Rc<Variable>),
    Local(Rc<Local>),
    Output(Rc<Output>),
    Resource(Rc<Resource>),
    Call(Rc<ModuleCall>),
    Check(Rc<Check>),
    Provider(Rc<Provider>),
    /// Refused at load. It keeps its name so that a reference to it can fail with the reason.
    Broken(Rc<Broken>),
}

#[derive(Debug)]
pub struct Variable {
    pub name: Str,
    pub span: Span,
    /// `None` when the block has no `type`.
    pub constraint: Option<Constraint>,
    /// Converted to the type, but not marked.
    pub default: Option<Value>,
    pub nullable: bool,
    /// From `sensitive` and `ephemeral`.
    pub marks: Marks,
    /// Whether a module's `source` may depend on it.
    pub constant: bool,
    pub deprecated: Option<Str>,
    pub validations: Vec<Condition>,
}

/// A type that may have optional attributes, with their defaults.
#[derive(Clone, Debug)]
pub struct Constraint {
    pub ty: Type,
    pub defaults: Defaults,
}

#[derive(Debug)]
pub struct Local {
    pub name: Str,
    pub span: Span,
    pub value: Rc<Expr>,
}

#[derive(Debug)]
pub struct Output {
    pub name: Str,
    pub span: Span,
    pub value: Rc<Expr>,
    pub constraint: Option<Constraint>,
    /// From `sensitive` and `ephemeral`.
    pub marks: Marks,
    pub deprecated: Option<Str>,
    pub depends_on: Vec<Dependency>,
    pub preconditions: Vec<Condition>,
}

#[derive(Debug)]
pub struct Resource {
    pub mode: Mode,
    pub type_name: Str,
    pub name: Str,
    pub span: Span,
    pub repetition: Repetition,
    /// The `provider` argument, or else the one that the type implies.
    pub provider: ProviderName,
    pub depends_on: Vec<Dependency>,
    pub lifecycle: Lifecycle,
    /// The arguments of its `provisioner` and `connection` blocks, which a plan only refers through.
    pub provisioning: Vec<Rc<Expr>>,
    /// The `check` block that holds this data source.
    pub check: Option<Str>,
    /// Everything but the meta-arguments, to be read against a schema.
    pub body: Rc<Body>,
}

#[derive(Clone, Debug)]
pub enum Repetition {
    Single,
    Count(Rc<Expr>),
    ForEach(Rc<Expr>),
}

#[derive(Debug, Default)]
pub struct Lifecycle {
    pub preconditions: Vec<Condition>,
    pub postconditions: Vec<Condition>,
    pub ignore_changes: IgnoreChanges,
    pub replace_triggered_by: Vec<Expr>,
}

#[derive(Debug, Default)]
pub enum IgnoreChanges {
    #[default]
    Nothing,
    All,
    /// Paths whose roots are attributes of the resource.
    Paths(Vec<Reference>),
}

/// A `validation`, `precondition`, `postcondition` or `assert` block.
#[derive(Debug)]
pub struct Condition {
    pub span: Span,
    pub condition: Rc<Expr>,
    pub error_message: Rc<Expr>,
}

/// One element of `depends_on`.
#[derive(Clone, Debug)]
pub struct Dependency {
    pub reference: Reference,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct ModuleCall {
    pub name: Str,
    pub span: Span,
    pub source: Rc<Expr>,
    pub has_version: bool,
    pub repetition: Repetition,
    pub depends_on: Vec<Dependency>,
    /// Each provider's name in the child, then in the caller. Empty when the defaults are inherited.
    pub providers: Vec<(ProviderName, ProviderName)>,
    /// The values for the child's variables. None is undeclared, and no required one is missing.
    pub arguments: Vec<Attribute>,
    /// `None` when the module is not installed.
    pub child: Option<Rc<Module>>,
}

/// Its data source, if any, is also a declaration of the module.
#[derive(Debug)]
pub struct Check {
    pub name: Str,
    pub span: Span,
    pub data: Option<Rc<Resource>>,
    pub asserts: Vec<Condition>,
}

#[derive(Debug)]
pub struct Provider {
    pub name: ProviderName,
    pub span: Span,
    /// Everything but the meta-arguments, to be read against a schema.
    pub body: Rc<Body>,
}

#[derive(Debug)]
pub struct Broken {
    pub name: Name,
    pub span: Span,
    /// The first thing wrong with it, which the load has already reported.
    pub error: Diagnostic,
}

impl Declaration {
    pub fn name(&self) -> Name {
        match self {
            Self::Variable(variable) => Name::Variable(variable.name.clone()),
            Self::Local(local) => Name::Local(local.name.clone()),
            Self::Output(output) => Name::Output(output.name.clone()),
            Self::Resource(resource) => resource.address(),
            Self::Call(call) => Name::Call(call.name.clone()),
            Self::Check(check) => Name::Check(check.name.clone()),
            Self::Provider(provider) => Name::Provider(provider.name.clone()),
            Self::Broken(broken) => broken.name.clone(),
        }
    }

    pub fn span(&self) -> Span {
        match self {
            Self::Variable(variable) => variable.span,
            Self::Local(local) => local.span,
            Self::Output(output) => output.span,
            Self::Resource(resource) => resource.span,
            Self::Call(call) => call.span,
            Self::Check(check) => check.span,
            Self::Provider(provider) => provider.span,
            Self::Broken(broken) => broken.span,
        }
    }
}

impl Resource {
    pub fn address(&self) -> Name {
        Name::Resource(self.mode, self.type_name.clone(), self.name.clone())
    }
}

impl Repetition {
    pub fn expression(&self) -> Option<&Rc<Expr>> {
        match self {
            Self::Single => None,
            Self::Count(expr) | Self::ForEach(expr) => Some(expr),
        }
    }
}
