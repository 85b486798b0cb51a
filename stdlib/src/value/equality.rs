//! The two equalities: Terraform's `==`, which may be unknown, and likeness of representation.

use std::hash::{BuildHasher, Hash, Hasher};
use std::mem::discriminant;

use rustc_hash::FxBuildHasher;

use super::{Bound, Cause, Range, Refinements, Seq, Unknown, Value, order};
use crate::{Number, Type};

impl Value {
    /// Terraform's `==`: a bool that is unknown where the unknown parts could decide it.
    pub fn equals(&self, other: &Value) -> Value {
        let ((left, left_marks), (right, right_marks)) = (self.unmark_deep(), other.unmark_deep());
        // Testing for null reveals nothing about the elements.
        let tests_for_null = self.is_null() != other.is_null();
        let marks = if tests_for_null { self.marks() | other.marks() } else { left_marks | right_marks };
        let result = match left.decide_equal(&right) {
            Some(equal) => Value::Bool(equal),
            None => Value::refined_unknown(Type::Bool, Refinements::NOT_NULL, Cause::of([self, other])),
        };
        result.with_marks(marks)
    }

    /// Terraform's `==` on values with no marks; `None` where it is unknown.
    pub fn decide_equal(&self, other: &Value) -> Option<bool> {
        decide(self, other, |left, right| {
            let (left_type, right_type) = (left.ty(), right.ty());
            if has_known_type(left) && has_known_type(right) {
                if left_type == right_type { decide_elements(left, right) } else { Some(false) }
            } else if left_type.conforms_to(&right_type) || right_type.conforms_to(&left_type) {
                None
            } else {
                Some(false)
            }
        })
    }
}

/// Settles every case but that of two known values with unknown parts, which go to `partly_known`.
fn decide(left: &Value, right: &Value, partly_known: fn(&Value, &Value) -> Option<bool>) -> Option<bool> {
    match (left, right) {
        (Value::Unknown(_), Value::Unknown(_)) => None,
        (Value::Unknown(unknown), known) | (known, Value::Unknown(unknown)) => {
            (!could_become(unknown, known)).then_some(false)
        }
        (Value::Null(_), other) | (other, Value::Null(_)) => Some(other.is_null()),
        _ if left.is_wholly_known() && right.is_wholly_known() => Some(left == right),
        (Value::Object(_), Value::Object(_)) if left.is_open() || right.is_open() => None,
        _ if discriminant(left) != discriminant(right) => Some(false),
        _ => partly_known(left, right),
    }
}

/// Compares two containers of one type.
fn decide_elements(left: &Value, right: &Value) -> Option<bool> {
    let pairs = left.elements().iter().zip(right.elements());
    let mut outcomes = pairs.map(|(left, right)| decide(left, right, decide_elements));
    match (left, right) {
        // Terraform finds no match for an element that is partly unknown.
        (Value::Set(left), Value::Set(right)) => {
            left.iter().chain(right.iter()).all(Value::is_known).then_some(false)
        }
        _ if left.elements().len() != right.elements().len() => Some(false),
        // Terraform stops at the first difference or unknown, in a random order. Unknown is the safe one.
        (Value::Map(left) | Value::Object(left), Value::Map(right) | Value::Object(right)) => {
            let mut outcomes = left.iter().map(|(key, left)| {
                right.get(key).map_or(Some(false), |right| decide(left, right, decide_elements))
            });
            outcomes.try_fold(true, |all, outcome| Some(all & outcome?))
        }
        _ => outcomes.find(|outcome| *outcome != Some(true)).unwrap_or(Some(true)),
    }
}

fn has_known_type(value: &Value) -> bool {
    match value {
        Value::Unknown(unknown) => !unknown.ty().has_dynamic(),
        _ => value.is_wholly_known() || value.elements().iter().all(has_known_type),
    }
}

