//! The commands that explain a value or the graph.

use super::Invocation;
use crate::explain::{self, Notation};
use crate::graph::Meta;
use crate::render::{Markup, Sink};
use crate::shell::{Errors, Screen, Session};
use crate::syntax::Diagnostic;

pub(super) fn why(session: &mut Session, invocation: &Invocation, screen: &mut Screen) -> Result<(), Errors> {
    let expr = invocation.expression(session.sources())?;
    explain::why(&mut session.workspace, &expr).map(|text| show(&text, screen))
}

pub(super) fn for_each(
    session: &mut Session,
    invocation: &Invocation,
    screen: &mut Screen,
) -> Result<(), Errors> {
    let expr = invocation.expression(session.sources())?;
    explain::instances(&mut session.workspace, Meta::ForEach, expr).map(|text| show(&text, screen))
}

pub(super) fn count(
    session: &mut Session,
    invocation: &Invocation,
    screen: &mut Screen,
) -> Result<(), Errors> {
    let expr = invocation.expression(session.sources())?;
    explain::instances(&mut session.workspace, Meta::Count, expr).map(|text| show(&text, screen))
}

pub(super) fn deps(
    session: &mut Session,
    invocation: &Invocation,
    screen: &mut Screen,
) -> Result<(), Errors> {
    explain::dependencies(&mut session.workspace, invocation.span).map(|text| show(&text, screen))
}

pub(super) fn graph(
    session: &mut Session,
    invocation: &Invocation,
    screen: &mut Screen,
) -> Result<(), Errors> {
    let notation = match invocation.argument.split('#').next().unwrap_or_default().trim() {
        "" | "mermaid" => Notation::Mermaid,
        "dot" => Notation::Dot,
        _ => {
            return Err(Diagnostic::error("Unknown notation", "Write :graph, or :graph dot.")
                .at(invocation.span)
                .into());
        }
    };
    explain::diagram(&mut session.workspace, notation).map(|text| screen.plain(&text))
}

fn show(text: &Markup, screen: &mut Screen) {
    screen.cutting(|sink| sink.append(text));
}
