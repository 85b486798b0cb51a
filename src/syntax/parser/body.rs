//! Attributes and blocks in the native syntax.

use std::rc::Rc;

use super::recovery::worth_reporting;
use super::{Parsed, Parser};
use crate::syntax::{Attribute, Block, Body, Diagnostic, Expr, ExprKind, Label, Token, TokenKind};

const ITEM_REQUIRED: &str = "Argument or block definition required";

impl Parser<'_> {
    /// The whole text as a body, with the errors that it recovered from.
    pub fn whole_body(mut self) -> (Body, Vec<Diagnostic>) {
        self.lines_matter = true;
        let mut body = self.items(TokenKind::End);
        body.span = self.place.span(0..self.text.len());
        (body, worth_reporting(self.errors))
    }

    /// The items up to `closer` or the end of the text. The caller sets the span.
    fn items(&mut self, closer: TokenKind) -> Body {
        let mut body = Body::empty(self.span(self.token));
        loop {
            self.skip_lines();
            let first = self.token;
            if first.kind == closer || first.kind == TokenKind::End {
                break;
            }
            if let Err(error) = self.item(&mut body) {
                self.recover(first, error, &mut body);
            }
        }
        body.drop_repeated_attributes("Attribute redefined", &mut self.errors);
        body
    }

    fn item(&mut self, body: &mut Body) -> Parsed<()> {
        if self.token.kind == TokenKind::OpenQuote {
            let error =
                Diagnostic::error("Invalid argument name", "An argument's name is written without quotes.");
            return Err(error.at(self.span(self.token)));
        }
        let name = self.item_name()?;
        if !self.eat(TokenKind::Equals) {
            body.blocks.push(self.block(name)?);
            return self.end_line("Missing newline after block definition");
        }
        self.attribute(name, body)?;
        let is_comma = self.peek() == TokenKind::Comma;
        self.end_line(if is_comma {
            "Unexpected comma after argument"
        } else {
            "Missing newline after argument"
        })
    }

    /// The name that starts an attribute or a block.
    fn item_name(&mut self) -> Parsed<Token> {
        let name =
            self.expect(TokenKind::Identifier, ITEM_REQUIRED, "an argument or a block").map_err(|error| {
                match self.token.kind {
                    TokenKind::Operator(_) | TokenKind::Question | TokenKind::Colon | TokenKind::Dot => {
                        error.hint("To carry an expression over several lines, put it in parentheses.")
                    }
                    _ => error,
                }
            })?;
        match self.peek() {
            TokenKind::Equals | TokenKind::OpenQuote | TokenKind::OpenBrace | TokenKind::Identifier => {
                Ok(name)
            }
            _ => Err(self.unexpected(ITEM_REQUIRED, "\"=\" and a value, or a block in braces")),
        }
    }

    /// Adds the attribute even if its value is broken, so that what refers to it is not called undeclared.
    fn attribute(&mut self, name: Token, body: &mut Body) -> Parsed<()> {
        let name_span = self.span(name);
        let (value, result) = match self.expression() {
            Ok(value) => (value, Ok(())),
            Err(error) => (Expr { kind: ExprKind::Invalid(error.clone()), span: name_span }, Err(error)),
        };
        body.attributes.push(Attribute { name: self.slice(name).into(), name_span, value: Rc::new(value) });
        result
    }

    fn end_line(&mut self, title: &str) -> Parsed<()> {
        match self.peek() {
            TokenKind::Newline | TokenKind::End => Ok(()),
            _ => Err(self.unexpected(title, "the end of the line")),
        }
    }

    fn block(&mut self, kind: Token) -> Parsed<Block> {
        let mut labels = Vec::new();
        while self.peek() != TokenKind::OpenBrace {
            labels.push(self.label()?);
        }
        let open = self.bump();
        let mut body = self.nested(true, |parser| match parser.peek() {
            TokenKind::Newline | TokenKind::End | TokenKind::CloseBrace => {
                let mut body = parser.items(TokenKind::CloseBrace);
                if !parser.eat(TokenKind::CloseBrace) {
                    parser.recover_unclosed(kind, open, &mut body);
                }
                Ok(body)
            }
            _ => parser.single_line_body(open),
        })?;
        body.span = self.span_from(open.start);
        Ok(Block { kind: self.slice(kind).into(), kind_span: self.span(kind), labels, body: Rc::new(body) })
    }

    fn label(&mut self) -> Parsed<Label> {
        let first = self.token;
        if first.kind != TokenKind::OpenQuote {
            let text =
                self.name("Invalid block definition", "a label, or \"{\" on the block's first line")?;
            return Ok(Label { text, span: self.span(first) });
        }
        self.bump();
        let mut text = "".into();
        if self.peek() == TokenKind::Text {
            let token = self.bump();
            text = self.unescape(token, true)?;
        }
        let title = if self.peek() == TokenKind::End {
            "Unterminated string literal"
        } else {
            "Invalid string literal"
        };
        self.expect(TokenKind::CloseQuote, title, "the closing quote of a label, which is plain text")?;
        Ok(Label { text: text.as_ref().into(), span: self.span_from(first.start) })
    }

    fn single_line_body(&mut self, open: Token) -> Parsed<Body> {
        const ONE_ARGUMENT: &str =
            "A block on one line holds one argument. For more, start a new line after \"{\".";
        let mut body = Body::empty(self.span(open));
        let name = self.item_name()?;
        self.expect(TokenKind::Equals, "Argument definition required", "\"=\"")
            .map_err(|error| error.hint(ONE_ARGUMENT))?;
        self.attribute(name, &mut body)?;
        if self.peek() == TokenKind::End {
            return Err(self.unclosed("Unclosed configuration block", open, "}"));
        }
        self.expect(TokenKind::CloseBrace, "Invalid single-argument block definition", "\"}\"")
            .map_err(|error| error.hint(ONE_ARGUMENT))?;
        Ok(body)
    }
}
