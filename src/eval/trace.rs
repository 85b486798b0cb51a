//! The intermediate results of an expression, for `:steps`.

use rustc_hash::FxHashMap;
use tfsh_stdlib::{Marks, Span, Value};

use super::walk::{Evaluated, Walk};
use crate::syntax::{Access, Expr, ExprKind};

/// The result of one call, `for` or splat.
#[derive(Clone, Debug)]
pub struct Traced {
    pub span: Span,
    /// From its first evaluation.
    pub value: Value,
    /// How often it was evaluated: more than once inside a loop.
    pub count: usize,
}

#[derive(Default)]
pub(super) struct Trace {
    steps: Vec<Traced>,
    positions: FxHashMap<Span, usize>,
}

impl Trace {
    pub fn into_steps(mut self) -> Vec<Traced> {
        self.steps.sort_by_key(|step| (step.span.end, std::cmp::Reverse(step.span.start)));
        self.steps
    }
}

impl Walk<'_> {
    #[cold]
    pub fn traced(&mut self, expr: &Expr) -> Evaluated {
        let start = self.state.report.checkpoint();
        let value = self.dispatch(expr)?;
        let is_step = match &expr.kind {
            ExprKind::Postfix(postfix) => {
                postfix.accesses.iter().any(|access| matches!(access, Access::Splat { .. }))
            }
            kind => matches!(kind, ExprKind::Call(_) | ExprKind::For(_)),
        };
        let marks = if self.state.frames.is_secret() { Marks::SENSITIVE } else { Marks::NONE };
        if let Some(trace) =
            self.state.trace.as_mut().filter(|_| is_step && !self.state.report.failed_since(start))
        {
            let position = *trace.positions.entry(expr.span).or_insert(trace.steps.len());
            if position == trace.steps.len() {
                trace.steps.push(Traced {
                    span: expr.span,
                    value: value.clone().with_marks(marks),
                    count: 0,
                });
            }
            trace.steps[position].count += 1;
        }
        Ok(value)
    }
}
