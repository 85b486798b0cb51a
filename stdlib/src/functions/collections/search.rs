//! Functions that look for a value in a sequence.

use super::{any_param, list_param, sequence_like, wanted};
use crate::functions::arguments::{RETURNS_BOOL, RETURNS_NUMBER};
use crate::{Call, CallError, Function, Returns, Seq, Type, Value, convert, unify_values};

enum Search {
    Found(usize),
    Absent,
    /// An unknown before any certain match might be the first match.
    Undecided,
}

fn first_match(items: &Seq, needle: &Value) -> Search {
    let position = certain_match(items, needle);
    if items.may_hold(needle, position.unwrap_or(items.len())) {
        return Search::Undecided;
    }
    position.map_or(Search::Absent, Search::Found)
}

fn certain_match(items: &Seq, needle: &Value) -> Option<usize> {
    match needle {
        // Nulls are equal whatever their types.
        Value::Null(_) => items.iter().position(Value::is_null),
        _ => needle.is_wholly_known().then(|| items.position(needle)).flatten(),
    }
}

pub(super) const CONTAINS: Function = Function {
    name: "contains",
    summary: "Tells whether a list, set or tuple has an element equal to the value. As with ==, nothing is \
              converted first.",
    examples: &[(r#"contains(["a", "b"], "b")"#, "true"), (r#"contains([1, 2], "1")"#, "false")],
    params: &[any_param("list"), any_param("value")],
    returns: RETURNS_BOOL,
    body: contains,
    ..Function::BASE
};

fn contains(_: &Call, args: &[Value]) -> Result<Value, CallError> {
    let items = args[0].as_seq().ok_or_else(|| {
        let advice = if args[0].as_dict().is_some() { "; use keys() or values() on it" } else { "" };
        CallError::failed(wanted("a list, set or tuple", &args[0]) + advice)
    })?;
    let found = certain_match(items, &args[1]).is_some();
    Ok(if !found && items.may_hold(&args[1], items.len()) {
        Value::unknown(Type::Bool)
    } else {
        found.into()
    })
}

pub(super) const INDEX: Function = Function {
    name: "index",
    summary: "Gives the position of the first element equal to the value. It is an error if there is none.",
    examples: &[(r#"index(["a", "b", "b"], "b")"#, "1")],
    params: &[any_param("list"), any_param("value")],
    returns: RETURNS_NUMBER,
    body: |_, args| match &args[0] {
        Value::List(items) | Value::Tuple(items) => match first_match(items, &args[1]) {
            Search::Found(position) => Ok(position.into()),
            Search::Undecided => Ok(Value::unknown(Type::Number)),
            Search::Absent => Err(CallError::failed("no element of the list equals the value")),
        },
        other => Err(CallError::failed(wanted("a list or tuple", other))),
    },
    ..Function::BASE
};

pub(super) const MATCHKEYS: Function = Function {
    name: "matchkeys",
    summary: "Pairs values with keys by position, and keeps the values whose key is in the search set.",
    examples: &[(r#"matchkeys(["i-1", "i-2"], ["east", "west"], ["west"])"#, r#"tolist(["i-2"])"#)],
    params: &[list_param("values"), list_param("keys"), list_param("searchset")],
    returns: Returns::Computed(|args| keys_type(args).map(|_| args[0].ty())),
    body: matchkeys,
    ..Function::BASE
};

fn matchkeys(call: &Call, args: &[Value]) -> Result<Value, CallError> {
    let (values, keys_type) = (&args[0], keys_type(args)?);
    check_pairing(args[1].elements().len(), values.elements().len())?;
    let converted = |list| convert(list, &keys_type).map_err(|error| CallError::failed(error.to_string()));
    let (keys, searched) = (converted(&args[1])?, converted(&args[2])?);
    let nothing = || sequence_like(values, vec![]);
    let Some(searched) = searched.as_seq().filter(|searched| !searched.is_empty()) else {
        return Ok(nothing());
    };
    if !values.is_wholly_known() || !keys.is_wholly_known() {
        return Ok(Value::unknown(values.ty()));
    }
    let mut matches = Vec::new();
    for (key, value) in keys.elements().iter().zip(values.elements()) {
        call.budget.poll()?;
        match first_match(searched, key) {
            Search::Found(_) => matches.push(value.clone()),
            Search::Absent => {}
            // Terraform gives an empty list here, not an unknown one.
            Search::Undecided => return Ok(nothing()),
        }
    }
    Ok(sequence_like(values, matches))
}

fn keys_type(args: &[Value]) -> Result<Type, CallError> {
    unify_values(&args[1..])
        .ok_or_else(|| CallError::failed("the keys and the search set have no common type"))
}

pub(super) fn check_pairing(keys: usize, values: usize) -> Result<(), CallError> {
    if keys == values {
        return Ok(());
    }
    Err(CallError::failed(format!("the number of keys, {keys}, differs from the number of values, {values}")))
}
