//! The outline of what hcl-rs parses.

use hcl::expr::{Expression, ObjectKey, Operation, TraversalOperator};
use hcl::template::{Directive, Element, Template};

use super::outline::{for_name, group};

pub fn body(contents: &hcl::Body) -> String {
    let attributes = contents.attributes().map(|item| format!("{}={}", item.key, expr(&item.expr)));
    let blocks = contents.blocks().map(|block| {
        let labels: Vec<_> = block.labels.iter().map(|label| label.as_str()).collect();
        format!("{}{labels:?}{{{}}}", block.identifier, body(&block.body))
    });
    attributes.chain(blocks).collect::<Vec<_>>().join(" ")
}

fn expr(node: &Expression) -> String {
    match node {
        Expression::String(text) => format!("{text:?}"),
        Expression::Array(items) => group("tuple", items.iter().map(expr)),
        Expression::Object(items) => {
            group("object", items.iter().flat_map(|(name, value)| [key(name), expr(value)]))
        }
        Expression::TemplateExpr(text) => {
            let parsed = Template::from_expr(text).unwrap();
            match parsed.elements() {
                [Element::Literal(text)] => format!("{text:?}"),
                [Element::Interpolation(only)] => group("unwrap", [expr(&only.expr)]),
                _ => template(&parsed),
            }
        }
        Expression::Traversal(path) => expr(&path.expr) + &accesses(&path.operators),
        Expression::FuncCall(call) => group(
            &call.name.to_string(),
            call.args.iter().map(expr).chain(call.expand_final.then(|| "...".into())),
        ),
        Expression::Parenthesis(inner) => group("parentheses", [expr(inner)]),
        Expression::Conditional(choice) => {
            group("if", [&choice.cond_expr, &choice.true_expr, &choice.false_expr].map(expr))
        }
        Expression::Operation(operation) => match &**operation {
            Operation::Unary(unary) => format!("{}{}", unary.operator, expr(&unary.expr)),
            Operation::Binary(binary) => {
                group(binary.operator.as_str(), [&binary.lhs_expr, &binary.rhs_expr].map(expr))
            }
        },
        Expression::ForExpr(each) => {
            let names = each.key_var.iter().chain([&each.value_var]).map(ToString::to_string);
            let parts = [&each.collection_expr].into_iter().chain(&each.key_expr).chain([&each.value_expr]);
            group(
                for_name(each.key_expr.is_some(), each.grouping),
                names.chain(parts.chain(&each.cond_expr).map(expr)),
            )
        }
        Expression::Number(number) => number.as_f64().unwrap().to_string(),
        word => word.to_string(),
    }
}

fn key(name: &ObjectKey) -> String {
    match name {
        ObjectKey::Expression(word @ (Expression::Null | Expression::Bool(_))) => format!("\"{word}\""),
        ObjectKey::Expression(inner) => expr(inner),
        word => format!("\"{word}\""),
    }
}

fn accesses(list: &[TraversalOperator]) -> String {
    use TraversalOperator::*;
    let Some((first, rest)) = list.split_first() else { return String::new() };
    let inside = match first {
        GetAttr(name) => return format!(".{name}{}", accesses(rest)),
        Index(key) => return format!("[{}]{}", expr(key), accesses(rest)),
        LegacyIndex(index) => return format!("[{index}]{}", accesses(rest)),
        AttrSplat => rest.iter().take_while(|next| matches!(next, GetAttr(_) | LegacyIndex(_))).count(),
        _ => rest.len(),
    };
    format!("<each {}>{}", accesses(&rest[..inside]), accesses(&rest[inside..]))
}

fn template(parts: &Template) -> String {
    let element = |part: &Element| match part {
        Element::Literal(text) => format!("{text:?}"),
        Element::Interpolation(inner) => expr(&inner.expr),
        Element::Directive(directive) => match &**directive {
            Directive::If(choice) => {
                let otherwise = choice.false_template.as_ref().map_or("\"\"".into(), template);
                group("if", [expr(&choice.cond_expr), template(&choice.true_template), otherwise])
            }
            Directive::For(each) => {
                let names = each.key_var.iter().chain([&each.value_var]).map(ToString::to_string);
                group("for", names.chain([expr(&each.collection_expr), template(&each.template)]))
            }
        },
    };
    if parts.elements().is_empty() {
        "\"\"".into()
    } else {
        group("template", parts.elements().iter().map(element))
    }
}
