//! `condition ? a : b`. Both results are evaluated, since both shape the type.

use smallvec::SmallVec;
use tfsh_stdlib::{
    Bound, Cause, Range, Refinements, Span, StepKind, Type, Value, convert, convert_branch, unify,
    unify_values, with_article,
};

use super::describe::{kind, quote};
use super::report::{Checkpoint, because};
use super::walk::{Evaluated, Walk, placeholder};
use crate::syntax::{Arm, Conditional};

const INCONSISTENT: &str = "Inconsistent conditional result types";

/// An arm whose condition and result are evaluated, and which waits for the arms after it.
struct Waiting<'e> {
    arm: &'e Arm,
    condition: Value,
    choice: Option<bool>,
    result: Value,
    start: Checkpoint,
    /// Whether every earlier condition is false, so that this arm's errors count.
    is_reached: bool,
}

impl Walk<'_> {
    #[inline(never)]
    pub fn conditional(&mut self, conditional: &Conditional) -> Evaluated {
        let mut waiting: SmallVec<[Waiting; 1]> = SmallVec::new();
        let mut is_reached = true;
        for arm in &conditional.arms {
            let start = self.state.report.checkpoint();
            let condition = self.value_unless_muted(&arm.condition, !is_reached)?;
            let choice = match condition.unmarked() {
                Value::Bool(flag) => Some(*flag),
                other => convert(other, &Type::Bool).ok().and_then(|flag| flag.as_bool()),
            };
            let result = self.value_unless_muted(&arm.result, !(is_reached && choice == Some(true)))?;
            waiting.push(Waiting { arm, condition, choice, result, start, is_reached });
            is_reached &= choice == Some(false);
        }
        let mut value = self.value_unless_muted(&conditional.otherwise, !is_reached)?;
        while let Some(arm) = waiting.pop() {
            value = self.choose(arm, value, conditional.otherwise.span);
        }
        Ok(value)
    }

    fn choose(&mut self, waiting: Waiting, otherwise: Value, end: Span) -> Value {
        let Waiting { arm, condition, choice, result, start, is_reached } = waiting;
        let marks = condition.marks() | result.marks() | otherwise.marks();
        if let (Some(choice), true) = (choice, needs_no_conversion(&result, &otherwise)) {
            return if choice { result } else { otherwise }.with_marks(marks);
        }
        let results = arm.result.span.to(end);
        let Some(ty) = result_type(&result, &otherwise) else {
            if !is_reached {
                return placeholder();
            }
            self.state.report.roll_back(start);
            let hidden =
                self.state.frames.is_secret() || !(result.deep_marks() | otherwise.deep_marks()).is_empty();
            return self.fail_at(INCONSISTENT, results, &arm.result, || {
                because(format!(
                    "The two results must convert to one type, but {}.",
                    mismatch(&result.ty(), &otherwise.ty(), hidden)
                ))
            });
        };
        let (chosen, other) =
            if choice == Some(true) { (&result, &otherwise) } else { (&otherwise, &result) };
        let (title, span, detail) = match choice {
            Some(choice) => match convert_branch(chosen, other, &ty) {
                Ok(chosen) => return chosen.with_marks(marks),
                Err(error) => {
                    let error = if self.state.frames.is_secret() { error.without_path() } else { error };
                    (
                        INCONSISTENT,
                        results,
                        format!("The {choice} result does not fit the common type: {error}."),
                    )
                }
            },
            None if !condition.is_known() => {
                let cause = condition.cause().then(StepKind::UnknownCondition, arm.condition.span);
                return either(result.unmarked(), otherwise.unmarked(), ty, cause).with_marks(marks);
            }
            None if condition.is_null() => (
                "Null condition",
                arm.condition.span,
                "A condition must be true or false, and this one is null.".into(),
            ),
            None => {
                let detail =
                    format!("A condition must be true or false, and this one is {}.", kind(&condition));
                ("Incorrect condition type", arm.condition.span, detail)
            }
        };
        if is_reached {
            self.fail_at(title, span, &arm.condition, || because(detail));
        }
        Value::unknown(ty)
    }
}

