//! Pairs a template's directives with their end markers.

use std::iter::Peekable;
use std::vec;

use tfsh_stdlib::Span;

use super::Parsed;
use super::template::Part;
use crate::syntax::{Arm, Conditional, Diagnostic, Expr, ExprKind};

type Parts<'a> = Peekable<vec::IntoIter<(Part<'a>, Span)>>;

/// Parts in a row, and the marker that ended them, if the template did not end first.
struct Run<'a> {
    exprs: Vec<Expr>,
    marker: Option<(&'a str, Span)>,
}

pub(super) fn build(parts: Vec<(Part, Span)>, span: Span) -> Parsed<Expr> {
    let is_one_interpolation = matches!(parts[..], [(Part::Interpolation(_), _)]);
    let is_text = parts.iter().all(|(part, _)| matches!(part, Part::Text(_)));
    let Run { mut exprs, marker } = run(&mut parts.into_iter().peekable())?;
    if let Some((keyword, span)) = marker {
        return Err(unexpected(keyword, span, "No directive is open here.".into()));
    }
    let kind = match exprs.pop_if(|_| is_text || is_one_interpolation) {
        Some(text) if is_text => text.kind,
        Some(inner) => ExprKind::Interpolation(Box::new(inner)),
        None if is_text => ExprKind::Literal("".into()),
        None => ExprKind::Template(exprs),
    };
    Ok(Expr { kind, span })
}

fn run<'a>(parts: &mut Parts<'a>) -> Parsed<Run<'a>> {
    let mut exprs = Vec::new();
    while let Some((part, mut span)) = parts.next() {
        exprs.push(match part {
            Part::Marker(keyword) => return Ok(Run { exprs, marker: Some((keyword, span)) }),
            Part::Text(mut text) => {
                while let Some((Part::Text(more), last)) =
                    parts.next_if(|(part, _)| matches!(part, Part::Text(_)))
                {
                    text.to_mut().push_str(&more);
                    span = span.to(last);
                }
                Expr { kind: ExprKind::Literal(text.as_ref().into()), span }
            }
            Part::Interpolation(expr) => expr,
            Part::If(condition) => conditional(condition, span, parts)?,
            Part::For(header) => {
                let (body, end) = run(parts)?.ended_by("endfor", span)?;
                let span = span.to(end);
                let each = Expr { kind: ExprKind::For(header.with_value(body)), span };
                Expr { kind: ExprKind::TemplateFor(Box::new(each)), span }
            }
        });
    }
    Ok(Run { exprs, marker: None })
}

fn conditional(condition: Expr, open: Span, parts: &mut Parts) -> Parsed<Expr> {
    let first = run(parts)?;
    let has_else = matches!(first.marker, Some(("else", _)));
    let (result, middle) = first.ended_by(if has_else { "else" } else { "endif" }, open)?;
    let (otherwise, end) =
        if has_else { run(parts)?.ended_by("endif", open)? } else { (joined(Vec::new(), middle), middle) };
    let conditional = Conditional { arms: vec![Arm { condition, result }], otherwise };
    Ok(Expr { kind: ExprKind::Conditional(Box::new(conditional)), span: open.to(end) })
}

impl Run<'_> {
    /// The run as a template, and the place of its marker, which must be `expected`.
    fn ended_by(self, expected: &str, open: Span) -> Parsed<(Expr, Span)> {
        match self.marker {
            Some((keyword, span)) if keyword == expected => Ok((joined(self.exprs, span), span)),
            Some((keyword, span)) => {
                Err(unexpected(keyword, span, format!("Expected %{{ {expected} }}."))
                    .label(open, "opened here"))
            }
            None => {
                let detail = format!("This directive has no %{{ {expected} }}.");
                Err(Diagnostic::error("Unexpected end of template", detail).at(open))
            }
        }
    }
}

fn joined(exprs: Vec<Expr>, marker: Span) -> Expr {
    let end = Span { end: marker.start, ..marker };
    match exprs.first() {
        Some(first) => Expr { span: first.span.to(end), kind: ExprKind::Template(exprs) },
        None => Expr { span: end, kind: ExprKind::Literal("".into()) },
    }
}

fn unexpected(keyword: &str, span: Span, detail: String) -> Diagnostic {
    Diagnostic::error(format!("Unexpected {keyword} directive"), detail).at(span)
}
