//! Values as HCL that reads back as the same data.

use hcl::{Expression, Identifier, ObjectKey, expr::Variable};
use tfsh_stdlib::formats::quote;
use tfsh_stdlib::{Budget, CallError, Value, is_identifier};

/// How many times larger a syntax tree is than the value it stands for.
const TREE_OVERHEAD: u64 = 2;

pub(super) fn encode(value: &Value, budget: &Budget) -> Result<String, CallError> {
    budget.allow(value.summary().size().saturating_mul(TREE_OVERHEAD))?;
    hcl::format::to_string(&hcl_expression(value)).map_err(|error| CallError::failed(error.to_string()))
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
