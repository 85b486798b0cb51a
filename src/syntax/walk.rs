//! Visiting the parts of an expression.

use tfsh_stdlib::{Span, Str};

use super::{Access, Expr, ExprKind, Reference};

impl Expr {
    /// Calls `visit` on each direct subexpression, in source order.
    pub fn for_each_child<'a>(&'a self, mut visit: impl FnMut(&'a Expr)) {
        match &self.kind {
            ExprKind::Literal(_) | ExprKind::Reference(_) | ExprKind::Invalid(_) => {}
            ExprKind::Parentheses(inner)
            | ExprKind::Unary(_, inner)
            | ExprKind::Interpolation(inner)
            | ExprKind::TemplateFor(inner) => visit(inner),
            ExprKind::Tuple(items) | ExprKind::Template(items) => items.iter().for_each(visit),
            ExprKind::Call(call) => call.arguments.iter().for_each(visit),
            ExprKind::Object(items) => items.iter().flat_map(|item| [&item.key, &item.value]).for_each(visit),
            ExprKind::Postfix(postfix) => {
                visit(&postfix.source);
                for_each_key(&postfix.accesses, &mut visit);
            }
            ExprKind::Binary(binary) => {
                visit(&binary.first);
                binary.rest.iter().for_each(|(_, operand)| visit(operand));
            }
            ExprKind::Conditional(conditional) => {
                conditional.arms.iter().flat_map(|arm| [&arm.condition, &arm.result]).for_each(&mut visit);
                visit(&conditional.otherwise);
            }
            ExprKind::For(each) => {
                visit(&each.collection);
                each.per_element().for_each(visit);
            }
        }
    }

    /// The part that Terraform points at when it blames the whole expression.
    pub fn opening(&self) -> Span {
        let first_sign = |span: Span| Span { end: span.start + 1, ..span };
        match &self.kind {
            ExprKind::Parentheses(inner) => inner.opening(),
            ExprKind::Binary(binary) => binary.first.opening(),
            ExprKind::Conditional(conditional) => conditional.arms[0].condition.opening(),
            ExprKind::Template(parts) => parts.first().map_or(self.span, Expr::opening),
            ExprKind::Call(call) => call.name_span,
            ExprKind::Tuple(_) | ExprKind::Object(_) | ExprKind::For(_) | ExprKind::Unary(..) => {
                first_sign(self.span)
            }
            ExprKind::Postfix(postfix) => match postfix.accesses.last() {
                Some(Access::Index { span, .. } | Access::Splat { span, .. }) => first_sign(*span),
                _ => self.span,
            },
            _ => self.span,
        }
    }

    pub fn children(&self) -> Vec<&Expr> {
        let mut children = Vec::new();
        self.for_each_child(|child| children.push(child));
        children
    }
}

fn for_each_key<'a>(accesses: &'a [Access], visit: &mut impl FnMut(&'a Expr)) {
    for access in accesses {
        match access {
            Access::Step(_) => {}
            Access::Index { key, .. } => visit(key),
            Access::Splat { each, .. } => for_each_key(each, visit),
        }
    }
}

/// The references in `expr` that none of its own `for` expressions binds, in source order.
pub fn references(expr: &Expr) -> Vec<(&Reference, Span)> {
    let mut found = Vec::new();
    collect_references(expr, &mut Vec::new(), &mut found);
    found
}

fn collect_references<'a>(expr: &'a Expr, bound: &mut Vec<&'a Str>, found: &mut Vec<(&'a Reference, Span)>) {
    match &expr.kind {
        ExprKind::Reference(reference) if !bound.contains(&&reference.root) => {
            found.push((reference, expr.span))
        }
        ExprKind::For(each) => {
            collect_references(&each.collection, bound, found);
            let outer = bound.len();
            bound.extend(each.key_name.iter().chain([&each.value_name]));
            each.per_element().for_each(|part| collect_references(part, bound, found));
            bound.truncate(outer);
        }
        _ => expr.for_each_child(|child| collect_references(child, bound, found)),
    }
}
