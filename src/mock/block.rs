//! A `resource`, `data` or `ephemeral` block, matched against its type's schema.

use std::rc::Rc;

use tfsh_stdlib::{Cause, Str, Type, Value};

use super::body::{Form, Matcher, Use};
use super::{MockState, Schema};
use crate::config::{Reader, Resource};
use crate::eval::Runtime;
use crate::syntax::Diagnostic;

#[derive(Debug)]
pub struct ResourceBlock {
    pub(super) resource: Rc<Resource>,
    /// The type of the provider whose schema this is.
    pub(super) provider: Str,
    pub(super) schema: Option<Rc<Schema>>,
    /// Whether instances may have attributes that the schema lacks.
    pub(super) is_open: bool,
    pub(super) form: Form,
    pub(super) diagnostics: Vec<Diagnostic>,
}

impl ResourceBlock {
    /// The mistakes that do not depend on any value.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// The references in the body, apart from those to the iterators of `dynamic` blocks.
    pub fn references(&self) -> Vec<Use<'_>> {
        self.form.references()
    }

    /// `None` for an open object.
    pub fn schema(&self) -> Option<&Schema> {
        self.schema.as_deref().filter(|_| !self.is_open)
    }

    /// An instance of which only the type is known.
    pub fn placeholder(&self, cause: Cause) -> Value {
        Value::unknown_because(self.schema().map_or(Type::Dynamic, |schema| schema.ty.clone()), cause)
    }
}

impl MockState {
    /// `provider` is the provider's type: the last part of its source address.
    pub fn block(&self, runtime: &Runtime, resource: &Rc<Resource>, provider: &str) -> Rc<ResourceBlock> {
        let own = self.matched(runtime, resource, provider);
        // google-beta has all that google has and more, so google's schema serves where the block fits it.
        let borrowed = provider.strip_suffix("-beta").filter(|_| own.is_open);
        let borrowed = borrowed.map(|provider| self.matched(runtime, resource, provider));
        Rc::new(match borrowed {
            Some(block) if block.diagnostics.is_empty() => ResourceBlock { is_open: true, ..block },
            _ => own,
        })
    }

    fn matched(&self, runtime: &Runtime, resource: &Rc<Resource>, provider: &str) -> ResourceBlock {
        let mut diagnostics = Vec::new();
        let schema =
            self.catalog.find(provider, resource.mode, &resource.type_name).unwrap_or_else(|error| {
                diagnostics.push(error.at(resource.span));
                None
            });
        let reader = Reader { runtime, diagnostics: &mut diagnostics };
        let mut matcher = Matcher { reader, version_hint: self.catalog.version_hint(provider) };
        let form = matcher.form(&resource.body, schema.as_ref());
        let (resource, provider) = (Rc::clone(resource), provider.into());
        ResourceBlock { resource, provider, is_open: schema.is_none(), schema, form, diagnostics }
    }
}
