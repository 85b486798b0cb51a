//! Quoted strings, heredocs and template files, read as a flat run of parts.

use std::borrow::Cow;

use tfsh_stdlib::{Span, graphemes};

use super::collection::ForHeader;
use super::{Parsed, Parser, template_tree};
use crate::syntax::{Diagnostic, Expr, ExprKind, Token, TokenKind};

pub(super) enum Part<'a> {
    Text(Cow<'a, str>),
    Interpolation(Expr),
    If(Expr),
    For(Box<ForHeader>),
    /// `else`, `endif` or `endfor`.
    Marker(&'a str),
}

impl<'a> Parser<'a> {
    /// What follows `open`, up to its closer, or to the end of the text if it has none.
    pub(super) fn template(&mut self, open: Token) -> Parsed<Expr> {
        let closer = open.kind.closer().unwrap_or(TokenKind::End);
        let (mut parts, outer_depth) = (Vec::new(), self.depth);
        let mut strip_next = false;
        while self.token.kind != closer {
            let first = self.bump();
            let part = if first.kind == TokenKind::Text {
                let text = self.unescape(first, open.kind == TokenKind::OpenQuote)?;
                if parts.is_empty() && self.eat_quote() {
                    return Ok(self.finish(ExprKind::Literal(text.as_ref().into()), open.start));
                }
                Part::Text(if strip_next { narrow(text, str::trim_start) } else { text })
            } else {
                if let (true, Some((Part::Text(text), _))) =
                    (self.slice(first).ends_with('~'), parts.last_mut())
                {
                    *text = narrow(std::mem::take(text), str::trim_end);
                }
                self.sequence(open, first, outer_depth)?
            };
            strip_next = first.kind != TokenKind::Text && self.text[..self.previous_end].ends_with("~}");
            parts.push((part, self.span_from(first.start)));
        }
        self.depth = outer_depth;
        self.close_template(open, parts)
    }

    /// Unlike `eat`, never looks past a line break.
    fn eat_quote(&mut self) -> bool {
        self.token.kind == TokenKind::CloseQuote && self.eat(TokenKind::CloseQuote)
    }

    fn close_template(&mut self, open: Token, mut parts: Vec<(Part<'a>, Span)>) -> Parsed<Expr> {
        let close = self.bump();
        if close.kind == TokenKind::CloseHeredoc && close.end == self.text.len() && !self.is_entry {
            let detail =
                "The line that ends a heredoc needs a line break after it, even at the end of a file.";
            return Err(Diagnostic::error("Unterminated template string", detail).at(self.span(close)));
        }
        if self.slice(open).starts_with("<<-") {
            unindent(&mut parts);
        }
        template_tree::build(parts, self.span_from(open.start))
    }

    /// The `${ }` or `%{ }` that `first` opens. Directives count as nesting until their end marker.
    fn sequence(&mut self, open: Token, first: Token, outer_depth: usize) -> Parsed<Part<'a>> {
        let part = match first.kind {
            TokenKind::OpenInterpolation => self.nested(false, |parser| parser.interpolation(open, first))?,
            TokenKind::OpenDirective => self.nested(false, |parser| parser.directive(first))?,
            _ => return Err(self.unterminated(open)),
        };
        match part {
            Part::If(_) | Part::For(_) => self.descend()?,
            Part::Marker("endif" | "endfor") if self.depth > outer_depth => self.depth -= 1,
            _ => {}
        }
        Ok(part)
    }

    #[cold]
    fn unterminated(&self, open: Token) -> Diagnostic {
        let opener = self.slice(open).trim_end();
        let detail = match open.kind {
            TokenKind::OpenHeredoc => {
                format!("No line holds only {}, to end this heredoc.", opener.trim_start_matches(['<', '-']))
            }
            _ => "This string has no closing quote.".into(),
        };
        let span = self.place.span(open.start..open.start + opener.len());
        let error = Diagnostic::error("Unterminated template string", detail).at(span);
        if open.kind == TokenKind::OpenQuote && self.text[open.end..].contains('”') {
            return error
                .hint("A curly quote does not close a string. Type a straight one (\") in its place.");
        }
        error
    }

    fn interpolation(&mut self, open: Token, first: Token) -> Parsed<Part<'a>> {
        let expr = self.expression()?;
        match self.peek() {
            TokenKind::CloseSequence => {
                self.bump();
                Ok(Part::Interpolation(expr))
            }
            next if next == TokenKind::End || (next == TokenKind::OpenQuote && open.kind == next) => {
                Err(self.unclosed("Unclosed template interpolation sequence", first, "}"))
            }
            _ => Err(self
                .unexpected("Extra characters after interpolation expression", "\"}\"")
                .hint("If this \"${\" is meant for another language, such as a shell, write \"$${\".")),
        }
    }

    fn directive(&mut self, first: Token) -> Parsed<Part<'a>> {
        const LITERAL: &str = "For a literal \"%{\", write \"%%{\".";
        let word = self
            .expect(TokenKind::Identifier, "Invalid template directive", "if, else, endif, for or endfor")
            .map_err(|error| error.hint(LITERAL))?;
        let keyword = self.slice(word);
        let part = match keyword {
            "if" => Part::If(self.expression()?),
            "for" => Part::For(Box::new(self.for_header("Invalid 'for' directive")?)),
            "else" | "endif" | "endfor" => Part::Marker(keyword),
            _ => {
                let detail = "The directives are if, else, endif, for and endfor.";
                let error = Diagnostic::error("Invalid template control keyword", detail);
                return Err(error.at(self.span(word)).hint(LITERAL));
            }
        };
        self.close(first, &format!("Extra characters in {keyword} marker"), "\"}\"")?;
        Ok(part)
    }
}

fn narrow<'a>(text: Cow<'a, str>, part: impl Fn(&str) -> &str) -> Cow<'a, str> {
    match text {
        Cow::Borrowed(text) => part(text).into(),
        Cow::Owned(text) => part(&text).to_owned().into(),
    }
}

/// Removes the indentation that the lines of a `<<-` heredoc share. Blank lines take no part.
/// This follows stripping, so a line whose break was stripped does not start a new one.
fn unindent(parts: &mut [(Part, Span)]) {
    let (mut shared, mut starts_line, mut lines) = (usize::MAX, true, Vec::new());
    for (part, _) in parts {
        let Part::Text(text) = part else {
            shared = if std::mem::take(&mut starts_line) { 0 } else { shared };
            continue;
        };
        let ends_line = text.ends_with('\n');
        if starts_line && !(ends_line && text.trim_start().is_empty()) {
            shared = shared.min(text.chars().take_while(|character| character.is_whitespace()).count());
            lines.push(text);
        }
        starts_line = ends_line;
    }
    for line in lines {
        let indent = graphemes::take(line, shared).len();
        *line = narrow(std::mem::take(line), |text| &text[indent..]);
    }
}
