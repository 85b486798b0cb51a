//! Tuples, objects and `for` expressions.

use tfsh_stdlib::Str;

use super::{Parsed, Parser};
use crate::syntax::{Diagnostic, Expr, ExprKind, For, ObjectItem, Token, TokenKind};

const INVALID_FOR: &str = "Invalid 'for' expression";
const UNTERMINATED_OBJECT: &str = "Unterminated object constructor expression";

/// `for key_name, value_name in collection`.
pub(super) struct ForHeader {
    key_name: Option<Str>,
    value_name: Str,
    collection: Expr,
}

impl ForHeader {
    /// The loop that makes a tuple of `value` for every element.
    pub fn with_value(self, value: Expr) -> Box<For> {
        let ForHeader { key_name, value_name, collection } = self;
        Box::new(For { key_name, value_name, collection, key: None, value, condition: None, grouped: false })
    }
}

impl Parser<'_> {
    pub(super) fn tuple(&mut self, open: Token) -> Parsed<Expr> {
        let kind = self.nested(false, |parser| {
            if parser.eat_keyword("for") { parser.for_expression(open) } else { parser.tuple_items(open) }
        })?;
        Ok(self.finish(kind, open.start))
    }

    fn tuple_items(&mut self, open: Token) -> Parsed<ExprKind> {
        let mut items = Vec::new();
        while !self.eat(TokenKind::CloseBracket) {
            items.push(self.expression()?);
            match self.peek() {
                TokenKind::Comma => _ = self.bump(),
                TokenKind::CloseBracket => {}
                TokenKind::End => {
                    return Err(self.unclosed("Unterminated tuple constructor expression", open, "]"));
                }
                _ => return Err(self.unexpected("Missing item separator", "a comma or \"]\"")),
            }
        }
        Ok(ExprKind::Tuple(items))
    }

    pub(super) fn object(&mut self, open: Token) -> Parsed<Expr> {
        let kind = self.nested(false, |parser| {
            if parser.eat_keyword("for") { parser.for_expression(open) } else { parser.object_items(open) }
        })?;
        Ok(self.finish(kind, open.start))
    }

    fn object_items(&mut self, open: Token) -> Parsed<ExprKind> {
        self.lines_matter = true;
        let mut items = Vec::new();
        while !self.eat(TokenKind::CloseBrace) {
            let key = self.object_key(open)?;
            items.push(ObjectItem { key, value: self.expression()? });
            match self.peek() {
                TokenKind::Comma | TokenKind::Newline => _ = self.bump(),
                TokenKind::CloseBrace => {}
                TokenKind::End => return Err(self.unclosed(UNTERMINATED_OBJECT, open, "}")),
                _ => {
                    return Err(
                        self.unexpected("Missing attribute separator", "a comma, a new line or \"}\"")
                    );
                }
            }
            self.skip_lines();
        }
        Ok(ExprKind::Object(items))
    }

    /// A key, and the `=` or `:` after it.
    fn object_key(&mut self, open: Token) -> Parsed<Expr> {
        let first = self.token;
        let mut key = self.expression()?;
        if first.kind == TokenKind::Identifier && self.previous_end == first.end {
            key.kind = ExprKind::Literal(self.slice(first).into());
        }
        if self.eat(TokenKind::Equals) || self.eat(TokenKind::Colon) {
            Ok(key)
        } else {
            Err(self.no_value(open))
        }
    }

    #[cold]
    fn no_value(&self, open: Token) -> Diagnostic {
        let expected = "\"=\" and a value after the key";
        let no_separator = self.unexpected("Missing key/value separator", expected);
        match self.token.kind {
            TokenKind::End => self.unclosed(UNTERMINATED_OBJECT, open, "}"),
            TokenKind::Newline | TokenKind::Comma => self.unexpected("Missing attribute value", expected),
            TokenKind::Identifier => no_separator.hint("Put a key with spaces in quotes."),
            TokenKind::Arrow => no_separator.hint("\"=>\" belongs only in a for expression."),
            _ => no_separator,
        }
    }

    /// What follows the word `for`, up to the end of the collection.
    pub(super) fn for_header(&mut self, title: &str) -> Parsed<ForHeader> {
        let (mut key_name, mut value_name) = (None, self.name(title, "a variable's name after \"for\"")?);
        if self.eat(TokenKind::Comma) {
            key_name = Some(value_name);
            value_name = self.name(title, "the name of the value's variable after the comma")?;
        }
        if !self.eat_keyword("in") {
            return Err(self.unexpected(title, "\"in\" after one or two names"));
        }
        Ok(ForHeader { key_name, value_name, collection: self.expression()? })
    }

    fn for_expression(&mut self, open: Token) -> Parsed<ExprKind> {
        let header = self.for_header(INVALID_FOR)?;
        self.expect(TokenKind::Colon, INVALID_FOR, "\":\" after the collection")?;
        let mut each = header.with_value(self.expression()?);
        if self.eat(TokenKind::Arrow) {
            each.key = Some(std::mem::replace(&mut each.value, self.expression()?));
        }
        each.grouped = self.eat(TokenKind::Ellipsis);
        if self.eat_keyword("if") {
            each.condition = Some(self.expression()?);
        }
        self.close_for(open, &each)?;
        Ok(ExprKind::For(each))
    }

    fn close_for(&mut self, open: Token, each: &For) -> Parsed<()> {
        let is_object = open.kind == TokenKind::OpenBrace;
        let expected = match (is_object, &each.key) {
            (true, None) => "\"=>\" between the key and the value",
            (true, Some(_)) => "\"}\" to end the for expression",
            (false, _) => "\"]\" to end the for expression",
        };
        self.close(open, INVALID_FOR, expected)?;
        let (detail, span, hint) = match (is_object, &each.key) {
            (true, None) => (
                "A for expression in braces makes an object, so it needs a key.",
                each.value.span,
                "Write KEY => VALUE, or use [ ] to make a tuple.",
            ),
            (false, Some(key)) => (
                "A for expression in brackets makes a tuple, which has no keys.",
                key.span,
                "Use { } to make an object.",
            ),
            (false, None) if each.grouped => (
                "\"...\" groups values by key, and a tuple has no keys.",
                each.value.span,
                "To pass the elements as arguments, put \"...\" after the closing bracket.",
            ),
            _ => return Ok(()),
        };
        Err(Diagnostic::error(INVALID_FOR, detail).at(span).hint(hint))
    }
}
