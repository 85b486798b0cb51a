//! Rewriting a list as a map that has the list's elements as its values, and for now as its keys.

use tfsh_stdlib::Span;

use crate::syntax::{Access, Expr, ExprKind, For, Sources};

/// The first argument, if this is a call of the function `name`.
pub fn argument_of<'a>(expr: &'a Expr, name: &str) -> Option<&'a Expr> {
    match &expr.kind {
        ExprKind::Call(call) if call.name == name && !call.expand_last => call.arguments.first(),
        ExprKind::Interpolation(inner) | ExprKind::Parentheses(inner) => argument_of(inner, name),
        _ => None,
    }
}

/// It keeps the loops that made the list, since their variables may be what a key needs.
pub fn list_as_map(list: &Expr, sources: &Sources) -> String {
    let text = |span| sources.snippet(span);
    let by_item = |collection: &Expr, rest: &str| {
        let collection = text(argument_of(collection, "values").unwrap_or(collection).span);
        format!("{{ for item in {collection} : item{rest} => item{rest} }}")
    };
    if let Some(outer) = argument_of(list, "flatten")
        && let [_, between @ .., (each, span)] = &nested_loops(outer)[..]
    {
        let before = text(Span { end: span.start, ..outer.span });
        let maps =
            format!("{before}{}{}", loop_as_map(each, sources), text(Span { start: span.end, ..outer.span }));
        return if between.is_empty() {
            format!("merge({maps}...)")
        } else {
            format!("merge(flatten({maps})...)")
        };
    }
    match &list.kind {
        ExprKind::For(each) if each.key.is_none() => loop_as_map(each, sources),
        ExprKind::Postfix(postfix) if let [Access::Splat { span, .. }] = postfix.accesses[..] => {
            by_item(&postfix.source, &text(Span { start: span.end, ..list.span }))
        }
        _ => by_item(list, ""),
    }
}

/// A list's `for`, the one that gives its elements, and so on.
fn nested_loops(expr: &Expr) -> Vec<(&For, Span)> {
    std::iter::successors(list_loop(expr), |(each, _)| list_loop(&each.value)).collect()
}

fn list_loop(expr: &Expr) -> Option<(&For, Span)> {
    match &expr.kind {
        ExprKind::For(each) if each.key.is_none() => Some((each, expr.span)),
        _ => None,
    }
}

fn loop_as_map(each: &For, sources: &Sources) -> String {
    let key = each.key_name.as_ref().map(|key| format!("{key}, ")).unwrap_or_default();
    let condition =
        each.condition.as_ref().map(|condition| format!(" if {}", sources.snippet(condition.span)));
    let (collection, value) = (sources.snippet(each.collection.span), sources.snippet(each.value.span));
    format!(
        "{{ for {key}{} in {collection} : {value} => {value}{} }}",
        each.value_name,
        condition.unwrap_or_default()
    )
}
