//! Carrying on after an error in a body. Brackets may be what is wrong, so indentation has a say.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::Parser;
use crate::syntax::lexer::Lexer;
use crate::syntax::{Body, Diagnostic, ExprKind, Token, TokenKind, stray};

/// Each recovery may read the rest of the text again, so their number is bounded.
const MAX_ERRORS: usize = 25;

impl Parser<'_> {
    /// Reports `error` in the item that starts at `first`, and moves to the next item.
    pub(super) fn recover(&mut self, first: Token, error: Diagnostic, body: &mut Body) {
        let (next, unclosed) = self.end_of_item(first);
        let item = Lexer::resume(self.text, first.start, Vec::new()).take_while(|token| token.start <= next);
        let mut error = self.first_stray(item).unwrap_or(error);
        // An error that shows only in a later item is the fault of the bracket that was left open.
        if let (Some(open), Some(found)) =
            (unclosed, error.span.filter(|span| span.start > self.place.offset(next)))
        {
            error.labels = vec![(found, "noticed here".into())];
            error = error
                .at(self.span(open))
                .hint(format!("This \"{}\" seems not to be closed.", self.slice(open)));
        }
        let name_span = self.span(first);
        if let Some(attribute) = body.attributes.last_mut().filter(|last| last.name_span == name_span) {
            let value = Rc::make_mut(&mut attribute.value);
            (value.kind, value.span) = (ExprKind::Invalid(error.clone()), self.place.span(first.end..next));
        }
        self.errors.push(error);
        self.restart(next);
    }

    /// Ends a block that has no `}` before the first item that is indented no more than the block.
    pub(super) fn recover_unclosed(&mut self, kind: Token, open: Token, body: &mut Body) {
        let indent = self.indentation(kind.start).unwrap_or(0);
        let names = body.attributes.iter().map(|attribute| attribute.name_span);
        let outside = names
            .chain(body.blocks.iter().map(|block| block.kind_span))
            .map(|span| span.start as usize - self.place.start)
            .filter(|&start| self.indentation(start).is_some_and(|own| own <= indent))
            .min();
        let next = outside.map_or(self.text.len(), |start| self.text[..start].trim_end().len());
        let end = self.place.offset(next);
        body.attributes.retain(|attribute| attribute.name_span.start < end);
        body.blocks.retain(|block| block.kind_span.start < end);
        // An earlier error in the block may have swallowed its brace.
        let opened = self.span(open).start;
        if self.errors.last().and_then(|error| error.span).is_none_or(|span| span.start < opened) {
            self.errors.push(self.unclosed("Unclosed configuration block", open, "}"));
        }
        self.restart(next);
    }

    fn restart(&mut self, position: usize) {
        self.recoveries += 1;
        let position = if self.recoveries < MAX_ERRORS { position } else { self.text.len() };
        self.lexer = Lexer::resume(self.text, position, Vec::new());
        self.previous_end = position;
        self.advance();
    }

    /// The end of the last token of the broken item that starts at `first`, and its last open bracket.
    fn end_of_item(&self, first: Token) -> (usize, Option<Token>) {
        let indent = self.indentation(first.start).unwrap_or(0);
        let (mut open, mut end, mut starts_line) = (Vec::new(), first.end, false);
        for token in Lexer::resume(self.text, first.start, Vec::new()) {
            if starts_line {
                let own = self.indentation(token.start).unwrap_or(usize::MAX);
                let is_next = match token.kind {
                    TokenKind::Identifier => own <= indent,
                    TokenKind::CloseBrace => {
                        own < indent || (open.is_empty() && self.depth > 0 && indent == 0)
                    }
                    _ => false,
                };
                if is_next {
                    break;
                }
            }
            if token.kind.closer().is_some() {
                open.push(token);
            } else if token.kind.is_closer() {
                open.pop();
            }
            starts_line = token.kind == TokenKind::Newline;
            if !starts_line {
                end = token.end;
            }
        }
        (end, open.pop())
    }

    /// The spaces before `offset`, if only they precede it on its line.
    fn indentation(&self, offset: usize) -> Option<usize> {
        let before = self.text[..offset].trim_end_matches([' ', '\t']);
        (before.is_empty() || before.ends_with('\n')).then_some(offset - before.len())
    }
}

/// Bad characters first, as Terraform has them, and each kind once: a forum puts them on every line.
pub(super) fn worth_reporting(mut errors: Vec<Diagnostic>) -> Vec<Diagnostic> {
    errors.truncate(MAX_ERRORS);
    errors.sort_by_key(|error| !stray::TITLES.contains(&error.title.as_str()));
    let mut seen = FxHashSet::default();
    errors.retain(|error| {
        seen.insert((error.detail.clone(), error.span.filter(|_| error.title != stray::INVALID_CHARACTER)))
    });
    errors
}
