//! Runs one entry at a time, and prints its value, warnings and errors.

use std::path::PathBuf;
use std::rc::Rc;

use tfsh_stdlib::{Budget, FileId, Host, Value};

use super::commands::{Added, Invocation};
use super::folder::Folder;
use super::history::{Exchange, History};
use super::progress::Progress;
use super::{Purpose, Screen};
use crate::eval::Runtime;
use crate::graph::{Errors, Settings, Workspace};
use crate::host::SystemHost;
use crate::render::{Markup, Output, ValueOptions, write_diagnostic};
use crate::syntax::{Diagnostic, Entry, Expr, Sources, parse_entry, parse_expression};

/// The name under which messages quote a typed entry.
pub(super) const PROMPT: &str = "<prompt>";

/// A configuration, the definitions made on top of it, and the way that values are printed.
pub struct Session {
    pub(super) workspace: Workspace,
    pub(super) runtime: Rc<Runtime>,
    pub(super) settings: Settings,
    /// As at the start, with `chdir` absolute.
    pub(super) options: super::Options,
    pub(super) folder: Rc<Folder>,
    /// The host under `folder`, where edits to files are to be picked up.
    pub(super) watched: Option<Rc<SystemHost>>,
    pub(super) purpose: Purpose,
    pub(super) output: Output,
    pub(super) value_options: ValueOptions,
    pub(super) strict: bool,
    pub(super) has_failed: bool,
    pub(super) last: Option<Value>,
    pub(super) history: History,
    pub(super) extensions: Vec<Added>,
    /// The scripts that `:load` is running, outermost first.
    pub(super) loading: Vec<PathBuf>,
}

/// How an entry ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Done,
    /// Its error has been printed, and nothing has changed.
    Failed,
    /// Nothing more is to be run.
    Exit,
}

/// How the program ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Success = 0,
    Failure = 1,
    Usage = 2,
}

impl Status {
    pub fn code(self) -> u8 {
        self as u8
    }
}

impl Session {
    /// Runs one expression, definition, block or command.
    pub fn run(&mut self, text: &str, screen: &mut Screen) -> Outcome {
        self.run_entry(self.sources().add(PROMPT, text), screen)
    }

    /// The value of an expression. Nothing is printed, and warnings wait for the next [`Session::report`].
    pub fn evaluate(&mut self, text: &str) -> Result<Value, Errors> {
        self.budget().reset();
        let expr = parse_expression(self.sources(), self.sources().add(PROMPT, text))?;
        self.workspace.evaluate(&expr)
    }

    pub(super) fn run_entry(&mut self, entry: FileId, screen: &mut Screen) -> Outcome {
        let source = self.sources().get(entry);
        if source.text.trim() == "exit" {
            return Outcome::Exit;
        }
        // The entries of a loaded script are part of the `:load` that runs them.
        let is_outermost = self.loading.is_empty();
        if !is_outermost && let Err(interrupted) = self.budget().poll() {
            self.report(&[interrupted.into()], screen);
            return Outcome::Failed;
        }
        self.budget().reset();
        if is_outermost {
            self.refresh(screen);
            screen.log = self.history.new_log();
        }
        screen.progress = screen.attended.then(Progress::start);
        let result = match Invocation::read(&source).filter(|_| self.purpose.has_commands()) {
            Some(invocation) => self.run_command(&invocation, screen),
            None => self.run_language(entry, screen),
        };
        let result = result.and_then(|()| Ok(self.budget().poll().map_err(Diagnostic::from)?));
        if screen.attended && self.budget().poll().is_err() {
            // Leaves the line on which the terminal echoed ^C.
            screen.notice("");
        }
        let warnings = self.report(result.as_ref().err().map_or(&[], Vec::as_slice), screen);
        screen.flush();
        if is_outermost {
            self.history.add(entry, std::mem::take(&mut screen.log));
        }
        self.has_failed |= result.is_err();
        match result {
            _ if screen.failure().is_some() => Outcome::Exit,
            Ok(()) if !(self.strict && warnings) => Outcome::Done,
            _ => Outcome::Failed,
        }
    }

