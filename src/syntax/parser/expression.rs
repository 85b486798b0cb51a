//! Conditionals, operators, names and calls.

use tfsh_stdlib::number::NumberError;
use tfsh_stdlib::{Number, Type, Value};

use super::{Parsed, Parser};
use crate::syntax::{
    Arm, Binary, BinaryOperator, Call, Conditional, Diagnostic, Expr, ExprKind, Reference, Token, TokenKind,
    UnaryOperator,
};

fn precedence(operator: BinaryOperator) -> u8 {
    use BinaryOperator::*;
    match operator {
        Or => 0,
        And => 1,
        Equal | NotEqual => 2,
        Less | LessOrEqual | Greater | GreaterOrEqual => 3,
        Add | Subtract => 4,
        Multiply | Divide | Modulo => 5,
    }
}

impl Parser<'_> {
    pub(super) fn expression(&mut self) -> Parsed<Expr> {
        let first = self.binary(0)?;
        if self.peek() == TokenKind::Question { self.conditional(first) } else { Ok(first) }
    }

    fn conditional(&mut self, first: Expr) -> Parsed<Expr> {
        let (start, mut last, mut arms) = (first.span, first, Vec::new());
        while self.eat(TokenKind::Question) {
            let result = self.nested(self.lines_matter, Self::expression)?;
            let title = "Missing false expression in conditional";
            self.expect(TokenKind::Colon, title, "\":\" and the result for a false condition")
                .map_err(|error| self.with_line_hint(error))?;
            arms.push(Arm { condition: last, result });
            last = self.binary(0)?;
        }
        let span = start.to(last.span);
        Ok(Expr { kind: ExprKind::Conditional(Box::new(Conditional { arms, otherwise: last })), span })
    }

    /// Operands joined by operators of at least the precedence `lowest`.
    fn binary(&mut self, lowest: u8) -> Parsed<Expr> {
        let mut expr = self.operand()?;
        while let Some(level) = self.operator().map(precedence).filter(|&level| level >= lowest) {
            let (mut span, mut rest) = (expr.span, Vec::with_capacity(1));
            while let Some(operator) = self.operator().filter(|&operator| precedence(operator) == level) {
                self.bump();
                let operand = self.binary(level + 1)?;
                span = span.to(operand.span);
                rest.push((operator, operand));
            }
            expr = Expr { kind: ExprKind::Binary(Box::new(Binary { first: expr, rest })), span };
        }
        Ok(expr)
    }

    fn operator(&mut self) -> Option<BinaryOperator> {
        match self.peek() {
            TokenKind::Operator(operator) => Some(operator),
            _ => None,
        }
    }

    fn operand(&mut self) -> Parsed<Expr> {
        let parse: fn(&mut Self, Token) -> Parsed<Expr> = match self.peek() {
            TokenKind::Identifier => Self::word,
            TokenKind::Number => Self::number_literal,
            TokenKind::OpenQuote | TokenKind::OpenHeredoc => Self::template,
            TokenKind::OpenParenthesis => Self::parentheses,
            TokenKind::OpenBracket => Self::tuple,
            TokenKind::OpenBrace => Self::object,
            TokenKind::Bang | TokenKind::Operator(BinaryOperator::Subtract) => Self::unary,
            _ => return Err(self.no_expression()),
        };
        let first = self.bump();
        let term = parse(self, first)?;
        match self.peek() {
            TokenKind::Dot | TokenKind::OpenBracket => self.postfix(term),
            // Terraform reads it as a division, with a star in place of the divisor.
            TokenKind::UnclosedComment => Err(self.no_expression()),
            _ => Ok(term),
        }
    }

    #[cold]
    fn no_expression(&self) -> Diagnostic {
        let title =
            if self.token.kind == TokenKind::End { "Missing expression" } else { "Invalid expression" };
        let error = self.unexpected(title, "the start of an expression");
        let rest = &self.text[self.token.start..];
        if rest.starts_with("<<") {
            error.hint(
                "A heredoc starts with <<NAME or <<-NAME, with no quotes and nothing after it on the line.",
            )
        } else if rest.starts_with('*') && self.text[..self.token.start].ends_with('*') {
            error.hint("For a power, write pow(base, exponent).")
        } else {
            self.with_line_hint(error)
        }
    }

    fn with_line_hint(&self, error: Diagnostic) -> Diagnostic {
        match self.token.kind {
            TokenKind::Newline => {
                error.hint("To carry an expression over several lines, put it in parentheses.")
            }
            _ => error,
        }
    }

    fn unary(&mut self, sign: Token) -> Parsed<Expr> {
        let operator = if sign.kind == TokenKind::Bang { UnaryOperator::Not } else { UnaryOperator::Negate };
        let operand = self.nested(self.lines_matter, Self::operand)?;
        Ok(self.finish(ExprKind::Unary(operator, Box::new(operand)), sign.start))
    }

    fn parentheses(&mut self, open: Token) -> Parsed<Expr> {
        self.nested(false, |parser| {
            let inner = parser.expression()?;
            parser.close(open, "Unbalanced parentheses", "\")\"")?;
            Ok(parser.finish(ExprKind::Parentheses(Box::new(inner)), open.start))
        })
    }

    /// Takes the token that closes `open`.
    pub(super) fn close(&mut self, open: Token, title: &str, expected: &str) -> Parsed<()> {
        if open.kind.closer().is_some_and(|closer| self.eat(closer)) {
            return Ok(());
        }
        Err(self.unexpected(title, expected).label(self.span(open), "opened here"))
    }

    fn number_literal(&mut self, token: Token) -> Parsed<Expr> {
        Ok(self.finish(ExprKind::Literal(self.number(token)?), token.start))
    }

    pub(super) fn number(&self, token: Token) -> Parsed<Value> {
        Number::parse(self.slice(token)).map(Value::from).map_err(|error| {
            let detail = match error {
                NumberError::Invalid => {
                    "A number has at most one point and one exponent. Put a version or an address in quotes."
                        .into()
                }
                _ => format!("This cannot be read: {error}."),
            };
            Diagnostic::error("Invalid number literal", detail).at(self.span(token))
        })
    }

    fn word(&mut self, word: Token) -> Parsed<Expr> {
        if matches!(self.peek(), TokenKind::OpenParenthesis | TokenKind::DoubleColon) {
            return self.call(word);
        }
        let kind = match self.slice(word) {
            "true" => ExprKind::Literal(Value::Bool(true)),
            "false" => ExprKind::Literal(Value::Bool(false)),
            "null" => ExprKind::Literal(Value::Null(Type::Dynamic)),
            root => ExprKind::Reference(Reference { root: root.into(), steps: Vec::new() }),
        };
        Ok(self.finish(kind, word.start))
    }

    fn call(&mut self, first: Token) -> Parsed<Expr> {
        let mut call = self.callee(first)?;
        let open =
            self.expect(TokenKind::OpenParenthesis, "Missing open parenthesis", "\"(\" and the arguments")?;
        self.nested(false, |parser| {
            while !parser.eat(TokenKind::CloseParenthesis) {
                call.arguments.push(parser.expression()?);
                if parser.eat(TokenKind::Ellipsis) {
                    call.expand_last = true;
                    let expected = "\")\", since only the last argument can be expanded with \"...\"";
                    return parser.close(open, "Missing closing parenthesis", expected);
                }
                match parser.peek() {
                    TokenKind::Comma => _ = parser.bump(),
                    TokenKind::End => return Err(parser.unclosed("Unterminated function call", open, ")")),
                    _ => return parser.close(open, "Missing argument separator", "a comma or \")\""),
                }
            }
            Ok(())
        })?;
        Ok(self.finish(ExprKind::Call(call), first.start))
    }

    /// A call with its whole name and no arguments yet.
    fn callee(&mut self, first: Token) -> Parsed<Box<Call>> {
        let mut name = std::borrow::Cow::Borrowed(self.slice(first));
        while self.eat(TokenKind::DoubleColon) {
            let part = self.name("Missing function name", "a function's name after \"::\"")?;
            name.to_mut().extend(["::", &part]);
        }
        let name_span = self.span_from(first.start);
        Ok(Box::new(Call {
            name: name.as_ref().into(),
            name_span,
            arguments: Vec::new(),
            expand_last: false,
        }))
    }
}