fn could_become(unknown: &Unknown, known: &Value) -> bool {
    let refinements = unknown.refinements();
    if known.is_null() {
        return !refinements.not_null;
    }
    if unknown.ty().is_dynamic() || (known.is_open() && matches!(unknown.ty(), Type::Object(_))) {
        return true;
    }
    known.ty().conforms_to(unknown.ty())
        && match (&refinements.range, known) {
            (Range::Prefix(prefix), Value::String(text)) => text.starts_with(prefix.as_str()),
            (_, Value::Number(number)) if *refinements != Refinements::default() => {
                lies_between(number, refinements.bounds())
            }
            (&Range::Length { min, max }, collection) => {
                let (least, greatest) = collection.length_range();
                min <= greatest && least <= max
            }
            _ => true,
        }
}

/// Once a number is refined at all, a missing bound is an infinity that is left out.
fn lies_between(number: &Number, (low, high): (Option<&Bound>, Option<&Bound>)) -> bool {
    let passes = |bound: Option<&Bound>, inside: std::cmp::Ordering| match bound {
        Some(bound) => {
            number.compare(&bound.number) == inside || (bound.inclusive && *number == bound.number)
        }
        None => !number.is_infinite() || number.is_negative() != inside.is_gt(),
    };
    passes(low, std::cmp::Ordering::Greater) && passes(high, std::cmp::Ordering::Less)
}

/// The same type, marks, refinements and contents. Causes take no part.
impl PartialEq for Value {
    fn eq(&self, other: &Value) -> bool {
        match (self, other) {
            (Value::String(left), Value::String(right)) => left == right,
            (Value::Number(left), Value::Number(right)) => left == right,
            (Value::Bool(left), Value::Bool(right)) => left == right,
            (Value::Null(left), Value::Null(right)) => left == right,
            _ if self.is_same_container(other) => true,
            (Value::List(left), Value::List(right)) | (Value::Tuple(left), Value::Tuple(right)) => {
                left[..] == right[..] && left.element_type() == right.element_type()
            }
            (Value::Set(left), Value::Set(right)) => {
                same_members(left, right) && left.element_type() == right.element_type()
            }
            (Value::Map(left), Value::Map(right)) | (Value::Object(left), Value::Object(right)) => {
                left.keys().same_as(right.keys())
                    && left.values() == right.values()
                    && left.element_type() == right.element_type()
                    && left.open().is_some() == right.open().is_some()
            }
            (Value::Unknown(left), Value::Unknown(right)) => {
                left.ty() == right.ty() && left.refinements() == right.refinements()
            }
            (Value::Marked(left), Value::Marked(right)) => {
                left.marks() == right.marks() && left.value() == right.value()
            }
            _ => false,
        }
    }
}

impl Eq for Value {}

/// Members that tie in a set's order stay in the order they came in, which equality must ignore.
fn same_members(left: &Seq, right: &Seq) -> bool {
    left.len() == right.len()
        && left.iter().zip(right.iter()).find(|(a, b)| a != b).is_none_or(|(a, b)| {
            order::sort_key(a) == order::sort_key(b) && left.iter().all(|item| right.position(item).is_some())
        })
}

impl Hash for Value {
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self {
            Value::Null(_) => state.write_u8(2),
            Value::Unknown(unknown) => unknown.refinements().prefix().hash(state),
            Value::Bool(flag) => flag.hash(state),
            Value::Number(number) => number.hash(state),
            Value::String(text) => text.hash(state),
            Value::List(items) | Value::Tuple(items) => items[..].hash(state),
            Value::Set(items) => {
                let hashes = items.iter().map(|item| FxBuildHasher.hash_one(item));
                state.write_u64(hashes.fold(0, |sum, hash| sum.wrapping_add(hash ^ (hash >> 29))));
            }
            Value::Map(dict) | Value::Object(dict) => dict.iter().for_each(|entry| entry.hash(state)),
            Value::Marked(marked) => marked.value().hash(state),
        }
    }
}
