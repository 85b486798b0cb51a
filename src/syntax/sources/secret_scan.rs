//! Which literals of a text are secret. It reads tokens, since the text that is quoted may not parse.

use std::ops::Range;

use crate::syntax::TokenKind::{self, *};
use crate::syntax::{Token, tokens};

/// An expression whose value becomes sensitive, and the literals in it.
#[derive(Debug)]
pub struct Secret {
    pub expression: Range<usize>,
    pub literals: Vec<Range<usize>>,
}

/// What is known to be secret, apart from what the text itself says.
pub(super) struct Rules<'a> {
    pub is_concealed: &'a dyn Fn(&str) -> bool,
    /// Takes a resource type and an attribute's name.
    pub is_sensitive_attribute: &'a dyn Fn(&str, &str) -> bool,
    pub is_json: bool,
}

/// Which keys of a top-level block, definition or expression may be given a secret.
#[derive(Clone, Copy)]
enum Keys<'a> {
    None,
    /// Only the one before its `=`, as in tfvars.
    Outermost,
    Any,
    OfResource(&'a str),
}

/// Finds the arguments of `sensitive`, what is assigned to a concealed name or a sensitive attribute, and
/// the `default` or `value` of a block that says `sensitive = true`.
pub(super) fn scan(text: &str, rules: &Rules) -> Vec<Secret> {
    let tokens: Vec<_> = tokens(text).filter(|token| token.kind != Comment).collect();
    let scan = Scan { text, tokens: &tokens };
    let marked_blocks = scan.marked_blocks();
    let (mut secrets, mut openers, mut at) = (Vec::new(), Vec::new(), 0);
    let mut keys = Keys::Any;
    while at < tokens.len() {
        let kind = tokens[at].kind;
        // An unclosed bracket must not hide the items after it, so an unindented name starts one too.
        let is_unindented = kind == Identifier && text[..tokens[at].start].ends_with('\n');
        let starts_item = at == 0 || (openers.is_empty() && scan.kind(at - 1) == Newline);
        if !rules.is_json && (starts_item || (is_unindented && matches!(keys, Keys::None | Keys::Outermost)))
        {
            keys = scan.keys_of_item(at);
        }
        let is_outermost = openers.is_empty() || (at > 0 && text[..tokens[at - 1].start].ends_with('\n'));
        let in_marked_block =
            openers.last().is_some_and(|opener| marked_blocks.binary_search(opener).is_ok());
        let is_secret = |name: &str| match keys {
            _ if in_marked_block && matches!(name, "default" | "value") => true,
            Keys::None => false,
            Keys::Outermost => is_outermost && (rules.is_concealed)(name),
            Keys::Any => (rules.is_concealed)(name),
            Keys::OfResource(type_name) => (rules.is_sensitive_attribute)(type_name, name),
        };
        let starts_secret = match kind {
            OpenParenthesis => at > 0 && scan.word(at - 1) == "sensitive",
            Equals | Colon => scan.key_before(at).any(is_secret),
            _ => false,
        };
        track_nesting(&mut openers, at, kind);
        at += 1;
        if starts_secret {
            let end = scan.expression_end(at, kind == OpenParenthesis);
            secrets.extend(scan.secret(at..end));
            at = end;
        }
    }
    secrets
}

fn track_nesting(openers: &mut Vec<usize>, at: usize, kind: TokenKind) {
    if kind.is_closer() {
        openers.pop();
    }
    openers.extend(kind.closer().map(|_| at));
}

struct Scan<'a> {
    text: &'a str,
    tokens: &'a [Token],
}

