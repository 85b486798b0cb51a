//! JSON values as expressions.

use rustc_hash::FxHashMap;
use tfsh_stdlib::{Span, Str, Value};

use super::reader::{Node, NodeKind};
use super::string;
use crate::syntax::parser::{Parser, Place};
use crate::syntax::{Diagnostic, Expr, ExprKind, ObjectItem, Shape, Source};

/// What is wrong inside a value becomes an `Invalid` expression: Terraform too finds it only on evaluation.
pub(super) fn expression(source: &Source, node: &Node, shape: Shape) -> Expr {
    let kind = match &node.kind {
        NodeKind::String if shape != Shape::Literal => return parse_string(source, node.span, shape),
        NodeKind::Array(items) if shape != Shape::Literal => {
            Ok(ExprKind::Tuple(items.iter().map(|item| expression(source, item, shape)).collect()))
        }
        NodeKind::Object(properties) if shape != Shape::Literal => {
            let item = |(key, value): &(Span, Node)| ObjectItem {
                key: parse_string(source, *key, shape),
                value: expression(source, value, shape),
            };
            let items: Vec<ObjectItem> = properties.iter().map(item).collect();
            let keys = items.iter().filter_map(|item| Some((item.key.as_string()?.clone(), item.key.span)));
            check_unique(keys).map(|()| ExprKind::Object(items))
        }
        _ => literal(source, node).map(ExprKind::Literal),
    };
    Expr { kind: kind.unwrap_or_else(ExprKind::Invalid), span: node.span }
}

fn parse_string(source: &Source, span: Span, shape: Shape) -> Expr {
    let mut escapes = Vec::new();
    let text = string::decode(source.slice(span), &mut escapes).unwrap_or_default();
    let place = Place { file: span.file, start: span.start as usize + 1, escapes: &escapes };
    let parsed = match shape {
        Shape::Syntax => Parser::new(&text, place).whole_expression(),
        _ if !text.contains('{') => Ok(Expr { kind: ExprKind::Literal(text.as_ref().into()), span }),
        _ => Parser::whole_template(&text, place).map(|template| Expr { span, ..template }),
    };
    parsed.unwrap_or_else(|error| Expr { kind: ExprKind::Invalid(error), span })
}

fn literal(source: &Source, node: &Node) -> Result<Value, Diagnostic> {
    Ok(match &node.kind {
        NodeKind::Scalar(value) => value.clone(),
        NodeKind::String => string::text(source, node.span).into(),
        NodeKind::Array(items) => {
            Value::tuple(items.iter().map(|item| literal(source, item)).collect::<Result<_, _>>()?)
        }
        NodeKind::Object(properties) => {
            let mut entries = Vec::with_capacity(properties.len());
            for (key, value) in properties.iter() {
                entries.push((string::text(source, *key), literal(source, value)?));
            }
            let object = Value::object(entries);
            if object.as_dict().is_some_and(|dict| dict.values().len() < properties.len()) {
                check_unique(properties.iter().map(|(key, _)| (string::text(source, *key), *key)))?;
            }
            object
        }
    })
}

fn check_unique(keys: impl Iterator<Item = (Str, Span)>) -> Result<(), Diagnostic> {
    let mut seen = FxHashMap::default();
    for (key, span) in keys {
        if let Some(first) = seen.insert(key, span) {
            let error =
                Diagnostic::error("Duplicate object attribute", "A JSON object cannot have a key twice.");
            return Err(error.at(span).label(first, "first set here"));
        }
    }
    Ok(())
}
