//! Functions that read a map or object.

use std::collections::BTreeMap;

use super::{any_param, conforming, container_param, wanted};
use crate::functions::arguments::{string_param, text};
use crate::{Call, CallError, Function, Param, Returns, Shape, Str, Type, Value, convert};

const MAP_OF_LISTS: Shape = Shape::Map(&Shape::List(&Shape::String));

fn not_a_map(value: &Value) -> String {
    wanted("a map or object", value)
}

pub(super) const KEYS: Function = Function {
    name: "keys",
    summary: "Gives the keys of a map or object, sorted. They are known even if the values are not.",
    examples: &[("keys({ b = 1, a = 2 })", r#"["a", "b"]"#)],
    params: &[container_param("map").allow_unknown()],
    body: keys,
    ..Function::BASE
};

fn keys(_: &Call, args: &[Value]) -> Result<Value, CallError> {
    let (map, marks) = args[0].unmark();
    let as_values = |keys: &[Str]| keys.iter().cloned().map(Value::from).collect();
    let keys = match map {
        _ if map.has_open_type() => Value::unknown(Type::Dynamic),
        Value::Map(dict) => Value::list(Type::String, as_values(dict.keys())),
        Value::Object(dict) => Value::tuple(as_values(dict.keys())),
        _ => match map.ty() {
            Type::Map(_) => Value::unknown(Type::list(Type::String)),
            Type::Object(object) => Value::tuple(as_values(object.names())),
            _ => return Err(CallError::argument(0, not_a_map(map))),
        },
    };
    Ok(keys.with_marks(marks))
}

pub(super) const VALUES: Function = Function {
    name: "values",
    summary: "Gives the values of a map or object, in the order of their sorted keys.",
    examples: &[("values({ b = 1, a = 2 })", "[2, 1]")],
    params: &[container_param("map")],
    returns: Returns::Computed(|args| values_type(&args[0])),
    body: |_, args| {
        let (map, marks) = args[0].unmark();
        let values = match map {
            Value::Object(dict) => Value::tuple(dict.values().to_vec()),
            _ => Value::sequence(values_type(map)?, map.elements().to_vec()),
        };
        Ok(values.with_marks(marks))
    },
    ..Function::BASE
};

fn values_type(map: &Value) -> Result<Type, CallError> {
    match map.ty() {
        Type::Map(element) => Ok(Type::List(element)),
        Type::Object(object) => Ok(Type::tuple(object.types().to_vec())),
        _ => Err(CallError::failed(not_a_map(map))),
    }
}

pub(super) const LOOKUP: Function = Function {
    name: "lookup",
    summary: "Gives the value under a key, or the default if the key is missing. A key whose value is null is \
              not missing.",
    examples: &[(r#"lookup({ a = 1 }, "b", 0)"#, "0"), (r#"lookup({ a = null }, "a", 0)"#, "null")],
    params: &[container_param("map").allow_unknown(), string_param("key").allow_unknown().allow_marked()],
    variadic: Some(any_param("default").allow_null().allow_unknown().allow_dynamic().allow_marked()),
    never_null: false,
    body: lookup,
    ..Function::BASE
};

fn lookup(_: &Call, args: &[Value]) -> Result<Value, CallError> {
    if args.len() > 3 {
        return Err(CallError::failed("it takes a map, a key and at most one default"));
    }
    let ((map, map_marks), (key, key_marks)) = (args[0].unmark(), args[1].unmark());
    let (key, default) = (key.as_str(), args.get(2));
    let missing = || format!("there is no key {:?}, and no default is given", text(args[1].unmarked()));
    let or_default = |found: Option<Value>| {
        found.or_else(|| default.cloned()).ok_or_else(|| CallError::argument(0, missing()))
    };
    let result = match (map, key) {
        (Value::Object(dict), Some(key)) if key_marks.is_empty() => or_default(dict.attribute(key))?,
        (Value::Object(dict), Some(key)) => or_default(dict.secret_attribute(key))?,
        (Value::Object(_), None) => Value::unknown(Type::Dynamic),
        _ => match (map.ty(), key) {
            (Type::Object(object), Some(key)) => {
                Value::unknown(or_default(object.attribute(key).cloned().map(Value::unknown))?.ty())
            }
            (Type::Object(_), None) => Value::unknown(Type::Dynamic),
            (Type::Map(element), _) => {
                let default =
                    default.map(|default| convert(default, &element)).transpose().map_err(|error| {
                        CallError::argument(
                            2,
                            format!("it must have the type of the map's elements: {error}"),
                        )
                    })?;
                match map.as_dict().zip(key) {
                    Some((dict, key)) => match dict.get(key) {
                        Some(found) => found.clone(),
                        None => conforming(default.ok_or_else(|| CallError::failed(missing()))?, &element)?,
                    },
                    None => Value::unknown((*element).clone()),
                }
            }
            _ => return Err(CallError::argument(0, not_a_map(map))),
        },
    };
    Ok(result.with_marks(map_marks | key_marks))
}

pub(super) const TRANSPOSE: Function = Function {
    name: "transpose",
    summary: "Turns a map of lists of strings inside out: each string becomes a key, and lists the keys that \
              held it.",
    examples: &[(
        r#"transpose({ ana = ["dev", "ops"], bo = ["dev"] })"#,
        r#"tomap({ dev = tolist(["ana", "bo"]), ops = tolist(["ana"]) })"#,
    )],
    params: &[Param::new("map", MAP_OF_LISTS)],
    returns: Returns::Fixed(MAP_OF_LISTS),
    body: transpose,
    ..Function::BASE
};

fn transpose(call: &Call, args: &[Value]) -> Result<Value, CallError> {
    let Some(dict) = args[0].as_dict().filter(|_| args[0].is_wholly_known()) else {
        return Ok(Value::unknown(MAP_OF_LISTS.to_type()));
    };
    let mut holders: BTreeMap<&Str, Vec<Value>> = BTreeMap::new();
    for (key, list) in dict.iter() {
        call.budget.poll()?;
        let items =
            list.as_seq().ok_or_else(|| CallError::failed(format!("the list under {key:?} is null")))?;
        for item in items.iter() {
            let item = item
                .as_str()
                .ok_or_else(|| CallError::failed(format!("the list under {key:?} holds a null")))?;
            holders.entry(item).or_default().push(key.clone().into());
        }
    }
    let strings = dict.element_type();
    let entries =
        holders.into_iter().map(|(item, keys)| (item.clone(), Value::sequence(strings.clone(), keys)));
    Ok(Value::map(strings.clone(), entries.collect()))
}
