//! `:steps`.

use super::Invocation;
use crate::explain::{end_with, write_steps};
use crate::shell::{Errors, Screen, Session};

/// For output that goes to no terminal.
const DEFAULT_WIDTH: usize = 100;

/// After an error it still shows the steps that led to it.
pub(super) fn steps(
    session: &mut Session,
    invocation: &Invocation,
    screen: &mut Screen,
) -> Result<(), Errors> {
    let expr = invocation.expression(session.sources())?;
    let mut steps = Vec::new();
    let result = session.workspace.with_evaluator(&expr, |evaluator, scope| {
        evaluator.start_trace();
        let value = evaluator.evaluate(&expr, scope)?;
        steps = evaluator.take_trace();
        Ok(value)
    });
    if let Ok(value) = &result {
        end_with(&mut steps, expr.span, value);
    }
    let width = screen.columns().unwrap_or(DEFAULT_WIDTH);
    screen.cutting(|sink| write_steps(sink, &steps, session.sources(), width, session.value_options));
    session.last = Some(result?);
    Ok(())
}
