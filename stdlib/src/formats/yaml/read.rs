//! YAML nodes to values: anchors, merges, keys and limits.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use super::cursor::Cursor;
use super::properties::{Handles, Properties};
use super::scalar::{CORE_TAGS, Scalar, Style, resolve, unsupported_tag};
use super::structure::Context;
use crate::formats::document::{Entry, take_object};
use crate::formats::{DecodeError, Document, Oddity};
use crate::{Abort, Budget, ELEMENT_SIZE, MAX_DEPTH, Str, Type, Value};

/// Reads the one document of `text`. Sequences become tuples, and mappings objects.
pub fn read(text: &str, budget: &Budget) -> Result<Document, DecodeError> {
    let mut cursor = Cursor::new(text)?;
    let handles = cursor.directives()?;
    let (anchors, items, entries, oddities) = Default::default();
    let mut reader = Reader { cursor, handles, budget, size: 0, anchors, items, entries, oddities };
    let root = reader.block_node(Context::default(), false)?;
    let value = reader.value(root)?;
    let Reader { mut cursor, oddities, .. } = reader;
    cursor.skip_to_token(false);
    while cursor.is_at_marker("...") {
        (cursor.at, cursor.may_open_block) = (cursor.at + 3, false);
        cursor.skip_to_token(false);
    }
    match cursor.byte() {
        Cursor::END => Ok(Document { value, oddities }),
        _ if cursor.is_at_document_end() => {
            Err(cursor.error_at(cursor.at, "a second document starts here, and only one is allowed"))
        }
        _ => Err(cursor.expected("the end of the document")),
    }
}

pub(super) struct Reader<'a> {
    pub cursor: Cursor<'a>,
    pub handles: Handles<'a>,
    budget: &'a Budget,
    /// What has been read, with each alias counted in full.
    size: u64,
    /// No value while the anchored node is still being read.
    anchors: FxHashMap<&'a str, Option<Value>>,
    /// The elements of every open collection, so that each is allocated once, at its final size.
    pub items: Vec<Value>,
    pub entries: Vec<Entry>,
    oddities: Vec<Oddity>,
}

#[derive(Clone, Copy)]
pub(super) struct Place {
    pub at: usize,
    pub line: usize,
}

pub(super) enum Node<'a> {
    Leaf(Leaf<'a>),
    /// A collection or an alias.
    Built(Value),
}

/// A scalar that may yet turn out to be a key, which is resolved in another way than a value.
pub(super) struct Leaf<'a> {
    pub properties: Properties<'a>,
    pub text: Cow<'a, str>,
    pub style: Style,
    pub place: Place,
}

pub(super) enum Key {
    Named { name: Str, line: usize },
    Merge { at: usize },
}

/// The anchor that a node's value will belong to.
pub(super) struct Opened<'a>(Option<&'a str>);

impl<'a> Reader<'a> {
    #[inline]
    pub fn place(&self) -> Place {
        Place { at: self.cursor.at, line: self.cursor.line }
    }

