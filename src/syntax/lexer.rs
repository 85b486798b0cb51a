//! Text to tokens. It never fails: what it cannot read becomes a token too.

use tfsh_stdlib::{continues_identifier, starts_identifier};

use super::{BinaryOperator, Token, TokenKind};

/// The tokens of an expression, an entry or a file, comments included, without the final `End`.
pub fn tokens(text: &str) -> impl Iterator<Item = Token> {
    Lexer::new(text)
}

/// What the text at some place is inside of. With none, it is code.
#[derive(Clone, Debug)]
pub(super) enum Mode {
    Quoted,
    Heredoc {
        marker: Box<str>,
    },
    /// A whole text that is a template.
    Bare,
    Sequence,
    /// Braces within a sequence, whose `}` does not end it.
    Braces,
    Comment,
}

#[derive(Clone, Debug)]
pub(super) struct Lexer<'a> {
    text: &'a str,
    position: usize,
    pub modes: Vec<Mode>,
}

impl<'a> Lexer<'a> {
    /// Skips a byte order mark, as Terraform does.
    pub fn new(text: &'a str) -> Self {
        Self::resume(text, text.len() - text.strip_prefix('\u{feff}').unwrap_or(text).len(), Vec::new())
    }

    pub fn resume(text: &'a str, position: usize, modes: Vec<Mode>) -> Self {
        Lexer { text, position, modes }
    }

    #[inline]
    pub fn next_token(&mut self) -> Token {
        let bytes = self.text.as_bytes();
        let in_code = matches!(self.modes.last(), None | Some(Mode::Sequence | Mode::Braces));
        while in_code && matches!(bytes.get(self.position), Some(b' ' | b'\t')) {
            self.position += 1;
        }
        let start = self.position;
        let (kind, length) = match &bytes[start..] {
            [] => (TokenKind::End, 0),
            rest if in_code => self.code(rest),
            rest => self.template(rest),
        };
        self.position += length;
        Token { kind, start, end: self.position }
    }

    #[inline]
    fn code(&mut self, rest: &[u8]) -> (TokenKind, usize) {
        use BinaryOperator::*;
        use TokenKind::*;
        match rest {
            [b'\n', ..] => (Newline, 1),
            [b'\r', b'\n', ..] => (Newline, 2),
            [b'0'..=b'9', ..] => (Number, number_length(rest)),
            [b',', ..] => (Comma, 1),
            [b'(', ..] => (OpenParenthesis, 1),
            [b')', ..] => (CloseParenthesis, 1),
            [b'[', ..] => (OpenBracket, 1),
            [b']', ..] => (CloseBracket, 1),
            [b'{', ..] if self.modes.is_empty() => (OpenBrace, 1),
            [b'{', ..] => self.open(Mode::Braces, OpenBrace, 1),
            [b'}', ..] if matches!(self.modes.last(), Some(Mode::Sequence)) => self.close(CloseSequence, 1),
            [b'}', ..] => self.close(CloseBrace, 1),
            [b'~', b'}', ..] => self.close(CloseSequence, 2),
            [b'"', ..] => self.open(Mode::Quoted, OpenQuote, 1),
            [b'#', ..] | [b'/', b'/', ..] => (Comment, line_length(rest)),
            [b'/', b'*', ..] => {
                self.modes.push(Mode::Comment);
                self.block_comment(rest, 2)
            }
            [b'.', b'.', b'.', ..] => (Ellipsis, 3),
            [b'.', ..] => (Dot, 1),
            [b':', b':', ..] => (DoubleColon, 2),
            [b':', ..] => (Colon, 1),
            [b'?', ..] => (Question, 1),
            [b'=', b'=', ..] => (Operator(Equal), 2),
            [b'=', b'>', ..] => (Arrow, 2),
            [b'=', ..] => (Equals, 1),
            [b'!', b'=', ..] => (Operator(NotEqual), 2),
            [b'!', ..] => (Bang, 1),
            [b'<', b'=', ..] => (Operator(LessOrEqual), 2),
            [b'<', ..] => self.open_heredoc().unwrap_or((Operator(Less), 1)),
            [b'>', b'=', ..] => (Operator(GreaterOrEqual), 2),
            [b'>', ..] => (Operator(Greater), 1),
            [b'&', b'&', ..] => (Operator(And), 2),
            [b'|', b'|', ..] => (Operator(Or), 2),
            [b'+', ..] => (Operator(Add), 1),
            [b'-', ..] => (Operator(Subtract), 1),
            [b'*', ..] => (Operator(Multiply), 1),
            [b'/', ..] => (Operator(Divide), 1),
            [b'%', ..] => (Operator(Modulo), 1),
            _ => match identifier_length(&self.text[self.position..]) {
                0 => (Invalid, self.text.ceil_char_boundary(self.position + 1) - self.position),
                length => (Identifier, length),
            },
        }
    }

    fn open(&mut self, mode: Mode, kind: TokenKind, length: usize) -> (TokenKind, usize) {
        self.modes.push(mode);
        (kind, length)
    }

