//! Where an unknown comes from.

use super::{Cause, Str};
use crate::Span;

/// The place where an unknown first appeared.
#[derive(Clone, Debug)]
pub struct Origin {
    /// The full address of a resource instance, variable or module, or a function's name.
    pub owner: Str,
    /// The path within the owner, such as `arn` or `ebs[0].id`; empty for the whole of it.
    pub attribute: Str,
    pub reason: Reason,
    /// Where the owner is declared.
    pub span: Option<Span>,
}

impl Origin {
    pub fn address(&self) -> String {
        let separator = if self.attribute.is_empty() || self.attribute.starts_with('[') { "" } else { "." };
        format!("{}{separator}{}", self.owner, self.attribute)
    }
}

/// Why an origin is unknown.
#[derive(Clone, Debug)]
pub enum Reason {
    /// The provider computes it during apply.
    Computed,
    /// A data source is read during apply, because of this argument's unknown value.
    DeferredByArgument {
        argument: Str,
        cause: Cause,
    },
    /// A data source is read during apply, because this resource has a change pending.
    DeferredByDependency {
        resource: Str,
    },
    /// Written as `unknown()`, at the prompt or in a mock.
    Mocked,
    /// A function such as `timestamp`, which a plan leaves for the apply.
    ImpureFunction,
    VariableWithoutValue,
    /// A data source or ephemeral resource that calls an API during the plan.
    NeedsApi,
    ModuleNotInstalled,
    /// The provider may fill in this unset argument during the plan.
    ProviderDefault,
    ProviderFunction,
}

impl Reason {
    /// Whether Terraform's plan would not know it either. Otherwise it is only not known offline.
    pub fn is_after_apply(&self) -> bool {
        match self {
            Reason::Computed
            | Reason::DeferredByArgument { .. }
            | Reason::DeferredByDependency { .. }
            | Reason::Mocked
            | Reason::ImpureFunction => true,
            Reason::VariableWithoutValue
            | Reason::NeedsApi
            | Reason::ModuleNotInstalled
            | Reason::ProviderDefault
            | Reason::ProviderFunction => false,
        }
    }
}
