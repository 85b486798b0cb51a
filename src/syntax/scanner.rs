//! Where an entry of the prompt or of a script ends.

use super::TokenKind;
use super::lexer::{Lexer, Mode};

/// Finds where an entry ends, reading each line once.
#[derive(Debug, Default)]
pub struct EntryScanner {
    modes: Vec<Mode>,
    /// The closers that are still due, innermost last.
    due: Vec<TokenKind>,
    /// The last token needs another after it, as an operator does.
    dangling: bool,
    after_dot: bool,
}

impl EntryScanner {
    /// Takes the next line, with its line break, and tells whether the entry needs more.
    /// After `false` the scanner is ready for the next entry.
    pub fn needs_more(&mut self, line: &str) -> bool {
        let mut lexer = Lexer::resume(line, 0, std::mem::take(&mut self.modes));
        let can_be_finished = lexer.by_ref().all(|token| self.take(token.kind));
        self.modes = lexer.modes;
        let more = can_be_finished && (self.dangling || !self.due.is_empty() || !self.modes.is_empty());
        if !more {
            self.modes.clear();
            self.due.clear();
            (self.dangling, self.after_dot) = (false, false);
        }
        more
    }

    /// Whether the entry so far ends inside a heredoc's text or a comment, where every line is taken as it is.
    pub fn is_in_text(&self) -> bool {
        matches!(self.modes.last(), Some(Mode::Heredoc { .. } | Mode::Comment))
    }

    /// False if no further line could put the brackets and quotes right.
    fn take(&mut self, kind: TokenKind) -> bool {
        use TokenKind::*;
        if !matches!(kind, Newline | Comment | UnclosedComment) {
            // The star of `list.*` is no operator.
            self.dangling = !self.after_dot && matches!(kind, Operator(_) | Bang | Question | Colon | Equals);
            self.after_dot = kind == Dot;
        }
        self.due.extend(kind.closer());
        !kind.is_closer() || self.due.pop() == Some(kind)
    }
}
