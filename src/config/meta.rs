//! Meta-arguments and conditions, which several kinds of block share.

use std::rc::Rc;

use tfsh_stdlib::{Marks, Span};

use super::reader::{Layout, Reader};
use super::{Condition, Dependency, Repetition};
use crate::syntax::{
    Block, Body, Diagnostic, Expr, ExprKind, Reference, Shape, parse_expression_in, references,
};

const CONDITION: Layout = Layout {
    attributes: &[("condition", Shape::Attribute), ("error_message", Shape::Attribute)],
    blocks: &[],
};

impl Reader<'_> {
    pub(super) fn repetition(&mut self, meta: &Body) -> Repetition {
        match (meta.attribute("count"), meta.attribute("for_each")) {
            (Some(count), Some(for_each)) => {
                let title = "Invalid combination of \"count\" and \"for_each\"";
                let error = Diagnostic::error(title, "A block may have one of them, not both.");
                self.report(error.at(for_each.name_span).label(count.name_span, "count is set here"));
                Repetition::Single
            }
            (Some(count), None) => Repetition::Count(Rc::clone(&count.value)),
            (None, Some(for_each)) => Repetition::ForEach(Rc::clone(&for_each.value)),
            (None, None) => Repetition::Single,
        }
    }

    pub(super) fn marks(&mut self, body: &Body) -> Marks {
        let mut marks = Marks::NONE;
        for (name, mark) in [("sensitive", Marks::SENSITIVE), ("ephemeral", Marks::EPHEMERAL)] {
            if self.flag(body, name) == Some(true) {
                marks |= mark;
            }
        }
        marks
    }

    pub(super) fn depends_on(&mut self, meta: &Body) -> Vec<Dependency> {
        let items = self.static_list(meta, "depends_on").iter();
        items
            .filter_map(|item| Some(Dependency { reference: self.static_reference(item)?, span: item.span }))
            .collect()
    }

    /// The elements of an argument that must be written out in brackets.
    pub(super) fn static_list<'b>(&mut self, body: &'b Body, name: &str) -> &'b [Expr] {
        let Some(attribute) = body.attribute(name) else { return &[] };
        if let ExprKind::Tuple(items) = &attribute.value.kind {
            return items;
        }
        let detail = format!("\"{name}\" is not evaluated, so it must be a list written out in [brackets].");
        self.error(attribute.value.span, "Invalid expression", detail);
        &[]
    }

    pub(super) fn static_reference(&mut self, expr: &Expr) -> Option<Reference> {
        let reference = self.unquoted(expr, "references");
        if reference.is_none() {
            let detail = "This must be a plain reference, such as aws_vpc.main, with no calls, templates, \
                          splats or computed keys.";
            self.error(expr.span, "Invalid expression", detail);
        }
        reference
    }

    /// The reference that `expr` is, or that it holds in the quotes which Terraform 0.11 required.
    /// `what` is "references" or "keywords".
    pub(super) fn unquoted(&mut self, expr: &Expr, what: &str) -> Option<Reference> {
        if let Some(reference) = expr.as_reference() {
            return Some(reference.clone());
        }
        let text = expr.as_string()?;
        let sources = &self.runtime.sources;
        let span = if sources.snippet(expr.span).starts_with('"') {
            let title = format!("Quoted {what} are deprecated");
            let warning = Diagnostic::warning(title, "This works, but the quotes are an old form.");
            self.report(warning.at(expr.span).hint("Remove the quotes."));
            let file = sources.add("<quoted reference>", text.as_str());
            Span { file, start: 0, end: text.len() as u32 }
        } else {
            // A bare object key is a string in the tree.
            expr.span
        };
        let mut reference = parse_expression_in(sources, span).ok()?.as_reference()?.clone();
        reference.steps.iter_mut().for_each(|step| step.span = expr.span);
        Some(reference)
    }

    pub(super) fn conditions(&mut self, body: &Body, kind: &str) -> Vec<Condition> {
        body.blocks_of(kind).filter_map(|block| self.condition(block)).collect()
    }

    fn condition(&mut self, block: &Block) -> Option<Condition> {
        let body = self.content(&block.body, &CONDITION);
        let (condition, message) = (self.required(&body, "condition"), self.required(&body, "error_message"));
        let condition = Rc::clone(&condition?.value);
        if references(&condition).is_empty() {
            let detail = "This condition refers to nothing, so its result can never change.";
            self.error(condition.span, format!("Invalid {} expression", block.kind), detail);
        }
        Some(Condition { span: block.header_span(), condition, error_message: Rc::clone(&message?.value) })
    }
}
