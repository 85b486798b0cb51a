//! Each part of an expression is made unknown in turn.

use std::ops::Range;

use tfsh::shell::Session;
use tfsh::syntax::{Expr, Sources, parse_expression};
use tfsh_stdlib::{Type, Value, functions};

use super::agreement::could_become;
use super::generate::{samples, transform};
use crate::cases::recorded_expressions;
use crate::support::fixture_session;

/// Parts of the expressions in which Terraform contradicts itself, and so tfsh must.
/// Its answers for each kind are recorded in `tests/cases/unknown-contradictions.jsonl`.
const EXCUSED: &[&str] = &[
    // An unknown in the search set matches nothing.
    "matchkeys(",
    // A set with an unknown element is iterated as if that element were distinct, and came last.
    "in toset(",
    "in (toset(",
    r#"toset(["b", "a"]).*"#,
    "toset([{ a = 2 }, { a = 1 }])[*]",
    // What is not known loses its type, or its conversion, when types are unified.
    "? toset([2, 1]) : tolist(",
    "? { a = 1 } : tomap(",
    "concat(tolist([1]), tolist([true]))",
    "coalesce(([]), ([for",
    // An unknown object gets no defaults, so they do not shape the common type.
    r#"{a=1}], list(object({ a = optional(any, "x")"#,
    // An unknown is taken not to be null.
    "can(var.nothing[*].a)",
    r#"? { owner = "ops" } : null)"#,
];

#[derive(Default)]
struct Tally {
    compared: usize,
    faults: Vec<String>,
}

fn add_parts(expr: &Expr, parts: &mut Vec<Range<usize>>) {
    expr.for_each_child(|child| {
        parts.push(child.span.start as usize..child.span.end as usize);
        add_parts(child, parts);
    });
}

fn constraint(ty: &Type) -> String {
    let listed = |parts: Vec<String>| parts.join(", ");
    match (ty, ty.element()) {
        (Type::Dynamic, _) => "any".into(),
        (Type::Tuple(types), _) => format!("tuple([{}])", listed(types.iter().map(constraint).collect())),
        (Type::Object(object), _) => {
            let attributes = object.iter().map(|(name, ty)| format!("{name} = {}", constraint(ty)));
            format!("object({{ {} }})", listed(attributes.collect()))
        }
        (_, Some(element)) => format!("{}({})", ty.kind_name(), constraint(element)),
        _ => ty.kind_name().into(),
    }
}

fn has_origins(value: &Value) -> bool {
    match value {
        Value::Unknown(unknown) => !unknown.cause().origins().is_empty(),
        _ => value.elements().iter().all(has_origins),
    }
}

impl Tally {
    /// The value without its marks, once its unknowns are seen to have origins.
    fn evaluate(&mut self, session: &mut Session, source: &str) -> Option<Value> {
        let value = session.evaluate(source).ok().filter(|value| !value.marks().is_type())?.unmark_deep().0;
        if !has_origins(&value) {
            self.faults.push(format!("{source}\n  has an unknown with no origin"));
        }
        Some(value)
    }

    fn check(&mut self, session: &mut Session, source: &str) -> Option<()> {
        let known = self.evaluate(session, source).filter(Value::is_wholly_known)?;
        let (sources, mut parts) = (Sources::default(), Vec::new());
        add_parts(&parse_expression(&sources, sources.add("source", source)).ok()?, &mut parts);
        for part in parts {
            let with = |hole: &str| [&source[..part.start], hole, &source[part.end..]].concat();
            // With no type, an unknown changes how its neighbours unify, so only its origin is checked.
            self.evaluate(session, &with("(unknown())"));
            let Ok(replaced) = session.evaluate(&source[part.clone()]) else { continue };
            let is_in_text = source[..part.start].ends_with(['"', '}', '\n']);
            if is_in_text || replaced.ty().has_dynamic() || !replaced.deep_marks().is_empty() {
                continue;
            }
            let changed = with(&format!("(unknown({}))", constraint(&replaced.ty())));
            let Some(partial) = self.evaluate(session, &changed) else { continue };
            self.compared += 1;
            if !could_become(&partial, &known) && !EXCUSED.iter().any(|part| source.contains(part)) {
                self.faults
                    .push(format!("{source}\n  gives {known:?}, but\n  {changed}\n  gives {partial:?}"));
            }
        }
        Some(())
    }
}

fn check_all(sources: impl IntoIterator<Item = String>, least_compared: usize) {
    let (mut session, mut tally) = (fixture_session(), Tally::default());
    let impure: Vec<_> = functions::all().filter(|function| function.impure).map(|it| it.name).collect();
    for source in sources.into_iter().filter(|source| !impure.iter().any(|name| source.contains(name))) {
        tally.check(&mut session, &source);
    }
    assert!(tally.faults.is_empty(), "{} faults:\n{}", tally.faults.len(), tally.faults.join("\n"));
    assert!(tally.compared >= least_compared, "only {} results were compared", tally.compared);
}

#[test]
fn unknowns_in_recorded_cases_have_origins_and_contradict_nothing() {
    let examples = functions::all().flat_map(|function| function.examples).map(|example| example.0.into());
    check_all(recorded_expressions().into_iter().chain(examples), 4000);
}

#[test]
fn unknowns_in_random_transforms_have_origins_and_contradict_nothing() {
    check_all(samples(transform(), 3000), 5000);
}
