//! Mappings and sequences, in block and flow style.
//!
//! Terraform allows only scalar keys. So a node is read first, and turns out to be a key if `:` follows.

use super::cursor::{Cursor, Indent};
use super::properties::Properties;
use super::read::{Leaf, Node, Place, Reader};
use super::scalar::Style;
use crate::Value;
use crate::formats::DecodeError;

/// A key with no `?` before it is at most this many characters long, and on one line.
const MAX_KEY_LENGTH: usize = 1024;

type Read<T> = Result<T, DecodeError>;

/// What a node is inside of.
#[derive(Clone, Copy, Default)]
pub(super) struct Context {
    /// The column of the innermost block collection.
    indent: Indent,
    pub depth: usize,
    in_flow: bool,
}

impl Context {
    fn block(self, column: usize) -> Context {
        Context { indent: Some(column), depth: self.depth + 1, in_flow: false }
    }

    fn flow(self) -> Context {
        Context { depth: self.depth + 1, in_flow: true, ..self }
    }
}

impl<'a> Reader<'a> {
    /// A sequence that belongs to a mapping may be indented no further than its key.
    pub fn block_node(&mut self, context: Context, in_mapping: bool) -> Read<Node<'a>> {
        let mut properties = Properties::default();
        loop {
            self.cursor.skip_to_token(false);
            let (column, may_open, start) = (self.cursor.column(), self.cursor.may_open_block, self.place());
            let is_item = self.cursor.is_at_indicator(b'-');
            let is_ours = Some(column) > context.indent
                || Some(column) == context.indent
                    && (is_item && in_mapping || matches!(self.cursor.byte(), b'|' | b'>'));
            if !is_ours || self.cursor.is_at_document_end() {
                return Ok(Node::Leaf(self.empty(properties)));
            } else if may_open && is_item {
                return self.block_sequence(properties, context.block(column));
            } else if may_open && self.cursor.is_at_indicator(b'?') {
                return self.block_mapping(properties, context.block(column), None);
            }
            // Properties on a key's line are the key's. Those on an earlier line are its mapping's.
            let own = self.properties(context)?;
            if self.cursor.line > start.line {
                properties.add(own, &self.cursor)?;
                continue;
            }
            if matches!(self.cursor.byte(), b'[' | b'{') {
                properties.add(own, &self.cursor)?;
                return self.content(properties, context);
            }
            return match self.content(own, context)? {
                Node::Leaf(key) if may_open && self.eat_colon(start, context) => {
                    self.block_mapping(properties, context.block(column), Some(key))
                }
                Node::Leaf(mut leaf) => {
                    leaf.properties.add(properties, &self.cursor)?;
                    Ok(Node::Leaf(leaf))
                }
                _ if !properties.is_empty() => Err(self.alias_with_properties(start.at)),
                alias => Ok(alias),
            };
        }
    }

    fn block_sequence(&mut self, properties: Properties<'a>, context: Context) -> Read<Node<'a>> {
        let opened = self.open("seq", properties, context)?;
        let start = self.items.len();
        while self.next_in_block(context)? && self.cursor.is_at_indicator(b'-') {
            self.cursor.at += 1;
            let item = self.block_node(context, false)?;
            self.push_item(item)?;
        }
        Ok(self.close_sequence(opened, start))
    }

    /// `first_key` has been read with its colon.
    fn block_mapping(
        &mut self,
        properties: Properties<'a>,
        context: Context,
        first_key: Option<Leaf<'a>>,
    ) -> Read<Node<'a>> {
        let opened = self.open("map", properties, context)?;
        let start = self.entries.len();
        if let Some(key) = first_key {
            self.block_entry(Node::Leaf(key), context)?;
        }
        while self.next_in_block(context)? {
            if self.cursor.is_at_indicator(b'?') {
                self.explicit_entry(context)?;
                continue;
            }
            let place = self.place();
            let properties = self.properties(context)?;
            match self.content(properties, context)? {
                key if self.eat_colon(place, context) => self.block_entry(key, context)?,
                _ => {
                    return Err(self
                        .cursor
                        .error_at(place.at, "expected a key here, with a colon and a space after it"));
                }
            }
        }
        Ok(self.close_mapping(opened, start))
    }

    #[inline]
    fn block_entry(&mut self, key: Node<'a>, context: Context) -> Read<()> {
        let key = self.key(key)?;
        let value = self.block_node(context, true)?;
        self.push_entry(key, value)
    }

    /// `? key`, and perhaps `: value` under it.
    fn explicit_entry(&mut self, context: Context) -> Read<()> {
        self.cursor.at += 1;
        let key = self.block_node(context, true)?;
        if self.next_in_block(context)? && self.cursor.is_at_indicator(b':') {
            self.cursor.at += 1;
            return self.block_entry(key, context);
        }
        let key = self.key(key)?;
        self.push_entry(key, Node::Built(Value::NULL))
    }

    /// Goes to the next token, and says whether it is at the block's own column.
    #[inline]
    fn next_in_block(&mut self, context: Context) -> Read<bool> {
        self.cursor.skip_to_token(false);
        if self.cursor.is_at_document_end() {
            Ok(false)
        } else if !self.cursor.may_open_block {
            Err(self.cursor.expected("the end of the line"))
        } else if Some(self.cursor.column()) > context.indent {
            Err(self.cursor.expected("a line that is indented like an earlier one"))
        } else {
            Ok(Some(self.cursor.column()) == context.indent)
        }
    }

    /// Reads properties and the white space after them; in a block, only those on this line.
    #[inline]
    fn properties(&mut self, context: Context) -> Read<Properties<'a>> {
        let (mut properties, line) = (Properties::default(), self.cursor.line);
        while matches!(self.cursor.byte(), b'&' | b'!') && (context.in_flow || self.cursor.line == line) {
            properties.add(self.cursor.property(&self.handles)?, &self.cursor)?;
            self.cursor.skip_to_token(context.in_flow);
        }
        Ok(properties)
    }

    /// A scalar, an alias or a flow collection. After properties there may be nothing.
    fn content(&mut self, properties: Properties<'a>, context: Context) -> Read<Node<'a>> {
        let place = self.place();
        let (text, style) = match self.cursor.byte() {
            b'[' => return self.flow_sequence(properties, context.flow()),
            b'{' => return self.flow_mapping(properties, context.flow()),
            b'*' if properties.is_empty() => return self.alias(context).map(Node::Built),
            b'*' => return Err(self.alias_with_properties(place.at)),
            b'\'' | b'"' => (self.cursor.quoted_scalar()?, Style::Quoted),
            b'|' | b'>' if !context.in_flow => {
                (self.cursor.block_scalar(context.indent)?.into(), Style::Block)
            }
            _ if self.cursor.is_at_plain_scalar(context.in_flow) => {
                (self.cursor.plain_scalar(context.indent, context.in_flow)?, Style::Plain)
            }
            _ if properties.is_empty() => return Err(self.cursor.expected("a value")),
            _ => return Ok(Node::Leaf(self.empty(properties))),
        };
        Ok(Node::Leaf(Leaf { properties, text, style, place }))
    }

    /// Steps over the colon that makes a key of what began at `start`, if there is one.
    #[inline]
    fn eat_colon(&mut self, start: Place, context: Context) -> bool {
        if self.cursor.line != start.line {
            return false;
        }
        self.cursor.skip_blanks();
        let is_short = |key: &str| key.len() <= MAX_KEY_LENGTH || key.chars().count() <= MAX_KEY_LENGTH;
        self.cursor.byte() == b':'
            && (context.in_flow || self.cursor.is_separated(1))
            && is_short(self.cursor.since(start.at))
            && self.cursor.eat(b':')
    }

    fn flow_sequence(&mut self, properties: Properties<'a>, context: Context) -> Read<Node<'a>> {
        let opened = self.open("seq", properties, context)?;
        let start = self.items.len();
        self.flow_items(b']', |reader| {
            let item = match reader.flow_item(context)? {
                (key, Some(has_colon)) => reader.flow_pair(key, has_colon, context.flow())?,
                (item, None) => item,
            };
            reader.push_item(item)
        })?;
        Ok(self.close_sequence(opened, start))
    }

    /// `[key: value]` holds a mapping of one entry.
    fn flow_pair(&mut self, key: Node<'a>, has_colon: bool, context: Context) -> Read<Node<'a>> {
        let (opened, start) = (self.open("map", Properties::default(), context)?, self.entries.len());
        self.flow_entry(key, has_colon, context)?;
        Ok(self.close_mapping(opened, start))
    }

    fn flow_mapping(&mut self, properties: Properties<'a>, context: Context) -> Read<Node<'a>> {
        let opened = self.open("map", properties, context)?;
        let start = self.entries.len();
        self.flow_items(b'}', |reader| {
            let (key, has_colon) = reader.flow_item(context)?;
            reader.flow_entry(key, has_colon == Some(true), context)
        })?;
        Ok(self.close_mapping(opened, start))
    }

    /// Reads from an opening bracket to past `closer`.
    #[inline]
    fn flow_items(&mut self, closer: u8, mut item: impl FnMut(&mut Self) -> Read<()>) -> Read<()> {
        let line = self.cursor.line;
        self.cursor.at += 1;
        loop {
            self.cursor.skip_to_token(true);
            if self.cursor.byte() != closer {
                item(self)?;
                self.cursor.skip_to_token(true);
            }
            if self.cursor.eat(closer) {
                self.cursor.may_open_block = false;
                return Ok(());
            } else if !self.cursor.eat(b',') {
                return Err(self
                    .cursor
                    .expected(&format!("',' or the '{}' for line {line}", char::from(closer))));
            }
        }
    }

    /// A node and, if it is written as a key, whether a colon followed it.
    #[inline]
    fn flow_item(&mut self, context: Context) -> Read<(Node<'a>, Option<bool>)> {
        let start = self.place();
        let is_explicit = self.cursor.eat(b'?');
        let node = self.flow_node(context)?;
        if is_explicit {
            self.cursor.skip_to_token(true);
            return Ok((node, Some(self.cursor.eat(b':'))));
        }
        Ok((node, self.eat_colon(start, context).then_some(true)))
    }

    fn flow_entry(&mut self, key: Node<'a>, has_colon: bool, context: Context) -> Read<()> {
        let key = self.key(key)?;
        self.cursor.skip_to_token(true);
        let has_value = has_colon && !matches!(self.cursor.byte(), b',' | b']' | b'}' | Cursor::END);
        let value = if has_value { self.flow_node(context)? } else { Node::Built(Value::NULL) };
        self.push_entry(key, value)
    }

    #[inline]
    fn flow_node(&mut self, context: Context) -> Read<Node<'a>> {
        self.cursor.skip_to_token(true);
        let properties = self.properties(context)?;
        self.content(properties, context)
    }

    fn empty(&self, properties: Properties<'a>) -> Leaf<'a> {
        Leaf { properties, text: "".into(), style: Style::Plain, place: self.place() }
    }

    fn alias_with_properties(&self, at: usize) -> DecodeError {
        self.cursor.error_at(at, "an alias cannot have an anchor or a tag")
    }
}
