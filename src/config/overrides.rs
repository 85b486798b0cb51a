//! Laying a block of an override file over the block that it names.

use std::rc::Rc;

use rustc_hash::FxHashSet;
use tfsh_stdlib::Str;

use super::reader::{Layout, Reader};
use super::{Mode, Name, call, lifecycle, output, provider, resource, variable};
use crate::syntax::{Block, Body, Expr, ExprKind};

impl Reader<'_> {
    /// `base` with the members of `over` in place of its own.
    pub(super) fn overridden(&mut self, name: &Name, base: &Block, over: &Body) -> Body {
        let layout = match name {
            Name::Variable(_) => {
                let base = self.with_converted_default(base);
                return self.merge(&variable::LAYOUT, &base, over);
            }
            Name::Output(_) => &output::LAYOUT,
            Name::Call(_) => &call::LAYOUT,
            Name::Provider(_) => &provider::LAYOUT,
            Name::Resource(mode, ..) => resource::layout(*mode),
            Name::Local(_) | Name::Check(_) => return Body::clone(&base.body),
        };
        self.merge(layout, &base.body, over)
    }

    /// A new type applies to the default as the old type left it.
    fn with_converted_default(&mut self, variable: &Block) -> Body {
        let default = self.variable(variable).default;
        let (mut body, _) = self.split(&variable.body, &variable::LAYOUT);
        let attribute = body.attributes.iter_mut().find(|attribute| attribute.name == "default");
        if let Some((attribute, default)) = attribute.zip(default) {
            attribute.value = Rc::new(Expr { kind: ExprKind::Literal(default), span: attribute.value.span });
        }
        body
    }

    fn merge(&mut self, layout: &Layout, base: &Body, over: &Body) -> Body {
        let (base_meta, base_rest) = self.split(base, layout);
        let (mut over_meta, over_rest) = self.split(over, layout);
        self.drop_what_cannot_override(&mut over_meta);
        for block in over_meta.blocks.iter_mut().filter(|block| block.kind == "lifecycle") {
            let empty = Body::empty(block.body.span);
            let below = base_meta.blocks_of("lifecycle").next().map_or(&empty, |below| &below.body);
            block.body = Rc::new(self.merge(&lifecycle::LAYOUT, below, &block.body));
        }
        let mut meta = overlay(&base_meta, &over_meta);
        // Terraform keeps both when they come from different files, and then expands by count.
        let has_both =
            |body: &Body| body.attribute("count").is_some() && body.attribute("for_each").is_some();
        if has_both(&meta) && !has_both(&base_meta) && !has_both(&over_meta) {
            meta.attributes.retain(|attribute| attribute.name != "for_each");
        }
        meta.join(&overlay(&base_rest, &over_rest))
    }

    fn drop_what_cannot_override(&mut self, over: &mut Body) {
        for attribute in over.attributes.extract_if(.., |attribute| attribute.name == "depends_on") {
            if !matches!(&attribute.value.kind, ExprKind::Tuple(items) if items.is_empty()) {
                self.error(attribute.value.span, "Unsupported override", "depends_on cannot be overridden.");
            }
        }
        let is_condition = |kind: &str| matches!(kind, "validation" | "precondition" | "postcondition");
        for block in over.blocks.extract_if(.., |block| is_condition(&block.kind)) {
            self.refuse_override(&block);
        }
    }

    pub(super) fn refuse_override(&mut self, block: &Block) {
        let title = format!("Can't override {} blocks", block.kind);
        self.error(block.header_span(), title, "Move this block to an ordinary file.");
    }
}

/// The title for an override that has nothing to override, where Terraform gives one.
pub(super) fn missing_base(name: &Name) -> Option<&'static str> {
    match name {
        Name::Variable(_) => Some("Missing base variable declaration to override"),
        Name::Local(_) => Some("Missing base local value definition to override"),
        Name::Output(_) => Some("Missing base output definition to override"),
        Name::Resource(Mode::Managed, ..) => Some("Missing resource to override"),
        Name::Resource(Mode::Data, ..) => Some("Missing data resource to override"),
        Name::Call(_) => Some("Missing module call to override"),
        Name::Provider(_) => Some("Missing base provider configuration for override"),
        Name::Resource(Mode::Ephemeral, ..) | Name::Check(_) => None,
    }
}

/// One nested block in `over` replaces all those of its type, whether written out or dynamic.
fn overlay(base: &Body, over: &Body) -> Body {
    let names = over.attributes.iter().map(|attribute| &attribute.name);
    let replaced: FxHashSet<_> =
        names.chain(over.blocks.iter().map(generated_type)).map(Str::as_str).collect();
    let mut kept = base.retain(|name| !replaced.contains(name));
    kept.blocks.retain(|block| !replaced.contains(generated_type(block).as_str()));
    kept.join(over)
}

fn generated_type(block: &Block) -> &Str {
    block.labels.first().filter(|_| block.kind == "dynamic").map_or(&block.kind, |label| &label.text)
}
