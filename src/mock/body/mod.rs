//! A block's body, matched against its schema once and then evaluated for each instance.

mod evaluate;
mod read;

use std::rc::Rc;

use tfsh_stdlib::{Span, Str};

pub use evaluate::Expansion;
pub use read::Matcher;

use super::schema::Schema;
use crate::syntax::{Expr, Reference, references};

/// The arguments and blocks that a body validly sets.
#[derive(Debug)]
pub struct Form {
    /// `None` for an open object.
    schema: Option<Rc<Schema>>,
    /// In source order.
    items: Vec<Item>,
    span: Span,
}

#[derive(Debug)]
struct Item {
    name: Str,
    content: Content,
}

#[derive(Debug)]
enum Content {
    Argument(Rc<Expr>),
    /// Every block of one type.
    Blocks(Vec<Generator>),
}

/// A nested block, or a `dynamic` block that stands for several.
#[derive(Debug)]
struct Generator {
    repeat: Option<Repeat>,
    /// The key of a block in a map of blocks.
    label: Option<Expr>,
    form: Form,
    span: Span,
}

#[derive(Debug)]
struct Repeat {
    for_each: Rc<Expr>,
    iterator: Str,
}

impl Form {
    /// The references in the body, apart from those to the iterators of `dynamic` blocks.
    pub fn references(&self) -> Vec<(&Reference, Span)> {
        let mut found = Vec::new();
        for item in &self.items {
            match &item.content {
                Content::Argument(expr) => found.extend(references(expr)),
                Content::Blocks(generators) => {
                    found.extend(generators.iter().flat_map(Generator::references))
                }
            }
        }
        found
    }

    /// The body of the first block of a type.
    pub fn block(&self, name: &str) -> Option<&Form> {
        self.items.iter().find_map(|item| match &item.content {
            Content::Blocks(generators) if item.name == name => Some(&generators.first()?.form),
            _ => None,
        })
    }

    /// The expression of a top-level argument.
    pub fn argument(&self, name: &str) -> Option<&Expr> {
        self.items.iter().find_map(|item| match &item.content {
            Content::Argument(expr) if item.name == name => Some(&**expr),
            _ => None,
        })
    }
}

impl Generator {
    fn references(&self) -> Vec<(&Reference, Span)> {
        let mut inner = self.form.references();
        inner.extend(self.label.iter().flat_map(references));
        let Some(Repeat { for_each, iterator }) = &self.repeat else { return inner };
        inner.retain(|(reference, _)| reference.root != *iterator);
        [references(for_each), inner].concat()
    }
}
