//! Functions that build a map, where a later key replaces an earlier one.

use super::overwrites::{Entries, Entry};
use super::search::check_pairing;
use super::{container_param, wanted};
use crate::{Call, CallError, Cause, Function, Marks, Param, Returns, Shape, Str, Type, Value, Warning};

pub(super) const MERGE: Function = Function {
    name: "merge",
    summary: "Combines maps or objects into one. Under a repeated key the last value wins, and nested maps are \
              not merged. Null arguments are skipped.",
    examples: &[
        ("merge({ a = 1, b = 2 }, null, { b = 3 })", "{ a = 1, b = 3 }"),
        (r#"merge([for k in ["x", "y"] : { (k) = upper(k) }]...)"#, r#"{ x = "X", y = "Y" }"#),
    ],
    variadic: Some(container_param("maps").allow_null().allow_dynamic().allow_unknown()),
    body: merge,
    ..Function::BASE
};

fn merge(call: &Call, args: &[Value]) -> Result<Value, CallError> {
    // Terraform stops checking the arguments at the first that has no type.
    let typed = &args[..args.iter().take_while(|arg| !arg.is_untyped()).count()];
    if let Some(other) = typed.iter().find(|arg| !matches!(arg.kind_name(), "map" | "object")) {
        return Err(not_mergeable(other));
    }
    if !args.iter().all(Value::is_known) {
        return Ok(Value::unknown(if typed.len() < args.len() { Type::Dynamic } else { merged_type(args) }));
    }
    let has_one_type = || args.first().map(Value::ty).filter(|ty| args.iter().all(|arg| arg.has_type(ty)));
    if args.iter().all(Value::is_null)
        && matches!(has_one_type(), Some(Type::Object(object)) if !object.types().is_empty())
    {
        return Err(CallError::failed(
            "Terraform panics when every argument is a null of one object type; add {}",
        ));
    }
    let entries = Entries::new(entries_of(args)?);
    // Even a warning with no details would tell which secrets are equal.
    if let Some(detail) =
        call.expanded_from.filter(|_| !call.has_secrets).and_then(|first| entries.losses(first))
    {
        call.warn(Warning {
            title: "Values lost in merge",
            detail: detail.into(),
            hint: "Make the keys unique by putting the outer loop's key in them, or collect the values under \
                   each key with `{ for ... : key => value... }`.",
        });
    }
    let marks = args.iter().filter(|arg| !arg.is_null()).fold(Marks::NONE, |marks, arg| marks | arg.marks());
    if args.iter().any(Value::is_open) {
        return Ok(merge_open(args, &entries).with_marks(marks));
    }
    let map_type = args.first().filter(|first| first.kind_name() == "map").and_then(|_| has_one_type());
    let (keys, values) = entries.winners(|entry| entry.value.clone());
    Ok(Value::dictionary(map_type.unwrap_or(Type::Dynamic), keys, values).with_marks(marks))
}

fn entries_of(args: &[Value]) -> Result<Vec<Entry<'_>>, CallError> {
    let mut entries = Vec::with_capacity(args.iter().map(|arg| arg.unmarked().elements().len()).sum());
    for (source, arg) in args.iter().enumerate() {
        match arg.unmarked() {
            Value::Map(dict) | Value::Object(dict) => {
                entries.extend(dict.iter().map(|(key, value)| Entry { key, value, source }));
            }
            // Of what escapes Terraform's check, these get through. A set's elements are its keys.
            Value::List(items) | Value::Tuple(items) if items.is_empty() => {}
            Value::Set(items) => {
                for value in items.iter() {
                    entries.push(Entry {
                        key: value.as_str().ok_or_else(|| not_mergeable(arg))?,
                        value,
                        source,
                    });
                }
            }
            Value::Null(_) => {}
            other => return Err(not_mergeable(other)),
        }
    }
    Ok(entries)
}

fn not_mergeable(arg: &Value) -> CallError {
    let is_list = matches!(arg.kind_name(), "list" | "tuple");
    let advice = if is_list { "; to merge its elements, put `...` after it" } else { "" };
    CallError::failed(wanted("a map or object", arg) + advice)
}

