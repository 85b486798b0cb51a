//! The order in which Terraform lists the elements of a set.

use std::cmp::Ordering;

use super::Value;
use crate::formats::quote::write_go;

/// Orders strings, numbers and bools naturally. Unknowns follow them, and nulls come last.
pub(super) fn compare_primitives(left: &Value, right: &Value) -> Ordering {
    match (left, right) {
        (Value::String(left), Value::String(right)) => left.cmp(right),
        (Value::Number(left), Value::Number(right)) => left.compare(right),
        (Value::Bool(left), Value::Bool(right)) => left.cmp(right),
        _ => rank(left).cmp(&rank(right)),
    }
}

pub(super) fn rank(value: &Value) -> u8 {
    match value {
        Value::Null(_) => 2,
        Value::Unknown(_) => 1,
        _ => 0,
    }
}

pub(super) fn sort_key(value: &Value) -> String {
    let mut key = String::new();
    write_sort_key(&mut key, value);
    key
}

/// Terraform orders containers by the bytes of this text. So `[10]` comes before `[9]`.
pub(super) fn write_sort_key(key: &mut String, value: &Value) {
    match value {
        Value::Null(_) => key.push('~'),
        Value::Unknown(_) => key.push('?'),
        Value::Bool(flag) => key.push(if *flag { 'T' } else { 'F' }),
        Value::Number(number) => match number.to_i64() {
            // Terraform keeps ten digits, so these are written in full.
            Some(whole @ -9_999_999_999..=9_999_999_999) if whole != 0 => {
                key.push_str(itoa::Buffer::new().format(whole));
            }
            _ => key.push_str(&number.hash_text()),
        },
        Value::String(text) => write_go(key, text),
        Value::List(items) | Value::Set(items) => write_items(key, ['[', ']'], items),
        Value::Tuple(_) | Value::Object(_) => write_items(key, ['<', '>'], value.elements()),
        Value::Map(dict) => {
            key.push('{');
            for (name, item) in dict.iter() {
                write_go(key, name);
                key.push(':');
                write_sort_key(key, item);
                key.push(';');
            }
            key.push('}');
        }
        Value::Marked(marked) => write_sort_key(key, marked.value()),
    }
}

fn write_items(key: &mut String, [open, close]: [char; 2], items: &[Value]) {
    key.push(open);
    for item in items {
        write_sort_key(key, item);
        key.push(';');
    }
    key.push(close);
}
