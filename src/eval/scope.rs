//! What the names in an expression stand for.

use tfsh_stdlib::{Span, Value};

use crate::syntax::{Diagnostic, Reference};

/// The value that the start of a reference names.
#[derive(Clone, Debug)]
pub struct Resolved {
    pub value: Value,
    /// How many of the reference's steps were part of the name. The evaluator applies the rest.
    pub steps_used: usize,
    /// Whether it differs between the instances of a block, as `each`, `count` and `self` do.
    pub varies: bool,
}

/// Which functions an expression may call. Each dialect has those of the ones before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Dialect {
    /// None: tfvars, defaults and the like.
    Constant,
    /// Terraform's.
    Configuration,
    /// Also `type`, as in `terraform console`.
    Console,
    /// Also `unknown`: the prompt, scripts and mock files.
    Prompt,
}

pub trait Scope {
    /// Asked about every free reference before evaluation starts, so that `try` hides no mistake.
    /// An error with no diagnostics fails the expression quietly, for a cause that is reported already.
    fn resolve(&self, reference: &Reference, span: Span) -> Result<Resolved, Vec<Diagnostic>>;

    /// The dialect of the text at `span`.
    fn dialect(&self, _span: Span) -> Dialect {
        Dialect::Configuration
    }

    /// Whether the module lists this local name in `required_providers`.
    fn requires_provider(&self, _name: &str) -> bool {
        false
    }

    /// Whether functions such as `timestamp` are left for the apply.
    fn is_planning(&self) -> bool {
        false
    }

    /// Why the function cannot be called here, if it cannot.
    fn refusal(&self, _function: &str) -> Option<&'static str> {
        None
    }
}

/// Whether this may be part of a type, as in `convert(x, list(string))`. If so, it need not resolve.
pub fn is_type_keyword(reference: &Reference) -> bool {
    reference.steps.is_empty() && matches!(reference.root.as_str(), "string" | "number" | "bool" | "any")
}
