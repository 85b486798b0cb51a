//! A `resource`, `data` or `ephemeral` block, matched against its type's schema.

use std::rc::Rc;

use tfsh_stdlib::{Cause, Str, Type, Value};

use super::body::{Form, Matcher, Use};
use super::{MockState, Schema, versions};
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
    /// A schema that the block does not fit, which still tells what is sensitive.
    pub(super) misfit: Option<Rc<Schema>>,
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
    /// `provider` is the provider's type: the last part of its source address. `constraints` are those
    /// on its version.
    pub fn block(
        &self,
        runtime: &Runtime,
        resource: &Rc<Resource>,
        provider: &str,
        constraints: &[&Str],
    ) -> Rc<ResourceBlock> {
        // google-beta has all that google has, and more.
        let lender = provider.strip_suffix("-beta").filter(|_| !self.catalog.is_loaded(provider));
        let block = self.matched(runtime, resource, lender.unwrap_or(provider), true);
        let locked = self.locked.get_or_init(|| versions::locked(runtime)).get(provider);
        let other_major = self.catalog.embedded_version(provider).and_then(|version| {
            constraints.iter().copied().chain(locked).find(|found| versions::excludes_major(found, version))
        });
        if lender.is_none() && other_major.is_none() {
            return Rc::new(block);
        }
        // A schema that is not quite the provider's own serves where the block fits it, and proves no mistake.
        let Some(misfit) = block.diagnostics.first() else {
            return Rc::new(ResourceBlock { is_open: true, ..block });
        };
        let mut open = self.matched(runtime, resource, provider, false);
        if let Some(constraint) = other_major {
            let detail = format!(
                "The configuration asks for {provider} {constraint}, so this block is read with no schema."
            );
            let mut warning = Diagnostic::warning("Block does not fit the built-in schema", detail);
            warning.span = misfit.span;
            warning.hints.extend(self.catalog.version_hint(provider));
            open.diagnostics.push(warning);
        }
        Rc::new(ResourceBlock { misfit: block.schema, ..open })
    }

    fn matched(
        &self,
        runtime: &Runtime,
        resource: &Rc<Resource>,
        provider: &str,
        uses_schema: bool,
    ) -> ResourceBlock {
        let mut diagnostics = Vec::new();
        let found = if uses_schema {
            self.catalog.find(provider, resource.mode, &resource.type_name)
        } else {
            Ok(None)
        };
        let schema = found.unwrap_or_else(|error| {
            diagnostics.push(error.at(resource.span));
            None
        });
        let reader = Reader { runtime, diagnostics: &mut diagnostics };
        let mut matcher = Matcher { reader, version_hint: self.catalog.version_hint(provider) };
        let form = matcher.form(&resource.body, schema.as_ref());
        let (resource, provider) = (Rc::clone(resource), provider.into());
        ResourceBlock {
            resource,
            provider,
            is_open: schema.is_none(),
            schema,
            misfit: None,
            form,
            diagnostics,
        }
    }
}