    /// Checks a collection before its contents are read. `kind` is the one tag that it may have.
    #[inline]
    pub fn open(
        &mut self,
        kind: &str,
        properties: Properties<'a>,
        inside: Context,
    ) -> Result<Opened<'a>, DecodeError> {
        match properties.tag {
            _ if inside.depth > MAX_DEPTH => Err(Abort::TooDeep.into()),
            Some(tag) if tag.strip_prefix(CORE_TAGS) != Some(kind) => {
                Err(self.cursor.error_at(self.cursor.at, unsupported_tag(&tag)))
            }
            _ => self.begin(properties.anchor),
        }
    }

    #[inline]
    fn begin(&mut self, anchor: Option<&'a str>) -> Result<Opened<'a>, DecodeError> {
        self.grow(ELEMENT_SIZE)?;
        // Inside a node with the same anchor, the name stays unusable until the outer node ends.
        Ok(Opened(anchor.filter(|name| !matches!(self.anchors.insert(name, None), Some(None)))))
    }

    #[inline]
    fn end(&mut self, Opened(anchor): Opened<'a>, value: Value) -> Value {
        if let Some(name) = anchor {
            self.anchors.insert(name, Some(value.clone()));
        }
        value
    }

    pub fn close_sequence(&mut self, opened: Opened<'a>, start: usize) -> Node<'a> {
        let tuple = Value::tuple(self.items.drain(start..).collect());
        Node::Built(self.end(opened, tuple))
    }

    pub fn close_mapping(&mut self, opened: Opened<'a>, start: usize) -> Node<'a> {
        let object = take_object(&mut self.entries, start, &mut self.oddities);
        Node::Built(self.end(opened, object))
    }

    #[inline]
    fn grow(&mut self, bytes: u64) -> Result<(), Abort> {
        self.size = self.size.saturating_add(bytes);
        self.budget.allow(self.size)
    }

    pub fn alias(&mut self, context: Context) -> Result<Value, DecodeError> {
        let (at, name) = (self.cursor.at, self.cursor.anchor_name()?);
        self.cursor.may_open_block = false;
        let error = |message| Err(self.cursor.error_at(at, message));
        let value = match self.anchors.get(name) {
            Some(Some(value)) => value.clone(),
            Some(None) => return error(format!("the alias *{name} is inside its own anchor")),
            None => return error(format!("no anchor &{name} comes before the alias *{name}")),
        };
        if context.depth + value.summary().depth() > MAX_DEPTH {
            return Err(Abort::TooDeep.into());
        }
        self.grow(value.summary().size())?;
        Ok(value)
    }

    #[inline]
    fn resolve(&self, leaf: &Leaf) -> Result<Value, DecodeError> {
        let scalar = Scalar { text: &leaf.text, style: leaf.style };
        resolve(leaf.properties.tag.as_deref(), scalar)
            .map_err(|message| self.cursor.error_at(leaf.place.at, message))
    }

    #[inline]
    fn value(&mut self, node: Node<'a>) -> Result<Value, DecodeError> {
        let leaf = match node {
            Node::Built(value) => return Ok(value),
            Node::Leaf(leaf) => leaf,
        };
        let (opened, mut value) = (self.begin(leaf.properties.anchor)?, self.resolve(&leaf)?);
        // Terraform resolves a block scalar like a plain one, and then makes a string of the result.
        if leaf.style == Style::Block && leaf.properties.tag.is_none() {
            value = into_text(value).map_or(Value::Null(Type::String), Value::from);
        }
        Ok(self.end(opened, value))
    }

    #[inline]
    pub fn key(&mut self, node: Node) -> Result<Key, DecodeError> {
        let Node::Leaf(leaf) = node else {
            return Err(self
                .cursor
                .error_at(self.cursor.at, "a key must be a string, not a collection or an alias"));
        };
        let (Place { at, line }, is_untagged) = (leaf.place, leaf.properties.tag.is_none());
        let resolved = self.resolve(&leaf)?;
        let as_bool = resolved.as_bool();
        let name =
            into_text(resolved).ok_or_else(|| self.cursor.error_at(at, "a key must not be null or empty"))?;
        if let Some(read) = as_bool.filter(|_| is_untagged && name != *leaf.text) {
            self.oddities.push(Oddity::BooleanKey { written: Str::new(&leaf.text), read, line });
        }
        Ok(if is_untagged && name == "<<" { Key::Merge { at } } else { Key::Named { name, line } })
    }

    #[inline]
    pub fn push_item(&mut self, node: Node<'a>) -> Result<(), DecodeError> {
        let item = self.value(node)?;
        self.items.push(item);
        Ok(())
    }

    #[inline]
    pub fn push_entry(&mut self, key: Key, node: Node<'a>) -> Result<(), DecodeError> {
        let value = self.value(node)?;
        match key {
            Key::Named { name, line } => self.entries.push(Entry { key: name, value, line: Some(line) }),
            Key::Merge { at } => {
                let misused = "the merge key << takes one mapping; to merge several, repeat the key for each";
                let dict = value.as_dict().ok_or_else(|| self.cursor.error_at(at, misused))?;
                self.entries.extend(dict.iter().map(|(key, value)| Entry {
                    key: key.clone(),
                    value: value.clone(),
                    line: None,
                }));
            }
        }
        Ok(())
    }
}

#[inline]
fn into_text(scalar: Value) -> Option<Str> {
    match scalar {
        Value::String(text) => Some(text),
        Value::Number(number) => Some(number.to_string().into()),
        Value::Bool(flag) => Some(flag.to_string().into()),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn error(text: &str) -> DecodeError {
        read(text, &Budget::default()).unwrap_err()
    }

    fn warnings(text: &str) -> Vec<String> {
        let warnings = read(text, &Budget::default()).unwrap().warnings("a.yaml");
        warnings.into_iter().map(|warning| warning.detail.into()).collect()
    }

    #[test]
    fn an_alias_bomb_is_refused() {
        let level = |n: usize| format!("a{n}: &a{n} [{}]\n", format!("*a{}, ", n - 1).repeat(9));
        let bomb = format!("a0: &a0 x\n{}", (1..30).map(level).collect::<String>());
        assert!(matches!(error(&bomb), DecodeError::Abort(Abort::TooLarge { .. })));
    }

    #[test]
    fn deep_nesting_is_refused_however_it_is_written() {
        let chain: String = (1..1000).map(|n| format!("a{n}: &a{n} [*a{}]\n", n - 1)).collect();
        for text in
            ["[".repeat(100_000), "- ".repeat(100_000), "{a: ".repeat(100_000), format!("a: &a0 x\n{chain}")]
        {
            // An unoptimised build needs more stack for `MAX_DEPTH` levels than a test's thread has.
            let reading = std::thread::Builder::new().stack_size(16 << 20).spawn(move || error(&text));
            assert!(matches!(reading.unwrap().join().unwrap(), DecodeError::Abort(Abort::TooDeep)));
        }
    }

    #[test]
    fn lost_and_changed_keys_are_reported() {
        assert_eq!(
            warnings("on: push\nrule: 1\nother: 2\nrule: 3\n"),
            [
                "The key \"rule\" is on line 2 and again on line 4 of a.yaml; the value on line 2 is lost.",
                "On line 1 of a.yaml, the key \"on\" became \"true\"."
            ]
        );
    }

    #[test]
    fn overriding_a_merge_and_quoted_keys_are_deliberate() {
        assert!(warnings("a: &a {x: 1}\nb:\n  <<: *a\n  <<: *a\n  x: 2\n\"on\": 1\ntrue: 2").is_empty());
    }

    #[test]
    fn a_tab_is_named() {
        assert_eq!(error("a:\n\t- 1").to_string(), "line 2, column 1: a tab cannot indent YAML; use spaces");
    }
}
