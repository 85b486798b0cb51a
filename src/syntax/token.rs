//! The words and signs of the native syntax.

use std::ops::Range;

use super::BinaryOperator;

/// A piece of text, by byte offsets. Only spaces and tabs lie between tokens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token {
    pub kind: TokenKind,
    pub start: usize,
    pub end: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    Identifier,
    Number,
    /// Includes `-` and `*` wherever they stand.
    Operator(BinaryOperator),
    Bang,
    Question,
    Colon,
    DoubleColon,
    Comma,
    Dot,
    Ellipsis,
    Equals,
    Arrow,
    OpenParenthesis,
    CloseParenthesis,
    OpenBracket,
    CloseBracket,
    OpenBrace,
    CloseBrace,
    OpenQuote,
    CloseQuote,
    /// `<<EOT` and its line break.
    OpenHeredoc,
    CloseHeredoc,
    /// Literal text in a template, with its escapes. At most one line.
    Text,
    /// `${` or `${~`.
    OpenInterpolation,
    /// `%{` or `%{~`.
    OpenDirective,
    /// The `}` or `~}` that ends an interpolation or a directive.
    CloseSequence,
    Newline,
    Comment,
    /// A `/*` comment that runs to the end of the text.
    UnclosedComment,
    /// Empty. Stands for the closing quote of a string that a line break cuts short.
    MissingQuote,
    /// One character that the language does not use.
    Invalid,
    End,
}

impl Token {
    pub fn range(self) -> Range<usize> {
        self.start..self.end
    }
}

impl TokenKind {
    /// The kind that closes this one, if it opens a bracket, a string or a template sequence.
    pub fn closer(self) -> Option<TokenKind> {
        match self {
            Self::OpenParenthesis => Some(Self::CloseParenthesis),
            Self::OpenBracket => Some(Self::CloseBracket),
            Self::OpenBrace => Some(Self::CloseBrace),
            Self::OpenQuote => Some(Self::CloseQuote),
            Self::OpenHeredoc => Some(Self::CloseHeredoc),
            Self::OpenInterpolation | Self::OpenDirective => Some(Self::CloseSequence),
            _ => None,
        }
    }

    pub fn is_closer(self) -> bool {
        matches!(
            self,
            Self::CloseParenthesis
                | Self::CloseBracket
                | Self::CloseBrace
                | Self::CloseQuote
                | Self::CloseHeredoc
                | Self::CloseSequence
                | Self::MissingQuote
        )
    }
}
