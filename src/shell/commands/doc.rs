//! `:help` and `:doc`.

use tfsh_stdlib::{Function, functions};

use super::Invocation;
use super::doc_type::write_type_doc;
use crate::config::Mode;
use crate::eval::nearest;
use crate::render::{Sink, Style};
use crate::shell::{Errors, Screen, Session};
use crate::syntax::Diagnostic;

const WIDTH: usize = 100;

const ENTRIES: &[(&str, &str)] = &[
    ("EXPR", "Print a value, which _ then stands for"),
    ("x = EXPR", "Define local.x, and x for short"),
    ("ADDRESS = EXPR", "Define or replace var.x, TYPE.NAME, module.NAME or one attribute"),
    ("unknown(TYPE)", "A value that is known after apply"),
    ("resource ... { }", "Any block can be pasted"),
    ("exit", "Leave, as Ctrl-D does"),
];

pub(super) fn help(session: &mut Session, _: &Invocation, screen: &mut Screen) -> Result<(), Errors> {
    let entries = ENTRIES.iter().map(|&(form, summary)| (form.to_owned(), summary)).collect();
    let commands = session.commands().map(|command| (command.synopsis(), command.summary)).collect();
    let sections: [(_, Vec<_>); 2] = [("Entries", entries), ("Commands", commands)];
    let width = sections.iter().flat_map(|(_, rows)| rows).map(|(form, _)| form.len()).max().unwrap_or(0);
    for (heading, rows) in sections {
        screen.line(Style::Heading, heading);
        for (form, summary) in rows {
            screen.push(Style::Code, &format!("  {form:width$}  "));
            screen.line(Style::Plain, summary);
        }
    }
    Ok(())
}

pub(super) fn doc(session: &mut Session, invocation: &Invocation, screen: &mut Screen) -> Result<(), Errors> {
    let name = invocation.argument.trim_end_matches(['(', ')']);
    let command = || session.commands().find(|command| command.name == name.trim_start_matches(':'));
    if invocation.is_bare() {
        for family in functions::families() {
            screen.line(Style::Heading, family.title);
            write_wrapped(screen, Style::Function, family.functions.iter().map(|function| function.name));
        }
    } else if let Some(function) = functions::find(name) {
        write_function(screen, function);
    } else if let Some(command) = command() {
        screen.line(Style::Code, &command.synopsis());
        write_wrapped(screen, Style::Plain, command.summary.split(' '));
    } else if !write_type_doc(screen, session.workspace.mock(), name) {
        let types = session.workspace.mock().type_names(Mode::Managed);
        let error = Diagnostic::error("Unknown name", "No function or resource type has this name.");
        let hint = match nearest(name, functions::all().map(|function| function.name).chain(types)) {
            Some(name) => format!("Did you mean {name}?"),
            None => ":doc alone lists the functions.".to_owned(),
        };
        return Err(error.at(invocation.span).hint(hint).into());
    }
    Ok(())
}

fn write_function(screen: &mut Screen, function: &Function) {
    screen.line(Style::Function, &function.to_string());
    write_wrapped(screen, Style::Plain, function.summary.split(' '));
    for (example, result) in function.examples {
        screen.plain("\n");
        screen.line(Style::Code, &format!("  {}", example.replace('\n', "\n  ")));
        screen.push(Style::Faint, "  gives ");
        screen.line(Style::Plain, &result.replace('\n', "\n  "));
    }
}

fn write_wrapped<'a>(screen: &mut Screen, style: Style, words: impl Iterator<Item = &'a str>) {
    let width = screen.columns().map_or(WIDTH, |columns| columns.min(WIDTH));
    let mut line = String::from(" ");
    for word in words {
        if line.len() > 1 && line.len() + word.len() >= width {
            screen.line(style, &line);
            line.truncate(1);
        }
        line.extend([" ", word]);
    }
    screen.line(style, &line);
}
