//! What is typed at the prompt.

use tfsh_stdlib::Span;

use super::{Parsed, Parser};
use crate::syntax::lexer::Lexer;
use crate::syntax::{Body, Diagnostic, Expr, ExprKind, Reference, TokenKind};

/// One thing typed at the prompt, other than a `:command`.
#[derive(Clone, Debug)]
pub enum Entry {
    /// Only spaces and comments.
    Empty,
    Expression(Expr),
    /// `ADDRESS = EXPR`.
    Definition {
        target: Reference,
        target_span: Span,
        value: Expr,
    },
    /// One or more blocks.
    Blocks(Body),
}

impl Parser<'_> {
    /// For text that a user typed, whose last line needs no line break.
    pub fn typed(self) -> Self {
        Parser { is_entry: true, ..self }
    }

    pub fn entry(mut self) -> Parsed<Entry> {
        if self.peek() == TokenKind::End {
            return Ok(Entry::Empty);
        }
        if self.starts_block() {
            let (body, errors) = self.whole_body();
            return errors.into_iter().next().map_or(Ok(Entry::Blocks(body)), Err);
        }
        self.expression_or_definition()
            .map_err(|error| self.first_stray(Lexer::new(self.text)).unwrap_or(error))
    }

    /// Whether a name, any labels and a `{` come next.
    fn starts_block(&self) -> bool {
        use TokenKind::*;
        let mut kinds = self.lexer.clone().map(|token| token.kind);
        self.token.kind == Identifier
            && kinds.find(|kind| !matches!(kind, Identifier | OpenQuote | Text | CloseQuote | Comment))
                == Some(OpenBrace)
    }

    fn expression_or_definition(&mut self) -> Parsed<Entry> {
        const EXTRA: &str = "Extra characters after expression";
        let Expr { kind, span } = self.expression()?;
        match (self.peek(), kind) {
            (TokenKind::End, kind) => Ok(Entry::Expression(Expr { kind, span })),
            (TokenKind::Equals, ExprKind::Reference(target)) => {
                self.bump();
                Ok(Entry::Definition { target, target_span: span, value: self.last_expression()? })
            }
            (TokenKind::Equals, _) => {
                Err(Diagnostic::error(EXTRA, "Only a name or an address can be defined.")
                    .at(self.span(self.token))
                    .hint("To compare two values, write ==."))
            }
            _ => Err(self.unexpected(EXTRA, "an operator, or nothing more")),
        }
    }
}
