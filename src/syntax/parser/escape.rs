//! The escapes in a template's literal text.

use std::borrow::Cow;

use super::{Parsed, Parser};
use crate::syntax::{Diagnostic, Token};

impl<'a> Parser<'a> {
    /// The text that `token` stands for. A backslash escapes only in a `quoted` string.
    pub(super) fn unescape(&self, token: Token, quoted: bool) -> Parsed<Cow<'a, str>> {
        let raw = self.slice(token);
        let (mut text, mut done) = (String::new(), 0);
        for at in memchr::memchr2_iter(b'\\', b'{', raw.as_bytes()) {
            if at < done {
                continue;
            }
            let (before, rest) = (&raw[done..at], &raw[at..]);
            if rest.starts_with('{') && (before.ends_with("$$") || before.ends_with("%%")) {
                text.push_str(&before[..before.len() - 1]);
                done = at;
            } else if quoted && rest.starts_with('\\') {
                let (character, length) = escape(rest).map_err(|(detail, hint)| {
                    let span =
                        self.place.span(token.start + at..token.start + raw.ceil_char_boundary(at + 2));
                    Diagnostic::error("Invalid escape sequence", detail).at(span).hint(hint)
                })?;
                text.push_str(before);
                text.push(character);
                done = at + length;
            }
        }
        Ok(if done == 0 { Cow::Borrowed(raw) } else { Cow::Owned(text + &raw[done..]) })
    }
}

/// The character of the escape that starts `rest` and the escape's length, or an error's detail and hint.
fn escape(rest: &str) -> Result<(char, usize), (&'static str, &'static str)> {
    const DOUBLE: &str = "For a backslash itself, as in a regular expression or a Windows path, write \\\\.";
    let length = match rest.as_bytes().get(1) {
        Some(b'n') => return Ok(('\n', 2)),
        Some(b'r') => return Ok(('\r', 2)),
        Some(b't') => return Ok(('\t', 2)),
        Some(&byte @ (b'"' | b'\\')) => return Ok((byte.into(), 2)),
        Some(b'u') => 6,
        Some(b'U') => 10,
        Some(b'$' | b'%') if rest[2..].starts_with('{') => {
            return Err(("A backslash does not escape a sequence.", "Double its first sign: $${ or %%{."));
        }
        _ => return Err(("The escapes are \\n, \\r, \\t, \\\", \\\\, \\uNNNN and \\UNNNNNNNN.", DOUBLE)),
    };
    let code = hexadecimal(rest.get(2..length))
        .ok_or(("\\u takes four hexadecimal digits, and \\U eight.", DOUBLE))?;
    let not_a_character =
        ("No character has this code.", "Write a character above U+FFFF as one \\U escape.");
    Ok((char::from_u32(code).ok_or(not_a_character)?, length))
}

pub(in crate::syntax) fn hexadecimal(digits: Option<&str>) -> Option<u32> {
    digits?.chars().try_fold(0, |code, digit| Some(code << 4 | digit.to_digit(16)?))
}
