//! Functions that reduce a collection to one number or bool.

use super::{any_param, wanted};
use crate::functions::arguments::{RETURNS_BOOL, RETURNS_NUMBER};
use crate::{Bound, Call, CallError, Function, Number, Param, Range, Shape, Type, Value, convert, graphemes};

const BOOLS: Param = Param::new("list", Shape::List(&Shape::Bool));

pub(super) const ALLTRUE: Function = Function {
    name: "alltrue",
    summary: "Tells whether every element is true. An empty list passes, and a null counts as false.",
    examples: &[(r#"alltrue([true, "true"])"#, "true"), ("alltrue([for n in [1, 0] : n > 0])", "false")],
    params: &[BOOLS],
    returns: RETURNS_BOOL,
    body: |_, args| {
        Ok(match args[0].elements().iter().find(|item| item.as_bool() != Some(true)) {
            Some(item) if !item.is_known() => Value::unknown(Type::Bool),
            obstacle => obstacle.is_none().into(),
        })
    },
    ..Function::BASE
};

pub(super) const ANYTRUE: Function = Function {
    name: "anytrue",
    summary: "Tells whether at least one element is true. One true element settles it, even beside unknown ones.",
    examples: &[("anytrue([false, true])", "true"), ("anytrue([])", "false")],
    params: &[BOOLS],
    returns: RETURNS_BOOL,
    body: |_, args| {
        let found = args[0].elements().iter().any(|item| item.as_bool() == Some(true));
        Ok(if found || args[0].is_wholly_known() { found.into() } else { Value::unknown(Type::Bool) })
    },
    ..Function::BASE
};

pub(super) const LENGTH: Function = Function {
    name: "length",
    summary: "Counts the elements of a collection, or the characters of a string as a reader sees them. \
              The length of a set with unknown elements is unknown, since they may turn out equal.",
    examples: &[("length([1, 2, 2])", "3"), ("length({ a = 1 })", "1"), (r#"length("héllo")"#, "5")],
    params: &[any_param("value").allow_unknown().allow_dynamic().allow_marked()],
    returns: RETURNS_NUMBER,
    body: length,
    ..Function::BASE
};

fn length(_: &Call, args: &[Value]) -> Result<Value, CallError> {
    let (value, marks) = args[0].unmark();
    let unsuited = || CallError::failed(wanted("a string or a collection", value));
    let length = match value {
        Value::String(text) => graphemes::count(text).into(),
        Value::Bool(_) | Value::Number(_) => return Err(unsuited()),
        Value::Unknown(unknown) => match unknown.ty() {
            Type::Bool | Type::Number => return Err(unsuited()),
            Type::Dynamic => Value::unknown(Type::Number),
            Type::String => count_between(graphemes::count(unknown.refinements().prefix()), None),
            _ => count_elements(value),
        },
        _ => count_elements(value),
    };
    Ok(length.with_marks(marks))
}

fn count_elements(collection: &Value) -> Value {
    match collection.length_range() {
        (least, greatest) if least == greatest => least.into(),
        (least, greatest) => count_between(least, Some(greatest)),
    }
}

fn count_between(least: usize, greatest: Option<usize>) -> Value {
    let bound = |count| Bound { number: i64::try_from(count).unwrap_or(i64::MAX).into(), inclusive: true };
    Value::unknown_in(Type::Number, Range::Between(Box::new((Some(bound(least)), greatest.map(bound)))))
}

pub(super) const SUM: Function = Function {
    name: "sum",
    summary: "Adds up a list or set of numbers, which must not be empty.",
    examples: &[("sum([1, 2, 3.5])", "6.5"), (r#"sum(["4", 5])"#, "9")],
    params: &[any_param("list")],
    returns: RETURNS_NUMBER,
    body: sum,
    ..Function::BASE
};

fn sum(call: &Call, args: &[Value]) -> Result<Value, CallError> {
    let list = &args[0];
    let items = list.as_seq().ok_or_else(|| CallError::argument(0, wanted("a list or set", list)))?;
    if items.is_empty() {
        return Err(CallError::argument(0, "an empty list has no sum; try sum(concat([0], list))"));
    }
    if !list.is_wholly_known() {
        return Ok(Value::unknown(Type::Number));
    }
    let term = |index: usize| -> Result<Number, CallError> {
        match convert(&items[index], &Type::Number) {
            Ok(Value::Number(number)) => Ok(number),
            Ok(_) => Err(CallError::argument(0, format!("element {index} is null, but must be a number"))),
            Err(error) => Err(CallError::argument(0, format!("element {index}: {error}"))),
        }
    };
    let mut total = term(0)?;
    for index in 1..items.len() {
        call.budget.poll()?;
        total = total.add(&term(index)?).map_err(|error| CallError::failed(error.to_string()))?;
    }
    Ok(total.into())
}
