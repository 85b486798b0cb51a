//! `output` blocks.

use std::rc::Rc;

use super::Output;
use super::reader::{Layout, Reader};
use crate::syntax::{Block, Shape};

pub(super) const LAYOUT: Layout = Layout {
    attributes: &[
        ("value", Shape::Attribute),
        ("type", Shape::Syntax),
        ("description", Shape::Literal),
        ("sensitive", Shape::Literal),
        ("ephemeral", Shape::Literal),
        ("deprecated", Shape::Literal),
        ("depends_on", Shape::Syntax),
    ],
    blocks: &[("precondition", &[]), ("postcondition", &[])],
};

impl Reader<'_> {
    pub(super) fn output(&mut self, block: &Block) -> Option<Output> {
        self.check_label(&block.labels[0], "Invalid output name");
        let body = self.content(&block.body, &LAYOUT);
        self.text(&body, "description");
        for refused in body.blocks_of("postcondition") {
            let detail = "An output can have preconditions only.";
            self.error(refused.kind_span, "Postconditions are not allowed", detail);
        }
        Some(Output {
            name: block.labels[0].text.clone(),
            span: block.header_span(),
            constraint: body.attribute("type").and_then(|ty| self.constraint(&ty.value)),
            marks: self.marks(&body),
            deprecated: self.text(&body, "deprecated"),
            depends_on: self.depends_on(&body),
            preconditions: self.conditions(&body, "precondition"),
            value: Rc::clone(&self.required(&body, "value")?.value),
        })
    }
}
