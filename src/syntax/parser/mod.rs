//! The parser of the native syntax: recursive descent, with one token of lookahead.

mod access;
mod body;
mod collection;
mod entry;
mod escape;
mod expression;
mod recovery;
mod template;
mod template_tree;

use std::ops::Range;

use tfsh_stdlib::{Abort, FileId, MAX_DEPTH, Span, Str};

pub use entry::Entry;
pub(super) use escape::hexadecimal;

use super::lexer::{Lexer, Mode};
use super::stray::{missing_quote, stray_character};
use super::{Diagnostic, Expr, ExprKind, Token, TokenKind};

type Parsed<T> = Result<T, Diagnostic>;

/// Where the parsed text lies in its source.
#[derive(Clone, Copy)]
pub(super) struct Place<'a> {
    pub file: FileId,
    pub start: usize,
    /// For the contents of a JSON string: the offset after each escape, and the bytes saved up to there.
    pub escapes: &'a [(usize, usize)],
}

impl Place<'_> {
    pub fn of(file: FileId, start: usize) -> Self {
        Place { file, start, escapes: &[] }
    }

    #[inline]
    fn offset(&self, at: usize) -> u32 {
        let before = &self.escapes[..self.escapes.partition_point(|&(end, _)| end <= at)];
        (self.start + at + before.last().map_or(0, |&(_, saved)| saved)) as u32
    }

    #[inline]
    pub fn span(&self, range: Range<usize>) -> Span {
        Span { file: self.file, start: self.offset(range.start), end: self.offset(range.end) }
    }
}

pub(super) struct Parser<'a> {
    text: &'a str,
    place: Place<'a>,
    lexer: Lexer<'a>,
    /// The next token that is not a comment. Look at it through `peek`.
    token: Token,
    previous_end: usize,
    /// Whether a line break is a token here, as in a body or an object, or only a space.
    lines_matter: bool,
    /// Terraform needs a line break after a heredoc's last line. An entry may end without one.
    is_entry: bool,
    depth: usize,
    /// The errors that a body has recovered from.
    errors: Vec<Diagnostic>,
    recoveries: usize,
}

impl<'a> Parser<'a> {
    pub fn new(text: &'a str, place: Place<'a>) -> Self {
        Self::with_lexer(text, place, Lexer::new(text))
    }

    fn with_lexer(text: &'a str, place: Place<'a>, lexer: Lexer<'a>) -> Self {
        let mut parser = Parser {
            text,
            place,
            lexer,
            token: Token { kind: TokenKind::Newline, start: 0, end: 0 },
            previous_end: 0,
            lines_matter: false,
            is_entry: false,
            depth: 0,
            errors: Vec::new(),
            recoveries: 0,
        };
        parser.advance();
        parser
    }

    /// The whole text as one expression, in which line breaks are spaces.
    pub fn whole_expression(mut self) -> Parsed<Expr> {
        self.last_expression().map_err(|error| self.first_stray(Lexer::new(self.text)).unwrap_or(error))
    }

    pub fn whole_template(text: &'a str, place: Place<'a>) -> Parsed<Expr> {
        let mut lexer = Lexer::new(text);
        lexer.modes.push(Mode::Bare);
        let mut parser = Self::with_lexer(text, place, lexer.clone());
        let start = Token { kind: TokenKind::Text, start: 0, end: 0 };
        parser.template(start).map_err(|error| parser.first_stray(lexer).unwrap_or(error))
    }

    fn last_expression(&mut self) -> Parsed<Expr> {
        let expr = self.expression()?;
        self.expect(TokenKind::End, "Extra characters after expression", "an operator, or nothing more")?;
        Ok(expr)
    }

    #[inline]
    fn advance(&mut self) {
        self.token = self.lexer.next_token();
        while self.token.kind == TokenKind::Comment {
            self.token = self.lexer.next_token();
        }
    }

    #[inline]
    fn peek(&mut self) -> TokenKind {
        if !self.lines_matter {
            self.skip_lines();
        }
        self.token.kind
    }

    #[inline]
    fn skip_lines(&mut self) {
        while self.token.kind == TokenKind::Newline {
            self.advance();
        }
    }

