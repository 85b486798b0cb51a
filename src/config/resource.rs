//! `resource`, `data` and `ephemeral` blocks, and the `check` blocks that may hold a data source.

use std::rc::Rc;

use tfsh_stdlib::Str;

use super::reader::{Layout, Reader};
use super::{Check, Lifecycle, Mode, ProviderName, Resource};
use crate::syntax::{Block, Body, Diagnostic, Shape};

const META_ARGUMENTS: &[(&str, Shape)] = &[
    ("count", Shape::Attribute),
    ("for_each", Shape::Attribute),
    ("provider", Shape::Syntax),
    ("depends_on", Shape::Syntax),
];

const MANAGED: Layout = Layout {
    attributes: META_ARGUMENTS,
    blocks: &[
        ("lifecycle", &[]),
        ("locals", &[]),
        ("_", &[]),
        ("connection", &[]),
        ("provisioner", &["type"]),
    ],
};

const READ_ONLY: Layout =
    Layout { attributes: META_ARGUMENTS, blocks: &[("lifecycle", &[]), ("locals", &[]), ("_", &[])] };

const CHECK: Layout = Layout { attributes: &[], blocks: &[("data", &["type", "name"]), ("assert", &[])] };

pub(super) fn layout(mode: Mode) -> &'static Layout {
    if mode == Mode::Managed { &MANAGED } else { &READ_ONLY }
}

impl Reader<'_> {
    /// `check` names the block that a data source is nested in.
    pub(super) fn resource(&mut self, mode: Mode, block: &Block, check: Option<&Str>) -> Resource {
        let titles = match mode {
            Mode::Managed => ["Invalid resource type name", "Invalid resource name"],
            Mode::Data => ["Invalid data source name", "Invalid data resource name"],
            Mode::Ephemeral => ["Invalid ephemeral resource type", "Invalid ephemeral resource name"],
        };
        block.labels.iter().zip(titles).for_each(|(label, title)| self.check_label(label, title));
        let (meta, rest) = self.split(&block.body, layout(mode));
        self.refuse_reserved_blocks(&meta, &["locals"], mode.keyword());
        if check.is_some() {
            self.refuse_in_check(&meta);
        }
        let type_name = block.labels[0].text.clone();
        let provider = meta.attribute("provider").and_then(|found| self.provider_reference(&found.value));
        let mut resource = Resource {
            mode,
            provider: provider.unwrap_or_else(|| ProviderName::implied_by(&type_name)),
            type_name,
            name: block.labels[1].text.clone(),
            span: block.header_span(),
            repetition: self.repetition(&meta),
            depends_on: self.depends_on(&meta),
            lifecycle: Lifecycle::default(),
            provisioning: self.provisioning(&meta),
            check: check.cloned(),
            body: Rc::new(self.with_escaped(&meta, rest)),
        };
        if let Some(lifecycle) = self.single(&meta, "lifecycle", "lifecycle") {
            resource.lifecycle = self.lifecycle(&lifecycle.body, &resource);
        }
        resource
    }

    fn refuse_in_check(&mut self, meta: &Body) {
        for found in ["count", "for_each"].into_iter().filter_map(|name| meta.attribute(name)) {
            let detail = "A data source in a check block has exactly one instance.";
            self.error(found.name_span, format!("Invalid \"{}\" attribute", found.name), detail);
        }
        for found in meta.blocks_of("lifecycle") {
            let detail = "A data source in a check block has no lifecycle. Use an assert block.";
            self.error(found.kind_span, "Invalid lifecycle block", detail);
        }
    }

    pub(super) fn check(&mut self, block: &Block) -> Check {
        let label = &block.labels[0];
        self.check_label(label, "Invalid check block name");
        let body = self.content(&block.body, &CHECK);
        let mut data: Option<Rc<Resource>> = None;
        for nested in body.blocks_of("data") {
            if let Some(first) = &data {
                let error = Diagnostic::error("Multiple data resource blocks", "A check may hold only one.");
                self.report(error.at(nested.header_span()).label(first.span, "the first is here"));
            } else {
                let read =
                    self.attempt(|reader| Some(reader.resource(Mode::Data, nested, Some(&label.text))));
                data = read.ok().map(Rc::new);
            }
        }
        let asserts = self.attempt(|reader| Some(reader.conditions(&body, "assert"))).unwrap_or_default();
        if asserts.is_empty() {
            self.error(block.header_span(), "Zero assert blocks", "A check needs a valid assert block.");
        }
        Check { name: label.text.clone(), span: block.header_span(), data, asserts }
    }
}
