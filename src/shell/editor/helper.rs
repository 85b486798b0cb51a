//! Answers the line editor's questions about the text being typed.

use std::borrow::Cow;
use std::cell::{Cell, RefCell};

use rustyline::Context;
use rustyline::completion::{Completer, longest_common_prefix};
use rustyline::highlight::{CmdKind, Highlighter};
use rustyline::hint::{Hint, Hinter};
use rustyline::validate::{ValidationContext, ValidationResult, Validator};

use super::recall::SavedHistory;
use super::{complete, highlight, menu, signature};
use crate::render::{Look, Markup, Sink, Style};
use crate::shell::Session;

const CLEAR_BELOW: &str = "\x1b[J";
const NO_WRAP: &str = "\x1b[?7l";
const WRAP: &str = "\x1b[?7h";
const LINE_UP: &str = "\x1b[A";

pub(super) struct Helper<'a, 's> {
    session: &'a RefCell<&'s mut Session>,
    saved: &'a RefCell<SavedHistory>,
    look: Look,
    /// Why the entry is about to be drawn.
    reason: Cell<CmdKind>,
    /// To be shown in place of the next hint.
    menu: Cell<Option<Markup>>,
}

impl<'a, 's> Helper<'a, 's> {
    pub fn new(session: &'a RefCell<&'s mut Session>, saved: &'a RefCell<SavedHistory>, look: Look) -> Self {
        Helper { session, saved, look, reason: Cell::new(CmdKind::Other), menu: Cell::default() }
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
    type Candidate = String;

    /// Gives the line editor one answer, since its own list of choices is lost under an entry of several lines.
    fn complete(&self, line: &str, position: usize, _: &Context) -> rustyline::Result<(usize, Vec<String>)> {
        let complete::Completion { start, candidates } =
            complete::complete(&mut self.session.borrow_mut(), line, position);
        let typed = &line[start..position];
        let shared = longest_common_prefix(&candidates).filter(|shared| shared.len() > typed.len());
        if candidates.len() > 1 {
            let width = terminal_size::terminal_size().map_or(80, |(width, _)| width.0.into());
            self.menu.set(Some(menu::menu(&candidates, width)));
        }
        Ok((start, vec![shared.unwrap_or(typed).to_owned()]))
    }
}

impl Highlighter for Helper<'_, '_> {
    fn highlight<'l>(&self, line: &'l str, position: usize) -> Cow<'l, str> {
        let reason = self.reason.replace(CmdKind::Other);
        let cursor = (reason != CmdKind::ForcedRefresh).then_some(position);
        let mut drawn = CLEAR_BELOW.to_owned() + &self.look.render(&highlight::highlight(line, cursor));
        // The line editor asks for no hint after a move, so the signature is drawn here, unknown to it.
        let mut below = Markup::new();
        if reason == CmdKind::MoveCursor {
            signature::write_signature(&mut below, &line[..position]);
        }
        if !below.text().is_empty() {
            drawn.extend([NO_WRAP, &self.look.render(&below), WRAP, LINE_UP]);
        }
        drawn.into()
    }

    fn highlight_char(&self, _: &str, _: usize, reason: CmdKind) -> bool {
        self.reason.set(reason);
        reason != CmdKind::ForcedRefresh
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
        if let Some(menu) = self.menu.take() {
            return Some(Suggestion { shown: self.look.render(&menu), rest: None });
        }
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
