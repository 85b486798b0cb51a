//! Variables and outputs.

use tfsh_stdlib::{Abort, Cause, Origin, Reason, Span, Str, Value};

use super::Workspace;
use super::compute::Findings;
use super::conditions::Checked;
use super::nodes::{Cell, ModuleId, NodeId};
use super::scope::Site;
use crate::config::{Declaration, Output, Variable};
use crate::eval::Evaluator;
use crate::syntax::{Attribute, Diagnostic};

impl Workspace {
    /// A variable has no declaration when it is an argument of a module that is not installed.
    pub(super) fn compute_variable(
        &self,
        id: NodeId,
        name: &Str,
        findings: &mut Findings,
    ) -> Result<Cell, Abort> {
        let module = self.nodes[id].module;
        let variable = match self.nodes.declaration(id) {
            Some(Declaration::Variable(variable)) => Some(&**variable),
            _ => None,
        };
        let (Some(argument), Some(expansion), Some((parent, _))) =
            (self.argument(module, name), self.expansion(module), &self.nodes[module].parent)
        else {
            return self.each_instance(id, findings, |_, findings| {
                Ok(variable.and_then(|variable| self.unpassed_value(module, variable, findings)))
            });
        };
        if let Some(message) = variable.and_then(|variable| variable.deprecated.as_deref()) {
            findings
                .add(Diagnostic::warning("Deprecated variable got a value", message).at(argument.value.span));
        }
        let mut values: Vec<Value> = Vec::with_capacity(expansion.instances.len());
        let mut previous = Value::NULL;
        for (mut site, group) in self.sites(*parent).zip(&expansion.groups) {
            let mut evaluator = Evaluator::new(&self.runtime);
            for instance in &expansion.instances[group.first..][..group.instances.count()] {
                site.key = instance.key.clone();
                let given = evaluator.try_evaluate(self.effective(&argument.value), &self.at(&site))?;
                let is_repeat = given.as_ref().is_some_and(|given| {
                    let previous = std::mem::replace(&mut previous, given.clone());
                    given.marks() == previous.marks()
                        && given.unmarked().is_same_container(previous.unmarked())
                });
                let value = match (given, variable) {
                    // Converting one large collection anew for each instance would be quadratic.
                    _ if is_repeat => values.last().cloned(),
                    (Some(given), Some(variable)) => pass(variable, given, argument.value.span)
                        .map_err(|error| evaluator.report(error))
                        .ok(),
                    (given, _) => given,
                };
                findings.add_for(&instance.address, evaluator.take_diagnostics());
                values.push(value.unwrap_or(Value::NULL));
                if findings.is_full() {
                    return Ok(Cell::default());
                }
            }
        }
        Ok(Cell { values, ..Cell::default() })
    }

    pub(super) fn argument(&self, module: ModuleId, name: &Str) -> Option<&Attribute> {
        self.nodes[module].call.as_ref()?.arguments.iter().find(|argument| argument.name == *name)
    }

    /// The value from the inputs or the default, or else an unknown.
    fn unpassed_value(
        &self,
        module: ModuleId,
        variable: &Variable,
        findings: &mut Findings,
    ) -> Option<Value> {
        let given = match module {
            ModuleId::ROOT => self.configuration.inputs.value(variable, &self.runtime),
            _ => Ok(variable.default_value()),
        };
        let given = given.map_err(|errors| findings.add_for("", errors)).ok()?;
        Some(given.unwrap_or_else(|| {
            let origin = Origin {
                owner: format!("var.{}", variable.name).into(),
                attribute: Str::default(),
                reason: Reason::VariableWithoutValue,
                span: Some(variable.span),
            };
            Value::unknown_because(variable.ty(), Cause::origin(origin)).with_marks(variable.marks)
        }))
    }

