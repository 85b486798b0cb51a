//! Functions that make, filter or reorder a list.

use std::cmp::Ordering;

use rustc_hash::FxHashSet;

use super::{container_param, list_param, sequence_like, wanted};
use crate::functions::arguments::{RETURNS_STRINGS, number, number_param};
use crate::{Call, CallError, Function, Number, Param, Range, Returns, Shape, Type, Value};

const STRINGS: Param = Param::new("list", Shape::List(&Shape::String));

/// Terraform's limit on the length of a range.
const MAX_RANGE: usize = 1024;

pub(super) const COMPACT: Function = Function {
    name: "compact",
    summary: "Drops the nulls and empty strings from a list of strings. One unknown element makes the whole \
              result unknown.",
    examples: &[(r#"compact(["a", "", null, "b"])"#, r#"tolist(["a", "b"])"#)],
    params: &[STRINGS],
    returns: RETURNS_STRINGS,
    body: |_, args| Ok(filtered(&args[0], |item| item.as_str().is_some_and(|text| !text.is_empty()))),
    ..Function::BASE
};

pub(super) const DISTINCT: Function = Function {
    name: "distinct",
    summary: "Drops repeated elements and keeps the order of the rest. One unknown part makes the whole result \
              unknown.",
    examples: &[(r#"distinct(["b", "a", "b"])"#, r#"tolist(["b", "a"])"#)],
    params: &[list_param("list")],
    returns: Returns::Computed(|args| Ok(args[0].ty())),
    body: |_, args| {
        let mut seen = FxHashSet::default();
        Ok(filtered(&args[0], |item| seen.insert(item)))
    },
    ..Function::BASE
};

fn filtered<'a>(list: &'a Value, mut keep: impl FnMut(&'a Value) -> bool) -> Value {
    if !list.is_wholly_known() {
        return Value::unknown(list.ty());
    }
    sequence_like(list, list.elements().iter().filter(|item| keep(item)).cloned().collect())
}

pub(super) const RANGE: Function = Function {
    name: "range",
    summary: "Counts from a start up to a limit, which is left out: range(limit), range(start, limit) or \
              range(start, limit, step). It gives at most 1024 numbers.",
    examples: &[("range(3)", "tolist([0, 1, 2])"), ("range(10, 4, -3)", "tolist([10, 7])")],
    variadic: Some(number_param("params")),
    returns: Returns::Fixed(Shape::List(&Shape::Number)),
    body: range,
    ..Function::BASE
};

fn range(_: &Call, args: &[Value]) -> Result<Value, CallError> {
    let (mut next, limit) = match args {
        [limit] => (Number::from(0_i64), number(limit)),
        [start, limit] | [start, limit, _] => (number(start).clone(), number(limit)),
        _ => return Err(CallError::failed("it takes one, two or three arguments")),
    };
    let unit_step = || Number::from(if limit.compare(&next).is_lt() { -1_i64 } else { 1 });
    let step = args.get(2).map_or_else(unit_step, |step| number(step).clone());
    let (ahead, wrong_way) = if step.signum() < 0 {
        (Ordering::Less, "with a negative step, the limit must not be above the start")
    } else {
        (Ordering::Greater, "with a positive step, the limit must not be below the start")
    };
    if limit.compare(&next) == ahead.reverse() {
        return Err(CallError::argument(1, wrong_way));
    }
    let mut items = Vec::new();
    while limit.compare(&next) == ahead && *limit != next {
        if items.len() == MAX_RANGE {
            return Err(CallError::failed(
                "the result would pass Terraform's limit of 1024 numbers; combine two ranges with setproduct()",
            ));
        }
        let following = next.add(&step).map_err(|error| CallError::failed(error.to_string()))?;
        items.push(std::mem::replace(&mut next, following).into());
    }
    Ok(Value::list(Type::Number, items))
}

pub(super) const REVERSE: Function = Function {
    name: "reverse",
    summary: "Gives the elements in the opposite order. A set becomes a list.",
    examples: &[(r#"reverse([1, "a"])"#, r#"["a", 1]"#)],
    params: &[container_param("list")],
    returns: Returns::Computed(|args| reversed_type(&args[0])),
    body: |_, args| {
        let (list, marks) = args[0].unmark();
        let items = list.elements().iter().rev().cloned().collect();
        let reversed = match list {
            Value::Tuple(_) => Value::tuple(items),
            _ => Value::sequence(reversed_type(list)?, items),
        };
        Ok(reversed.with_marks(marks))
    },
    ..Function::BASE
};

fn reversed_type(list: &Value) -> Result<Type, CallError> {
    match list.ty() {
        Type::List(element) | Type::Set(element) => Ok(Type::List(element)),
        Type::Tuple(types) => Ok(Type::tuple(types.iter().rev().cloned().collect())),
        _ => Err(CallError::argument(0, wanted("a list, set or tuple", list))),
    }
}

pub(super) const SORT: Function = Function {
    name: "sort",
    summary: "Sorts strings by their Unicode code points. Numbers are sorted as text.",
    examples: &[
        (r#"sort(["b", "a", "B"])"#, r#"tolist(["B", "a", "b"])"#),
        ("sort([9, 10])", r#"tolist(["10", "9"])"#),
    ],
    params: &[STRINGS.allow_unknown()],
    returns: RETURNS_STRINGS,
    body: sort,
    ..Function::BASE
};

fn sort(_: &Call, args: &[Value]) -> Result<Value, CallError> {
    let list = &args[0];
    if !list.is_wholly_known() {
        return Ok(Value::unknown_in(list.ty(), Range::of_length(list.length_range())));
    }
    if let Some(index) = list.elements().iter().position(Value::is_null) {
        return Err(CallError::failed(format!("element {index} is null; compact() drops nulls")));
    }
    let mut items = list.elements().to_vec();
    items.sort_unstable_by(|left, right| left.as_str().cmp(&right.as_str()));
    Ok(sequence_like(list, items))
}
