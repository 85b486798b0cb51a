//! What functions ask of the evaluator: warnings, templates and tfvars.

use std::cell::{Cell, RefCell};

use tfsh_stdlib::{CallError, Caller, Dict, Span, Value, Warning};

use super::describe::{list_keys, quote};
use super::walk::Walk;
use super::{Dialect, Evaluator, Resolved, Runtime, Scope, evaluate_constant, is_type_keyword};
use crate::syntax::{Diagnostic, Reference, parse_body, references};

/// Serves one call.
pub(super) struct Callback<'a> {
    runtime: &'a Runtime,
    scope: &'a dyn Scope,
    function: &'static str,
    is_secret: bool,
    warnings: RefCell<Vec<Diagnostic>>,
    was_impure: Cell<bool>,
}

impl<'a> Callback<'a> {
    #[inline]
    pub fn new(walk: &Walk<'a>, function: &'static str, arguments: &[Value]) -> Self {
        let (warnings, was_impure) = Default::default();
        let is_secret =
            walk.state.frames.is_secret() || arguments.iter().any(|it| !it.deep_marks().is_empty());
        Callback { runtime: walk.runtime, scope: walk.scope, function, is_secret, warnings, was_impure }
    }

    /// The warnings, and whether a template called an impure function.
    #[inline]
    pub fn finish(self) -> (Vec<Diagnostic>, bool) {
        (self.warnings.into_inner(), self.was_impure.get())
    }

    /// One line, for the inside of another message.
    fn summarise(&self, error: &Diagnostic) -> String {
        let place =
            error.span.map(|span| format!("{}: ", self.runtime.sources.locate(span))).unwrap_or_default();
        format!("{place}{}: {}", error.title, error.detail.trim_end_matches('.'))
    }

    fn first_error(&self, diagnostics: &[Diagnostic]) -> Option<String> {
        diagnostics.iter().find(|diagnostic| diagnostic.is_error()).map(|error| self.summarise(error))
    }
}

impl Caller for Callback<'_> {
    fn warn(&self, warning: Warning) {
        self.warnings
            .borrow_mut()
            .push(Diagnostic::warning(warning.title, warning.detail).hint(warning.hint));
    }

    fn render_template(
        &self,
        name: &str,
        text: &str,
        variables: Result<&Dict, CallError>,
    ) -> Result<Value, CallError> {
        let template = self.runtime.template(name, text).map_err(|error| match self.function {
            "templatestring" => CallError::argument(0, self.summarise(&error)),
            _ => CallError::failed(self.summarise(&error)),
        })?;
        let variables = variables?;
        let is_missing = |reference: &Reference| {
            variables.attribute(&reference.root).is_none() && !is_type_keyword(reference)
        };
        if let Some((missing, span)) =
            references(&template).into_iter().find(|(reference, _)| is_missing(reference))
        {
            let given = match variables.len() {
                0 => "it is empty".into(),
                _ => format!("it has only {}", list_keys(variables.keys().iter().map(|key| key.as_str()))),
            };
            let place = self.runtime.sources.locate(span);
            return Err(CallError::argument(
                1,
                format!("{place} uses {}, but {given}", quote(&missing.root)),
            ));
        }
        let mut evaluator = Evaluator::new(self.runtime);
        let value = evaluator
            .evaluate(&template, &TemplateScope { outer: self.scope, variables, function: self.function })?;
        self.was_impure.set(evaluator.was_impure());
        let diagnostics = evaluator.take_diagnostics();
        if let Some(error) = self.first_error(&diagnostics) {
            return Err(CallError::failed(error));
        }
        if !self.is_secret {
            self.warnings.borrow_mut().extend(diagnostics);
        }
        Ok(value)
    }

    fn decode_tfvars(&self, text: &str) -> Result<Value, CallError> {
        let (body, errors) = parse_body(&self.runtime.sources, self.runtime.sources.add("tfvars", text));
        if let Some(error) = self.first_error(&errors) {
            return Err(CallError::failed(error));
        }
        if let Some(block) = body.blocks.first() {
            return Err(CallError::failed(format!("a tfvars file cannot have a {} block", block.kind)));
        }
        let entries = body.attributes.iter().map(|attribute| {
            let value = evaluate_constant(&attribute.value, self.runtime);
            let failed = |errors: Vec<_>| CallError::failed(self.first_error(&errors).unwrap_or_default());
            Ok((attribute.name.clone(), value.map_err(failed)?))
        });
        Ok(Value::object(entries.collect::<Result<_, CallError>>()?))
    }
}

struct TemplateScope<'a> {
    outer: &'a dyn Scope,
    variables: &'a Dict,
    function: &'static str,
}

impl Scope for TemplateScope<'_> {
    fn resolve(&self, reference: &Reference, _: Span) -> Result<Resolved, Vec<Diagnostic>> {
        let value = self.variables.attribute(&reference.root).ok_or_else(Vec::new)?;
        Ok(Resolved { value, steps_used: 0, varies: false })
    }

    fn dialect(&self, _: Span) -> Dialect {
        Dialect::Configuration
    }

    fn requires_provider(&self, name: &str) -> bool {
        self.outer.requires_provider(name)
    }

    fn is_planning(&self) -> bool {
        self.outer.is_planning()
    }

    fn refusal(&self, function: &str) -> Option<&'static str> {
        match function {
            "templatefile" | "templatestring" => Some("a template cannot render another template"),
            _ if function.starts_with("file") && self.function == "templatestring" => {
                Some("a template given to templatestring cannot read files")
            }
            _ => None,
        }
    }
}
