//! The values that completion looks into.

use std::sync::atomic::Ordering;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use tfsh_stdlib::{Str, Type, Value};

use super::cursor::Cursor;
use crate::config::Mode;
use crate::shell::Session;
use crate::syntax::{Expr, parse_expression, tokens};

/// The line editor reads no key during a completion, Ctrl-C included.
const TIME_LIMIT: Duration = Duration::from_secs(1);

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
    let expr = parse_expression(session.sources(), session.sources().add("<completion>", code)).ok()?;
    peek_briefly(session, &expr)
}

fn peek_briefly(session: &mut Session, expr: &Expr) -> Option<Value> {
    session.budget().reset();
    let (interrupted, (finished, waiting)) = (session.budget().interrupt_flag(), mpsc::channel::<()>());
    thread::scope(|scope| {
        scope.spawn(move || {
            interrupted
                .store(waiting.recv_timeout(TIME_LIMIT) == Err(RecvTimeoutError::Timeout), Ordering::Relaxed);
        });
        let value = session.workspace_mut().peek(expr);
        drop(finished);
        value
    })
}

fn mentions(code: &str, name: &str) -> bool {
    tokens(code).any(|token| &code[token.range()] == name)
}

/// The attributes or keys that may follow `code`. Those of a sensitive value are secret too.
pub(super) fn members(session: &mut Session, cursor: &Cursor, code: &str) -> Vec<Str> {
    let Some(mut value) = value_at(session, cursor, code) else {
        return in_schema(session, code).unwrap_or_default();
    };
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

/// The attributes of a resource's type, for an instance that is in error.
fn in_schema(session: &Session, code: &str) -> Option<Vec<Str>> {
    let (mode, address) = mode_of(code);
    let (type_name, name) = address.split_once('.').filter(|(_, name)| !name.contains('.'))?;
    let resource = code.strip_suffix(&name[name.find('[').unwrap_or(name.len())..])?;
    let is_declared = session.workspace().names().iter().any(|declared| declared == resource);
    Some(session.workspace().mock().schema(mode, type_name).filter(|_| is_declared)?.names().to_vec())
}

/// The kind of resource that an address names, and the address from its type on.
pub(super) fn mode_of(address: &str) -> (Mode, &str) {
    address.strip_prefix("data.").map_or((Mode::Managed, address), |rest| (Mode::Data, rest))
}
