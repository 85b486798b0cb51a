//! YAML events to values.

use rustc_hash::FxHashMap;

use super::events::{Event, Kind, Parser, Properties, Scalar, Style};
use super::scalar::{CORE_TAGS, resolve, unsupported_tag};
use crate::formats::document::{Entry, take_object};
use crate::formats::{DecodeError, Document, Oddity};
use crate::{Abort, Budget, ELEMENT_SIZE, MAX_DEPTH, Str, Type, Value};

/// Reads the one document of `text`. Sequences become tuples, and mappings objects.
pub fn read(text: &str, budget: &Budget) -> Result<Document, DecodeError> {
    let (anchors, items, entries, oddities) = Default::default();
    let mut reader = Reader { parser: Parser::new(text), budget, size: 0, anchors, items, entries, oddities };
    let mut value = None;
    loop {
        let event = reader.parser.next()?;
        match event.kind() {
            Kind::DocumentStart { .. } if value.is_some() => {
                return Err(event.error("a second document starts here, and only one is allowed"));
            }
            Kind::DocumentStart { minor_version: Some(2..) } => {
                return Err(event.error("the %YAML directive may only name version 1.1"));
            }
            Kind::DocumentStart { .. } => value = reader.node(0)?,
            Kind::StreamEnd => {
                let empty = || event.error("there is no document, only blank lines or comments");
                return Ok(Document { value: value.ok_or_else(empty)?, oddities: reader.oddities });
            }
            _ => {}
        }
    }
}

struct Reader<'a> {
    parser: Parser<'a>,
    budget: &'a Budget,
    /// What has been read, with each alias counted in full.
    size: u64,
    /// No value while the anchored node is still being read.
    anchors: FxHashMap<String, Option<Value>>,
    items: Vec<Value>,
    entries: Vec<Entry>,
    oddities: Vec<Oddity>,
}

enum Key {
    Named(Str),
    Merge,
}

impl Reader<'_> {
    /// The next node, or `None` at the end of a sequence.
    fn node(&mut self, depth: usize) -> Result<Option<Value>, DecodeError> {
        let event = self.parser.next()?;
        let kind = event.kind();
        let anchor = self.begin(&event, &kind, depth)?;
        let value = match kind {
            Kind::Scalar(properties, scalar) => scalar_value(&event, properties.tag, scalar),
            Kind::Sequence(_) => self.sequence(depth + 1),
            Kind::Mapping(_) => self.mapping(depth + 1),
            Kind::Alias(name) => self.alias(&event, name, depth),
            _ => return Ok(None),
        };
        if let (Some(name), Ok(value)) = (anchor, &value) {
            self.anchors.insert(name.into(), Some(value.clone()));
        }
        value.map(Some)
    }

    /// Checks a node before its contents are read. Gives the anchor that its value will belong to.
    fn begin<'e>(
        &mut self,
        event: &Event,
        kind: &Kind<'e>,
        depth: usize,
    ) -> Result<Option<&'e str>, DecodeError> {
        self.grow(ELEMENT_SIZE)?;
        let properties = match *kind {
            Kind::Sequence(_) | Kind::Mapping(_) if depth >= MAX_DEPTH => return Err(Abort::TooDeep.into()),
            Kind::Sequence(properties) => require_tag(event, properties, "seq")?,
            Kind::Mapping(properties) => require_tag(event, properties, "map")?,
            Kind::Scalar(properties, _) => properties,
            _ => return Ok(None),
        };
        // Inside a node with the same anchor, the name stays unusable until the outer node ends.
        Ok(properties.anchor.filter(|&name| !matches!(self.anchors.insert(name.into(), None), Some(None))))
    }

    #[inline]
    fn grow(&mut self, bytes: u64) -> Result<(), Abort> {
        self.size = self.size.saturating_add(bytes);
        self.budget.allow(self.size)
    }

    fn alias(&mut self, event: &Event, name: &str, depth: usize) -> Result<Value, DecodeError> {
        let value = match self.anchors.get(name) {
            Some(Some(value)) => value.clone(),
            Some(None) => return Err(event.error(format!("the alias *{name} is inside its own anchor"))),
            None => return Err(event.error(format!("no anchor &{name} comes before the alias *{name}"))),
        };
        if depth + value.summary().depth() > MAX_DEPTH {
            return Err(Abort::TooDeep.into());
        }
        self.grow(value.summary().size())?;
        Ok(value)
    }

    fn sequence(&mut self, depth: usize) -> Result<Value, DecodeError> {
        let start = self.items.len();
        while let Some(item) = self.node(depth)? {
            self.items.push(item);
        }
        Ok(Value::tuple(self.items.drain(start..).collect()))
    }

    fn mapping(&mut self, depth: usize) -> Result<Value, DecodeError> {
        let start = self.entries.len();
        while let Some((key, event)) = self.key()? {
            let value = self.node(depth)?.unwrap_or(Value::NULL);
            match key {
                Key::Named(key) => self.entries.push(Entry { key, value, line: Some(event.line()) }),
                Key::Merge => self.merge(&event, &value)?,
            }
        }
        Ok(take_object(&mut self.entries, start, &mut self.oddities))
    }

    /// The next key, or `None` at the end of the mapping.
    fn key(&mut self) -> Result<Option<(Key, Event)>, DecodeError> {
        let event = self.parser.next()?;
        let (tag, scalar) = match event.kind() {
            Kind::Scalar(properties, scalar) => (properties.tag, scalar),
            Kind::End => return Ok(None),
            _ => return Err(event.error("a key must be a string, not a collection or an alias")),
        };
        let resolved = resolve(tag, scalar).map_err(|message| event.error(message))?;
        let name = to_text(&resolved).ok_or_else(|| event.error("a key must not be null or empty"))?;
        if let Some(read) = resolved.as_bool().filter(|_| tag.is_none() && name != scalar.text) {
            self.oddities.push(Oddity::BooleanKey { written: scalar.text.into(), read, line: event.line() });
        }
        let key = if tag.is_none() && name == "<<" { Key::Merge } else { Key::Named(name) };
        Ok(Some((key, event)))
    }

    fn merge(&mut self, event: &Event, value: &Value) -> Result<(), DecodeError> {
        let dict = value.as_dict().ok_or_else(|| {
            event.error("the merge key << takes one mapping; to merge several, repeat the key for each")
        })?;
        let entry =
            |(key, value): (&Str, &Value)| Entry { key: key.clone(), value: value.clone(), line: None };
        self.entries.extend(dict.iter().map(entry));
        Ok(())
    }
}

fn scalar_value(event: &Event, tag: Option<&str>, scalar: Scalar) -> Result<Value, DecodeError> {
    let value = resolve(tag, scalar).map_err(|message| event.error(message))?;
    // Terraform resolves a block scalar like a plain one, and then makes a string of the result.
    let is_text = scalar.style == Style::Block && tag.is_none();
    Ok(if is_text { to_text(&value).map_or(Value::Null(Type::String), Value::from) } else { value })
}

fn require_tag<'e>(
    event: &Event,
    properties: Properties<'e>,
    name: &str,
) -> Result<Properties<'e>, DecodeError> {
    match properties.tag {
        Some(tag) if tag.strip_prefix(CORE_TAGS) != Some(name) => Err(event.error(unsupported_tag(tag))),
        _ => Ok(properties),
    }
}

#[inline]
fn to_text(scalar: &Value) -> Option<Str> {
    match scalar {
        Value::String(text) => Some(text.clone()),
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
            assert!(matches!(error(&text), DecodeError::Abort(Abort::TooDeep)));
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
