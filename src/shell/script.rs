//! Divides a stream of lines into entries, and runs each as soon as it is whole.

use super::commands::{Argument, Invocation};
use super::session::PROMPT;
use super::{Outcome, Screen, Session};
use crate::host::Lines;
use crate::syntax::{Diagnostic, EntryScanner};

/// What a script does after an entry fails.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OnError {
    Stop,
    KeepGoing,
}

impl OnError {
    pub fn ends_at(self, outcome: Outcome) -> bool {
        outcome == Outcome::Exit || (outcome, self) == (Outcome::Failed, OnError::Stop)
    }
}

/// Finds where an entry ends. Unlike [`EntryScanner`], it knows that a command's file name is no expression.
#[derive(Default)]
pub struct EntryEnd {
    scanner: EntryScanner,
    has_begun: bool,
}

impl EntryEnd {
    /// Takes the next line, with its line break. After `false` it is ready for the next entry.
    pub fn needs_more(&mut self, line: &str, session: &Session) -> bool {
        self.has_begun = match Invocation::split(line).filter(|_| !self.has_begun) {
            Some((name, rest)) => {
                let argument =
                    session.commands().find(|command| command.name == name).map(|found| found.argument);
                argument == Some(Argument::Expression) && self.scanner.needs_more(rest)
            }
            None => self.scanner.needs_more(line),
        };
        self.has_begun
    }
}

impl Session {
    /// Runs every entry of a script or a pipe. Tells what ended it early, or else `Done`.
    pub fn run_script(&mut self, mut lines: Lines, on_error: OnError, screen: &mut Screen) -> Outcome {
        let name: std::rc::Rc<str> = lines.name().into();
        loop {
            let first_line = lines.number() + 1;
            let outcome = match self.read_entry(&mut lines) {
                Ok(None) => return Outcome::Done,
                Ok(Some(text)) if text.is_empty() => continue,
                Ok(Some(text)) => {
                    self.run_entry(self.sources().add_excerpt(name.clone(), text, first_line), screen)
                }
                Err(error) => {
                    self.report(&[error], screen);
                    Outcome::Failed
                }
            };
            if on_error.ends_at(outcome) {
                return outcome;
            }
        }
    }

    /// An entry that the stream's end cuts short is returned as it is, for the parser to say what is missing.
    fn read_entry(&self, lines: &mut Lines) -> Result<Option<String>, Diagnostic> {
        let (mut text, mut end, mut failure) = (String::new(), EntryEnd::default(), None);
        loop {
            let start = text.len();
            match lines.read_into(&mut text, self.line_limit()) {
                Ok(true) => {}
                Ok(false) => break,
                Err(error) if !text.ends_with('\n') => return Err(error),
                // The entry is read to its end, so that its other lines are not run as entries.
                Err(error) => _ = failure.get_or_insert(error),
            }
            if !end.needs_more(&text[start..], self) {
                break;
            }
        }
        match failure {
            Some(error) => Err(error),
            None => Ok(text.pop().map(|_| text)),
        }
    }

    /// Spans count bytes in 32 bits.
    pub(super) fn line_limit(&self) -> usize {
        self.budget().limit().min(1 << 31) as usize
    }

    /// Runs what was typed or pasted at the prompt, which may be several entries.
    pub fn run_text(&mut self, text: &str, screen: &mut Screen) -> Outcome {
        let mut outcome = Outcome::Done;
        for entry in self.divide(text).0 {
            outcome = self.run_entry(self.sources().add(PROMPT, entry), screen);
            if outcome == Outcome::Exit || self.budget().poll().is_err() {
                break;
            }
        }
        outcome
    }

    /// Whether the last entry of what was typed or pasted needs another line.
    pub fn is_unfinished(&self, text: &str) -> bool {
        self.divide(text).1
    }

    /// The entries in `text`, and whether the last is unfinished.
    ///
    /// A text that starts with `> ` is a transcript, and the output under each of its entries is skipped.
    fn divide(&self, text: &str) -> (Vec<String>, bool) {
        let is_transcript = text.trim_start().starts_with("> ");
        let (mut lines, mut entries, mut is_unfinished) = (text.lines(), Vec::new(), false);
        while let Some(line) = lines.next() {
            let first = match line.trim_start().strip_prefix("> ") {
                Some(entry) => entry,
                None if is_transcript || line.trim().is_empty() => continue,
                None => line,
            };
            let (mut entry, mut end) = (String::new(), EntryEnd::default());
            is_unfinished = [first].into_iter().chain(&mut lines).all(|line| {
                let start = entry.len();
                entry.extend([line, "\n"]);
                end.needs_more(&entry[start..], self)
            });
            entry.pop();
            entries.push(entry);
        }
        (entries, is_unfinished)
    }
}
