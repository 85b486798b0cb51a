//! JSON text to values.

use std::borrow::Cow;

use crate::formats::document::{Entry, take_object};
use crate::formats::{DecodeError, Document, Oddity};
use crate::{Abort, Budget, ELEMENT_SIZE, MAX_DEPTH, Number, Str, Value};

/// Arrays become tuples and objects become objects. Of repeated keys, the last wins.
pub fn decode(text: &str, budget: &Budget) -> Result<Value, DecodeError> {
    Ok(read(text, budget)?.value)
}

/// Like [`decode`], and tells what was lost on the way.
pub fn read(text: &str, budget: &Budget) -> Result<Document, DecodeError> {
    let (items, entries, oddities) = Default::default();
    let mut reader = Reader { text, at: 0, line: 1, count: 0, budget, items, entries, oddities };
    let value = reader.value(0)?;
    match reader.peek() {
        None => {}
        Some(b']' | b'}') => reader.oddities.push(Oddity::IgnoredTail { line: reader.line }),
        Some(_) => return Err(reader.expected("the end of the text, after one whole JSON value")),
    }
    Ok(Document { value, oddities: reader.oddities })
}

struct Reader<'a> {
    text: &'a str,
    at: usize,
    line: usize,
    /// Values read so far.
    count: u64,
    budget: &'a Budget,
    /// The elements of every open array, so that each array is allocated once, at its final size.
    items: Vec<Value>,
    entries: Vec<Entry>,
    oddities: Vec<Oddity>,
}

impl<'a> Reader<'a> {
    #[inline]
    fn byte(&self) -> Option<u8> {
        self.text.as_bytes().get(self.at).copied()
    }

    /// Skips white space, and gives the byte after it.
    #[inline]
    fn peek(&mut self) -> Option<u8> {
        loop {
            match self.byte()? {
                b' ' | b'\t' | b'\r' => {}
                b'\n' => self.line += 1,
                other => return Some(other),
            }
            self.at += 1;
        }
    }

    #[inline]
    fn eat(&mut self, byte: u8) -> bool {
        let found = self.peek() == Some(byte);
        self.at += usize::from(found);
        found
    }

    #[cold]
    fn expected(&self, what: &str) -> DecodeError {
        let found = match self.text[self.at..].chars().next() {
            None => "the end of the text".to_string(),
            Some('\u{feff}') => "a byte order mark (BOM); save the file as UTF-8 without one".to_string(),
            Some('/' | '#') => "a comment, which JSON does not allow".to_string(),
            Some(other) => format!("{other:?}"),
        };
        DecodeError::at(self.text, self.at, format!("expected {what}, but found {found}"))
    }

    fn value(&mut self, depth: usize) -> Result<Value, DecodeError> {
        self.count += 1;
        self.budget.allow(self.count * ELEMENT_SIZE)?;
        match self.peek() {
            Some(b'"') => Ok(Value::from(&*self.string()?)),
            Some(b'[' | b'{') if depth >= MAX_DEPTH => Err(Abort::TooDeep.into()),
            Some(b'[') => self.array(depth + 1),
            Some(b'{') => self.object(depth + 1),
            Some(b'-' | b'0'..=b'9') => self.number(),
            Some(b't') => self.word("true", true.into()),
            Some(b'f') => self.word("false", false.into()),
            _ => self.word("null", Value::NULL),
        }
    }

    fn word(&mut self, word: &str, value: Value) -> Result<Value, DecodeError> {
        if !self.text[self.at..].starts_with(word) {
            return Err(self.expected("a JSON value"));
        }
        self.at += word.len();
        Ok(value)
    }

    fn array(&mut self, depth: usize) -> Result<Value, DecodeError> {
        self.at += 1;
        let start = self.items.len();
        while !self.eat(b']') {
            if self.items.len() > start && !self.eat(b',') {
                return Err(self.expected("',' or ']'"));
            }
            let item = self.value(depth)?;
            self.items.push(item);
        }
        Ok(Value::tuple(self.items.drain(start..).collect()))
    }

    fn object(&mut self, depth: usize) -> Result<Value, DecodeError> {
        self.at += 1;
        let start = self.entries.len();
        while !self.eat(b'}') {
            if self.entries.len() > start && !self.eat(b',') {
                return Err(self.expected("',' or '}'"));
            }
            if self.peek() != Some(b'"') {
                return Err(self.expected("a key in double quotes"));
            }
            let (line, written) = (self.line, self.string()?);
            let key = Str::new(&written);
            if matches!(written, Cow::Owned(escaped) if key != *escaped) {
                self.oddities.push(Oddity::UncomposedKey { line });
            }
            if !self.eat(b':') {
                return Err(self.expected("':'"));
            }
            let value = self.value(depth)?;
            self.entries.push(Entry { key, value, line: Some(line) });
        }
        Ok(take_object(&mut self.entries, start, &mut self.oddities))
    }

