//! Strings between double quotes, in Go's notation and in HCL's.

use std::fmt::Write;

use finl_unicode::categories::CharacterCategories;

/// Appends `text` as `terraform console` and Go's `%q` quote it.
pub fn write_go(out: &mut String, text: &str) {
    write_quoted(out, text, &DOUBTFUL, |out, character, _| match character {
        '\x07' => out.push_str("\\a"),
        '\x08' => out.push_str("\\b"),
        '\x0b' => out.push_str("\\v"),
        '\x0c' => out.push_str("\\f"),
        _ if character.is_ascii_control() => _ = write!(out, "\\x{:02x}", u32::from(character)),
        _ => write_character(out, character),
    });
}

/// Appends an HCL literal that reads back as `text`.
pub fn write_hcl(out: &mut String, text: &str) {
    write_quoted(out, text, &DOUBTFUL, |out, character, rest| {
        if matches!(character, '$' | '%') && rest.starts_with('{') {
            out.push(character);
        }
        write_character(out, character);
    });
}

/// An HCL literal that reads back as `text`.
pub fn hcl(text: &str) -> String {
    let mut out = String::with_capacity(text.len() + 2);
    write_hcl(&mut out, text);
    out
}

/// The escapes that Go, HCL and JSON share. `special` gets any other doubtful character, and the text after it.
#[inline]
pub(super) fn write_quoted(
    out: &mut String,
    mut text: &str,
    doubtful: &[bool; 256],
    special: impl Fn(&mut String, char, &str),
) {
    out.push('"');
    while let Some(plain) = first_of(doubtful, text) {
        out.push_str(&text[..plain]);
        let mut rest = text[plain..].chars();
        match rest.next().unwrap_or_default() {
            '"' => out.push_str("\\\""),
            '\\' => out.push_str("\\\\"),
            '\n' => out.push_str("\\n"),
            '\r' => out.push_str("\\r"),
            '\t' => out.push_str("\\t"),
            other => special(out, other, rest.as_str()),
        }
        text = rest.as_str();
    }
    out.push_str(text);
    out.push('"');
}

static DOUBTFUL: [bool; 256] = unprintable_or(b"\"\\$%");

/// A table of the bytes that are not printable ASCII, or are among `others`.
pub(super) const fn unprintable_or(mut others: &[u8]) -> [bool; 256] {
    let mut table = [true; 256];
    let mut byte = b' ';
    while byte <= b'~' {
        table[byte as usize] = false;
        byte += 1;
    }
    while let [other, rest @ ..] = others {
        table[*other as usize] = true;
        others = rest;
    }
    table
}

/// The position of the first byte that `table` flags. Few do, so it tests several at a time.
#[inline]
fn first_of(table: &[bool; 256], text: &str) -> Option<usize> {
    let is_flagged = |byte: &u8| table[usize::from(*byte)];
    let (chunks, _) = text.as_bytes().as_chunks::<4>();
    let clean = 4 * chunks
        .iter()
        .take_while(|chunk| !chunk.iter().fold(false, |any, byte| any | is_flagged(byte)))
        .count();
    text.as_bytes()[clean..].iter().position(is_flagged).map(|position| clean + position)
}

fn write_character(out: &mut String, character: char) {
    match u32::from(character) {
        _ if !character.is_other() && !character.is_separator() => out.push(character),
        code @ ..0x10000 => _ = write!(out, "\\u{code:04x}"),
        code => _ = write!(out, "\\U{code:08x}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_notation_has_its_own_escapes() {
        let text = "a \"${b}\" $ %{\\\t\x07\x1b\x7f\u{a0}é😀\u{e0001}";
        let mut go = String::new();
        write_go(&mut go, text);
        assert_eq!(go, r#""a \"${b}\" $ %{\\\t\a\x1b\x7f\u00a0é😀\U000e0001""#);
        assert_eq!(hcl(text), r#""a \"$${b}\" $ %%{\\\t\u0007\u001b\u007f\u00a0é😀\U000e0001""#);
    }

    #[test]
    fn characters_newer_than_terraforms_unicode_are_escaped() {
        assert_eq!(hcl("\u{1fae8}\u{1fae9}"), "\"\u{1fae8}\\U0001fae9\"");
    }
}
