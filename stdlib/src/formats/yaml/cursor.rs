//! A place in YAML text, and the white space and comments between tokens.

use crate::Message;
use crate::formats::DecodeError;

/// Indentation is compared with that of the enclosing block, and the document has none.
pub(super) type Indent = Option<usize>;

pub(super) struct Cursor<'a> {
    text: &'a str,
    pub at: usize,
    pub line: usize,
    line_start: usize,
    /// Whether only indentation and `-`, `?` or an explicit `:` come before this place on its line.
    pub may_open_block: bool,
}

impl<'a> Cursor<'a> {
    /// The byte past the end. The text itself has none.
    pub const END: u8 = 0;

    pub fn new(text: &'a str) -> Result<Cursor<'a>, DecodeError> {
        let text = text.strip_prefix('\u{feff}').unwrap_or(text);
        let is_plain = |byte: u8| matches!(byte, b' '..=b'~' | b'\n' | b'\r' | b'\t');
        let is_refused = |character: char| match character {
            '\t' | '\n' | '\r' | '\u{85}' => false,
            _ => character.is_control() || matches!(character, '\u{fffe}' | '\u{ffff}'),
        };
        // A fold has no early exit, so it compiles to vector instructions.
        if !text.bytes().fold(true, |all, byte| all & is_plain(byte))
            && let Some(offset) = text.find(is_refused)
        {
            return Err(DecodeError::at(text, offset, "control characters are not allowed"));
        }
        Ok(Cursor { text, at: 0, line: 1, line_start: 0, may_open_block: true })
    }

    #[inline]
    pub fn byte(&self) -> u8 {
        self.peek(0)
    }

    #[inline]
    pub fn peek(&self, ahead: usize) -> u8 {
        self.text.as_bytes().get(self.at + ahead).copied().unwrap_or(Cursor::END)
    }

    #[inline]
    pub fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    #[inline]
    pub fn since(&self, start: usize) -> &'a str {
        &self.text[start..self.at]
    }

    /// In bytes, which is right wherever it matters: only ASCII comes before an indented token.
    #[inline]
    pub fn column(&self) -> usize {
        self.at - self.line_start
    }

    #[inline]
    pub fn eat(&mut self, byte: u8) -> bool {
        let found = self.byte() == byte;
        self.at += usize::from(found);
        found
    }

    #[inline]
    pub fn skip_while(&mut self, wanted: impl Fn(u8) -> bool) {
        self.at += self.text.as_bytes()[self.at..].iter().take_while(|&&byte| wanted(byte)).count();
    }

    pub fn take_while(&mut self, wanted: impl Fn(u8) -> bool) -> &'a str {
        let start = self.at;
        self.skip_while(wanted);
        self.since(start)
    }

    #[inline]
    pub fn skip_blanks(&mut self) {
        self.skip_while(is_blank);
    }

    /// The length of the line break that starts this far ahead, or 0.
    #[inline]
    pub fn break_length(&self, ahead: usize) -> usize {
        match self.text.as_bytes().get(self.at + ahead..).unwrap_or_default() {
            [b'\r', b'\n', ..] | [0xc2, 0x85, ..] => 2,
            [b'\n' | b'\r', ..] => 1,
            [0xe2, 0x80, 0xa8 | 0xa9, ..] => 3,
            _ => 0,
        }
    }

    #[inline]
    pub fn is_at_line_end(&self) -> bool {
        self.byte() == Cursor::END || self.break_length(0) > 0
    }

    /// Whether white space or the end comes this far ahead.
    #[inline]
    pub fn is_separated(&self, ahead: usize) -> bool {
        matches!(self.peek(ahead), b' ' | b'\t' | Cursor::END) || self.break_length(ahead) > 0
    }

    /// Whether `-`, `?` or `:` stands alone here.
    #[inline]
    pub fn is_at_indicator(&self, indicator: u8) -> bool {
        self.byte() == indicator && self.is_separated(1)
    }

    /// Steps over a line break, and gives it as a scalar would hold it.
    #[inline]
    pub fn take_break(&mut self) -> Option<&'a str> {
        let length = Some(self.break_length(0)).filter(|&length| length > 0)?;
        self.at += length;
        (self.line, self.line_start) = (self.line + 1, self.at);
        Some(if length == 3 { self.since(self.at - length) } else { "\n" })
    }

    pub fn take_rest_of_line(&mut self) -> &'a str {
        let start = self.at;
        while !self.is_at_line_end() {
            self.at += 1;
        }
        self.since(start)
    }

    /// Steps over blanks and a comment, and says whether nothing else is left on the line.
    pub fn finish_line(&mut self) -> bool {
        self.skip_blanks();
        if self.byte() == b'#' {
            self.take_rest_of_line();
        }
        self.take_break().is_some() || self.byte() == Cursor::END
    }

    /// A tab is not skipped where it could be taken for indentation.
    #[inline]
    pub fn skip_to_token(&mut self, in_flow: bool) {
        loop {
            match self.byte() {
                b' ' => self.at += 1,
                b'\t' if in_flow || !self.may_open_block => self.at += 1,
                b'#' => _ = self.take_rest_of_line(),
                b'!'..=b'~' => return,
                _ if self.take_break().is_some() => self.may_open_block = true,
                _ => return,
            }
        }
    }

    /// Whether this is `---` or `...`, at the start of a line.
    pub fn is_at_marker(&self, marker: &str) -> bool {
        self.column() == 0 && self.rest().starts_with(marker) && self.is_separated(marker.len())
    }

    #[inline]
    pub fn is_at_any_marker(&self) -> bool {
        self.column() == 0 && (self.is_at_marker("---") || self.is_at_marker("..."))
    }

    pub fn is_at_directive(&self) -> bool {
        self.column() == 0 && self.byte() == b'%'
    }

    #[inline]
    pub fn is_at_document_end(&self) -> bool {
        self.byte() == Cursor::END || self.is_at_directive() || self.is_at_any_marker()
    }

    #[cold]
    pub fn error_at(&self, offset: usize, message: impl Into<Message>) -> DecodeError {
        DecodeError::at(self.text, offset, message)
    }

    #[cold]
    pub fn expected(&self, what: &str) -> DecodeError {
        let message = match self.rest().chars().next() {
            Some('\t') => "a tab cannot indent YAML; use spaces".into(),
            Some(':') => format!("expected {what}, but found ':'; check the indentation, or quote the text"),
            Some(found) => format!("expected {what}, but found {found:?}"),
            None => format!("expected {what}, but the text ends"),
        };
        self.error_at(self.at, message)
    }
}

#[inline]
pub(super) fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t')
}
