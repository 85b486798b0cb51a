//! A tree as one line, with its grouping spelled out.

use tfsh::syntax::{Access, Body, Expr, ExprKind, Step, StepKind};
use tfsh_stdlib::Value;

pub fn group(name: &str, parts: impl IntoIterator<Item = String>) -> String {
    format!("({})", [name.to_owned()].into_iter().chain(parts).collect::<Vec<_>>().join(" "))
}

/// Attributes first, then blocks.
pub fn body(contents: &Body) -> String {
    let attributes = contents.attributes.iter().map(|item| format!("{}={}", item.name, expr(&item.value)));
    let blocks = contents.blocks.iter().map(|block| {
        let labels: Vec<_> = block.labels.iter().map(|label| &label.text).collect();
        format!("{}{labels:?}{{{}}}", block.kind, body(&block.body))
    });
    attributes.chain(blocks).collect::<Vec<_>>().join(" ")
}

pub fn expr(node: &Expr) -> String {
    let children = || node.children().into_iter().map(expr);
    match &node.kind {
        ExprKind::Literal(value) => literal(value),
        ExprKind::Reference(reference) => {
            reference.root.to_string() + &reference.steps.iter().map(step).collect::<String>()
        }
        ExprKind::Postfix(postfix) => expr(&postfix.source) + &accesses(&postfix.accesses),
        ExprKind::Parentheses(_) => group("parentheses", children()),
        ExprKind::Tuple(_) => group("tuple", children()),
        ExprKind::Object(_) => group("object", children()),
        ExprKind::Call(call) => group(&call.name, children().chain(call.expand_last.then(|| "...".into()))),
        ExprKind::Unary(operator, operand) => format!("{}{}", operator.symbol(), expr(operand)),
        ExprKind::Binary(binary) => {
            binary.rest.iter().fold(expr(&binary.first), |left, (operator, right)| {
                group(operator.symbol(), [left, expr(right)])
            })
        }
        ExprKind::Conditional(choice) => choice.arms.iter().rfold(expr(&choice.otherwise), |rest, arm| {
            group("if", [expr(&arm.condition), expr(&arm.result), rest])
        }),
        ExprKind::For(each) => {
            let names = each.key_name.iter().chain([&each.value_name]).map(ToString::to_string);
            group(for_name(each.key.is_some(), each.grouped), names.chain(children()))
        }
        ExprKind::Template(_) => group("template", children()),
        ExprKind::Interpolation(_) => group("unwrap", children()),
        ExprKind::TemplateFor(inner) => expr(inner),
        ExprKind::Invalid(error) => format!("<{}>", error.title),
    }
}

pub fn for_name(has_key: bool, grouped: bool) -> &'static str {
    match (has_key, grouped) {
        (_, true) => "for-groups",
        (true, false) => "for-object",
        (false, false) => "for",
    }
}

fn literal(value: &Value) -> String {
    match value {
        Value::String(text) => format!("{text:?}"),
        Value::Number(number) => number.to_string(),
        other => tfsh::render::brief(other, usize::MAX),
    }
}

fn step(step: &Step) -> String {
    match &step.kind {
        StepKind::Attribute(name) => format!(".{name}"),
        StepKind::Index(key) => format!("[{}]", literal(key)),
    }
}

fn accesses(list: &[Access]) -> String {
    let one = |access: &Access| match access {
        Access::Step(inner) => step(inner),
        Access::Index { key, .. } => format!("[{}]", expr(key)),
        Access::Splat { each, .. } => format!("<each {}>", accesses(each)),
    };
    list.iter().map(one).collect()
}
