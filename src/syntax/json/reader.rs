//! JSON text to a tree that keeps places, order and repeated keys.

use std::rc::Rc;

use tfsh_stdlib::{MAX_DEPTH, Number, Span, Value};

use super::string;
use crate::syntax::parser::{Place, too_deep};
use crate::syntax::stray::stray_character;
use crate::syntax::{Diagnostic, Source};

/// Terraform's spelling.
const MISSING_COMMA: &str = "Missing attribute seperator comma";

#[derive(Clone, Debug)]
pub(super) struct Node {
    pub kind: NodeKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub(super) enum NodeKind {
    /// A number, bool or null.
    Scalar(Value),
    /// Decoded from its span when it is needed, as keys are.
    String,
    Array(Rc<[Node]>),
    Object(Rc<[(Span, Node)]>),
}

impl Node {
    /// An array's items, nothing for null, and any other value by itself.
    pub fn one_or_many(&self) -> &[Node] {
        match &self.kind {
            NodeKind::Array(items) => items,
            NodeKind::Scalar(Value::Null(_)) => &[],
            _ => std::slice::from_ref(self),
        }
    }
}

pub(super) fn read(source: &Source) -> Result<Node, Diagnostic> {
    let mut reader = Reader { text: &source.text, place: Place::of(source.id, 0), position: 0 };
    let root = reader.value(0)?;
    match reader.peek() {
        None => Ok(root),
        Some(_) => Err(reader.error("Extraneous data after value", "The file must end after its one value.")),
    }
}

struct Reader<'a> {
    text: &'a str,
    place: Place<'a>,
    position: usize,
}

impl<'a> Reader<'a> {
    /// The next byte that is not a space.
    fn peek(&mut self) -> Option<u8> {
        self.take_while(|byte| matches!(byte, b' ' | b'\t' | b'\r' | b'\n'));
        self.text.as_bytes().get(self.position).copied()
    }

