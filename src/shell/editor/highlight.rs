//! Styles for text as it is typed.

use crate::render::{Markup, Sink, Style};
use crate::syntax::{Token, TokenKind, tokens};

pub(super) const KEYWORDS: [&str; 6] = ["for", "in", "if", "else", "endif", "endfor"];
pub(super) const CONSTANTS: [&str; 3] = ["true", "false", "null"];

/// The text with its styles. A bracket next to the `cursor` stands out together with its partner.
pub(crate) fn highlight(text: &str, cursor: Option<usize>) -> Markup {
    let tokens: Vec<Token> = tokens(text).collect();
    let pair = cursor.and_then(|cursor| matching_pair(&tokens, cursor));
    let (mut markup, mut done) = (Markup::new(), 0);
    for (index, token) in tokens.iter().enumerate() {
        let is_paired = pair.is_some_and(|pair| pair.contains(&index));
        markup.plain(&text[done..token.start]);
        markup.push(if is_paired { Style::Hint } else { style(text, &tokens, index) }, &text[token.range()]);
        done = token.end;
    }
    markup.with(Style::Plain, &text[done..])
}

/// An entry as it would look had it been typed after `prompt`.
pub(super) fn echo(mut prompt: Markup, text: &str) -> Markup {
    prompt.append(&highlight(text, None));
    prompt.with(Style::Plain, "\n")
}

fn style(text: &str, tokens: &[Token], index: usize) -> Style {
    use TokenKind::*;
    let kind_at = |index: usize| tokens.get(index).map_or(End, |token| token.kind);
    let (previous, next) = (kind_at(index.wrapping_sub(1)), kind_at(index + 1));
    let word = &text[tokens[index].range()];
    match tokens[index].kind {
        Colon | Identifier if index < 2 && kind_at(0) == Colon => Style::Keyword,
        Identifier if previous == Dot => Style::Plain,
        Identifier if KEYWORDS.contains(&word) => Style::Keyword,
        Identifier if matches!(next, OpenParenthesis | DoubleColon) => Style::Function,
        Identifier if next == Equals => Style::Key,
        Identifier if CONSTANTS.contains(&word) => Style::Literal,
        Number => Style::Literal,
        OpenQuote | CloseQuote | OpenHeredoc | CloseHeredoc | Text => Style::String,
        OpenInterpolation | OpenDirective | CloseSequence => Style::Keyword,
        Comment | UnclosedComment => Style::Faint,
        Invalid => Style::Error,
        _ => Style::Plain,
    }
}

/// The positions of the bracket under the cursor, or else just before it, and of its partner.
fn matching_pair(tokens: &[Token], cursor: usize) -> Option<[usize; 2]> {
    let (mut open, mut before) = (Vec::new(), None);
    for (index, token) in tokens.iter().enumerate() {
        if token.kind.closer().is_some() {
            open.push(index);
        } else if token.kind.is_closer()
            && let Some(opener) =
                open.pop().filter(|&opener| tokens[opener].kind.closer() == Some(token.kind))
            && !matches!(token.kind, TokenKind::CloseQuote | TokenKind::CloseHeredoc)
        {
            if [tokens[opener].start, token.start].contains(&cursor) {
                return Some([opener, index]);
            }
            if [tokens[opener].end, token.end].contains(&cursor) {
                before = Some([opener, index]);
            }
        }
    }
    before
}

#[cfg(test)]
mod tests {
    use super::*;

    fn styled(text: &str, cursor: usize, wanted: Style) -> Vec<String> {
        let markup = highlight(text, Some(cursor));
        assert_eq!(markup.text(), text);
        markup.runs().filter(|(style, _)| *style == wanted).map(|(_, run)| run.to_owned()).collect()
    }

    #[test]
    fn unfinished_text_is_styled() {
        let text = ":type [for x in a.if : upper(“ \"b${x";
        assert_eq!(styled(text, 0, Style::Keyword), [":type", "for", "in", "${"]);
        assert_eq!(styled(text, 0, Style::Function), ["upper"]);
        assert_eq!(styled(text, 0, Style::Error), ["“"]);
    }

    #[test]
    fn brackets_in_strings_have_no_partner() {
        let text = "f([\")\"], 1)";
        assert_eq!(styled(text, text.len(), Style::Hint), ["(", ")"]);
        assert_eq!(styled(text, 2, Style::Hint), ["[", "]"]);
        assert!(styled(text, 4, Style::Hint).is_empty());
    }
}
