//! `module` blocks.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::configuration::MAX_PROBLEMS;
use super::reader::{Layout, Reader, missing_argument, unsupported_argument, unsupported_block};
use super::{Declaration, Module, ModuleCall, Name, ProviderName};
use crate::syntax::{Attribute, Block, Body, Diagnostic, ExprKind, Shape};

pub(super) const LAYOUT: Layout = Layout {
    attributes: &[
        ("source", Shape::Attribute),
        ("version", Shape::Attribute),
        ("count", Shape::Attribute),
        ("for_each", Shape::Attribute),
        ("depends_on", Shape::Syntax),
        ("providers", Shape::Syntax),
        ("ignore_nested_deprecations", Shape::Literal),
    ],
    blocks: &[("lifecycle", &[]), ("locals", &[]), ("provider", &["type"]), ("_", &[])],
};

impl Reader<'_> {
    /// The call, not yet linked to its child.
    pub(super) fn call(&mut self, block: &Block) -> Option<ModuleCall> {
        self.check_label(&block.labels[0], "Invalid module instance name");
        let (meta, rest) = self.split(&block.body, &LAYOUT);
        self.refuse_reserved_blocks(&meta, &["lifecycle", "locals", "provider"], "module");
        let rest = self.with_escaped(&meta, rest).read(|_| Shape::Attribute, self.diagnostics).into_owned();
        for nested in &rest.blocks {
            let hint = format!("A module takes only arguments, as in {} = {{ ... }}.", nested.kind);
            self.report(unsupported_block(nested, std::iter::empty()).hint(hint));
        }
        Some(ModuleCall {
            name: block.labels[0].text.clone(),
            span: block.header_span(),
            repetition: self.repetition(&meta),
            depends_on: self.depends_on(&meta),
            providers: self.passed_providers(&meta),
            arguments: rest.attributes,
            child: None,
            has_version: meta.attribute("version").is_some(),
            source: Rc::clone(&self.required(&meta, "source")?.value),
        })
    }

    fn passed_providers(&mut self, meta: &Body) -> Vec<(ProviderName, ProviderName)> {
        let Some(attribute) = meta.attribute("providers") else { return Vec::new() };
        let ExprKind::Object(items) = &attribute.value.kind else {
            let detail = "\"providers\" is not evaluated, so it must be a map written out in {braces}.";
            self.error(attribute.value.span, "Invalid expression", detail);
            return Vec::new();
        };
        let mut seen = FxHashSet::default();
        let mut passed = Vec::new();
        for item in items {
            let (inner, outer) = (self.provider_reference(&item.key), self.provider_reference(&item.value));
            let Some((inner, outer)) = inner.zip(outer) else { continue };
            if !seen.insert(inner.clone()) {
                self.error(item.key.span, "Duplicate provider address", format!("{inner} is passed twice."));
            }
            passed.push((inner, outer));
        }
        passed
    }

    /// Checks a call against the module that it turned out to name.
    pub(super) fn check_call(&mut self, call: &ModuleCall, child: &Module) {
        let is_undeclared =
            |argument: &&Attribute| child.get(&Name::Variable(argument.name.clone())).is_none();
        for argument in call.arguments.iter().filter(is_undeclared).take(MAX_PROBLEMS) {
            self.report(unsupported_argument(argument, child.variable_names()));
        }
        let given: FxHashSet<_> = call.arguments.iter().map(|argument| &argument.name).collect();
        let mut missing = Vec::new();
        for (_, declaration) in child.iter() {
            match declaration {
                Declaration::Variable(found) if found.default.is_none() && !given.contains(&found.name) => {
                    missing.push(found);
                }
                Declaration::Provider(provider) if !is_empty(&provider.body) => {
                    self.diagnostics
                        .extend(refuse_own_provider(call).map(|e| e.label(provider.span, "configured here")));
                }
                _ => {}
            }
        }
        missing.sort_by_key(|variable| variable.span);
        for variable in missing {
            self.report(
                missing_argument(&variable.name, call.span)
                    .at(call.span)
                    .label(variable.span, "it has no default"),
            );
        }
    }
}

fn is_empty(body: &Body) -> bool {
    body.attributes.is_empty() && body.blocks.is_empty()
}

/// The error for a child that configures a provider, if the call does not allow that.
fn refuse_own_provider(call: &ModuleCall) -> Option<Diagnostic> {
    let repeated = call.repetition.expression().map(|expr| expr.span);
    let span = repeated.or(call.depends_on.first().map(|dependency| dependency.span))?;
    let title = "Module is incompatible with count, for_each, and depends_on";
    let error = Diagnostic::error(title, format!("module.{} configures a provider of its own.", call.name));
    Some(error.at(span).hint("Move the provider block to the root module."))
}