    /// Takes the token that `peek` has just shown.
    fn bump(&mut self) -> Token {
        let token = self.token;
        self.previous_end = token.end;
        self.advance();
        token
    }

    #[inline]
    fn eat(&mut self, kind: TokenKind) -> bool {
        let found = self.peek() == kind;
        if found {
            self.bump();
        }
        found
    }

    fn eat_keyword(&mut self, keyword: &str) -> bool {
        self.peek() == TokenKind::Identifier
            && self.slice(self.token) == keyword
            && self.eat(TokenKind::Identifier)
    }

    fn expect(&mut self, kind: TokenKind, title: &str, expected: &str) -> Parsed<Token> {
        if self.peek() == kind { Ok(self.bump()) } else { Err(self.unexpected(title, expected)) }
    }

    fn name(&mut self, title: &str, expected: &str) -> Parsed<Str> {
        self.expect(TokenKind::Identifier, title, expected).map(|token| self.slice(token).into())
    }

    fn slice(&self, token: Token) -> &'a str {
        &self.text[token.range()]
    }

    fn span(&self, token: Token) -> Span {
        self.place.span(token.range())
    }

    /// From `start` to the end of the last token taken.
    fn span_from(&self, start: usize) -> Span {
        self.place.span(start..self.previous_end)
    }

    fn finish(&self, kind: ExprKind, start: usize) -> Expr {
        Expr { kind, span: self.span_from(start) }
    }

    /// Runs `parse` one level deeper.
    #[inline]
    fn nested<T>(&mut self, lines_matter: bool, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let outer = (self.depth, self.lines_matter);
        self.descend()?;
        self.lines_matter = lines_matter;
        let result = parse(self);
        (self.depth, self.lines_matter) = outer;
        result
    }

    fn descend(&mut self) -> Parsed<()> {
        if self.depth >= MAX_DEPTH {
            return Err(too_deep(self.span(self.token)));
        }
        self.depth += 1;
        Ok(())
    }

    /// An error about the next token. It never quotes a name or a literal, which may be a secret.
    #[cold]
    fn unexpected(&self, title: &str, expected: &str) -> Diagnostic {
        let after_previous = self.place.span(self.previous_end..self.previous_end);
        let (found, span) = match self.token.kind {
            TokenKind::UnclosedComment => return self.unclosed_comment(title),
            TokenKind::End => ("the end of the input".into(), after_previous),
            TokenKind::Newline => ("the end of the line".into(), after_previous),
            TokenKind::Identifier => ("a name".into(), self.span(self.token)),
            TokenKind::Number => ("a number".into(), self.span(self.token)),
            TokenKind::OpenQuote | TokenKind::OpenHeredoc | TokenKind::Text => {
                ("a string".into(), self.span(self.token))
            }
            _ => (format!("\"{}\"", self.slice(self.token)), self.span(self.token)),
        };
        Diagnostic::error(title, format!("Expected {expected}, but found {found}.")).at(span)
    }

    fn unclosed_comment(&self, title: &str) -> Diagnostic {
        let opener = self.place.span(self.token.start..self.token.start + 2);
        Diagnostic::error(title, "This comment has no closing \"*/\".").at(opener)
    }

    /// An error for a bracket that is still open at the end of the text.
    #[cold]
    fn unclosed(&self, title: &str, open: Token, closer: &str) -> Diagnostic {
        let detail = format!("This \"{}\" has no closing \"{closer}\".", self.slice(open));
        Diagnostic::error(title, detail).at(self.span(open))
    }

    /// Terraform reports a bad character before any error of grammar, and it is the likelier cause.
    fn first_stray(&self, mut tokens: impl Iterator<Item = Token>) -> Option<Diagnostic> {
        tokens.find_map(|token| match token.kind {
            TokenKind::Invalid => Some(stray_character(&self.text[token.start..], self.span(token))),
            TokenKind::MissingQuote => Some(missing_quote(self.span(token))),
            _ => None,
        })
    }
}

pub(super) fn too_deep(span: Span) -> Diagnostic {
    Diagnostic::error(Abort::TooDeep.title(), Abort::TooDeep.to_string()).at(span)
}
