//! `provisioner` and `connection` blocks. They never run, but their references order resources.

use std::rc::Rc;

use tfsh_stdlib::Str;

use super::reader::{Layout, Reader};
use crate::syntax::{Block, Body, Expr, Shape, references};

const LAYOUT: Layout = Layout {
    attributes: &[("when", Shape::Syntax), ("on_failure", Shape::Syntax)],
    blocks: &[("connection", &[]), ("lifecycle", &[]), ("_", &[])],
};

impl Reader<'_> {
    /// The arguments of all such blocks among a resource's meta-arguments.
    pub(super) fn provisioning(&mut self, meta: &Body) -> Vec<Rc<Expr>> {
        let mut all = Vec::new();
        let mut any_on_destroy = false;
        for block in meta.blocks_of("provisioner") {
            let (arguments, on_destroy) = self.provisioner(block);
            all.extend(arguments);
            any_on_destroy |= on_destroy;
        }
        all.extend(self.connection(meta, any_on_destroy));
        all
    }

    /// Its arguments, and whether it runs on destroy.
    fn provisioner(&mut self, block: &Block) -> (Vec<Rc<Expr>>, bool) {
        let kind = &block.labels[0];
        if ["chef", "habitat", "puppet", "salt-masterless"].contains(&kind.text.as_str()) {
            let title = format!("The \"{}\" provisioner has been removed", kind.text);
            self.error(kind.span, title, "Terraform has only file, local-exec and remote-exec.");
        }
        let (meta, rest) = self.split(&block.body, &LAYOUT);
        self.refuse_reserved_blocks(&meta, &["lifecycle"], "provisioner");
        self.keyword(&meta, "on_failure", ["continue", "fail"]);
        let on_destroy = self.keyword(&meta, "when", ["create", "destroy"]) == Some("destroy");
        let rest = self.with_escaped(&meta, rest);
        let mut arguments = self.provisioner_arguments(&rest, on_destroy);
        arguments.extend(self.connection(&meta, on_destroy));
        (arguments, on_destroy)
    }

    fn connection(&mut self, meta: &Body, on_destroy: bool) -> Vec<Rc<Expr>> {
        let block = self.single(meta, "connection", "connection");
        block.map_or_else(Vec::new, |block| self.provisioner_arguments(&block.body, on_destroy))
    }

    fn provisioner_arguments(&mut self, body: &Body, on_destroy: bool) -> Vec<Rc<Expr>> {
        let attributes = body.read(|_| Shape::Attribute, self.diagnostics).into_owned().attributes;
        let arguments: Vec<_> = attributes.into_iter().map(|attribute| attribute.value).collect();
        if on_destroy {
            arguments.iter().for_each(|argument| self.check_destroy_time(argument));
        }
        arguments
    }

    fn check_destroy_time(&mut self, argument: &Expr) {
        for (reference, span) in references(argument) {
            if !matches!(
                (reference.root.as_str(), reference.attribute(0).map(Str::as_str)),
                ("self" | "path" | "terraform", _) | ("count", Some("index")) | ("each", Some("key"))
            ) {
                let detail = "On destroy only self, count.index, each.key, path and terraform are at hand.";
                self.error(span, "Invalid reference from destroy provisioner", detail);
            }
        }
    }

    fn keyword(&mut self, meta: &Body, name: &str, choices: [&'static str; 2]) -> Option<&'static str> {
        let expr = &meta.attribute(name)?.value;
        let word = self.unquoted(expr, "keywords").filter(|reference| reference.steps.is_empty());
        let choice = word.and_then(|word| choices.into_iter().find(|choice| word.root == *choice));
        if choice.is_none() {
            let detail = format!("Write {}.", choices.join(" or "));
            self.error(expr.span, format!("Invalid \"{name}\" keyword"), detail);
        }
        choice
    }
}
