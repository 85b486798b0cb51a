//! Values as HCL that reads back as the same data.

use std::io;

use hcl::{Expression, Identifier, ObjectKey, expr::Variable};
use tfsh_stdlib::formats::quote;
use tfsh_stdlib::{Budget, CallError, Value, is_identifier};

pub(super) fn encode(value: &Value, budget: &Budget) -> Result<String, CallError> {
    let mut text = Bounded { bytes: Vec::new(), budget };
    let written = hcl::format::to_writer(&mut text, &hcl_expression(value));
    budget.allow(text.bytes.len() as u64)?;
    written.map_err(|error| CallError::failed(error.to_string()))?;
    String::from_utf8(text.bytes).map_err(|error| CallError::failed(error.to_string()))
}

/// Stops at the limit, since indentation can make the text of a deep value far larger than the value.
struct Bounded<'a> {
    bytes: Vec<u8>,
    budget: &'a Budget,
}

impl io::Write for Bounded<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.budget.allow(self.bytes.len() as u64).map_err(|_| io::ErrorKind::OutOfMemory)?;
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// The literal for a value. An unknown or marked part becomes `null`.
pub fn hcl_expression(value: &Value) -> Expression {
    match value {
        Value::Bool(flag) => Expression::Bool(*flag),
        Value::Number(number) if number.is_infinite() => verbatim(format!("{} / 0", number.signum())),
        // The library's numbers have 64 bits.
        Value::Number(number) => verbatim(number.to_string()),
        Value::String(text) => string(text),
        Value::List(items) | Value::Set(items) | Value::Tuple(items) => {
            items.iter().map(hcl_expression).collect()
        }
        Value::Map(dict) | Value::Object(dict) => Expression::Object(
            dict.iter().map(|(key, item)| (object_key(key), hcl_expression(item))).collect(),
        ),
        Value::Null(_) | Value::Unknown(_) | Value::Marked(_) => Expression::Null,
    }
}

fn object_key(key: &str) -> ObjectKey {
    if is_identifier(key) { Identifier::unchecked(key).into() } else { string(key).into() }
}

/// The library misses a template marker that follows a `$` or `%`.
fn string(text: &str) -> Expression {
    if text.contains('{') { verbatim(quote::hcl(text)) } else { Expression::String(text.into()) }
}

fn verbatim(text: String) -> Expression {
    Variable::unchecked(text).into()
}
