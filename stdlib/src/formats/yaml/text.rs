//! The text of plain, quoted and block scalars.

use std::borrow::Cow;

use super::cursor::{Cursor, Indent, is_blank};
use crate::formats::DecodeError;

const BLANKS: [char; 2] = [' ', '\t'];

/// The line breaks between two lines of a scalar.
#[derive(Default)]
struct Gap<'a> {
    /// The one that ends the earlier line.
    first: &'a str,
    /// One for each empty line.
    others: String,
}

impl Gap<'_> {
    /// A lone break becomes a space, and of several the first is dropped. Unicode's separators are kept.
    fn fold_into(&self, text: &mut String) {
        match self.first {
            "\n" if self.others.is_empty() => text.push(' '),
            "\n" => text.push_str(&self.others),
            _ => self.keep_in(text),
        }
    }

    fn keep_in(&self, text: &mut String) {
        text.extend([self.first, &self.others]);
    }
}

impl<'a> Cursor<'a> {
    pub fn is_at_plain_scalar(&self, in_flow: bool) -> bool {
        match self.byte() {
            b'-' | b'.' if self.is_at_any_marker() => false,
            b'-' => !self.is_separated(1),
            b'?' | b':' => !in_flow && !self.is_separated(1),
            b',' | b'[' | b']' | b'{' | b'}' | b'#' | b'&' | b'*' | b'!' => false,
            b'|' | b'>' | b'\'' | b'"' | b'%' | b'@' | b'`' => false,
            _ => !self.is_separated(0),
        }
    }

