//! Attributes and blocks, in either syntax.

use std::borrow::Cow;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use tfsh_stdlib::{Span, Str};

use super::{Diagnostic, Expr, json};

/// The contents of a file or a block. Call [`Body::read`] first wherever blocks may occur: until
/// then a JSON body has no blocks, and shows each property as an attribute.
#[derive(Clone, Debug)]
pub struct Body {
    /// In source order. Names are unique.
    pub attributes: Vec<Attribute>,
    pub blocks: Vec<Block>,
    pub span: Span,
    /// The properties that are not yet known to be attributes or blocks.
    pub(super) json: Option<Vec<json::Member>>,
}

#[derive(Clone, Debug)]
pub struct Attribute {
    pub name: Str,
    pub name_span: Span,
    pub value: Rc<Expr>,
}

#[derive(Clone, Debug)]
pub struct Block {
    pub kind: Str,
    pub kind_span: Span,
    pub labels: Vec<Label>,
    pub body: Rc<Body>,
}

#[derive(Clone, Debug)]
pub struct Label {
    pub text: Str,
    pub span: Span,
}

/// What the reader takes a property of a JSON body to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// An ordinary attribute, whose strings are templates.
    Attribute,
    /// An attribute whose strings are plain text, such as a variable's `default`.
    Literal,
    /// An attribute whose strings are native expressions, such as `type` and `depends_on`.
    Syntax,
    /// Blocks with this many labels.
    Blocks(usize),
}

impl Body {
    pub fn empty(span: Span) -> Body {
        Body { attributes: Vec::new(), blocks: Vec::new(), span, json: None }
    }

    /// This level as attributes and blocks. A native body is returned as it is, unchecked;
    /// a JSON body is divided by asking `shape` about each property name.
    pub fn read(&self, shape: impl Fn(&str) -> Shape, diagnostics: &mut Vec<Diagnostic>) -> Cow<'_, Body> {
        let Some(members) = &self.json else { return Cow::Borrowed(self) };
        let unread: FxHashSet<Span> = members.iter().map(|member| member.name_span).collect();
        let mut body = Body { json: None, ..self.clone() };
        body.attributes.retain(|attribute| !unread.contains(&attribute.name_span));
        for member in members {
            member.read_into(&mut body, shape(&member.name), diagnostics);
        }
        body.drop_repeated_attributes("Duplicate argument", diagnostics);
        Cow::Owned(body)
    }

    /// The attributes, blocks and unread JSON properties whose name or block type passes `keep`.
    pub fn retain(&self, keep: impl Fn(&str) -> bool) -> Body {
        let mut body = self.clone();
        body.attributes.retain(|attribute| keep(&attribute.name));
        body.blocks.retain(|block| keep(&block.kind));
        if let Some(members) = &mut body.json {
            members.retain(|member| keep(&member.name));
        }
        body
    }

    /// The contents of both bodies, in either syntax. An attribute of `other` replaces one of the same name.
    pub fn join(&self, other: &Body) -> Body {
        let replaced: FxHashSet<&str> = other.attributes.iter().map(|attribute| &*attribute.name).collect();
        let mut body = Body { blocks: self.blocks.clone(), ..self.retain(|name| !replaced.contains(name)) };
        body.attributes.extend_from_slice(&other.attributes);
        body.blocks.extend_from_slice(&other.blocks);
        if let Some(members) = &other.json {
            body.json.get_or_insert_default().extend_from_slice(members);
        }
        body
    }

    /// Keeps the first attribute of each name, and reports the others.
    pub(super) fn drop_repeated_attributes(&mut self, title: &str, diagnostics: &mut Vec<Diagnostic>) {
        if self.attributes.len() < 2 {
            return;
        }
        let mut seen = FxHashMap::with_capacity_and_hasher(self.attributes.len(), Default::default());
        self.attributes.retain(|Attribute { name, name_span, .. }| {
            let first = *seen.entry(name.clone()).or_insert(*name_span);
            if first != *name_span {
                let error = Diagnostic::error(title, format!("The argument {name:?} can be set only once."));
                diagnostics.push(error.at(*name_span).label(first, "first set here"));
            }
            first == *name_span
        });
    }

    /// Whether this is a JSON body that has not been through [`Body::read`].
    pub fn is_json(&self) -> bool {
        self.json.is_some()
    }

    pub fn attribute(&self, name: &str) -> Option<&Attribute> {
        self.attributes.iter().find(|attribute| &*attribute.name == name)
    }

    pub fn blocks_of<'a>(&'a self, kind: &'a str) -> impl Iterator<Item = &'a Block> {
        self.blocks.iter().filter(move |block| &*block.kind == kind)
    }
}

impl Attribute {
    pub fn span(&self) -> Span {
        self.name_span.to(self.value.span)
    }
}

impl Block {
    /// The block's type and labels.
    pub fn header_span(&self) -> Span {
        self.labels.last().map_or(self.kind_span, |label| self.kind_span.to(label.span))
    }

    pub fn span(&self) -> Span {
        self.kind_span.to(self.body.span)
    }
}
