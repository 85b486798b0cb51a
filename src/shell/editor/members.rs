//! The values that completion looks into.

use tfsh_stdlib::{Str, Type, Value};

use super::cursor::Cursor;
use crate::shell::Session;
use crate::syntax::parse_expression;

/// The value of `code` where the cursor is, with each loop variable at its collection's first element.
pub(super) fn value_at(session: &mut Session, cursor: &Cursor, code: &str) -> Option<Value> {
    let mut code = code.to_owned();
    for each in cursor.loops().rev() {
        if each.names.iter().any(|name| mentions(&code, name)) {
            let (names, collection) = (each.names.join(", "), each.collection);
            for (position, name) in each.names.iter().enumerate() {
                code = format!("[for {name} in [_first[{position}]] : {code}][0]");
            }
            code = format!("[for _first in [[for {names} in {collection} : [{names}]][0]] : {code}][0]");
        }
    }
    session.budget().reset();
    let expr = parse_expression(session.sources(), session.sources().add("<completion>", code)).ok()?;
    session.workspace_mut().peek(&expr)
}

fn mentions(code: &str, name: &str) -> bool {
    crate::syntax::tokens(code).any(|token| &code[token.range()] == name)
}

/// The attributes or keys that may follow `code`. Those of a sensitive value are secret too.
pub(super) fn members(session: &mut Session, cursor: &Cursor, code: &str) -> Vec<Str> {
    let Some(mut value) = value_at(session, cursor, code) else { return Vec::new() };
    let splats = code.matches("[*]").chain(code.matches(".*")).count();
    for _ in 0..splats {
        value = value.as_seq().and_then(|items| items.first()).unwrap_or(&value).clone();
    }
    match &value {
        Value::Map(dict) | Value::Object(dict) => dict.keys().to_vec(),
        Value::Unknown(_) => match value.ty() {
            Type::Object(object) => object.names().to_vec(),
            _ => Vec::new(),
        },
        _ => Vec::new(),
    }
}
