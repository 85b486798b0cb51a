//! Errors for characters that the language does not use, each saying what to type instead.

use tfsh_stdlib::Span;

use super::Diagnostic;

pub(super) const INVALID_CHARACTER: &str = "Invalid character";
const UNSUPPORTED_OPERATOR: &str = "Unsupported operator";
const MULTI_LINE_STRING: &str = "Invalid multi-line string";
pub(super) const TITLES: [&str; 3] = [INVALID_CHARACTER, UNSUPPORTED_OPERATOR, MULTI_LINE_STRING];

pub(super) fn stray_character(rest: &str, span: Span) -> Diagnostic {
    let character = rest.chars().next().unwrap_or_default();
    let code = format!("U+{:04X}", u32::from(character));
    let (detail, hint): (String, &str) = match character {
        '&' | '|' | '^' | '~' => return bitwise_operator(character).at(span),
        '“' | '”' | '„' | '‘' | '’' | '«' | '»' => (
            "This is a curly quote, as forums and word processors make them.".into(),
            "Type a straight double quote (\") in place of each one.",
        ),
        '…' => ("This is the single character \"…\".".into(), "Type three dots (...) in its place."),
        '–' | '—' | '−' | '‑' => {
            (format!("This is a typographic dash ({code})."), "Type a hyphen (-) in its place.")
        }
        '\u{a0}' | '\u{2007}' | '\u{202f}' => (
            format!("This is a non-breaking space ({code}), as text copied from a web page often has."),
            "Type an ordinary space in place of each one.",
        ),
        '\u{feff}' => ("This is a byte order mark, which may only start a file.".into(), "Delete it."),
        '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{ad}' => {
            (format!("There is an invisible character here ({code})."), "Delete it.")
        }
        '\r' => ("This is a carriage return with no line feed.".into(), "End lines with LF or CRLF."),
        '\'' => ("Strings cannot be in single quotes.".into(), "Use double quotes (\")."),
        '`' => ("Strings cannot be in backticks.".into(), "Use double quotes (\"), or a heredoc (<<EOT)."),
        ';' => (
            "The language has no semicolons.".into(),
            "Put a line break between arguments, and a comma between the items of a collection.",
        ),
        '$' if rest.starts_with("${") => (
            "\"${\" has a meaning only inside a string.".into(),
            "Write the expression by itself, without \"${\" and \"}\".",
        ),
        '\\' => (
            "A backslash has a meaning only inside a string, before another character.".into(),
            "To carry an expression over several lines, put it in parentheses.",
        ),
        _ if character.is_whitespace() => {
            (format!("This is a special space ({code})."), "Type an ordinary space in its place.")
        }
        _ => (
            format!("The language does not use this character ({code})."),
            "Delete it, or put it in a string.",
        ),
    };
    Diagnostic::error(INVALID_CHARACTER, detail).at(span).hint(hint)
}

fn bitwise_operator(symbol: char) -> Diagnostic {
    let hint = match symbol {
        '&' => "For \"and\", write &&.",
        '|' => "For \"or\", write ||.",
        '^' => "For a power, write pow(base, exponent).",
        _ => "For \"not\", write !. A strip marker touches its brace: ${~ and ~}.",
    };
    Diagnostic::error(UNSUPPORTED_OPERATOR, format!("The language has no \"{symbol}\" operator.")).hint(hint)
}

pub(super) fn missing_quote(span: Span) -> Diagnostic {
    Diagnostic::error(MULTI_LINE_STRING, "The line ends before this string's closing quote.")
        .at(span)
        .hint("Close the string. For a line break in it, write \\n or use a heredoc (<<EOT).")
}
