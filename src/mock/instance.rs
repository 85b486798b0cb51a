//! One instance of a `resource`, `data` or `ephemeral` block, as a plan would see it.

use tfsh_stdlib::{Abort, Marks, Reason, StepKind, Str, Value};

use super::body::Expansion;
use super::compare::is_settled;
use super::complete::{Completion, Known};
use super::ignore::ignoring;
use super::providers::{Draft, is_replaced};
use super::values::{field, rebuild};
use super::{MockState, ProviderSettings, ResourceBlock, Schema};
use crate::config::{Mode, Resource};
use crate::eval::{Evaluator, Runtime, Scope};
use crate::syntax::Diagnostic;

/// What an instance depends on, besides its arguments.
pub struct Request<'a> {
    /// The full address, with module and key.
    pub address: &'a Str,
    pub provider: &'a ProviderSettings,
    /// A managed resource that this one waits for, and that has a change pending.
    pub pending: Option<&'a Str>,
    /// Whether to record that the unknowns in these arguments passed through them, which copies them.
    pub traces: &'a dyn Fn(&Value) -> bool,
}

#[derive(Clone, Debug)]
pub struct Instance {
    pub value: Value,
    pub action: Action,
}

/// What an apply would do with an instance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// The state lacks it, or it must be replaced.
    Create,
    /// Its arguments differ from the state's.
    Update,
    NoOp,
    /// A data source that is read during apply.
    Read,
    /// A data source that is read during the plan, or an ephemeral resource.
    None,
}

impl MockState {
    /// `None` after an error, which the evaluator holds. The block's own diagnostics are among them.
    pub fn instance(
        &self,
        block: &ResourceBlock,
        evaluator: &mut Evaluator,
        scope: &dyn Scope,
        request: &Request,
    ) -> Result<Option<Instance>, Abort> {
        let errors = evaluator.error_count();
        block.diagnostics.iter().for_each(|diagnostic| evaluator.report(diagnostic.clone()));
        let allows_ephemeral = block.resource.mode == Mode::Ephemeral;
        let is_legacy = block.schema.as_deref().is_some_and(Schema::is_legacy);
        let mut expansion = Expansion { evaluator, scope, allows_ephemeral, is_legacy };
        let arguments = expansion.object(&block.form, Marks::NONE)?;
        if let (true, Mode::Managed, Some(id)) = (is_legacy, block.resource.mode, block.form.argument("id"))
            && field(&arguments, "id").is_some()
        {
            let error = Diagnostic::error("Invalid or unknown key", "The provider chooses a resource's id.");
            evaluator.report(error.at(id.span));
        }
        if evaluator.error_count() > errors {
            return Ok(None);
        }
        evaluator.runtime().budget.admit(&arguments)?;
        let planned = self.plan(evaluator.runtime(), block, named(arguments, block, request), request);
        Ok(planned.map_err(|error| evaluator.report(error.at(block.resource.span))).ok())
    }

    fn plan(
        &self,
        runtime: &Runtime,
        block: &ResourceBlock,
        arguments: Value,
        request: &Request,
    ) -> Result<Instance, Diagnostic> {
        let Resource { mode, type_name, span, lifecycle, .. } = &*block.resource;
        let entry = self.state.instance(request.address).filter(|entry| !entry.is_tainted);
        let stored = entry.map(|entry| entry.value()).transpose()?;
        let arguments = match &stored {
            Some(stored) => ignoring(&lifecycle.ignore_changes, arguments, stored),
            None => arguments,
        };
        let is_settled =
            stored.as_ref().is_some_and(|stored| is_settled(block.schema.as_deref(), &arguments, stored));
        let planned = entry.and_then(|entry| entry.planned);
        let (action, reason) = match (mode, &stored) {
            (Mode::Managed, Some(stored)) if is_settled || !is_replaced(type_name, &arguments, stored) => {
                let action = if is_settled { Action::NoOp } else { Action::Update };
                (planned.filter(|planned| *planned != Action::NoOp).unwrap_or(action), Reason::Computed)
            }
            (Mode::Managed, _) => (Action::Create, Reason::Computed),
            _ => match deferral(&arguments, request.pending) {
                Some(reason) if *mode == Mode::Data => (Action::Read, reason),
                reason => (Action::None, reason.unwrap_or(Reason::NeedsApi)),
            },
        };
        let is_deferred = reason.is_after_apply() && *mode != Mode::Managed;
        let known = Known {
            overridden: self.overrides.at(request.address),
            // What a data source read with other arguments is no answer to these.
            stored: stored.as_ref().filter(|_| match action {
                Action::Create => planned == Some(Action::Create),
                Action::None => is_settled,
                _ => true,
            }),
            mocked: self.overrides.of_type(*mode, type_name),
        };
        let known = if is_deferred { Known::default() } else { known };
        let is_legacy = *mode == Mode::Managed && block.schema.as_deref().is_some_and(Schema::is_legacy);
        let completion = Completion { address: request.address, span: *span, reason, is_legacy };
        let value = match block.schema.as_deref() {
            None => {
                let object = completion.open_object(&block.form, &arguments, known, "");
                block.misfit.as_ref().map_or_else(|| object.clone(), |schema| schema.conceal(&object))
            }
            Some(schema) => {
                let values = completion.members(schema, arguments.elements(), known, "");
                let settings = [request.provider.0.as_ref(), field(&self.environment, &block.provider)];
                let (completion, arguments) = (&completion, &arguments);
                let mut draft = Draft { runtime, completion, schema, arguments, known, settings, values };
                if !is_deferred {
                    draft.predict(*mode, type_name)?;
                }
                let object = schema.conceal(&schema.object(draft.values));
                if block.is_open { completion.opened(&object) } else { object }
            }
        };
        let marks = if *mode == Mode::Ephemeral { Marks::EPHEMERAL } else { Marks::NONE };
        Ok(Instance { value: value.with_marks(marks), action })
    }
}

/// Records that the unknowns in each argument passed through it.
fn named(arguments: Value, block: &ResourceBlock, request: &Request) -> Value {
    let Some(dict) = arguments.as_dict().filter(|_| (request.traces)(&arguments)) else { return arguments };
    rebuild(&arguments, |position, value| {
        if value.is_wholly_known() {
            return value.clone();
        }
        let name = &dict.keys()[position];
        let span = block.form.argument(name).map_or(block.resource.span, |expr| expr.span);
        value.via(&StepKind::Named(format!("{}.{name}", request.address).into()), span)
    })
}

/// Why a data source must wait for the apply. An argument that is only not known offline is no reason.
fn deferral(arguments: &Value, pending: Option<&Str>) -> Option<Reason> {
    let mut causes = arguments.as_dict()?.iter().map(|(name, value)| (name, value.cause()));
    match causes.find(|(_, cause)| cause.is_after_apply()) {
        Some((name, cause)) => Some(Reason::DeferredByArgument { argument: name.clone(), cause }),
        None => Some(Reason::DeferredByDependency { resource: pending?.clone() }),
    }
}
