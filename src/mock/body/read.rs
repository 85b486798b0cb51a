//! The mistakes that can be seen in a body without evaluating it.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use tfsh_stdlib::Str;

use super::{Content, Form, Generator, Item, Repeat};
use crate::config::{Layout, Reader, missing_argument, unsupported_argument, unsupported_block};
use crate::mock::schema::{Member, Nesting, Schema, Syntax};
use crate::syntax::{Attribute, Block, Body, Diagnostic, Expr, ExprKind, Shape};

const DYNAMIC: Layout = Layout {
    attributes: &[("for_each", Shape::Attribute), ("iterator", Shape::Syntax), ("labels", Shape::Attribute)],
    blocks: &[("content", &[])],
};

/// Matches bodies against schemas.
pub struct Matcher<'a> {
    pub reader: Reader<'a>,
    /// Added to the error for a name that the schema lacks.
    pub version_hint: Option<String>,
}

fn takes_label(member: &Member) -> bool {
    member.nested.as_ref().is_some_and(|nested| nested.nesting == Nesting::Map)
}

impl Matcher<'_> {
    pub fn form(&mut self, body: &Body, schema: Option<&Rc<Schema>>) -> Form {
        let shape = |name: &str| match schema.and_then(|schema| schema.get(name)) {
            Some(member) if member.syntax == Syntax::Blocks => Shape::Blocks(takes_label(member).into()),
            None if name == "dynamic" => Shape::Blocks(1),
            _ => Shape::Attribute,
        };
        let read = body.read(shape, self.reader.diagnostics);
        let mut items = Vec::new();
        for attribute in &read.attributes {
            if schema.is_none_or(|schema| self.accepts_argument(attribute, schema, body.is_json())) {
                let content = Content::Argument(Rc::clone(&attribute.value));
                items.push(Item { name: attribute.name.clone(), content });
            }
        }
        let mut positions: FxHashMap<Str, usize> =
            items.iter().map(|item| item.name.clone()).zip(0..).collect();
        for block in &read.blocks {
            let Some((name, generator)) = self.generator(block, schema) else { continue };
            let position = *positions.entry(name.clone()).or_insert(items.len());
            if position == items.len() {
                items.push(Item { name, content: Content::Blocks(Vec::new()) });
            }
            match &mut items[position].content {
                Content::Blocks(generators) => generators.push(generator),
                Content::Argument(_) => {
                    let detail = format!("\"{}\" is set as an argument already.", items[position].name);
                    self.reader.error(block.kind_span, "Unsupported block type", detail);
                }
            }
        }
        for (name, member) in schema.iter().flat_map(|schema| schema.iter()) {
            if member.required && !positions.contains_key(name) {
                self.reader.report(missing_argument(name, body.span));
            }
        }
        Form { schema: schema.cloned(), items, span: body.span }
    }

    fn accepts_argument(&mut self, attribute: &Attribute, schema: &Schema, is_json: bool) -> bool {
        let name = &attribute.name;
        let mut error = match schema.get(name) {
            Some(member) if member.syntax != Syntax::Blocks => {
                if member.sensitive {
                    self.reader.runtime.sources.conceal(name);
                }
                return true;
            }
            Some(_) => unsupported_argument(attribute, [].into_iter())
                .hint(format!("\"{name}\" is a block: remove the equals sign.")),
            None => self.with_version_hint(unsupported_argument(attribute, settable(schema))),
        };
        if is_json {
            error.title = "Extraneous JSON object property".into();
        }
        self.reader.report(error);
        false
    }

    fn with_version_hint(&self, mut error: Diagnostic) -> Diagnostic {
        if error.hints.is_empty() {
            error.hints.extend(self.version_hint.clone());
        }
        error
    }

    /// The type of the blocks that `block` makes, and how it makes them.
    fn generator(&mut self, block: &Block, schema: Option<&Rc<Schema>>) -> Option<(Str, Generator)> {
        if block.kind != "dynamic" || schema.is_some_and(|schema| schema.get("dynamic").is_some()) {
            let member = self.member(block, schema)?;
            let labels: &[&str] = if member.is_some_and(takes_label) { &["key"] } else { &[] };
            if member.is_some() && !self.reader.has_labels(block, labels) {
                return None;
            }
            let label = block.labels.first();
            let label = label
                .map(|label| Expr { kind: ExprKind::Literal(label.text.clone().into()), span: label.span });
            let form = self.inner_form(&block.body, member);
            return Some((
                block.kind.clone(),
                Generator { repeat: None, label, form, span: block.header_span() },
            ));
        }
        self.reader.has_labels(block, &["type"]).then_some(())?;
        let made =
            Block { kind: block.labels[0].text.clone(), kind_span: block.labels[0].span, ..block.clone() };
        let member = self.member(&made, schema)?;
        Some((made.kind, self.dynamic(block, member)?))
    }

    fn dynamic(&mut self, block: &Block, member: Option<&Member>) -> Option<Generator> {
        let body = self.reader.content(&block.body, &DYNAMIC);
        let for_each = Rc::clone(&self.reader.required(&body, "for_each")?.value);
        let iterator = match body
            .attribute("iterator")
            .map(|found| (found.value.as_keyword(), found.value.span))
        {
            None => block.labels[0].text.clone(),
            Some((Some(name), _)) => name.clone(),
            Some((None, span)) => {
                self.reader.error(span, "Invalid dynamic iterator name", "Write one name, with no quotes.");
                return None;
            }
        };
        let label = self.dynamic_label(&body, member)?;
        let (form, span) = match &body.blocks[..] {
            [content] => (self.inner_form(&content.body, member), content.kind_span),
            [] => {
                let detail = "A dynamic block needs a content block: the body of each block that it makes.";
                self.reader.error(block.header_span(), "Missing dynamic content block", detail);
                return None;
            }
            [_, extra, ..] => {
                self.reader.error(
                    extra.kind_span,
                    "Extraneous dynamic content block",
                    "There may be only one.",
                );
                return None;
            }
        };
        Some(Generator { repeat: Some(Repeat { for_each, iterator }), label, form, span })
    }

    fn dynamic_label(&mut self, body: &Body, member: Option<&Member>) -> Option<Option<Expr>> {
        let labels = match member.map(takes_label) {
            Some(true) => Some(self.reader.required(body, "labels")?),
            _ => body.attribute("labels"),
        };
        let Some(labels) = labels else { return Some(None) };
        let (title, detail) = match (&labels.value.kind, member.is_none_or(takes_label)) {
            (_, false) => ("Unsupported argument", "Blocks of this type have no label."),
            (ExprKind::Tuple(items), _) => match &items[..] {
                [label] => return Some(Some(label.clone())),
                [] => ("Insufficient dynamic block labels", "Blocks of this type have one label."),
                _ => ("Extraneous dynamic block label", "Blocks of this type have one label."),
            },
            _ => ("Invalid expression", "Write the label out in brackets."),
        };
        self.reader.error(labels.span(), title, detail);
        None
    }

    fn inner_form(&mut self, body: &Body, member: Option<&Member>) -> Form {
        self.form(body, member.and_then(|member| member.nested.as_ref()).map(|nested| &nested.schema))
    }

    /// The member that a block sets, which an open object does not have. `None` after an error.
    fn member<'s>(&mut self, block: &Block, schema: Option<&'s Rc<Schema>>) -> Option<Option<&'s Member>> {
        let Some(schema) = schema else { return Some(None) };
        let error = match schema.get(&block.kind) {
            Some(member) if member.syntax != Syntax::Argument => return Some(Some(member)),
            Some(_) => unsupported_block(block, [].into_iter())
                .hint(format!("\"{}\" is an argument: add an equals sign.", block.kind)),
            None => self.with_version_hint(unsupported_block(block, settable(schema))),
        };
        self.reader.report(error);
        None
    }
}

fn settable(schema: &Schema) -> impl Iterator<Item = &str> {
    schema.iter().filter(|(_, member)| member.is_settable()).map(|(name, _)| name.as_str())
}