    fn run_language(&mut self, entry: FileId, screen: &mut Screen) -> Result<(), Errors> {
        match parse_entry(self.sources(), entry)? {
            Entry::Empty => Ok(()),
            Entry::Expression(expr) => self.show(&expr, screen.attended, screen),
            _ if !self.purpose.has_commands() => {
                Err(parse_expression(self.sources(), entry).err().into_iter().collect())
            }
            Entry::Definition { target, target_span, value } => {
                self.workspace.define(&target, target_span, value)
            }
            Entry::Blocks(body) => self.workspace.declare(&body),
        }
    }

    /// Evaluates and prints an expression, which becomes `_`.
    pub(super) fn show(&mut self, expr: &Expr, cut: bool, screen: &mut Screen) -> Result<(), Errors> {
        let value = self.workspace.evaluate(expr)?;
        self.print(&value, cut, screen).map_err(|error| error.at(expr.span))?;
        if !value.marks().is_type() {
            self.workspace.set_last(value.clone());
        }
        self.last = Some(value);
        Ok(())
    }

    /// Prints a value in the session's format, cut short if `cut` is set and it is huge.
    pub fn print(&mut self, value: &Value, cut: bool, screen: &mut Screen) -> Result<(), Diagnostic> {
        let budget = &self.runtime.budget;
        if cut {
            screen.cutting(|sink| self.output.write(sink, value, budget))
        } else {
            self.output.write(screen, value, budget)
        }
    }

    /// Prints the warnings that are waiting, and then `diagnostics`. Tells whether there was a warning.
    pub fn report(&mut self, diagnostics: &[Diagnostic], screen: &mut Screen) -> bool {
        let waiting = self.workspace.take_warnings();
        let all = || waiting.iter().chain(diagnostics);
        self.has_failed |= all().any(|diagnostic| self.strict || diagnostic.is_error());
        print_diagnostics(all(), self.sources(), screen);
        all().any(|diagnostic| !diagnostic.is_error())
    }

    /// Picks up the edits made to files since they were read.
    pub fn refresh(&mut self, screen: &mut Screen) {
        let Some(host) = self.watched.clone() else { return };
        let mut reloaded = Ok(());
        let changed = host.on_change(|| reloaded = self.workspace.reload());
        let names: Vec<_> = changed.iter().map(|path| path.to_string_lossy()).collect();
        match names.as_slice() {
            [] => return,
            [first, second, rest @ ..] if rest.len() > 1 => {
                screen.notice(&format!("Reloaded {first}, {second} and {} more files.", rest.len()));
            }
            names => screen.notice(&format!("Reloaded {}.", names.join(", "))),
        }
        let problems = reloaded.err().unwrap_or_else(|| self.workspace.problems().to_vec());
        self.report(&problems, screen);
    }

    /// Failure, if an error has been printed, or a warning under `--strict`.
    pub fn status(&self) -> Status {
        if self.has_failed { Status::Failure } else { Status::Success }
    }

    /// The entries run so far, with what each printed.
    pub fn history(&self) -> &[Exchange] {
        &self.history.exchanges
    }

    pub fn workspace(&self) -> &Workspace {
        &self.workspace
    }

    pub fn workspace_mut(&mut self) -> &mut Workspace {
        &mut self.workspace
    }

    pub fn value_options(&self) -> ValueOptions {
        self.value_options
    }

    pub fn runtime(&self) -> &Rc<Runtime> {
        &self.runtime
    }

    pub fn sources(&self) -> &Sources {
        &self.runtime.sources
    }

    pub fn budget(&self) -> &Budget {
        &self.runtime.budget
    }

    pub fn host(&self) -> &dyn Host {
        &*self.folder
    }
}

pub(crate) fn print_diagnostics<'a>(
    diagnostics: impl IntoIterator<Item = &'a Diagnostic>,
    sources: &Sources,
    screen: &mut Screen,
) {
    for diagnostic in diagnostics {
        let mut text = Markup::new();
        write_diagnostic(&mut text, diagnostic, sources);
        screen.message(&text);
    }
}
