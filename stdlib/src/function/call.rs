//! What a function's body can ask of its surroundings.

use std::borrow::Cow;

use super::{CallError, Message};
use crate::{Budget, Dict, Host, Span, Value};

/// Something that a call lost or changed, where Terraform says nothing.
#[derive(Clone, Debug)]
pub struct Warning {
    pub title: &'static str,
    /// Whole sentences.
    pub detail: Message,
    pub hint: &'static str,
}

/// The evaluator, as functions see it.
pub trait Caller {
    fn warn(&self, warning: Warning);

    /// Parses `text` as a template and evaluates it with `variables`. `name` labels it in messages.
    /// An error in the template's syntax comes before one in `variables`.
    fn render_template(
        &self,
        name: &str,
        text: &str,
        variables: Result<&Dict, CallError>,
    ) -> Result<Value, CallError>;

    /// Parses `text` as a tfvars file and gives its values as an object.
    fn decode_tfvars(&self, text: &str) -> Result<Value, CallError>;
}

/// One call of a function.
#[derive(Clone, Copy)]
pub struct Call<'a> {
    pub host: &'a dyn Host,
    pub budget: &'a Budget,
    pub caller: &'a dyn Caller,
    pub span: Span,
    /// The index of the first argument that came from a `...` expansion.
    pub expanded_from: Option<usize>,
    /// Whether an argument is marked, had marks taken off for the body, or came out of a marked collection.
    /// A body that allows marks must itself keep marked *elements* out of its messages.
    pub has_secrets: bool,
}

impl Call<'_> {
    pub fn warn(&self, mut warning: Warning) {
        if self.has_secrets && matches!(warning.detail, Cow::Owned(_)) {
            warning.detail = "The details are hidden, because they could reveal a sensitive value.".into();
        }
        self.caller.warn(warning);
    }
}
