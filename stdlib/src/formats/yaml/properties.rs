//! Anchors and tags, and the directives that give tags their meaning.

use rustc_hash::FxHashMap;

use super::cursor::{Cursor, is_blank};
use super::scalar::CORE_TAGS;
use crate::formats::DecodeError;

/// What is written before a node.
#[derive(Default)]
pub(super) struct Properties<'a> {
    pub anchor: Option<&'a str>,
    pub tag: Option<Box<str>>,
}

impl<'a> Properties<'a> {
    pub fn is_empty(&self) -> bool {
        self.anchor.is_none() && self.tag.is_none()
    }

    #[inline]
    pub fn add(&mut self, more: Properties<'a>, cursor: &Cursor) -> Result<(), DecodeError> {
        if (self.anchor.is_some() && more.anchor.is_some()) || (self.tag.is_some() && more.tag.is_some()) {
            return Err(cursor.error_at(cursor.at, "a value can have only one anchor and one tag"));
        }
        (self.anchor, self.tag) = (self.anchor.or(more.anchor), self.tag.take().or(more.tag));
        Ok(())
    }
}

/// The prefixes that `%TAG` gives to handles such as `!e!`.
#[derive(Default)]
pub(super) struct Handles<'a>(FxHashMap<&'a str, String>);

impl<'a> Cursor<'a> {
    /// Reads the `%` lines before the document, and its `---`.
    pub fn directives(&mut self) -> Result<Handles<'a>, DecodeError> {
        let (mut handles, mut has_version) = (Handles::default(), false);
        self.skip_to_token(false);
        let needs_marker = self.is_at_directive();
        while self.is_at_directive() {
            let start = self.at;
            self.at += 1;
            let is_valid = match (self.name(), self.take_while(is_blank).is_empty()) {
                ("YAML", false) => self.is_version_1_1() && !std::mem::replace(&mut has_version, true),
                ("TAG", false) => self
                    .tag_directive()
                    .is_some_and(|(handle, prefix)| handles.0.insert(handle, prefix).is_none()),
                _ => false,
            };
            if !is_valid || !self.finish_line() {
                return Err(self.error_at(
                    start,
                    "a directive is %YAML 1.1 or %TAG with a handle and a prefix, each only once",
                ));
            }
            self.may_open_block = false;
            self.skip_to_token(false);
        }
        if self.is_at_marker("---") {
            self.at += 3;
            self.may_open_block = false;
        } else if needs_marker {
            return Err(self.expected("--- after the directives"));
        } else if self.is_at_document_end() {
            return Err(self.error_at(self.at, "there is no document, only blank lines or comments"));
        }
        Ok(handles)
    }

    fn is_version_1_1(&mut self) -> bool {
        let is_one =
            |cursor: &mut Cursor| matches!(cursor.take_while(|byte| byte.is_ascii_digit()), "1" | "01");
        is_one(self) && self.eat(b'.') && is_one(self)
    }

    fn tag_directive(&mut self) -> Option<(&'a str, String)> {
        let handle = Some(self.byte()).filter(|&byte| byte == b'!').map(|_| self.handle())?;
        let is_separated = !self.take_while(is_blank).is_empty();
        let prefix =
            self.uri().filter(|prefix| !prefix.is_empty() && is_separated && self.is_separated(0))?;
        Some((handle, prefix))
    }

    /// Reads the anchor or the tag that is here.
    pub fn property(&mut self, handles: &Handles) -> Result<Properties<'a>, DecodeError> {
        self.may_open_block = false;
        if self.byte() == b'&' {
            return Ok(Properties { anchor: Some(self.anchor_name()?), tag: None });
        }
        let start = self.at;
        let tag = self.tag(handles).filter(|_| self.is_separated(0));
        let invalid = || self.error_at(start, "this is not a valid tag; quote text that starts with !");
        Ok(Properties { anchor: None, tag: Some(tag.ok_or_else(invalid)?.into()) })
    }

    /// The name after `&` or `*`.
    pub fn anchor_name(&mut self) -> Result<&'a str, DecodeError> {
        let start = self.at;
        self.at += 1;
        let name = self.name();
        if name.is_empty() || !(self.is_separated(0) || b"?:,]}%@`".contains(&self.byte())) {
            return Err(self
                .error_at(start, "this is not a valid anchor or alias; quote text that starts with & or *"));
        }
        Ok(name)
    }

    fn name(&mut self) -> &'a str {
        self.take_while(is_name_byte)
    }

    /// `!`, `!!` or `!name!`.
    fn handle(&mut self) -> &'a str {
        let start = self.at;
        self.at += 1;
        self.name();
        if !self.eat(b'!') {
            self.at = start + 1;
        }
        self.since(start)
    }

    fn tag(&mut self, handles: &Handles) -> Option<String> {
        if self.peek(1) == b'<' {
            self.at += 2;
            return self.uri().filter(|uri| !uri.is_empty() && self.eat(b'>'));
        }
        let (handle, suffix) = (self.handle(), self.uri()?);
        let prefix = match (handles.0.get(handle), handle) {
            _ if suffix.is_empty() => (handle == "!").then_some(handle)?,
            (Some(prefix), _) => prefix,
            (None, "!") => handle,
            (None, _) => (handle == "!!").then_some(CORE_TAGS)?,
        };
        Some(format!("{prefix}{suffix}"))
    }

    /// `None` if a `%` escape is wrong.
    fn uri(&mut self) -> Option<String> {
        let mut pieces =
            self.take_while(|byte| is_name_byte(byte) || b";/?:@&=+$,.!~*'()[]%".contains(&byte)).split('%');
        let mut bytes = Vec::from(pieces.next()?);
        for piece in pieces {
            let (code, rest) = piece.split_at_checked(2)?;
            bytes.extend(hex::decode(code).ok()?.into_iter().chain(rest.bytes()));
        }
        String::from_utf8(bytes).ok()
    }
}

fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-')
}
