//! `provider` blocks, for the few settings that show in a plan.

use tfsh_stdlib::{Abort, Marks, Value};

use super::body::{Expansion, Form, Matcher, Use};
use crate::config::{Provider, Reader};
use crate::eval::{Evaluator, Runtime, Scope};
use crate::syntax::Diagnostic;

/// A provider block, which is read with no schema.
#[derive(Debug)]
pub struct ProviderBlock {
    form: Form,
    diagnostics: Vec<Diagnostic>,
}

/// What a provider block sets. The default stands for no block.
#[derive(Clone, Debug, Default)]
pub struct ProviderSettings(pub(super) Option<Value>);

impl ProviderBlock {
    pub fn new(runtime: &Runtime, provider: &Provider) -> ProviderBlock {
        let mut diagnostics = Vec::new();
        let reader = Reader { runtime, diagnostics: &mut diagnostics };
        let form = Matcher { reader, version_hint: None }.form(&provider.body, None);
        ProviderBlock { form, diagnostics }
    }

    pub fn references(&self) -> Vec<Use<'_>> {
        self.form.references()
    }

    /// `None` after an error, which the evaluator holds.
    pub fn evaluate(
        &self,
        evaluator: &mut Evaluator,
        scope: &dyn Scope,
    ) -> Result<Option<ProviderSettings>, Abort> {
        let errors = evaluator.error_count();
        self.diagnostics.iter().for_each(|diagnostic| evaluator.report(diagnostic.clone()));
        let mut expansion = Expansion { evaluator, scope, allows_ephemeral: true, is_legacy: false };
        let settings = expansion.object(&self.form, Marks::NONE)?;
        Ok((evaluator.error_count() == errors).then_some(ProviderSettings(Some(settings))))
    }
}
