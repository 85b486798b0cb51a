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

/// A reference in a body.
pub struct Use<'a> {
    pub reference: &'a Reference,
    pub span: Span,
    /// Whether it is in the content of a `dynamic` block, which may never be evaluated.
    pub is_conditional: bool,
}

impl Form {
    /// The references in the body, apart from those to the iterators of `dynamic` blocks.
    pub fn references(&self) -> Vec<Use<'_>> {
        self.uses(false)
    }

    fn uses(&self, is_conditional: bool) -> Vec<Use<'_>> {
        let mut found = Vec::new();
        for item in &self.items {
            match &item.content {
                Content::Argument(expr) => found.extend(uses(expr, is_conditional)),
                Content::Blocks(generators) => {
                    found.extend(generators.iter().flat_map(|generator| generator.uses(is_conditional)));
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
    /// Terraform resolves the references of every `for_each` at the start, however deep it is.
    fn uses(&self, is_conditional: bool) -> Vec<Use<'_>> {
        let mut inner = self.form.uses(is_conditional || self.repeat.is_some());
        inner.extend(self.label.iter().flat_map(|label| uses(label, false)));
        let Some(Repeat { for_each, iterator }) = &self.repeat else { return inner };
        inner.retain(|found| found.reference.root != *iterator);
        uses(for_each, false).chain(inner).collect()
    }
}

fn uses(expr: &Expr, is_conditional: bool) -> impl Iterator<Item = Use<'_>> {
    references(expr).into_iter().map(move |(reference, span)| Use { reference, span, is_conditional })
}
