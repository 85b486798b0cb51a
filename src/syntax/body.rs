//! Attributes and blocks, in either syntax.

use std::borrow::Cow;
use std::rc::Rc;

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
    pub(super) json: Option<json::Object>,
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
        match &self.json {
            Some(object) => Cow::Owned(object.read(&shape, diagnostics)),
            None => Cow::Borrowed(self),
        }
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
