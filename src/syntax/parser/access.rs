//! Attributes, indexes and splats after an expression.

use super::{Parsed, Parser};
use crate::syntax::{
    Access, BinaryOperator, Diagnostic, Expr, ExprKind, Postfix, Step, StepKind, Token, TokenKind,
};

const STAR: TokenKind = TokenKind::Operator(BinaryOperator::Multiply);

impl Parser<'_> {
    pub(super) fn postfix(&mut self, mut source: Expr) -> Parsed<Expr> {
        let mut accesses = Vec::new();
        while let Some(access) = self.access()? {
            match (access, &mut source.kind) {
                (Access::Step(step), ExprKind::Reference(reference)) if accesses.is_empty() => {
                    source.span = source.span.to(step.span);
                    reference.steps.push(step);
                }
                (access, _) => accesses.push(access),
            }
        }
        if accesses.is_empty() {
            return Ok(source);
        }
        let span = source.span.to(self.span_from(self.previous_end));
        Ok(Expr { kind: ExprKind::Postfix(Box::new(Postfix { source, accesses })), span })
    }

    fn access(&mut self) -> Parsed<Option<Access>> {
        if !matches!(self.peek(), TokenKind::Dot | TokenKind::OpenBracket) {
            return Ok(None);
        }
        let first = self.bump();
        match (first.kind, self.eat(STAR)) {
            (TokenKind::Dot, false) => self.dotted_step(first).map(Access::Step),
            (TokenKind::Dot, true) => self.attribute_splat(first),
            (_, false) => self.nested(false, |parser| parser.index(first)),
            (_, true) => self.full_splat(first),
        }
        .map(Some)
    }

    fn dotted_step(&mut self, dot: Token) -> Parsed<Step> {
        let kind = match self.peek() {
            TokenKind::Number if self.slice(self.token).contains('.') => {
                let detail = "Two indexes in a row cannot be written with dots.";
                let error =
                    Diagnostic::error("Invalid legacy index syntax", detail).at(self.span(self.token));
                return Err(error.hint("Use brackets, as in list[0][1]."));
            }
            TokenKind::Number => {
                let digits = self.bump();
                StepKind::Index(self.number(digits)?)
            }
            TokenKind::OpenQuote => {
                let error = self.unexpected("Invalid attribute name", "a name after the dot");
                return Err(error.hint("A quoted key goes in brackets, as in map[\"key\"]."));
            }
            _ => StepKind::Attribute(self.name("Invalid attribute name", "a name after the dot")?),
        };
        Ok(Step { kind, span: self.span_from(dot.start) })
    }

    fn index(&mut self, open: Token) -> Parsed<Access> {
        let key = self.expression()?;
        let is_slice = self.peek() == TokenKind::Colon;
        self.close(open, "Missing close bracket on index", "\"]\"").map_err(|error| {
            if is_slice { error.hint("For part of a list, write slice(list, start, end).") } else { error }
        })?;
        let span = self.span_from(open.start);
        Ok(match key.kind {
            ExprKind::Literal(value) => Access::Step(Step { kind: StepKind::Index(value), span }),
            _ => Access::Index { key, span },
        })
    }

    /// `.*` takes only the dotted steps after it.
    fn attribute_splat(&mut self, dot: Token) -> Parsed<Access> {
        let (span, mut each) = (self.span_from(dot.start), Vec::new());
        while self.peek() == TokenKind::Dot {
            let dot = self.bump();
            if self.peek() == STAR {
                let error =
                    Diagnostic::error("Nested splat expression not allowed", "One .* cannot follow another.");
                return Err(error.at(self.span(self.token)).hint("Write [*] for each of them."));
            }
            each.push(Access::Step(self.dotted_step(dot)?));
        }
        Ok(Access::Splat { each, span })
    }

    /// `[*]` takes every access after it.
    fn full_splat(&mut self, open: Token) -> Parsed<Access> {
        self.close(open, "Missing close bracket on splat index", "\"]\" after \"[*\"")?;
        let span = self.span_from(open.start);
        let each = self.nested(self.lines_matter, |parser| {
            std::iter::from_fn(|| parser.access().transpose()).collect()
        })?;
        Ok(Access::Splat { each, span })
    }
}
