//! The signature of the call that is being typed.

use tfsh_stdlib::functions;

use super::cursor::Cursor;
use crate::render::{Markup, Sink, Style};

/// Adds a line for the innermost call that is open at the end of `before`. Its present parameter stands out.
pub(super) fn write_signature(out: &mut Markup, before: &str) {
    let cursor = Cursor::after(before);
    let call =
        cursor.frames.iter().rev().find_map(|frame| Some((functions::find(frame.callee)?, frame.commas)));
    let Some((function, argument)) = call else { return };
    let signature = function.to_string();
    let current = function.param(argument).and_then(|param| {
        let start = ["(", ", "]
            .iter()
            .find_map(|lead| Some(signature.find(&format!("{lead}{} ", param.name))? + lead.len()))?;
        Some(
            start
                ..signature[start..]
                    .find(',')
                    .map(|length| start + length)
                    .or_else(|| closing(&signature))?,
        )
    });
    let current = current.unwrap_or_default();
    out.plain("\n  ");
    out.push(Style::Faint, &signature[..current.start]);
    out.push(Style::Heading, &signature[current.clone()]);
    out.push(Style::Faint, &signature[current.end..]);
}

/// Where the parameters end. A type has no spaces, so the result's is the only word that can follow.
fn closing(signature: &str) -> Option<usize> {
    signature.rfind(") ").or_else(|| signature.rfind(')'))
}
