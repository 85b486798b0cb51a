//! Validations, preconditions, postconditions and `check` blocks.

use tfsh_stdlib::{Abort, Span, Type, Value, convert};

use super::Workspace;
use super::compute::Findings;
use super::scope::Site;
use crate::config::{Check, Condition};
use crate::eval::{Evaluator, Scope, describe};
use crate::syntax::Diagnostic;

/// What a list of conditions belongs to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Checked {
    /// With the place where the variable got its value.
    Variable(Span),
    Output,
    BeforeResource,
    AfterResource,
    Assertion,
}

impl Checked {
    /// Tells whether no error was found. A condition that is still unknown passes.
    pub fn run(
        self,
        conditions: &[Condition],
        evaluator: &mut Evaluator,
        scope: &dyn Scope,
    ) -> Result<bool, Abort> {
        let errors = evaluator.error_count();
        for condition in conditions {
            self.run_one(condition, evaluator, scope)?;
        }
        Ok(evaluator.error_count() == errors)
    }

    fn run_one(self, rule: &Condition, evaluator: &mut Evaluator, scope: &dyn Scope) -> Result<(), Abort> {
        let span = rule.condition.span;
        let Some(result) = evaluator.try_evaluate(&rule.condition, scope)? else { return Ok(()) };
        let holds = match convert(result.unmarked(), &Type::Bool) {
            Ok(Value::Bool(holds)) => holds,
            Ok(Value::Unknown(unknown)) => {
                if self == Checked::Assertion && unknown.cause().is_after_apply() {
                    let detail = "This condition can be checked only during apply.";
                    let warning = Diagnostic::warning("Check block assertion known after apply", detail);
                    evaluator.report(warning.at(span));
                }
                return Ok(());
            }
            _ => {
                let title = match self {
                    Checked::Variable(_) => "Invalid variable validation result",
                    _ => "Invalid condition result",
                };
                let detail = format!("A condition is true or false, and this is {}.", describe(&result));
                evaluator.report(Diagnostic::error(title, detail).at(span));
                return Ok(());
            }
        };
        let message = self.message(rule, holds, evaluator, scope)?;
        if let Some(message) = message.filter(|_| !holds) {
            evaluator.report(self.failure(message, span));
        }
        Ok(())
    }

    fn failure(self, message: String, condition: Span) -> Diagnostic {
        match self {
            Checked::Variable(given) => Diagnostic::error("Invalid value for variable", message)
                .at(given)
                .label(condition, "this condition is false"),
            Checked::Output => {
                Diagnostic::error("Module output value precondition failed", message).at(condition)
            }
            Checked::BeforeResource => {
                Diagnostic::error("Resource precondition failed", message).at(condition)
            }
            Checked::AfterResource => {
                Diagnostic::error("Resource postcondition failed", message).at(condition)
            }
            Checked::Assertion => Diagnostic::warning("Check block assertion failed", message).at(condition),
        }
    }

    /// Terraform refuses a broken message even when its condition holds. It is stricter with a variable's.
    fn message(
        self,
        rule: &Condition,
        holds: bool,
        evaluator: &mut Evaluator,
        scope: &dyn Scope,
    ) -> Result<Option<String>, Abort> {
        let Some(value) = evaluator.try_evaluate(&rule.error_message, scope)? else { return Ok(None) };
        let (span, is_strict) = (rule.error_message.span, matches!(self, Checked::Variable(_)));
        match convert(&value, &Type::String) {
            Ok(Value::String(text)) => return Ok(Some(text.trim().to_owned())),
            Ok(Value::Unknown(unknown)) if holds || !is_strict || unknown.cause().is_only_offline() => {}
            Ok(Value::Marked(hidden)) if !hidden.value().is_null() => {
                let kind = if hidden.marks().is_sensitive() { "sensitive" } else { "ephemeral" };
                let report = if is_strict { Diagnostic::error } else { Diagnostic::warning };
                if !holds {
                    evaluator.report(
                        report(format!("Error message refers to {kind} values"), "So it is not shown.")
                            .at(span),
                    );
                }
            }
            _ => {
                let detail = format!("An error message is a known string, and this is {}.", describe(&value));
                evaluator.report(Diagnostic::error("Invalid error message", detail).at(span));
                return Ok(None);
            }
        }
        Ok(Some("The condition is false, and its message cannot be shown.".to_owned()))
    }
}

impl Workspace {
    pub(super) fn run_check(&self, check: &Check, site: &Site, findings: &mut Findings) -> Result<(), Abort> {
        let scope = self.at(site);
        let mut evaluator = scope.evaluator();
        Checked::Assertion.run(&check.asserts, &mut evaluator, &scope)?;
        findings.add_for(scope.address(), evaluator.take_diagnostics());
        Ok(())
    }
}
