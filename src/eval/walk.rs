//! One pass over an expression's tree.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use tfsh_stdlib::{Abort, Cause, Span, Type, Value};

use super::constructors::Layout;
use super::evaluator::variables_not_allowed;
use super::frames::{Frames, NodeId};
use super::report::{Report, because};
use super::trace::Trace;
use super::{Dialect, Resolved, Runtime, Scope};
use crate::syntax::{Expr, ExprKind, Reference};

pub(super) type Evaluated = Result<Value, Abort>;

/// What lasts from one expression to the next.
#[derive(Default)]
pub(super) struct State {
    pub frames: Frames,
    pub report: Report,
    pub resolved: FxHashMap<NodeId, Resolved>,
    pub layouts: FxHashMap<NodeId, Option<Rc<Layout>>>,
    pub trace: Option<Box<Trace>>,
    /// The templates being built, the innermost last.
    pub text: String,
}

/// A failed expression is reported, and yields a placeholder so that the walk goes on.
/// Only an [`Abort`] ends it.
pub(super) struct Walk<'a> {
    pub runtime: &'a Runtime,
    pub scope: &'a dyn Scope,
    pub state: &'a mut State,
}

/// Stands for the value of a failed expression.
pub(super) fn placeholder() -> Value {
    Value::unknown(Type::Dynamic)
}

/// An unknown of which not even the type is known.
pub(super) fn untyped(cause: Cause) -> Value {
    Value::unknown_because(Type::Dynamic, cause)
}

impl Walk<'_> {
    #[inline]
    pub fn value(&mut self, expr: &Expr) -> Evaluated {
        match &expr.kind {
            ExprKind::Literal(value) => Ok(value.clone()),
            ExprKind::Reference(reference) => Ok(self.reference(reference, expr)),
            _ => self.remembered(expr),
        }
    }

    /// Evaluates an expression whose diagnostics will be dropped, without the cost of building them.
    pub fn value_unless_muted(&mut self, expr: &Expr, muted: bool) -> Evaluated {
        if !muted {
            return self.value(expr);
        }
        let (before, trace) = (self.state.report.checkpoint(), self.state.trace.take());
        let value = self.muted(expr);
        self.state.trace = trace;
        self.state.report.roll_back(before);
        value
    }

    /// Counts errors but does not describe them.
    pub fn muted(&mut self, expr: &Expr) -> Evaluated {
        let was_muted = self.state.report.mute(true);
        let value = self.value(expr);
        self.state.report.mute(was_muted);
        value
    }

    /// Computes once what a loop would compute alike on every turn.
    #[inline(never)]
    fn remembered(&mut self, expr: &Expr) -> Evaluated {
        let id = NodeId::new(expr, expr.span);
        if let Some(memo) = self.state.frames.recall(id) {
            memo.warnings.iter().for_each(|warning| self.state.report.add(warning.clone()));
            return Ok(memo.value.clone());
        }
        let before = self.state.report.checkpoint();
        let outer_reads = self.state.frames.watch();
        let value = self.compound(expr)?;
        if let Some(reads) = self.state.frames.invariant_reads(outer_reads)
            && self.state.frames.is_repeating()
            && !self.state.report.failed_since(before)
        {
            self.state.frames.remember(id, reads, value.clone(), self.state.report.since(before).into());
        }
        Ok(value)
    }

    #[inline(always)]
    fn compound(&mut self, expr: &Expr) -> Evaluated {
        let value = if self.state.trace.is_some() { self.traced(expr) } else { self.dispatch(expr) }?;
        self.runtime.budget.step(&value)?;
        Ok(value)
    }

    /// What it calls is kept out of line, so that no expression pays for the largest one's stack frame.
    #[inline(always)]
    pub fn dispatch(&mut self, expr: &Expr) -> Evaluated {
        match &expr.kind {
            ExprKind::Literal(_) | ExprKind::Reference(_) => self.value(expr),
            ExprKind::Parentheses(inner) | ExprKind::Interpolation(inner) => self.value(inner),
            ExprKind::Postfix(postfix) => self.postfix(postfix, expr),
            ExprKind::Tuple(items) => self.tuple(items),
            ExprKind::Object(items) => self.object(items, expr),
            ExprKind::Call(call) => self.call(call, expr),
            ExprKind::Unary(operator, operand) => self.unary(*operator, operand, expr),
            ExprKind::Binary(binary) => self.binary(binary, expr),
            ExprKind::Conditional(conditional) => self.conditional(conditional),
            ExprKind::For(each) => self.for_expression(each, expr),
            ExprKind::Template(parts) => self.template(parts, expr),
            ExprKind::TemplateFor(each) => self.template_for(each),
            ExprKind::Invalid(diagnostic) => {
                self.state.report.add(diagnostic.clone());
                Ok(placeholder())
            }
        }
    }

    /// The value that the start of a reference names, the steps used, and the frame it belongs to.
    #[inline(always)]
    pub fn named(&self, reference: &Reference, span: Span) -> Option<(&Value, usize, Option<usize>)> {
        if let Some((frame, value)) = self.state.frames.find(&reference.root) {
            return Some((value, 0, Some(frame)));
        }
        let resolved = self.state.resolved.get(&NodeId::new(reference, span))?;
        Some((&resolved.value, resolved.steps_used, resolved.varies.then_some(Frames::INSTANCE)))
    }

    fn reference(&mut self, reference: &Reference, expr: &Expr) -> Value {
        let Some((start, used, frame)) = self.named(reference, expr.span) else {
            return self.unknown_variable(reference, expr);
        };
        let (found, rest) = super::access::follow(start, &reference.steps[used..]);
        let found = found.clone();
        if let Some(frame) = frame {
            self.state.frames.note_read(frame);
        }
        if rest.is_empty() {
            return found;
        }
        rest.iter().fold(found, |value, step| self.step(&value, step, expr))
    }

    #[cold]
    fn unknown_variable(&mut self, reference: &Reference, expr: &Expr) -> Value {
        if self.scope.dialect(expr.span) == Dialect::Constant {
            self.state.report.add(variables_not_allowed(expr.span));
            return placeholder();
        }
        self.fail("Unknown variable", expr, || {
            because(format!("{} is a type, and a value is needed here.", reference.root))
        })
    }

    /// Charges the budget for a value that was just made.
    #[inline]
    pub fn built(&self, value: Value) -> Evaluated {
        self.runtime.budget.admit(&value)?;
        self.runtime.budget.spend(value.fresh_size() + ALLOCATION_SIZE)?;
        Ok(value)
    }
}

/// Roughly what a container costs beyond its elements.
const ALLOCATION_SIZE: u64 = 64;