#[inline]
fn needs_no_conversion(a: &Value, b: &Value) -> bool {
    use Value::{Bool, Number, String};
    matches!((a, b), (String(_), String(_)) | (Number(_), Number(_)) | (Bool(_), Bool(_)))
        || (a.marks() | b.marks()).is_type()
}

fn result_type(a: &Value, b: &Value) -> Option<Type> {
    match (a, b) {
        (Value::Null(Type::Dynamic), other) | (other, Value::Null(Type::Dynamic)) => Some(other.ty()),
        _ if a.is_untyped() || b.is_untyped() => Some(Type::Dynamic),
        _ => unify_values([a, b]),
    }
}

/// An unknown that covers both results.
fn either(a: &Value, b: &Value, ty: Type, cause: Cause) -> Value {
    if a.is_null() && b.is_null() {
        return Value::Null(ty);
    }
    let range = match a.ty() {
        own if !b.has_type(&own) || a.is_null() || b.is_null() => Range::Any,
        Type::Number => {
            let ((a_low, a_high), (b_low, b_high)) = (a.number_range(), b.number_range());
            match (outer(a_low, b_low, false), outer(a_high, b_high, true)) {
                (None, None) => Range::Any,
                bounds => Range::Between(Box::new(bounds)),
            }
        }
        own if own.element().is_some() => {
            let [(a_min, a_max), (b_min, b_max)] = [a, b].map(Value::promised_length);
            Range::of_length((a_min.min(b_min), a_max.max(b_max)))
        }
        _ => Range::Any,
    };
    let not_null = a.is_definitely_not_null() && b.is_definitely_not_null();
    Value::refined_unknown(ty, Refinements { not_null, range }, cause)
}

/// The bound that lets more through.
fn outer(a: Option<Bound>, b: Option<Bound>, is_upper: bool) -> Option<Bound> {
    let (a, b) = a.zip(b)?;
    Some(match a.number.compare(&b.number) {
        order if order.is_eq() => Bound { inclusive: a.inclusive || b.inclusive, ..a },
        order if order.is_gt() == is_upper => a,
        _ => b,
    })
}

/// Names the first place where two types cannot be reconciled.
fn mismatch(a: &Type, b: &Type, hide_names: bool) -> String {
    let clash = |a: &Type, b: &Type| unify([a, b]).is_none();
    let inner = match (a, b) {
        (Type::Object(a), Type::Object(b)) if !hide_names => {
            let only_in = |side, name: &str| format!("only the {side} result has attribute {}", quote(name));
            let differing = a.iter().find_map(|(name, a)| match b.get(name) {
                Some(b) => {
                    clash(a, b).then(|| format!("in attribute {}, {}", quote(name), mismatch(a, b, false)))
                }
                None => Some(only_in(true, name)),
            });
            differing.or_else(|| {
                b.names().iter().find(|name| a.get(name).is_none()).map(|name| only_in(false, name))
            })
        }
        (Type::Tuple(a), Type::Tuple(b)) if a.len() != b.len() && !hide_names => Some(format!(
            "they are tuples of lengths {} and {}, with elements of no common type",
            a.len(),
            b.len()
        )),
        (Type::Tuple(a), Type::Tuple(b)) if !hide_names => (a.iter().zip(b.iter()).enumerate())
            .find(|(_, (a, b))| clash(a, b))
            .map(|(index, (a, b))| format!("in element {index}, {}", mismatch(a, b, false))),
        _ => (a.element().zip(b.element()))
            .filter(|(a, b)| clash(a, b))
            .map(|(a, b)| format!("in their elements, {}", mismatch(a, b, hide_names))),
    };
    inner.unwrap_or_else(|| match (with_article(&a.to_string()), with_article(&b.to_string())) {
        (a, b) if a == b => "their parts differ".into(),
        (a, b) => format!("the true result has {a} and the false result has {b}"),
    })
}
