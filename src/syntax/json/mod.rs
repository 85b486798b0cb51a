//! HCL's JSON syntax: properties as attributes and blocks.

mod expression;
mod reader;
mod string;

use std::rc::Rc;

use tfsh_stdlib::{Span, Str};

use super::{Attribute, Block, Body, Diagnostic, Label, Shape, Source};
use reader::{Node, NodeKind};

const INCORRECT_TYPE: &str = "Incorrect JSON value type";

/// A property of a body, before the reader says what it is.
#[derive(Clone, Debug)]
pub(super) struct Member {
    pub name: Str,
    pub name_span: Span,
    value: Node,
    source: Rc<Source>,
}

pub(super) fn config_body(
    source: &Rc<Source>,
    diagnostics: &mut Vec<Diagnostic>,
) -> Result<Body, Diagnostic> {
    Ok(unread_body(source, &root(source)?, diagnostics))
}

pub(super) fn values_body(
    source: &Rc<Source>,
    diagnostics: &mut Vec<Diagnostic>,
) -> Result<Body, Diagnostic> {
    let root = root(source)?;
    if !matches!(root.kind, NodeKind::Object(_)) {
        return Err(Diagnostic::error(INCORRECT_TYPE, "The variables must be in one object.").at(root.span));
    }
    let mut body = Body::empty(root.span);
    for member in members(source, &root, diagnostics).iter().filter(|member| !member.is_comment()) {
        member.read_into(&mut body, Shape::Literal, diagnostics);
    }
    body.drop_repeated_attributes("Duplicate attribute definition", diagnostics);
    Ok(body)
}

fn root(source: &Source) -> Result<Node, Diagnostic> {
    let root = reader::read(source)?;
    match root.kind {
        NodeKind::Object(_) | NodeKind::Array(_) => Ok(root),
        _ => {
            Err(Diagnostic::error("Root value must be object", "The file must hold an object.").at(root.span))
        }
    }
}

fn unread_body(source: &Rc<Source>, node: &Node, diagnostics: &mut Vec<Diagnostic>) -> Body {
    let mut members = members(source, node, diagnostics);
    members.retain(|member| !member.is_comment());
    let mut body = Body::empty(node.span);
    for member in &members {
        member.read_into(&mut body, Shape::Attribute, diagnostics);
    }
    // A name may come twice if it turns out to be a block's.
    body.drop_repeated_attributes("", &mut Vec::new());
    body.json = Some(members);
    body
}

/// The properties of an object, or of all the objects in an array.
fn members(source: &Rc<Source>, node: &Node, diagnostics: &mut Vec<Diagnostic>) -> Vec<Member> {
    let mut members = Vec::new();
    for object in node.one_or_many() {
        let NodeKind::Object(properties) = &object.kind else {
            let detail = "Expected an object here, or an array of objects.";
            diagnostics.push(Diagnostic::error(INCORRECT_TYPE, detail).at(object.span));
            continue;
        };
        members.extend(properties.iter().map(|(name_span, value)| Member {
            name: string::text(source, *name_span),
            name_span: *name_span,
            value: value.clone(),
            source: Rc::clone(source),
        }));
    }
    members
}

impl Member {
    fn is_comment(&self) -> bool {
        self.name == "//"
    }

    pub fn read_into(&self, body: &mut Body, shape: Shape, diagnostics: &mut Vec<Diagnostic>) {
        match shape {
            Shape::Blocks(labels) => self.blocks(&self.value, labels, &[], &mut body.blocks, diagnostics),
            _ => body.attributes.push(Attribute {
                name: self.name.clone(),
                name_span: self.name_span,
                value: Rc::new(expression::expression(&self.source, &self.value, shape)),
            }),
        }
    }

    /// Adds the blocks under `node`, where each level of properties gives one of `wanted` labels.
    fn blocks(
        &self,
        node: &Node,
        wanted: usize,
        labels: &[Label],
        blocks: &mut Vec<Block>,
        diagnostics: &mut Vec<Diagnostic>,
    ) {
        if labels.len() == wanted {
            blocks.extend(node.one_or_many().iter().map(|contents| Block {
                kind: self.name.clone(),
                kind_span: self.name_span,
                labels: labels.to_vec(),
                body: Rc::new(unread_body(&self.source, contents, diagnostics)),
            }));
            return;
        }
        let members = members(&self.source, node, diagnostics);
        if members.is_empty() {
            let detail =
                format!("Expected a property here, whose name is a label of the {} block.", self.name);
            diagnostics.push(Diagnostic::error("Missing block label", detail).at(node.span));
        }
        for Member { name, name_span, value, .. } in members {
            let labels = [labels, &[Label { text: name, span: name_span }]].concat();
            self.blocks(&value, wanted, &labels, blocks, diagnostics);
        }
    }
}
