//! Converting a value to a type.

use crate::{Type, Value};

pub fn convert(value: &Value, ty: &Type) -> Result<Value, String> {
    if value.has_type(ty) { Ok(value.clone()) } else { Err(format!("{ty} required")) }
}
