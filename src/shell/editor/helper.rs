//! Answers the line editor's questions about the text being typed.

use std::borrow::Cow;
use std::cell::{Cell, RefCell};

use rustyline::Context;
use rustyline::completion::{Completer, Pair};
use rustyline::highlight::{CmdKind, Highlighter};
use rustyline::hint::{Hint, Hinter};
use rustyline::validate::{ValidationContext, ValidationResult, Validator};

use super::recall::SavedHistory;
use super::{complete, highlight, signature};
use crate::render::{Look, Markup, Sink, Style};
use crate::shell::Session;

pub(super) struct Helper<'a, 's> {
    session: &'a RefCell<&'s mut Session>,
    saved: &'a RefCell<SavedHistory>,
    look: Look,
    /// The entry is being drawn for the last time, so no bracket is to stand out.
    is_final: Cell<bool>,
}

impl<'a, 's> Helper<'a, 's> {
    pub fn new(session: &'a RefCell<&'s mut Session>, saved: &'a RefCell<SavedHistory>, look: Look) -> Self {
        Helper { session, saved, look, is_final: Cell::new(false) }
    }

    /// The rest of the latest entry that starts with `line`.
    fn rest_from_history(&self, line: &str) -> Option<String> {
        let saved = self.saved.borrow();
        let rest = saved.entries().rev().find_map(|entry| entry.strip_prefix(line))?;
        Some(rest.to_owned()).filter(|rest| !rest.is_empty() && !line.is_empty())
    }
}

impl rustyline::Helper for Helper<'_, '_> {}

impl Validator for Helper<'_, '_> {
    fn validate(&self, context: &mut ValidationContext) -> rustyline::Result<ValidationResult> {
        let is_unfinished = self.session.borrow().is_unfinished(context.input());
        Ok(if is_unfinished { ValidationResult::Incomplete } else { ValidationResult::Valid(None) })
    }
}

impl Completer for Helper<'_, '_> {
    type Candidate = Pair;

    fn complete(&self, line: &str, position: usize, _: &Context) -> rustyline::Result<(usize, Vec<Pair>)> {
        let completion = complete::complete(&mut self.session.borrow_mut(), line, position);
        Ok((completion.start, completion.candidates))
    }
}

impl Highlighter for Helper<'_, '_> {
    fn highlight<'l>(&self, line: &'l str, position: usize) -> Cow<'l, str> {
        self.look.render(&highlight::highlight(line, (!self.is_final.get()).then_some(position))).into()
    }

    fn highlight_char(&self, _: &str, _: usize, kind: CmdKind) -> bool {
        self.is_final.set(kind == CmdKind::ForcedRefresh);
        !self.is_final.get()
    }
}

/// What is shown after the text, and the part of it that the right arrow accepts.
pub(super) struct Suggestion {
    shown: String,
    rest: Option<String>,
}

impl Hint for Suggestion {
    fn display(&self) -> &str {
        &self.shown
    }

    fn completion(&self) -> Option<&str> {
        self.rest.as_deref()
    }
}

impl Hinter for Helper<'_, '_> {
    type Hint = Suggestion;

    fn hint(&self, line: &str, position: usize, _: &Context) -> Option<Suggestion> {
        // Without colour, a suggestion could not be told from what was typed.
        let rest =
            (self.look.colour && position == line.len()).then(|| self.rest_from_history(line)).flatten();
        let mut shown = Markup::new();
        if let Some(rest) = &rest {
            let first_line = rest.split('\n').next().unwrap_or(rest);
            shown.push(Style::Faint, first_line);
            shown.push(Style::Faint, if first_line.len() < rest.len() { " …" } else { "" });
        }
        signature::write_signature(&mut shown, &line[..position]);
        Some(Suggestion { shown: self.look.render(&shown), rest })
    }
}
