//! Commands about the names in scope.

use rustc_hash::FxHashSet;
use tfsh_stdlib::Span;

use super::{Invocation, parse_address};
use crate::render::{Sink, Style, brief_value};
use crate::shell::{Errors, Screen, Session};
use crate::syntax::Diagnostic;

const PIPED_WIDTH: usize = 100;
const LEAST_VALUE_WIDTH: usize = 24;

pub(super) fn list(
    session: &mut Session,
    invocation: &Invocation,
    screen: &mut Screen,
) -> Result<(), Errors> {
    let prefix = if invocation.is_bare() { "" } else { invocation.argument };
    let workspace = &session.workspace;
    let definitions = workspace.definitions().into_iter().filter(|found| *found.scope == *workspace.scope());
    let defined: FxHashSet<_> = definitions.map(|definition| definition.address).collect();
    // A name with no dot only stands for a local value, which is listed.
    let is_listed = |name: &String| name.contains('.') && name.starts_with(prefix);
    let is_built_in = |name: &String| name.starts_with("path.") || name.starts_with("terraform.");
    let names = workspace
        .names()
        .into_iter()
        .filter(is_listed)
        .filter(|name| !prefix.is_empty() || !is_built_in(name));
    let (here, configured): (Vec<_>, Vec<_>) = names.partition(|name| defined.contains(name));
    if here.is_empty() && configured.is_empty() {
        screen.notice(if prefix.is_empty() { "Nothing is defined." } else { "No name starts with that." });
    }
    for (heading, names) in [("From the files", configured), ("Defined here", here)] {
        if !names.is_empty() {
            screen.line(Style::Heading, heading);
        }
        for name in names {
            session.budget().poll().map_err(Diagnostic::from)?;
            list_one(session, &name, screen);
        }
    }
    Ok(())
}

fn list_one(session: &mut Session, name: &str, screen: &mut Screen) {
    let value = session.peek_address(name);
    let width = screen.columns().unwrap_or(PIPED_WIDTH).saturating_sub(name.len() + 5).max(LEAST_VALUE_WIDTH);
    screen.spaces(2);
    screen.push(Style::Code, name);
    screen.plain(" = ");
    match value {
        Some(value) => screen.append(&brief_value(&value, width, session.value_options)),
        None => screen.push(Style::Error, "(error)"),
    }
    screen.plain("\n");
}

pub(super) fn scope(session: &mut Session, invocation: &Invocation, _: &mut Screen) -> Result<(), Errors> {
    if invocation.is_bare() || matches!(invocation.argument, "root" | "/") {
        session.workspace.set_scope(None)
    } else {
        session.enter_scope(invocation.span)
    }
}

pub(super) fn unset(session: &mut Session, invocation: &Invocation, _: &mut Screen) -> Result<(), Errors> {
    let address = parse_address(session.sources(), invocation.span)?;
    session.workspace.unset(&address, invocation.span)
}

pub(super) fn reset(session: &mut Session, _: &Invocation, _: &mut Screen) -> Result<(), Errors> {
    session.workspace.reset();
    session.last = None;
    Ok(())
}

impl Session {
    pub(in crate::shell) fn enter_scope(&mut self, address: Span) -> Result<(), Errors> {
        let reference = parse_address(self.sources(), address)?;
        self.workspace.set_scope(Some((&reference, address)))
    }
}
