//! JSON strings, decoded so that a place in the text leads back to a place in the file.

use std::borrow::Cow;

use tfsh_stdlib::{Span, Str};

use crate::syntax::Source;
use crate::syntax::parser::hexadecimal;

/// The text of a string that the reader has accepted.
pub(super) fn text(source: &Source, span: Span) -> Str {
    decode(source.slice(span), &mut Vec::new()).unwrap_or_default().as_ref().into()
}

/// The text between the quotes, unless an escape is invalid. Fills `escapes` as `Place` describes.
pub(super) fn decode<'a>(quoted: &'a str, escapes: &mut Vec<(usize, usize)>) -> Option<Cow<'a, str>> {
    let raw = &quoted[1..quoted.len() - 1];
    let (mut text, mut rest) = (String::new(), raw);
    while let Some(at) = memchr::memchr(b'\\', rest.as_bytes()) {
        let (character, length) = escape(&rest[at..])?;
        text.push_str(&rest[..at]);
        text.push(character);
        rest = &rest[at + length..];
        escapes.push((text.len(), raw.len() - rest.len() - text.len()));
    }
    Some(if text.is_empty() { raw.into() } else { (text + rest).into() })
}

fn escape(rest: &str) -> Option<(char, usize)> {
    let character = match rest.as_bytes().get(1)? {
        b'b' => '\u{8}',
        b'f' => '\u{c}',
        b'n' => '\n',
        b'r' => '\r',
        b't' => '\t',
        &byte @ (b'"' | b'\\' | b'/') => byte.into(),
        _ => {
            let unit = |at: usize| Some(hexadecimal(rest.get(at..at + 6)?.strip_prefix("\\u"))? as u16);
            let decoded = char::decode_utf16([unit(0)?].into_iter().chain(unit(6))).next()?;
            let character = decoded.unwrap_or(char::REPLACEMENT_CHARACTER);
            return Some((character, 6 * character.len_utf16()));
        }
    };
    Some((character, 2))
}