    fn close(&mut self, kind: TokenKind, length: usize) -> (TokenKind, usize) {
        self.modes.pop();
        (kind, length)
    }

    fn block_comment(&mut self, rest: &[u8], from: usize) -> (TokenKind, usize) {
        match memchr::memmem::find(&rest[from..], b"*/") {
            Some(at) => self.close(TokenKind::Comment, from + at + 2),
            None => (TokenKind::UnclosedComment, rest.len()),
        }
    }

    fn open_heredoc(&mut self) -> Option<(TokenKind, usize)> {
        let rest = &self.text[self.position..];
        let named = rest.strip_prefix("<<-").or_else(|| rest.strip_prefix("<<"))?;
        let (marker, after) = named.split_at(identifier_length(named));
        let body = after.strip_prefix('\n').or_else(|| after.strip_prefix("\r\n"))?;
        (!marker.is_empty()).then(|| {
            self.open(
                Mode::Heredoc { marker: marker.into() },
                TokenKind::OpenHeredoc,
                rest.len() - body.len(),
            )
        })
    }

    fn template(&mut self, rest: &[u8]) -> (TokenKind, usize) {
        let opener_length = || if rest.get(2) == Some(&b'~') { 3 } else { 2 };
        match (self.modes.last(), rest) {
            (Some(Mode::Comment), _) => self.block_comment(rest, 0),
            (_, [b'$', b'{', ..]) => self.open(Mode::Sequence, TokenKind::OpenInterpolation, opener_length()),
            (_, [b'%', b'{', ..]) => self.open(Mode::Sequence, TokenKind::OpenDirective, opener_length()),
            (Some(Mode::Quoted), [b'"', ..]) => self.close(TokenKind::CloseQuote, 1),
            (Some(Mode::Quoted), [b'\n' | b'\r', ..]) => self.close(TokenKind::MissingQuote, 0),
            (Some(Mode::Heredoc { marker }), _) if self.is_line_of(marker) => {
                self.close(TokenKind::CloseHeredoc, line_length(rest))
            }
            (mode, _) => match text_length(rest, matches!(mode, Some(Mode::Quoted))) {
                // After a lone carriage return Terraform takes the rest of a template file as text.
                0 if matches!(mode, Some(Mode::Bare)) => (TokenKind::Text, rest.len()),
                0 => (TokenKind::Invalid, 1),
                length => (TokenKind::Text, length),
            },
        }
    }

    /// Whether a line starts here that holds only `marker` and spaces.
    fn is_line_of(&self, marker: &str) -> bool {
        let (before, rest) = self.text.split_at(self.position);
        (before.is_empty() || before.ends_with('\n')) && rest[..line_length(rest.as_bytes())].trim() == marker
    }
}

impl Iterator for Lexer<'_> {
    type Item = Token;

    fn next(&mut self) -> Option<Token> {
        Some(self.next_token()).filter(|token| token.kind != TokenKind::End)
    }
}

fn line_length(rest: &[u8]) -> usize {
    memchr::memchr(b'\n', rest).map_or(rest.len(), |at| at - usize::from(rest[..at].ends_with(b"\r")))
}

fn identifier_length(rest: &str) -> usize {
    if !rest.starts_with(starts_identifier) {
        return 0;
    }
    let is_plain = |byte: &u8| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-');
    let plain = rest.bytes().take_while(is_plain).count();
    let tail = &rest[plain..];
    plain + tail.find(|next| !continues_identifier(next)).unwrap_or(tail.len())
}

/// Digits, points and exponents in any order, up to the last digit: `1.2.3` is one bad number.
fn number_length(rest: &[u8]) -> usize {
    let (mut at, mut length) = (1, 1);
    loop {
        match &rest[at..] {
            [b'0'..=b'9', ..] => (at, length) = (at + 1, at + 1),
            [b'.', ..] | [b'e' | b'E', b'0'..=b'9', ..] => at += 1,
            [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] => at += 2,
            _ => return length,
        }
    }
}

/// Literal text up to a sequence or the end of the line, which it includes unless it is `quoted`.
fn text_length(rest: &[u8], quoted: bool) -> usize {
    let mut at = 0;
    loop {
        let is_special = |byte: &u8| matches!(byte, b'$' | b'%' | b'"' | b'\\' | b'\n' | b'\r');
        at += rest[at..].iter().position(is_special).unwrap_or(rest.len() - at);
        at += match &rest[at..] {
            [b'$', b'$', b'{', ..] | [b'%', b'%', b'{', ..] => 3,
            // Terraform's token ends here, so a strip marker on the next line removes only the line feed.
            [b'$' | b'%', b' ' | b'\t' | b'\r', b'\n', ..] if !quoted => return at + 2,
            [b'\n', ..] if !quoted => return at + 1,
            [b'\r', b'\n', ..] if !quoted => return at + 2,
            [] | [b'$' | b'%', b'{', ..] | [b'\n' | b'\r', ..] => return at,
            [b'"', ..] | [b'\\'] | [b'\\', b'\n' | b'\r', ..] if quoted => return at,
            [b'\\', ..] if quoted => 2,
            _ => 1,
        };
    }
}
