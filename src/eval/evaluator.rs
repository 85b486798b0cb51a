//! The way in: resolving an expression's references, then walking it.

use tfsh_stdlib::{Abort, Span, Str, Value};

use super::frames::NodeId;
use super::special_forms::is_type_value;
use super::walk::{State, Walk, placeholder};
use super::{Dialect, Resolved, Runtime, Scope, Traced, is_type_keyword};
use crate::syntax::{Diagnostic, Expr, Reference, references};

/// Evaluates the expressions of one block or entry, and collects their diagnostics.
///
/// Use one for all the instances of a block: what depends on no binding and on no reference that
/// [varies](Resolved::varies) is computed once. For the same reason, use a new one for any other scope.
pub struct Evaluator<'r> {
    runtime: &'r Runtime,
    state: State,
}

impl<'r> Evaluator<'r> {
    pub fn new(runtime: &'r Runtime) -> Self {
        Evaluator { runtime, state: State::default() }
    }

    pub fn runtime(&self) -> &'r Runtime {
        self.runtime
    }

    /// After an error the value is a placeholder, and [`Evaluator::error_count`] has grown.
    pub fn evaluate(&mut self, expr: &Expr, scope: &dyn Scope) -> Result<Value, Abort> {
        self.runtime.budget.poll()?;
        if !self.resolve_references(expr, scope) {
            return Ok(placeholder());
        }
        let depth = self.state.frames.begin();
        let value = Walk { runtime: self.runtime, scope, state: &mut self.state }.value(expr);
        self.state.frames.unwind(depth);
        self.state.report.unmute();
        let value = value?;
        if value.deep_marks().is_type() && !is_type_value(&value) {
            let detail = "The result of type() can only be printed, not used as part of an expression.";
            self.report(Diagnostic::error("Invalid use of type function", detail).at(expr.span));
            return Ok(placeholder());
        }
        Ok(value)
    }

    /// Like [`Evaluator::evaluate`], with `None` after an error.
    pub fn try_evaluate(&mut self, expr: &Expr, scope: &dyn Scope) -> Result<Option<Value>, Abort> {
        let errors = self.error_count();
        let value = self.evaluate(expr, scope)?;
        Ok((self.error_count() == errors).then_some(value))
    }

    /// Lets `name` stand for `value` until [`Evaluator::unbind`], as a `dynamic` block's iterator does.
    pub fn bind(&mut self, name: Str, value: Value) {
        self.state.frames.open(None, name, false);
        self.state.frames.advance(Value::NULL, value);
    }

    /// Undoes the last [`Evaluator::bind`].
    pub fn unbind(&mut self) {
        self.state.frames.close();
    }

    /// Adds a diagnostic, unless one has the same title and place.
    pub fn report(&mut self, diagnostic: Diagnostic) {
        self.state.report.add(diagnostic);
    }

    /// Counts every error so far, including repeats and those already taken.
    pub fn error_count(&self) -> usize {
        self.state.report.checkpoint().errors
    }

    /// The errors and warnings so far, in source order.
    pub fn take_diagnostics(&mut self) -> Vec<Diagnostic> {
        self.state.report.take()
    }

    /// From now on, records the result of each call, `for` and splat.
    pub fn start_trace(&mut self) {
        self.state.trace = Some(Box::default());
    }

    /// What was recorded, from the inside out.
    pub fn take_trace(&mut self) -> Vec<Traced> {
        self.state.trace.take().map(|trace| trace.into_steps()).unwrap_or_default()
    }

    /// Whether evaluating again might give another value.
    pub(super) fn was_impure(&self) -> bool {
        self.state.frames.was_impure()
    }

    fn resolve_references(&mut self, expr: &Expr, scope: &dyn Scope) -> bool {
        let mut all_resolved = true;
        for (reference, span) in references(expr) {
            let id = NodeId::new(reference, span);
            let is_settled = self.state.resolved.get(&id).is_some_and(|resolved| !resolved.varies);
            if is_settled || self.state.frames.find(&reference.root).is_some() {
                continue;
            }
            match scope.resolve(reference, span) {
                Ok(resolved) => _ = self.state.resolved.insert(id, resolved),
                Err(_) if is_type_keyword(reference) => {}
                Err(diagnostics) => {
                    all_resolved = false;
                    self.state.report.count_error();
                    diagnostics.into_iter().for_each(|diagnostic| self.report(diagnostic));
                }
            }
        }
        all_resolved
    }
}

/// Evaluates an expression that may use neither references nor functions.
pub fn evaluate_constant(expr: &Expr, runtime: &Runtime) -> Result<Value, Vec<Diagnostic>> {
    let mut evaluator = Evaluator::new(runtime);
    let value =
        evaluator.try_evaluate(expr, &Constant).map_err(|abort| Diagnostic::from(abort).at(expr.span))?;
    value.ok_or_else(|| evaluator.take_diagnostics())
}

struct Constant;

impl Scope for Constant {
    fn resolve(&self, _: &Reference, span: Span) -> Result<Resolved, Vec<Diagnostic>> {
        Err(variables_not_allowed(span).into())
    }

    fn dialect(&self, _: Span) -> Dialect {
        Dialect::Constant
    }
}

pub(super) fn variables_not_allowed(span: Span) -> Diagnostic {
    Diagnostic::error("Variables not allowed", "Only literal values can be used here.")
        .at(span)
        .hint("If this is meant as text, put it in double quotes.")
}
