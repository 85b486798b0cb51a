//! The `:commands`: their table, and how an entry reaches one.

mod definitions;
mod doc;
mod doc_type;
mod explain;
mod files;
mod invocation;
mod restore;
mod steps;
mod transcript;
mod values;

use std::cell::RefCell;
use std::rc::Rc;

pub use invocation::{Invocation, parse_address};

use super::{Errors, Screen, Session};
use crate::eval::nearest;
use crate::syntax::Diagnostic;

/// What `:help` and completion know about a command.
#[derive(Clone, Copy, Debug)]
pub struct Command {
    /// Without the colon.
    pub name: &'static str,
    pub argument: Argument,
    /// What follows the name, such as `[ADDRESS]`.
    pub usage: &'static str,
    pub summary: &'static str,
}

/// What a command takes. Only an expression may go on over several lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Argument {
    None,
    Expression,
    Address,
    Path,
    /// A function, a resource type or another word.
    Name,
}

/// Commands that only some sessions have. They win over built-in ones of the same name.
pub trait Extension {
    fn commands(&self) -> &'static [Command];

    /// Runs one of its commands.
    fn run(
        &mut self,
        session: &mut Session,
        invocation: &Invocation,
        screen: &mut Screen,
    ) -> Result<(), Errors>;
}

/// An extension, with its commands beside it so that they can be listed while it runs.
pub(super) type Added = (&'static [Command], Rc<RefCell<dyn Extension>>);

type Run = fn(&mut Session, &Invocation, &mut Screen) -> Result<(), Errors>;

impl Command {
    pub const fn new(
        name: &'static str,
        argument: Argument,
        usage: &'static str,
        summary: &'static str,
    ) -> Self {
        Command { name, argument, usage, summary }
    }

    const fn on_expression(name: &'static str, summary: &'static str) -> Self {
        Command::new(name, Argument::Expression, "EXPR", summary)
    }

    /// Such as `:type EXPR`.
    pub fn synopsis(&self) -> String {
        format!(":{} {}", self.name, self.usage).trim_end().to_owned()
    }
}

/// In the order of `:help`.
const BUILT_IN: &[(Command, Run)] = &[
    (Command::on_expression("why", "Trace each unknown in a value to its origin"), explain::why),
    (Command::on_expression("for_each", "List the instance keys, or say how to fix them"), explain::for_each),
    (Command::on_expression("count", "The same for count"), explain::count),
    (
        Command::new(
            "deps",
            Argument::Address,
            "A [B]",
            "Show what waits for what, or whether A waits for B",
        ),
        explain::deps,
    ),
    (
        Command::new("graph", Argument::Name, "[dot]", "Print the dependencies as Mermaid or DOT"),
        explain::graph,
    ),
    (Command::on_expression("steps", "Show a nested transform from the inside out"), steps::steps),
    (Command::on_expression("type", "Show a value's type"), values::show_type),
    (Command::on_expression("table", "Show a collection of objects as a table"), values::table),
    (
        Command::new("full", Argument::Expression, "[EXPR]", "Print a value, or the last one, uncut"),
        values::full,
    ),
    (
        Command::new("list", Argument::Address, "[PREFIX]", "List the names in scope, with their values"),
        definitions::list,
    ),
    (
        Command::new(
            "scope",
            Argument::Address,
            "[ADDRESS]",
            "Enter a module or resource instance, or go back to the root",
        ),
        definitions::scope,
    ),
    (
        Command::new("plan", Argument::Address, "[ADDRESS]", "Preview the instances and outputs"),
        super::plan::command,
    ),
    (Command::new("unset", Argument::Address, "ADDRESS", "Remove one definition"), definitions::unset),
    (Command::new("reset", Argument::None, "", "Remove every definition"), definitions::reset),
    (
        Command::new(
            "load",
            Argument::Path,
            "PATH",
            "Run a script, or read a folder, .tf, tfvars, state or mock file",
        ),
        files::load,
    ),
    (
        Command::new("save", Argument::Path, "FILE", "Write the definitions as a script; :save! overwrites"),
        files::save,
    ),
    (
        Command::new("transcript", Argument::Path, "FILE", "Write what was typed and printed, for tfsh test"),
        transcript::save,
    ),
    (Command::new("doc", Argument::Name, "[NAME]", "Describe a function or a resource type"), doc::doc),
    (Command::new("help", Argument::None, "", "Show this list"), doc::help),
];

impl Session {
    /// Adds commands.
    pub fn extend(&mut self, extension: impl Extension + 'static) {
        self.extensions.push((extension.commands(), Rc::new(RefCell::new(extension))));
    }

    /// Every command that can be run, each name once.
    pub fn commands(&self) -> impl Iterator<Item = &'static Command> + '_ {
        let added = || self.extensions.iter().flat_map(|(commands, _)| *commands);
        let built_in = BUILT_IN.iter().map(|(command, _)| command);
        built_in.filter(move |command| added().all(|other| other.name != command.name)).chain(added())
    }

    pub(super) fn run_command(&mut self, invocation: &Invocation, screen: &mut Screen) -> Result<(), Errors> {
        let Some(command) = self.commands().find(|command| command.name == invocation.name) else {
            return Err(self.unknown_command(invocation).into());
        };
        invocation.check(command)?;
        let owns = |commands: &[Command]| commands.iter().any(|command| command.name == invocation.name);
        if let Some((_, extension)) = self.extensions.iter().find(|(commands, _)| owns(commands)).cloned() {
            let Ok(mut extension) = extension.try_borrow_mut() else {
                let detail = format!(":{} cannot run inside another command.", command.name);
                return Err(Diagnostic::error("Invalid command", detail).at(invocation.name_span).into());
            };
            return extension.run(self, invocation, screen);
        }
        let run = BUILT_IN.iter().find(|(other, _)| other.name == command.name).map(|(_, run)| run);
        run.map_or(Ok(()), |run| run(self, invocation, screen))
    }

    fn unknown_command(&self, invocation: &Invocation) -> Diagnostic {
        let hint = match nearest(invocation.name, self.commands().map(|command| command.name)) {
            _ if matches!(invocation.name, "q" | "quit" | "exit") => "Type exit, or press Ctrl-D.".to_owned(),
            Some(name) => format!("Did you mean :{name}?"),
            None => ":help lists the commands.".to_owned(),
        };
        let detail = format!("There is no command :{}.", invocation.name);
        Diagnostic::error("Unknown command", detail).at(invocation.name_span).hint(hint)
    }
}
