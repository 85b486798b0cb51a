//! Values and types to JSON text.

use std::fmt::Write;

use crate::formats::quote::{unprintable_or, write_quoted};
use crate::{Budget, CallError, Type, Value};

/// The text that `jsonencode` gives. It fails on an infinity, an unknown or a mark.
pub fn encode(value: &Value, budget: &Budget) -> Result<String, CallError> {
    // About enough for most values, which spares copying a large text as it grows.
    let mut out = String::with_capacity((value.summary().size().min(budget.limit()) / 2) as usize);
    write(&mut out, value, budget)?;
    Ok(out)
}

/// Like [`encode`], appending to `out`.
pub fn write(out: &mut String, value: &Value, budget: &Budget) -> Result<(), CallError> {
    match value {
        Value::Null(_) => out.push_str("null"),
        Value::Bool(flag) => out.push_str(if *flag { "true" } else { "false" }),
        Value::Number(number) if number.is_infinite() => {
            return Err(CallError::failed("JSON has no way to write infinity"));
        }
        Value::Number(number) => number.append_to(out),
        Value::String(text) => write_string(out, text),
        Value::List(items) | Value::Set(items) | Value::Tuple(items) => {
            out.push('[');
            for item in items.iter() {
                write(out, item, budget)?;
                out.push(',');
            }
            close(out, ']');
        }
        Value::Map(dict) | Value::Object(dict) => {
            out.push('{');
            for (key, item) in dict.iter() {
                write_string(out, key);
                out.push(':');
                write(out, item, budget)?;
                out.push(',');
            }
            close(out, '}');
        }
        Value::Unknown(_) | Value::Marked(_) => return Err(crate::formats::not_plain()),
    }
    Ok(budget.allow(out.len() as u64)?)
}

/// Ends an array or object, each of whose elements was followed by a comma.
fn close(out: &mut String, bracket: char) {
    if out.ends_with(',') {
        out.pop();
    }
    out.push(bracket);
}

/// Appends a JSON string. Like Terraform, it escapes the characters that are special in HTML.
pub fn write_string(out: &mut String, text: &str) {
    static DOUBTFUL: [bool; 256] = unprintable_or(b"\"\\<>&");
    write_quoted(out, text, &DOUBTFUL, |out, character, _| match character {
        '\x08' => out.push_str("\\b"),
        '\x0c' => out.push_str("\\f"),
        ..' ' | '<' | '>' | '&' | '\u{2028}' | '\u{2029}' => {
            _ = write!(out, "\\u{:04x}", u32::from(character))
        }
        other => out.push(other),
    });
}

/// Appends a type in the notation of state files and `terraform output -json`, such as `["list","string"]`.
pub fn write_type(out: &mut String, ty: &Type) {
    if ty.is_primitive() || ty.is_dynamic() {
        return write_string(out, ty.kind_name());
    }
    out.push('[');
    write_string(out, ty.kind_name());
    out.push(',');
    match ty {
        Type::Tuple(elements) => {
            out.push('[');
            for element in elements.iter() {
                write_type(out, element);
                out.push(',');
            }
            close(out, ']');
        }
        Type::Object(object) => {
            out.push('{');
            for (name, attribute) in object.iter() {
                write_string(out, name);
                out.push(':');
                write_type(out, attribute);
                out.push(',');
            }
            close(out, '}');
        }
        collection => collection.element().into_iter().for_each(|element| write_type(out, element)),
    }
    out.push(']');
}
