//! `provider` blocks, references to them, and what the `terraform` block requires.

use std::rc::Rc;

use tfsh_stdlib::{Span, Str};

use super::reader::{Layout, Reader};
use super::{Module, Provider, ProviderName};
use crate::eval::evaluate_constant;
use crate::syntax::{Attribute, Block, Body, Diagnostic, Expr, ExprKind, ObjectItem, Shape};

pub(super) const LAYOUT: Layout = Layout {
    attributes: &[
        ("alias", Shape::Literal),
        ("version", Shape::Literal),
        ("count", Shape::Attribute),
        ("for_each", Shape::Attribute),
        ("depends_on", Shape::Attribute),
        ("source", Shape::Attribute),
    ],
    blocks: &[("lifecycle", &[]), ("locals", &[]), ("_", &[])],
};

const SETTINGS: Layout = Layout {
    attributes: &[
        ("required_version", Shape::Literal),
        ("experiments", Shape::Syntax),
        ("language", Shape::Syntax),
    ],
    blocks: &[
        ("required_providers", &[]),
        ("backend", &["type"]),
        ("cloud", &[]),
        ("provider_meta", &["provider"]),
    ],
};

impl Reader<'_> {
    pub(super) fn provider_name(&mut self, block: &Block) -> Option<ProviderName> {
        let (meta, _) = self.split(&block.body, &LAYOUT);
        let alias = match meta.attribute("alias") {
            Some(attribute) => {
                let alias = self.text(&meta, "alias")?;
                self.check_name(&alias, attribute.value.span, "Invalid provider configuration alias");
                Some(alias)
            }
            None => None,
        };
        Some(ProviderName { name: block.labels[0].text.clone(), alias })
    }

    pub(super) fn provider(&mut self, name: ProviderName, block: &Block) -> Provider {
        self.check_local_name(&name.name, block.labels[0].span);
        let (meta, rest) = self.split(&block.body, &LAYOUT);
        self.refuse_reserved_blocks(&meta, &["lifecycle", "locals"], "provider");
        for attribute in &meta.attributes {
            match attribute.name.as_str() {
                "alias" => {}
                "version" => {
                    let title = "Version constraints inside provider configuration blocks are deprecated";
                    let warning = Diagnostic::warning(title, "Move the version to required_providers.");
                    self.report(warning.at(attribute.value.span));
                }
                reserved => {
                    let detail = format!("A provider block cannot have {reserved}.");
                    self.error(attribute.name_span, "Reserved argument name in provider block", detail);
                }
            }
        }
        Provider { name, span: block.header_span(), body: Rc::new(self.with_escaped(&meta, rest)) }
    }

    pub(super) fn provider_reference(&mut self, expr: &Expr) -> Option<ProviderName> {
        let reference = self.unquoted(expr, "references");
        let name = reference.and_then(|reference| {
            let alias = match reference.steps.len() {
                0 => None,
                1 => Some(reference.attribute(0)?.clone()),
                _ => return None,
            };
            Some(ProviderName { name: reference.root, alias })
        });
        match &name {
            Some(name) => self.check_local_name(&name.name, expr.span),
            None => {
                let detail = "Write a provider's name, and its alias if it has one, as in aws or aws.west.";
                self.error(expr.span, "Invalid provider configuration reference", detail);
            }
        }
        name
    }

    fn check_local_name(&mut self, name: &str, span: Span) {
        let is_word = |word: &str| {
            !word.is_empty() && word.chars().all(|found| found.is_alphanumeric() && !found.is_uppercase())
        };
        if !name.split('-').all(is_word) {
            let detail = "A provider's name has only lower-case letters, digits, and dashes between them.";
            self.error(span, "Invalid provider local name", detail);
        }
    }

    /// The blocks nested in a `terraform` block.
    pub(super) fn settings(&mut self, block: &Block) -> Vec<Block> {
        let body = self.content(&block.body, &SETTINGS);
        if let Some(found) = body.attribute("experiments") {
            let detail = "Only alpha releases of Terraform allow experiments. Remove this argument.";
            self.error(found.name_span, "Module uses experimental features", detail);
        }
        body.blocks
    }

    pub(super) fn required_providers(&mut self, body: &Body, module: &mut Module) {
        for entry in self.arguments(body, Shape::Attribute) {
            module.required_providers.insert(entry.name.clone(), self.required_provider(&entry));
            module
                .provider_versions
                .extend(version(&entry.value).map(|text| (entry.name.clone(), text.clone())));
        }
    }

    /// The type of the provider that an entry requires.
    fn required_provider(&mut self, entry: &Attribute) -> Str {
        self.check_local_name(&entry.name, entry.name_span);
        let mut provider_type = None;
        if let ExprKind::Object(items) = &entry.value.kind {
            for item in items {
                provider_type = self.requirement(item).or(provider_type);
            }
        } else if !evaluate_constant(&entry.value, self.runtime).is_ok_and(|value| value.ty().is_primitive())
        {
            let detail = "Write an object, such as { source = \"hashicorp/aws\" }.";
            self.error(entry.value.span, "Invalid required_providers object", detail);
        }
        provider_type.unwrap_or_else(|| entry.name.clone())
    }

    /// Checks one attribute of an entry, and gives the provider's type if it is the source.
    fn requirement(&mut self, ObjectItem { key, value }: &ObjectItem) -> Option<Str> {
        let text = evaluate_constant(value, self.runtime).ok().and_then(|value| value.as_str().cloned());
        let (span, title, detail) = match (key.as_string().map(Str::as_str), text) {
            (Some("configuration_aliases"), _) | (Some("version"), Some(_)) => return None,
            (Some("source"), Some(source)) => {
                let parts: Vec<_> = source.split('/').collect();
                if parts.len() <= 3 && !parts.contains(&"") {
                    return parts.last().map(|part| part.to_lowercase().into());
                }
                (value.span, "Invalid provider source string", "A source is [HOST/][NAMESPACE/]TYPE.")
            }
            (Some("source"), None) => (value.span, "Invalid source", "It must be a constant string."),
            (Some("version"), None) => {
                (value.span, "Invalid version constraint", "It must be a constant string.")
            }
            _ => (
                key.span,
                "Invalid required_providers object",
                "An entry has only source, version and configuration_aliases.",
            ),
        };
        self.error(span, title, detail);
        None
    }
}

/// The constraint of an entry of `required_providers`, which in the old form is the whole entry.
fn version(entry: &Expr) -> Option<&Str> {
    let ExprKind::Object(items) = &entry.kind else { return entry.as_string() };
    items.iter().find(|item| item.key.as_string().is_some_and(|key| key == "version"))?.value.as_string()
}
