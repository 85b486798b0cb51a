//! Other views of one value.

use super::Invocation;
use crate::eval::hidden_type_warning;
use crate::render::{write_table, write_type};
use crate::shell::{Errors, Screen, Session};
use crate::syntax::Diagnostic;

pub(super) fn show_type(
    session: &mut Session,
    invocation: &Invocation,
    screen: &mut Screen,
) -> Result<(), Errors> {
    let value = session.argument_value(invocation)?;
    let shown = session.value_options.ty(&value);
    screen.cutting(|sink| {
        write_type(sink, &shown);
        sink.plain("\n");
    });
    if shown != value.ty() {
        session.report(&[hidden_type_warning().at(invocation.span)], screen);
    }
    Ok(())
}

pub(super) fn table(
    session: &mut Session,
    invocation: &Invocation,
    screen: &mut Screen,
) -> Result<(), Errors> {
    let value = session.argument_value(invocation)?;
    let columns = screen.columns();
    let written = screen.cutting(|sink| write_table(sink, &value, columns, session.value_options));
    written.map_err(|error| error.at(invocation.span))?;
    session.last = Some(value);
    Ok(())
}

pub(super) fn full(
    session: &mut Session,
    invocation: &Invocation,
    screen: &mut Screen,
) -> Result<(), Errors> {
    if !invocation.is_bare() {
        return session.show(&invocation.expression(session.sources())?, false, screen);
    }
    let missing = || Diagnostic::error("No value yet", "Write :full EXPR").at(invocation.name_span);
    Ok(session.print(&session.last.clone().ok_or_else(missing)?, false, screen)?)
}

impl Session {
    /// The value of a command's argument.
    pub fn argument_value(&mut self, invocation: &Invocation) -> Result<tfsh_stdlib::Value, Errors> {
        let expr = invocation.expression(self.sources())?;
        self.workspace.evaluate(&expr)
    }
}