impl Scan<'_> {
    fn word(&self, at: usize) -> &str {
        self.tokens.get(at).map_or("", |token| &self.text[token.range()])
    }

    fn kind(&self, at: usize) -> TokenKind {
        self.tokens.get(at).map_or(End, |token| token.kind)
    }

    fn keys_of_item(&self, start: usize) -> Keys<'_> {
        match (self.word(start), self.kind(start + 1)) {
            ("locals" | "output" | "variable" | "check", OpenBrace | OpenQuote | Identifier)
            | ("local", Dot) => Keys::None,
            ("resource" | "data" | "ephemeral", OpenQuote) | ("data" | "ephemeral", Dot) => {
                Keys::OfResource(self.word(start + 2))
            }
            ("resource" | "data" | "ephemeral", Identifier) => Keys::OfResource(self.word(start + 1)),
            ("var" | "module", Dot) | (_, Equals | Colon) => Keys::Outermost,
            (type_name, Dot) => Keys::OfResource(type_name),
            (_, OpenBrace | OpenQuote | Identifier) if self.kind(start) == Identifier => Keys::Any,
            _ => Keys::None,
        }
    }

    /// Where the braces open that hold `sensitive = true` or `ephemeral = true`, in order.
    fn marked_blocks(&self) -> Vec<usize> {
        let (mut marked, mut openers) = (Vec::new(), Vec::new());
        for (at, token) in self.tokens.iter().enumerate() {
            track_nesting(&mut openers, at, token.kind);
            let is_setting = matches!(token.kind, Equals | Colon) && self.word(at + 1) == "true";
            if is_setting && self.key_before(at).any(|name| matches!(name, "sensitive" | "ephemeral")) {
                marked.extend(openers.last());
            }
        }
        marked.sort_unstable();
        marked
    }

    /// The names in the key or address that the `=` or `:` at `sign` assigns to.
    fn key_before(&self, sign: usize) -> impl Iterator<Item = &str> {
        let is_part = |kind| {
            matches!(
                kind,
                Identifier | Dot | Text | Number | OpenQuote | CloseQuote | OpenBracket | CloseBracket
            )
        };
        let start = self.tokens[..sign].iter().rposition(|token| !is_part(token.kind)).map_or(0, |at| at + 1);
        // The colon of a conditional or of a `for` has no key before it.
        let starts_item = start > 0 && matches!(self.kind(start - 1), OpenBrace | Comma | Newline);
        let is_key = self.kind(sign) == Equals || (starts_item && matches!(sign - start, 1 | 3));
        (start..sign).filter(move |_| is_key).map(|at| self.word(at))
    }

    fn expression_end(&self, start: usize, in_parentheses: bool) -> usize {
        let mut depth = 0_usize;
        for (at, token) in self.tokens.iter().enumerate().skip(start) {
            // At the prompt an expression goes on in the next line after `=` or an operator.
            let dangles = matches!(self.kind(at - 1), Equals | Colon | Question | Operator(_));
            let ends_item = token.kind == Comma || (token.kind == Newline && !dangles);
            if depth == 0 && (token.kind.is_closer() || (ends_item && !in_parentheses)) {
                return at;
            }
            depth = depth + usize::from(token.kind.closer().is_some()) - usize::from(token.kind.is_closer());
        }
        self.tokens.len()
    }

    /// None if the tokens hold no literal, as in `sensitive(local.x)`.
    fn secret(&self, range: Range<usize>) -> Option<Secret> {
        let mut literals: Vec<Range<usize>> = Vec::new();
        for at in range.clone().filter(|&at| self.is_literal(at)) {
            let Token { start, kind, .. } = self.tokens[at];
            let end = start + self.word(at).trim_end_matches(['\r', '\n']).len();
            match literals.last_mut() {
                Some(last) if last.end == start || (kind != Text && self.is_literal(at - 1)) => {
                    last.end = end
                }
                _ if start == end => {}
                _ => literals.push(start..end),
            }
        }
        let expression = || self.tokens[range.start].start..self.tokens[range.end - 1].end;
        (!literals.is_empty()).then(|| Secret { expression: expression(), literals })
    }

    /// A bare word counts too: it is a key, a bool, or text that lacks its quotes.
    fn is_literal(&self, at: usize) -> bool {
        match self.kind(at) {
            Text | Number | Invalid => true,
            Identifier => {
                let is_name = self.kind(at - 1) == Dot
                    || matches!(self.kind(at + 1), Dot | OpenParenthesis | DoubleColon);
                let is_type = matches!(self.word(at), "string" | "number" | "bool" | "any");
                !is_name && !is_type && !matches!(self.word(at), "for" | "in" | "if" | "null")
            }
            _ => false,
        }
    }
}

#[cfg(test)]
mod tests {
    use tfsh_stdlib::Span;

    use crate::syntax::Sources;

    fn shown(text: &str) -> String {
        let sources = Sources::default();
        sources.conceal("pw");
        sources.conceal_attributes(|type_name, name| (type_name, name) == ("db", "key"));
        let name = if text.starts_with("{\"") { "test.json" } else { "test" };
        let span = Span { file: sources.add(name, text), start: 0, end: text.len() as u32 };
        sources.shown(span).replace(Sources::MASK, "*")
    }

    #[test]
    fn literals_that_become_secret_are_masked() {
        for (text, masked) in [
            (r#"upper(sensitive("a${local.b}c"), "d")"#, r#"upper(sensitive("*${local.b}*"), "d")"#),
            ("sensitive({ key = 12 })", "sensitive({ * = * })"),
            ("pw = [\n\"a\",\n2]\nuser = \"b\"", "pw = [\n\"*\",\n*]\nuser = \"b\""),
            ("var.pw[\"k\"] =\n  \"a\"", "var.pw[\"k\"] =\n  \"*\""),
            (r#"{"pw": "a", "user": "b"}"#, r#"{"pw": "*", "user": "b"}"#),
            ("pw = <<E\na\nb\nE\nc = 1", "pw = <<E\n*\n*\nE\nc = 1"),
            (
                "v {\ndefault = 1\nsensitive = true\n}\nv { default = 2 }",
                "v {\ndefault = *\nsensitive = true\n}\nv { default = 2 }",
            ),
            ("pw = \"cut short\nc = 1", "pw = \"*\nc = 1"),
            ("a = [\npw = 1", "a = [\npw = *"),
            ("module \"m\" {\n  pw = 1\n}", "module \"m\" {\n  pw = *\n}"),
            ("resource \"db\" \"x\" {\nkey = 1\npw = 2", "resource \"db\" \"x\" {\nkey = *\npw = 2"),
            ("db.x.key = 1\nother.x.key = 2", "db.x.key = *\nother.x.key = 2"),
            ("pw = “curly quotes”", "pw = *"),
        ] {
            assert_eq!(shown(text), masked);
        }
    }

    #[test]
    fn other_text_is_left_alone() {
        for text in [
            "sensitive(local.x)",
            "nonsensitive(\"a\")",
            "a ? var.pw : \"b\"",
            "[for k, v in pw : 1]",
            "locals {\n  pw = 1\n}",
            "x = { pw = 1 }",
        ] {
            assert_eq!(shown(text), text);
        }
    }
}