    fn number(&mut self) -> Result<Value, DecodeError> {
        let start = self.at;
        self.skip(b"-");
        if !self.skip(b"0") {
            self.digits()?;
        }
        if self.skip(b".") {
            self.digits()?;
        }
        if self.skip(b"eE") {
            self.skip(b"+-");
            self.digits()?;
        }
        match Number::parse(&self.text[start..self.at]) {
            Ok(number) => Ok(number.into()),
            Err(error) => Err(DecodeError::at(self.text, start, error.to_string())),
        }
    }

    /// Steps over the next byte if it is one of `bytes`.
    #[inline]
    fn skip(&mut self, bytes: &[u8]) -> bool {
        let found = bytes.iter().any(|&byte| self.byte() == Some(byte));
        self.at += usize::from(found);
        found
    }

    fn digits(&mut self) -> Result<(), DecodeError> {
        let count = self.text.as_bytes()[self.at..].iter().take_while(|byte| byte.is_ascii_digit()).count();
        self.at += count;
        if count == 0 { Err(self.expected("a digit")) } else { Ok(()) }
    }

    #[inline]
    fn string(&mut self) -> Result<Cow<'a, str>, DecodeError> {
        self.at += 1;
        let mut text = Cow::Borrowed(self.plain_run());
        while self.skip(b"\\") {
            let text = text.to_mut();
            text.push(self.escape()?);
            text.push_str(self.plain_run());
        }
        if self.skip(b"\"") { Ok(text) } else { Err(self.expected("a closing quote or an escape")) }
    }

    #[inline]
    fn plain_run(&mut self) -> &'a str {
        let rest = &self.text[self.at..];
        let length =
            rest.bytes().position(|byte| matches!(byte, b'"' | b'\\' | ..b' ')).unwrap_or(rest.len());
        self.at += length;
        &rest[..length]
    }

    /// Reads what follows a backslash.
    fn escape(&mut self) -> Result<char, DecodeError> {
        let character = match self.byte() {
            Some(byte @ (b'"' | b'\\' | b'/')) => byte.into(),
            Some(b'b') => '\x08',
            Some(b'f') => '\x0c',
            Some(b'n') => '\n',
            Some(b'r') => '\r',
            Some(b't') => '\t',
            _ => {
                let unit = self.code_unit(self.at - 1).ok_or_else(|| self.expected("a valid escape"))?;
                self.at += 5;
                let units = std::iter::once(unit).chain(self.code_unit(self.at));
                let decoded = char::decode_utf16(units).next().and_then(Result::ok);
                let character = decoded.unwrap_or(char::REPLACEMENT_CHARACTER);
                self.at += 6 * (character.len_utf16() - 1);
                return Ok(character);
            }
        };
        self.at += 1;
        Ok(character)
    }

    fn code_unit(&self, at: usize) -> Option<u16> {
        let digits = self.text.get(at..at + 6)?.strip_prefix("\\u")?;
        u16::from_str_radix(digits, 16).ok().filter(|_| !digits.starts_with('+'))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn error(text: &str) -> String {
        decode(text, &Budget::default()).unwrap_err().to_string()
    }

    #[test]
    fn mistakes_are_placed_and_named() {
        assert_eq!(error("{\n \"é\": 1,\n \"é\" 2}"), "line 3, column 6: expected ':', but found '2'");
        assert!(error("\u{feff}1").contains("byte order mark"));
        assert!(error("[1, ").ends_with("found the end of the text"));
    }

    #[test]
    fn deep_nesting_is_refused() {
        assert!(error(&"[".repeat(100_000)).contains("limit of 512 levels"));
    }

    #[test]
    fn a_repeated_key_is_reported_with_both_lines() {
        let document = read("{\"a\": 1,\n\"b\": 2,\n\"a\": 3}", &Budget::default()).unwrap();
        assert_eq!(
            document.value,
            Value::object(vec![("a".into(), 3_i64.into()), ("b".into(), 2_i64.into())])
        );
        let repeated = Oddity::RepeatedKey { key: "a".into(), lost_line: 1, line: 3, same_type: true };
        assert_eq!(document.oddities, [repeated]);
    }

    #[test]
    fn surrogates_pair_up_or_become_the_replacement_character() {
        let value = decode(r#""\ud83d\ude00 \ud83d\u0041 \ude00""#, &Budget::default()).unwrap();
        assert_eq!(value, "😀 \u{fffd}A \u{fffd}".into());
    }
}
