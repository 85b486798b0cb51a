//! Small tools for values that stand for documents and resources.

use serde_json::error::Category;
use tfsh_stdlib::{ConvertError, Str, Type, Value, convert};

/// A member of an object that is not null. It looks through the object's marks.
pub fn field<'a>(object: &'a Value, name: &str) -> Option<&'a Value> {
    object.unmarked().as_dict()?.get(name).filter(|value| !value.is_null())
}

/// A member that is a known string with no marks.
pub fn text<'a>(object: &'a Value, name: &str) -> Option<&'a Str> {
    field(object, name)?.as_str()
}

/// The elements of a member.
pub fn items<'a>(object: &'a Value, name: &str) -> &'a [Value] {
    field(object, name).map_or(&[], |value| value.unmarked().elements())
}

/// The same container with each element changed. Unlike [`Value::map_elements`], it sorts a set afresh.
pub fn rebuild(container: &Value, mut change: impl FnMut(usize, &Value) -> Value) -> Value {
    let mut positions = 0..;
    let change = |item: &Value| change(positions.next().unwrap_or_default(), item);
    match container {
        Value::Set(set) => Value::set(set.element_type().clone(), set.iter().map(change).collect()),
        other => other.map_elements(change),
    }
}

/// Converts a value whose objects may lack attributes. `missing` makes each from its type.
pub fn fit(value: &Value, ty: &Type, missing: &dyn Fn(Type) -> Value) -> Result<Value, ConvertError> {
    convert(&pad(value, ty, missing), ty)
}

fn pad(value: &Value, ty: &Type, missing: &dyn Fn(Type) -> Value) -> Value {
    let (plain, marks) = value.unmark();
    match (plain, ty, ty.element()) {
        (Value::Object(dict), Type::Object(object), _) => {
            let attribute = |(name, ty): (&Str, &Type)| match dict.get(name) {
                Some(given) => pad(given, ty, missing),
                None => missing(ty.clone()),
            };
            Value::object_with_keys(object.names().clone(), object.iter().map(attribute).collect())
                .with_marks(marks)
        }
        (Value::Tuple(_) | Value::Object(_), _, Some(element)) if !element.is_primitive() => {
            plain.map_elements(|item| pad(item, element, missing)).with_marks(marks)
        }
        _ => value.clone(),
    }
}

/// Why a JSON file is not `what` it should be, to follow its name. It quotes nothing, for fear of a secret.
pub fn json_mistake(error: &serde_json::Error, what: &str) -> String {
    let place = format!("line {}, column {}", error.line(), error.column());
    match error.classify() {
        Category::Eof => format!("is cut short: its JSON is unfinished at {place}."),
        Category::Data => {
            format!("is JSON, but does not hold {what}: something is missing or wrong at {place}.")
        }
        Category::Syntax | Category::Io => format!("is not valid JSON: {error}."),
    }
}

/// `value` with the marks that `source` has at the same places. Where their shapes part, it takes them all.
pub fn with_marks_of(value: &Value, source: &Value) -> Value {
    let ((plain, own), (inner, marks)) = (value.unmark(), source.unmark());
    let carry = |item: &Value, from: Option<&Value>| {
        from.map_or_else(|| item.clone(), |from| with_marks_of(item, from))
    };
    match (plain, inner) {
        _ if inner.deep_marks().is_empty() => plain.clone(),
        (Value::Map(dict) | Value::Object(dict), Value::Map(from) | Value::Object(from)) => {
            rebuild(plain, |position, item| carry(item, from.get(&dict.keys()[position])))
        }
        (Value::List(_) | Value::Tuple(_), Value::List(from)) => {
            rebuild(plain, |position, item| carry(item, from.get(position)))
        }
        _ => plain.clone().with_marks(inner.deep_marks()),
    }
    .with_marks(own | marks)
}
