//! Whether a stored object already is what the configuration asks for.

use tfsh_stdlib::formats::json;
use tfsh_stdlib::{Budget, Type, Value, convert};

use super::schema::{Member, Nested, Nesting, Schema, Syntax, Unset};
use super::values::field;

/// Whether applying `arguments` would leave `stored` as it is.
pub fn is_settled(schema: Option<&Schema>, arguments: &Value, stored: &Value) -> bool {
    let Some(arguments) = arguments.unmarked().as_dict() else { return same(arguments, stored) };
    arguments.iter().all(|(name, set)| {
        let stored = field(stored, name).unwrap_or(&Value::NULL);
        match schema.and_then(|schema| schema.get(name)) {
            Some(member) => is_member_settled(member, set, stored),
            None => is_part_of(set, stored),
        }
    })
}

pub fn is_member_settled(member: &Member, set: &Value, stored: &Value) -> bool {
    if is_unset(member, set) {
        return match &member.unset {
            _ if member.computed => true,
            Unset::Default(default) => stored.is_null() || same(default, stored),
            Unset::LeftAlone => is_blank(stored),
            Unset::NotMeasured | Unset::FromProvider => true,
        };
    }
    match &member.nested {
        _ if member.write_only => true,
        Some(nested) if set.is_known() => are_objects_settled(nested, set.unmarked(), stored.unmarked()),
        _ if member.ty.is_dynamic() => same(set, stored),
        _ => same(set, stored) || is_blank(set) && is_blank(stored),
    }
}

/// Whether the configuration leaves a member out.
pub fn is_unset(member: &Member, value: &Value) -> bool {
    value.is_null() || member.syntax == Syntax::Blocks && is_empty(value)
}

/// Whether this is what many providers store in place of null.
pub fn is_blank(value: &Value) -> bool {
    match value.unmarked() {
        Value::Null(_) | Value::Bool(false) => true,
        Value::String(text) => text.is_empty(),
        Value::Number(number) => number.to_i64() == Some(0),
        other => is_empty(other),
    }
}

fn is_empty(value: &Value) -> bool {
    let value = value.unmarked();
    (value.as_seq().is_some() || value.as_dict().is_some()) && value.elements().is_empty()
}

fn are_objects_settled(nested: &Nested, set: &Value, stored: &Value) -> bool {
    let settled = |set: &Value, stored: &Value| is_settled(Some(&nested.schema), set, stored);
    let (set_items, stored_items) = (set.elements(), stored.elements());
    match nested.nesting {
        Nesting::Single | Nesting::Group => !stored.is_null() && settled(set, stored),
        _ if set_items.len() != stored_items.len() => false,
        Nesting::Set => each_has_match(set_items, stored_items, settled),
        Nesting::List | Nesting::Map => set_items.iter().zip(stored_items).all(|(a, b)| settled(a, b)),
    }
}

/// Each search starts after the last match, since both sides are in much the same order.
fn each_has_match(wanted: &[Value], found: &[Value], matches: impl Fn(&Value, &Value) -> bool) -> bool {
    let mut next = 0;
    wanted.iter().all(|item| {
        let position = (next..found.len()).chain(0..next).find(|&at| matches(item, &found[at]));
        position.inspect(|position| next = position + 1).is_some()
    })
}

/// The comparison for a member with no schema, whose stored form has more attributes and its own types.
pub fn is_part_of(set: &Value, stored: &Value) -> bool {
    match (set.unmarked(), stored.unmarked()) {
        (Value::Null(_), _) => true,
        (Value::Object(_) | Value::Map(_), Value::Object(_) | Value::Map(_)) => is_settled(None, set, stored),
        (Value::Tuple(block), Value::Object(_)) => matches!(&**block, [only] if is_part_of(only, stored)),
        (Value::Tuple(a) | Value::List(a) | Value::Set(a), Value::Tuple(b)) => {
            a.len() == b.len() && each_has_match(a, b, is_part_of)
        }
        (set, stored) => {
            let text = |value| convert(value, &Type::String).ok();
            text(set).zip(text(stored)).is_some_and(|(a, b)| same(&a, &b))
                || is_blank(set) && is_blank(stored)
        }
    }
}

/// Providers store a JSON document in their own layout, so two that say the same count as the same.
pub fn same(set: &Value, stored: &Value) -> bool {
    let (set, stored) = (set.unmark_deep().0, stored.unmark_deep().0);
    let document = |value: &Value| {
        let text = value.as_str().filter(|text| text.trim_start().starts_with(['{', '[']))?;
        json::decode(text, &Budget::default()).ok()
    };
    set.decide_equal(&stored) == Some(true)
        || document(&set).is_some_and(|set| document(&stored) == Some(set))
}