/// An open object may replace any key before it, and leaves the result open.
fn merge_open(args: &[Value], entries: &Entries) -> Value {
    let open_cause = |arg: &Value| arg.unmarked().as_dict()?.open().cloned();
    let causes: Vec<(usize, Cause)> =
        args.iter().enumerate().filter_map(|(index, arg)| Some((index, open_cause(arg)?))).collect();
    let (keys, values) = entries.winners(|entry| match causes.last() {
        Some((last_open, cause)) if entry.source < *last_open => {
            let is_secret = !args[entry.source].marks().is_empty();
            Value::unknown_because(
                Type::Dynamic,
                if is_secret { cause.clone() } else { cause.for_attribute(entry.key) },
            )
            .with_marks(entry.value.deep_marks())
        }
        _ => entry.value.clone(),
    });
    let cause = Cause::join(causes.into_iter().map(|(_, cause)| cause));
    Value::open_object(keys.iter().cloned().zip(values).collect(), cause)
}

/// The type of the result when some of the maps and objects are unknown.
fn merged_type(args: &[Value]) -> Type {
    let first = args[0].ty();
    if args.iter().all(|arg| arg.has_type(&first)) {
        return first;
    }
    let mut attributes = Vec::new();
    for arg in args.iter().map(Value::unmarked).filter(|arg| !arg.is_null()) {
        match (arg, arg.ty()) {
            (Value::Map(dict), _) => {
                attributes.extend(dict.iter().map(|(key, value)| (key.clone(), value.ty())))
            }
            (_, Type::Object(object)) if !object.is_open() => {
                attributes.extend(object.iter().map(|(name, ty)| (name.clone(), ty.clone())));
            }
            _ => return Type::Dynamic,
        }
    }
    Type::object(attributes)
}

pub(super) const ZIPMAP: Function = Function {
    name: "zipmap",
    summary: "Pairs keys with values by position. Under a repeated key the last value wins. One unknown key \
              makes the whole result unknown.",
    examples: &[(r#"zipmap(["a", "b"], [1, true])"#, "{ a = 1, b = true }")],
    params: &[Param::new("keys", Shape::List(&Shape::String)).allow_marked(), container_param("values")],
    returns: Returns::Computed(zipped_type),
    body: zipmap,
    ..Function::BASE
};

fn zipmap(call: &Call, args: &[Value]) -> Result<Value, CallError> {
    let (values, values_marks) = args[1].unmark();
    if !args[0].is_wholly_known() {
        return Ok(Value::unknown(zipped_type(args)?).with_marks(args[0].marks() | values_marks));
    }
    let ty = if matches!(values, Value::Tuple(_)) { Type::Dynamic } else { zipped_type(args)? };
    let pairs = key_texts(&args[0], values.elements().len())?.into_iter().zip(values.elements());
    let entries =
        Entries::new(pairs.enumerate().map(|(source, (key, value))| Entry { key, value, source }).collect());
    let marks = args[0].deep_marks() | values_marks;
    if let Some(detail) = entries.losses(0).filter(|_| marks.is_empty() && !call.has_secrets) {
        call.warn(Warning {
            title: "Repeated key in zipmap",
            detail: detail.into(),
            hint: "Make the keys unique, or keep every value with `{ for i, key in keys : key => values[i]... }`.",
        });
    }
    let (keys, values) = entries.winners(|entry| entry.value.clone());
    Ok(Value::dictionary(ty, keys, values).with_marks(marks))
}

fn zipped_type(args: &[Value]) -> Result<Type, CallError> {
    match args[1].ty() {
        Type::List(element) => Ok(Type::Map(element)),
        Type::Tuple(_) if !args[0].is_wholly_known() => Ok(Type::Dynamic),
        Type::Tuple(types) => {
            let names = key_texts(&args[0], types.len())?.into_iter().cloned();
            Ok(Type::object(names.zip(types.iter().cloned()).collect()))
        }
        _ => Err(CallError::failed(wanted("for the values, a list or tuple", &args[1]))),
    }
}

fn key_texts(keys: &Value, value_count: usize) -> Result<Vec<&Str>, CallError> {
    let keys = keys.unmarked().elements();
    check_pairing(keys.len(), value_count)?;
    let texts = keys.iter().enumerate().map(|(index, key)| {
        key.unmarked().as_str().ok_or_else(|| CallError::failed(format!("key {index} is null")))
    });
    texts.collect()
}