    fn take_while(&mut self, wanted: impl Fn(&u8) -> bool) -> &'a str {
        let start = self.position;
        self.position += self.text.as_bytes()[start..].iter().take_while(|byte| wanted(byte)).count();
        &self.text[start..self.position]
    }

    fn next_span(&self) -> Span {
        self.place.span(self.position..self.text.ceil_char_boundary(self.position + 1))
    }

    fn error(&self, title: &str, detail: &str) -> Diagnostic {
        Diagnostic::error(title, detail).at(self.next_span())
    }

    fn value(&mut self, depth: usize) -> Result<Node, Diagnostic> {
        let (first, start) = (self.peek(), self.position);
        let kind = match first {
            Some(b'{' | b'[') if depth >= MAX_DEPTH => return Err(too_deep(self.next_span())),
            Some(b'{') => NodeKind::Object(self.items(b'}', |reader| reader.property(depth + 1))?),
            Some(b'[') => NodeKind::Array(self.items(b']', |reader| reader.value(depth + 1))?),
            Some(b'"' | b'-' | b'+' | b'.' | b'0'..=b'9' | b'a'..=b'z' | b'A'..=b'Z') => self.scalar()?,
            _ => return Err(self.no_value(first)),
        };
        Ok(Node { kind, span: self.place.span(start..self.position) })
    }

    fn no_value(&self, next: Option<u8>) -> Diagnostic {
        const EXPECTED: &str = "Expected an object, an array, a string, a number, true, false or null.";
        const INVALID: &str = "Invalid start of value";
        const CUT_SHORT: &str = "The file ends before the JSON does.";
        let rest = &self.text[self.position..];
        match next {
            None if self.text.trim_start().starts_with('{') => self.error("Unclosed object", CUT_SHORT),
            None => self.error("Missing value", CUT_SHORT),
            Some(b'}') => self.error("Missing JSON value", EXPECTED),
            Some(b']') => self.error("Missing array element value", EXPECTED),
            Some(b'/' | b'#') => self.error(INVALID, "JSON has no comments."),
            _ if rest.starts_with('\u{feff}') => self
                .error(INVALID, "The file has a byte order mark, which Terraform refuses in JSON.")
                .hint("Save it as UTF-8 without a BOM."),
            Some(b'\'' | 0x80..) => {
                let mut error = stray_character(rest, self.next_span());
                error.title = INVALID.into();
                error
            }
            _ => self.error(INVALID, EXPECTED),
        }
    }

    fn scalar(&mut self) -> Result<NodeKind, Diagnostic> {
        let start = self.position;
        let (kind, title, detail) = match self.text.as_bytes()[start] {
            b'"' => {
                (self.string(), "Invalid JSON string", "It has a bad escape, a control character or no end.")
            }
            b'a'..=b'z' | b'A'..=b'Z' => {
                (self.keyword(), "Invalid JSON keyword", "Only true, false and null go without quotes.")
            }
            _ => (self.number(), "Invalid JSON number", "This number is malformed or out of range."),
        };
        kind.ok_or_else(|| Diagnostic::error(title, detail).at(self.place.span(start..self.position)))
    }

    fn string(&mut self) -> Option<NodeKind> {
        let (start, mut has_escapes) = (self.position, false);
        self.position += 1;
        loop {
            self.take_while(|byte| !matches!(byte, b'"' | b'\\' | ..b' '));
            match self.text.as_bytes()[self.position..] {
                [b'"', ..] => break,
                [b'\\', b' '..0x80, ..] => (self.position, has_escapes) = (self.position + 2, true),
                _ => return None,
            }
        }
        self.position += 1;
        let is_valid =
            !has_escapes || string::decode(&self.text[start..self.position], &mut Vec::new()).is_some();
        is_valid.then_some(NodeKind::String)
    }

    fn keyword(&mut self) -> Option<NodeKind> {
        match self.take_while(|byte| byte.is_ascii_alphabetic() || *byte == b'_') {
            "null" => Some(NodeKind::Scalar(Value::NULL)),
            word => word.parse().ok().map(|truth| NodeKind::Scalar(Value::Bool(truth))),
        }
    }

    fn number(&mut self) -> Option<NodeKind> {
        let digits = self.take_while(|byte| matches!(byte, b'0'..=b'9' | b'-' | b'+' | b'.' | b'e' | b'E'));
        serde_json::from_str::<serde::de::IgnoredAny>(digits).ok()?;
        Some(NodeKind::Scalar(Number::parse(digits).ok()?.into()))
    }

    fn property(&mut self, depth: usize) -> Result<(Span, Node), Diagnostic> {
        let name = self.value(depth)?;
        if !matches!(name.kind, NodeKind::String) {
            return Err(
                Diagnostic::error("Invalid object property name", "A key must be a string.").at(name.span)
            );
        }
        match self.peek() {
            Some(b':') => self.position += 1,
            Some(b'}' | b',') => {
                return Err(self.error("Missing object value", "Expected \":\" and a value."));
            }
            _ => return Err(self.error("Missing property value colon", "Expected \":\" after the key.")),
        }
        Ok((name.span, self.value(depth)?))
    }

    /// What lies between the bracket that comes next and `closer`.
    fn items<T>(
        &mut self,
        closer: u8,
        item: impl Fn(&mut Self) -> Result<T, Diagnostic>,
    ) -> Result<Rc<[T]>, Diagnostic> {
        let (open, mut items) = (self.next_span(), Vec::new());
        self.position += 1;
        while self.peek() != Some(closer) {
            if !items.is_empty() {
                self.comma(open, closer)?;
            }
            items.push(item(self)?);
        }
        self.position += 1;
        Ok(items.into())
    }

    fn comma(&mut self, open: Span, closer: u8) -> Result<(), Diagnostic> {
        let title = match (self.peek(), closer) {
            (Some(b','), _) => {
                let comma = self.next_span();
                self.position += 1;
                if self.peek() != Some(closer) {
                    return Ok(());
                }
                let title =
                    if closer == b'}' { "Trailing comma in object" } else { "Trailing comma in array" };
                return Err(Diagnostic::error(title, "JSON allows no comma after the last item.").at(comma));
            }
            (None, _) => "Unclosed object",
            (Some(b']'), _) => "Mismatched braces",
            (Some(b'}'), _) => "Mismatched brackets",
            (Some(b':'), b']') => "Invalid array value",
            _ => MISSING_COMMA,
        };
        let detail = format!("Expected a comma or \"{}\".", char::from(closer));
        Err(self.error(title, &detail).label(open, "opened here"))
    }
}
