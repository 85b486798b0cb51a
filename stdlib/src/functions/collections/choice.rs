//! Functions that pick one of several values.

use super::{any_param, conforming, wanted};
use crate::{Call, CallError, Function, Param, Returns, Type, Value, convert, unify_values};

const fn candidates(name: &'static str) -> Param {
    any_param(name).allow_null().allow_unknown().allow_dynamic().moves_elements()
}

pub(super) const COALESCE: Function = Function {
    name: "coalesce",
    summary: "Gives the first argument that is neither null nor an empty string, converted to the type that \
              all the arguments have in common.",
    examples: &[(r#"coalesce(null, "", "b")"#, r#""b""#), (r#"coalesce(1, "two")"#, r#""1""#)],
    variadic: Some(candidates("values")),
    body: coalesce,
    ..Function::BASE
};

fn coalesce(_: &Call, args: &[Value]) -> Result<Value, CallError> {
    let common = unify_values(args)
        .ok_or_else(|| CallError::failed("it needs one or more arguments that have a type in common"))?;
    let mut candidates = args.iter().filter_map(|arg| convert(arg, &common).ok());
    match candidates.find(|value| !value.is_null() && value.as_str().is_none_or(|text| !text.is_empty())) {
        Some(Value::Unknown(_)) => Ok(Value::unknown(common.clone())),
        Some(known) => conforming(known, &common),
        None => Err(CallError::failed("every argument is null or an empty string")),
    }
}

pub(super) const COALESCELIST: Function = Function {
    name: "coalescelist",
    summary: "Gives the first list or tuple that is not empty.",
    examples: &[(r#"coalescelist([], ["a"], ["b"])"#, r#"["a"]"#)],
    variadic: Some(candidates("lists")),
    body: coalescelist,
    ..Function::BASE
};

fn coalescelist(_: &Call, args: &[Value]) -> Result<Value, CallError> {
    let known = &args[..args.iter().take_while(|arg| arg.is_known()).count()];
    if let Some(other) = known.iter().find(|arg| !matches!(arg.kind_name(), "list" | "tuple")) {
        return Err(CallError::failed(wanted("a list or tuple", other)));
    }
    match known.iter().find(|list| !list.elements().is_empty()) {
        Some(list) => Ok(list.clone()),
        None if known.len() < args.len() => Ok(Value::unknown(Type::Dynamic)),
        None => Err(CallError::failed("no argument is a list with at least one element")),
    }
}

pub(super) const ONE: Function = Function {
    name: "one",
    summary: "Gives the only element of a list, set or tuple, or null if it is empty. More is an error.",
    examples: &[(r#"one(["a"])"#, r#""a""#), ("one([])", "null")],
    params: &[any_param("list")],
    returns: Returns::Computed(|args| only_element_type(&args[0])),
    never_null: false,
    body: one,
    ..Function::BASE
};

fn one(_: &Call, args: &[Value]) -> Result<Value, CallError> {
    let list = &args[0];
    match list.as_seq().map(|items| (&items[..], items.element_type())) {
        Some(([only], _)) => Ok(only.clone()),
        Some(([], element)) => Ok(Value::Null(element.clone())),
        Some((items, _)) if list.length_range().0 > 1 => Err(too_many(items.len())),
        _ => only_element_type(list).map(Value::unknown),
    }
}

fn only_element_type(list: &Value) -> Result<Type, CallError> {
    match list.ty() {
        Type::List(element) | Type::Set(element) => Ok((*element).clone()),
        Type::Tuple(types) if types.len() > 1 => Err(too_many(types.len())),
        Type::Tuple(types) => Ok(types.first().cloned().unwrap_or(Type::Dynamic)),
        _ => Err(CallError::argument(0, wanted("a list, set or tuple", list))),
    }
}

fn too_many(count: usize) -> CallError {
    CallError::argument(0, format!("it may have at most one element, but has {count}"))
}