    /// Goes on over the lines that are indented past `parent`, and stops after the white space that follows.
    #[inline]
    pub fn plain_scalar(&mut self, parent: Indent, in_flow: bool) -> Result<Cow<'a, str>, DecodeError> {
        let mut text = Cow::Borrowed(self.plain_line(in_flow));
        self.may_open_block = false;
        while self.break_length(0) > 0 {
            let gap = self.gap(parent)?;
            let goes_on =
                (in_flow || Some(self.column()) > parent) && self.byte() != b'#' && !self.is_at_any_marker();
            let line = if goes_on { self.plain_line(in_flow) } else { "" };
            if line.is_empty() {
                self.may_open_block = true;
                break;
            }
            gap.fold_into(text.to_mut());
            text.to_mut().push_str(line);
        }
        Ok(text)
    }

    #[inline]
    fn plain_line(&mut self, in_flow: bool) -> &'a str {
        let (start, mut end) = (self.at, self.at);
        loop {
            match self.byte() {
                b'a'..=b'z' | b'-'..=b'9' => {
                    self.skip_while(|byte| matches!(byte, b'a'..=b'z' | b'-'..=b'9'))
                }
                b' ' | b'\t' => {
                    self.at += 1;
                    continue;
                }
                b':' if self.is_separated(1) => break,
                b'#' if end < self.at => break,
                b',' | b'?' | b'[' | b']' | b'{' | b'}' if in_flow => break,
                _ if self.is_at_line_end() => break,
                _ => self.at += 1,
            }
            end = self.at;
        }
        &self.since(start)[..end - start]
    }

    /// Steps over line breaks and the blanks after each. Up to `parent`'s column those must be spaces.
    #[inline]
    fn gap(&mut self, parent: Indent) -> Result<Gap<'a>, DecodeError> {
        let mut gap = Gap { first: self.take_break().unwrap_or_default(), others: String::new() };
        loop {
            self.skip_while(|byte| byte == b' ');
            if self.byte() == b'\t' && Some(self.column()) <= parent {
                return Err(self.expected("a space"));
            }
            self.skip_blanks();
            let Some(line_break) = self.take_break() else { return Ok(gap) };
            gap.others.push_str(line_break);
        }
    }

    #[inline]
    pub fn quoted_scalar(&mut self) -> Result<Cow<'a, str>, DecodeError> {
        let (opening, quote) = (self.at, self.byte());
        self.at += 1;
        self.may_open_block = false;
        let mut text = String::new();
        loop {
            let run = self.quoted_run(quote);
            match self.byte() {
                b'\'' if self.peek(1) == b'\'' => {
                    self.at += 2;
                    text.extend([run, "'"]);
                }
                b'\'' | b'"' => {
                    self.at += 1;
                    return Ok(if text.is_empty() { run.into() } else { (text + run).into() });
                }
                b'\\' if self.break_length(1) > 0 => {
                    self.at += 1;
                    text.extend([run, &self.gap(None)?.others]);
                }
                b'\\' => {
                    text.push_str(run);
                    text.push(self.escape()?);
                }
                _ => {
                    text.push_str(run.trim_end_matches(BLANKS));
                    self.gap(None)?.fold_into(&mut text);
                }
            }
            if self.byte() == Cursor::END || self.is_at_any_marker() {
                return Err(self.error_at(opening, "this quote is never closed"));
            }
        }
    }

    /// Up to a quote, an escape or the end of the line.
    #[inline]
    fn quoted_run(&mut self, quote: u8) -> &'a str {
        let start = self.at;
        loop {
            self.skip_while(|byte| matches!(byte, b' '..=b'~') && byte != quote && byte != b'\\');
            if self.byte() == quote || (self.byte() == b'\\' && quote == b'"') || self.is_at_line_end() {
                return self.since(start);
            }
            self.at += 1;
        }
    }

    fn escape(&mut self) -> Result<char, DecodeError> {
        const NAMES: &[u8] = b"0abt\tnvfre \"'\\N_LP";
        const MEANINGS: &str = "\0\x07\x08\t\t\n\x0b\x0c\r\x1b \"'\\\u{85}\u{a0}\u{2028}\u{2029}";
        let name = self.peek(1);
        let digits = b"xuU".iter().position(|&letter| letter == name).map_or(0, |index| 2 << index);
        let character = match NAMES.iter().position(|&known| known == name) {
            Some(index) => MEANINGS.chars().nth(index),
            None => (self.rest().get(2..2 + digits))
                .filter(|code| code.bytes().all(|digit| digit.is_ascii_hexdigit()))
                .and_then(|code| char::from_u32(u32::from_str_radix(code, 16).ok()?)),
        };
        let message = match name {
            b'/' => r"Terraform's YAML has no escape \/; write a plain /, or use jsondecode",
            _ => r"this is not a valid escape; write \\ for a backslash, or use single quotes",
        };
        let character = character.ok_or_else(|| self.error_at(self.at, message))?;
        self.at += 2 + digits;
        Ok(character)
    }

    /// `|` keeps the line breaks, and `>` folds those between lines that are not indented further.
    pub fn block_scalar(&mut self, parent: Indent) -> Result<String, DecodeError> {
        let folds = self.byte() == b'>';
        self.at += 1;
        let (mut chomping, mut indent) = (None, None);
        loop {
            match self.byte() {
                sign @ (b'+' | b'-') if chomping.is_none() => chomping = Some(sign),
                digit @ b'1'..=b'9' if indent.is_none() => {
                    indent = Some(parent.unwrap_or(0) + usize::from(digit - b'0'))
                }
                _ => break,
            }
            self.at += 1;
        }
        if !self.finish_line() {
            return Err(self.expected("a line break before the text of a | or > block"));
        }
        let (mut text, mut gap, mut was_flush) = (String::new(), Gap::default(), false);
        let widest = self.skip_empty_lines(indent, &mut gap)?;
        let indent = indent.unwrap_or(widest.max(parent.unwrap_or(0) + 1));
        while self.column() == indent && self.byte() != Cursor::END {
            let is_flush = !is_blank(self.byte());
            if folds && was_flush && is_flush {
                gap.fold_into(&mut text)
            } else {
                gap.keep_in(&mut text)
            }
            was_flush = is_flush;
            text.push_str(self.take_rest_of_line());
            gap = Gap { first: self.take_break().unwrap_or_default(), others: String::new() };
            self.skip_empty_lines(Some(indent), &mut gap)?;
        }
        match chomping {
            None => text.push_str(gap.first),
            Some(b'+') => gap.keep_in(&mut text),
            Some(_) => {}
        }
        self.may_open_block = true;
        Ok(text)
    }

    /// Also skips the next line's indentation, or all its spaces while that is not known. Gives the widest.
    fn skip_empty_lines(&mut self, indent: Option<usize>, gap: &mut Gap) -> Result<usize, DecodeError> {
        let (indent, mut widest) = (indent.unwrap_or(usize::MAX), 0);
        loop {
            while self.column() < indent && self.eat(b' ') {}
            if self.column() < indent && self.byte() == b'\t' {
                return Err(self.expected("a space"));
            }
            widest = widest.max(self.column());
            let Some(line_break) = self.take_break() else { return Ok(widest) };
            gap.others.push_str(line_break);
        }
    }
}
