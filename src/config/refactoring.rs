//! `moved`, `import` and `removed` blocks. They change no expression's value, so only their form is checked.

use super::reader::{Layout, Reader};
use crate::syntax::{Block, Shape};

const MOVED: Layout = Layout { attributes: &[("from", Shape::Syntax), ("to", Shape::Syntax)], blocks: &[] };

const IMPORT: Layout = Layout {
    attributes: &[
        ("to", Shape::Syntax),
        ("id", Shape::Attribute),
        ("identity", Shape::Attribute),
        ("for_each", Shape::Attribute),
        ("provider", Shape::Syntax),
    ],
    blocks: &[],
};

const REMOVED: Layout = Layout {
    attributes: &[("from", Shape::Syntax)],
    blocks: &[("lifecycle", &[]), ("connection", &[]), ("provisioner", &["type"])],
};

impl Reader<'_> {
    pub(super) fn check_refactoring(&mut self, block: &Block, is_override: bool) {
        match block.kind.as_str() {
            "removed" => self.check_addresses(block, &REMOVED),
            kind if is_override => {
                let title = format!("Cannot override '{kind}' blocks");
                self.error(block.header_span(), title, "Move this block to an ordinary file.");
            }
            "moved" => self.check_addresses(block, &MOVED),
            _ => self.check_import(block),
        }
    }

    /// Each argument of `layout` must be there, and be an address.
    fn check_addresses(&mut self, block: &Block, layout: &Layout) {
        let body = self.content(&block.body, layout);
        for (name, _) in layout.attributes {
            if let Some(found) =
                self.required(&body, name).filter(|found| found.value.as_reference().is_none())
            {
                let detail =
                    "This must be an address with no quotes, such as aws_vpc.main or module.app[\"a\"].";
                self.error(found.value.span, "Invalid expression", detail);
            }
        }
    }

    fn check_import(&mut self, block: &Block) {
        let body = self.content(&block.body, &IMPORT);
        self.required(&body, "to");
        if body.attribute("id").is_some() == body.attribute("identity").is_some() {
            self.error(block.header_span(), "Invalid import block", "Set exactly one of id and identity.");
        }
    }
}