    /// Converts what the prompt defined, then checks the `validation` blocks.
    pub(super) fn validate(
        &self,
        id: NodeId,
        variable: &Variable,
        site: &Site,
        value: &mut Value,
        findings: &mut Findings,
    ) -> Result<(), Abort> {
        let node = &self.nodes[id];
        let defined = node.pins.last().map(|pin| pin.value.span);
        if let Some(span) = defined {
            match variable.accept(value.clone(), span) {
                Ok(accepted) => *value = accepted,
                Err(error) => findings.add(error),
            }
        }
        if variable.validations.is_empty()
            || findings.is_full()
            || defined.is_some() && findings.failures() > 0
        {
            return Ok(());
        }
        let given = defined.or_else(|| match node.module {
            ModuleId::ROOT => {
                self.configuration.inputs.span(&variable.name).filter(|_| variable.marks.is_empty())
            }
            module => Some(self.argument(module, &variable.name)?.value.span),
        });
        let span = given.unwrap_or(variable.span);
        let mut scope = self.at(site);
        scope.own = node.name.as_ref().map(|name| (name, &*value));
        let mut evaluator = scope.evaluator();
        Checked::Variable(span).run(&variable.validations, &mut evaluator, &scope)?;
        findings.add_for(scope.address(), evaluator.take_diagnostics());
        Ok(())
    }

    pub(super) fn output_value(
        &self,
        output: &Output,
        site: &Site,
        findings: &mut Findings,
    ) -> Result<Option<Value>, Abort> {
        let (scope, is_root) = (self.at(site), site.module == ModuleId::ROOT);
        let overridden = if is_root { None } else { self.mock.module_override(scope.address()) };
        if let Some(value) = overridden.as_ref().and_then(|outputs| outputs.as_dict()?.get(&output.name)) {
            return Ok(Some(value.clone().with_marks(output.marks)));
        }
        let mut evaluator = scope.evaluator();
        let mut value = None;
        if Checked::Output.run(&output.preconditions, &mut evaluator, &scope)? {
            value = evaluator.try_evaluate(self.effective(&output.value), &scope)?;
        }
        let value =
            value.and_then(|value| publish(output, value, is_root).map_err(|e| evaluator.report(e)).ok());
        findings.add_for(scope.address(), evaluator.take_diagnostics());
        Ok(value)
    }
}

fn pass(variable: &Variable, given: Value, span: Span) -> Result<Value, Diagnostic> {
    if given.deep_marks().is_ephemeral() && !variable.marks.is_ephemeral() {
        return Err(ephemeral_refused(&format!("var.{}", variable.name), span));
    }
    variable.accept(given, span)
}

fn publish(output: &Output, value: Value, is_root: bool) -> Result<Value, Diagnostic> {
    let (name, marks) = (&output.name, value.deep_marks());
    if is_root && output.marks.is_ephemeral() {
        let detail = "The root module's outputs are kept in the state, so none can be ephemeral.";
        return Err(Diagnostic::error("Ephemeral output not allowed", detail).at(output.span));
    }
    if marks.is_ephemeral() && !output.marks.is_ephemeral() {
        return Err(ephemeral_refused(&format!("output.{name}"), output.value.span));
    }
    if is_root && marks.is_sensitive() && !output.marks.is_sensitive() {
        let detail = format!("output.{name} holds a sensitive value, and does not say so.");
        let error = Diagnostic::error("Output refers to sensitive values", detail);
        return Err(error.at(output.span).hint("Add sensitive = true to the block."));
    }
    let Some(constraint) = &output.constraint else { return Ok(value.with_marks(output.marks)) };
    let converted = constraint.apply(&value).map_err(|error| {
        let error = if output.marks.is_empty() { error } else { error.without_path() };
        let detail = format!("The value of output.{name} does not fit its type: {error}.");
        Diagnostic::error("Invalid output value", detail).at(output.value.span)
    });
    Ok(converted?.with_marks(output.marks))
}

fn ephemeral_refused(address: &str, span: Span) -> Diagnostic {
    let detail = format!("This value is ephemeral, and {address} is not declared with ephemeral = true.");
    Diagnostic::error("Ephemeral value not allowed", detail).at(span)
}
