//! What the cursor is inside of, worked out from the tokens before it, since the text need not parse yet.

use super::highlight::KEYWORDS;
use crate::syntax::{Token, TokenKind, tokens};

pub(super) struct Cursor<'a> {
    pub text: &'a str,
    pub tokens: Vec<Token>,
    /// The entry itself, then each bracket, string or sequence that is still open.
    pub frames: Vec<Frame<'a>>,
}

#[derive(Default)]
pub(super) struct Frame<'a> {
    pub open: Option<Token>,
    /// The function whose arguments these are, or nothing.
    pub callee: &'a str,
    pub commas: usize,
    /// Where the last operand starts, with all its attributes and indexes.
    pub operand: usize,
    /// Those of a `for` expression, or of the `%{ for }` directives that are open in a template.
    loops: Vec<Loop<'a>>,
    /// The `?`s whose `:` has not come.
    conditions: usize,
}

#[derive(Default)]
pub(super) struct Loop<'a> {
    pub names: Vec<&'a str>,
    /// Empty until the loop's header is whole.
    pub collection: &'a str,
    collection_start: Option<usize>,
}

impl<'a> Cursor<'a> {
    /// The cursor at the end of `text`.
    pub fn after(text: &'a str) -> Cursor<'a> {
        let mut cursor = Cursor { text, tokens: Vec::new(), frames: vec![Frame::default()] };
        for token in tokens(text) {
            cursor.take(token);
            cursor.tokens.push(token);
        }
        cursor
    }

    /// The frame `outward` levels out from the innermost.
    pub fn frame(&self, outward: usize) -> Option<&Frame<'a>> {
        self.frames.iter().rev().nth(outward)
    }

    /// The loops whose variables can be used here, outermost first.
    pub fn loops(&self) -> impl DoubleEndedIterator<Item = &Loop<'a>> {
        self.frames.iter().flat_map(|frame| &frame.loops).filter(|each| !each.collection.is_empty())
    }

    fn take(&mut self, token: Token) {
        use TokenKind::*;
        if token.kind.is_closer() {
            return self.close(token);
        }
        let text = self.text;
        let previous = self.tokens.last().map_or((End, ""), |last| (last.kind, &text[last.range()]));
        let continues_operand = match (previous, token.kind) {
            ((Dot | DoubleColon, _), _) | (_, Dot | DoubleColon) => true,
            ((Identifier, word), OpenBracket | OpenParenthesis) => {
                !KEYWORDS.contains(&word) && !self.is_command()
            }
            ((kind, _), OpenBracket) => kind.is_closer(),
            _ => false,
        };
        let Some(frame) = self.frames.last_mut() else { return };
        if !continues_operand {
            frame.operand = token.start;
        }
        frame.follow_loop(text, token, previous.0);
        frame.commas += usize::from(token.kind == Comma);
        if token.kind.closer().is_some() {
            let callee =
                if token.kind == OpenParenthesis { text[frame.operand..token.start].trim_end() } else { "" };
            self.frames.push(Frame { open: Some(token), callee, operand: token.end, ..Frame::default() });
        }
    }

    /// Whether the tokens so far are only a command's name.
    fn is_command(&self) -> bool {
        matches!(self.tokens[..], [Token { kind: TokenKind::Colon, .. }, _])
    }

    fn close(&mut self, token: Token) {
        let Some(mut closed) = self.frames.pop_if(|frame| frame.open.is_some()) else { return };
        let directive = closed.open.filter(|open| open.kind == TokenKind::OpenDirective);
        let (Some(open), Some(template)) = (directive, self.frames.last_mut()) else { return };
        if self.text[open.end..token.start].trim() == "endfor" {
            template.loops.pop();
        }
        closed.end_header(self.text, token);
        template.loops.append(&mut closed.loops);
    }
}

impl<'a> Frame<'a> {
    fn follow_loop(&mut self, text: &'a str, token: Token, previous: TokenKind) {
        let naming = self.loops.last_mut().filter(|each| each.collection_start.is_none());
        match (token.kind, &text[token.range()], naming) {
            (TokenKind::Identifier, "in", Some(each)) => each.collection_start = Some(token.end),
            (TokenKind::Identifier, name, Some(each)) => each.names.push(name),
            (TokenKind::Identifier, "for", None) if previous != TokenKind::Dot => {
                self.loops.push(Loop::default())
            }
            (TokenKind::Question, ..) => self.conditions += 1,
            (TokenKind::Colon, ..) if self.conditions > 0 => self.conditions -= 1,
            (TokenKind::Colon, ..) => self.end_header(text, token),
            _ => {}
        }
    }

    fn end_header(&mut self, text: &'a str, end: Token) {
        if let Some(Loop { collection: collection @ "", collection_start: Some(start), .. }) =
            self.loops.last_mut()
        {
            *collection = &text[*start..end.start];
        }
    }
}
