//! From an instance's JSON to a value with its types, unknowns and marks.

use std::ops::Range;

use rustc_hash::FxHashMap;
use tfsh_stdlib::formats::json;
use tfsh_stdlib::{Budget, Cause, Marks, Origin, Reason, Str, Type, Value};

use super::{File, Parts, StoredInstance};
use crate::mock::schema::type_from_json;
use crate::mock::values::{field, fit, rebuild};
use crate::syntax::Diagnostic;

pub fn decode(instance: &StoredInstance) -> Result<Value, Diagnostic> {
    let StoredInstance { file, parts, address, .. } = instance;
    let schema = file.catalog.of_usual_provider(instance.mode, &instance.type_name);
    let stored = untyped(file, address, parts)?;
    let Some(dict) = stored.as_dict() else {
        return Err(file.invalid(format!("has no object of attributes for {address}.")));
    };
    // The state may come from another version of the provider, so what does not fit is kept as it is.
    let typed = |name: &Str, value: &Value| {
        let ty =
            schema.as_ref().and_then(|schema| schema.get(name)).map_or(&Type::Dynamic, |member| &member.ty);
        let (plain, marks) = value.unmark();
        let value = with_own_type(plain).filter(|_| parts.is_state_file && ty.is_dynamic());
        let value = value.as_ref().unwrap_or(plain);
        (name.clone(), fit(value, ty, &Value::Null).unwrap_or_else(|_| value.clone()).with_marks(marks))
    };
    let members = schema.iter().flat_map(|schema| schema.iter());
    let absent = members.filter(|(name, _)| dict.get(name).is_none());
    let absent = absent.map(|(name, member)| (name.clone(), Value::Null(member.ty.clone())));
    let mut object =
        Value::object(dict.iter().map(|(name, value)| typed(name, value)).chain(absent).collect());
    if parts.is_state_file {
        let paths = part(file, address, &parts.sensitive)?;
        object = mark_paths(&object, &paths.elements().iter().map(Value::elements).collect::<Vec<_>>());
    }
    Ok(schema.map_or_else(|| object.clone(), |schema| schema.conceal(&object)))
}

pub fn output(file: &File, name: &str, parts: &Parts, ty: Option<Range<usize>>) -> Result<Value, Diagnostic> {
    let address = Str::from(format!("output.{name}"));
    let value = untyped(file, &address, parts)?;
    let ty = type_from_json(&part(file, &address, &ty)?);
    Ok(ty.and_then(|ty| fit(&value, &ty, &Value::Null).ok()).unwrap_or(value))
}

/// What stands for an instance that is missing before `next`.
pub fn absent(next: &StoredInstance) -> Value {
    let owner = next.address.rsplit_once('[').map_or("", |(resource, _)| resource);
    unknown(&owner.into(), "")
}

fn unknown(owner: &Str, path: &str) -> Value {
    let attribute = path.trim_start_matches('.').into();
    let origin = Origin { owner: owner.clone(), attribute, reason: Reason::Computed, span: None };
    Value::unknown_because(Type::Dynamic, Cause::origin(origin))
}

fn part(file: &File, address: &str, range: &Option<Range<usize>>) -> Result<Value, Diagnostic> {
    let Some(range) = range else { return Ok(Value::NULL) };
    json::decode(&file.text[range.clone()], &Budget::new(u64::MAX))
        .map_err(|error| file.invalid(format!("has a value for {address} that cannot be read: {error}")))
}

/// The values with the masks applied.
fn untyped(file: &File, address: &Str, parts: &Parts) -> Result<Value, Diagnostic> {
    let value =
        blur(&part(file, address, &parts.values)?, &part(file, address, &parts.unknown)?, address, "");
    Ok(if parts.is_state_file { value } else { mark(&value, &part(file, address, &parts.sensitive)?) })
}

/// A state file gives a value of no fixed type as `{"value": ..., "type": ...}`.
fn with_own_type(wrapped: &Value) -> Option<Value> {
    let dict = wrapped.as_dict().filter(|dict| dict.len() == 2)?;
    fit(dict.get("value")?, &type_from_json(dict.get("type")?)?, &Value::Null).ok()
}

/// Puts an unknown wherever the mask is true. An object lacks its unknown attributes.
fn blur(value: &Value, mask: &Value, owner: &Str, path: &str) -> Value {
    match (mask, value) {
        (Value::Bool(true), _) => unknown(owner, path),
        (Value::Object(mask), Value::Object(dict)) if !mask.is_empty() => {
            let known = dict.iter().map(|(name, value)| (name.clone(), value.clone()));
            let blurred = mask.iter().map(|(name, mask)| {
                let value = dict.get(name).unwrap_or(&Value::NULL);
                (name.clone(), blur(value, mask, owner, &format!("{path}.{name}")))
            });
            Value::object(known.chain(blurred).collect())
        }
        (Value::Tuple(mask), Value::Tuple(_)) => rebuild(value, |position, item| {
            blur(item, mask.get(position).unwrap_or(&Value::NULL), owner, &format!("{path}[{position}]"))
        }),
        _ => value.clone(),
    }
}

/// Marks the value wherever the mask is true.
fn mark(value: &Value, mask: &Value) -> Value {
    match (mask, value) {
        (Value::Object(mask), Value::Object(dict)) if !mask.is_empty() => rebuild(value, |position, item| {
            mark(item, mask.get(&dict.keys()[position]).unwrap_or(&Value::NULL))
        }),
        (Value::Tuple(mask), Value::Tuple(_)) => {
            rebuild(value, |position, item| mark(item, mask.get(position).unwrap_or(&Value::NULL)))
        }
        (Value::Bool(true), _) => value.clone().with_marks(Marks::SENSITIVE),
        _ => value.clone(),
    }
}

/// Marks what a state file's paths lead to. Where one cannot be followed further, it marks all that is there.
fn mark_paths(value: &Value, paths: &[&[Value]]) -> Value {
    let (plain, mut marks) = value.unmark();
    let mut inner: FxHashMap<usize, Vec<&[Value]>> = FxHashMap::default();
    for path in paths {
        let key = path.first().and_then(|step| field(step, "value"));
        let position = match (plain, key.map(|key| field(key, "value").unwrap_or(key))) {
            (Value::Map(dict) | Value::Object(dict), Some(Value::String(name))) => dict.keys().position(name),
            (Value::List(_) | Value::Tuple(_), Some(Value::Number(index))) => {
                index.to_i64().and_then(|index| index.try_into().ok())
            }
            _ => {
                marks |= Marks::SENSITIVE;
                None
            }
        };
        position.into_iter().for_each(|position| inner.entry(position).or_default().push(&path[1..]));
    }
    let follow = |position, item: &Value| {
        inner.get(&position).map_or_else(|| item.clone(), |paths| mark_paths(item, paths))
    };
    if inner.is_empty() { plain.clone() } else { rebuild(plain, follow) }.with_marks(marks)
}
