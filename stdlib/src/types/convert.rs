//! Converting a value to a type.

use super::collection::convert_collection;
use super::convertible::check_length;
use super::error::{PathStep, Problem};
use super::{ConvertError, ObjectType, Type, check_convertible};
use crate::number::NumberError;
use crate::{Dict, Number, Range, Refinements, Unknown, Value};

pub(super) type Converted = Result<Value, ConvertError>;

/// Converts a value to a type constraint. A value that has the type already is shared, not copied.
pub fn convert(value: &Value, ty: &Type) -> Converted {
    if ty.has_optional() && value.has_type(&ty.without_optional()) {
        return Ok(value.clone());
    }
    convert_part(value, ty)
}

pub(super) fn convert_part(value: &Value, ty: &Type) -> Converted {
    if ty.is_dynamic() || value.has_type(ty) {
        return Ok(value.clone());
    }
    match (value, ty) {
        (Value::Marked(marked), _) => match convert_part(marked.value(), ty) {
            Ok(converted) => Ok(converted.with_marks(marked.marks())),
            Err(error) => Err(error.without_path()),
        },
        (Value::Null(from), _) => Ok(Value::Null(result_type(from, ty)?)),
        (Value::Unknown(unknown), _) => convert_unknown(value, unknown, ty),
        (Value::Number(number), Type::String) => Ok(number.to_string().into()),
        (Value::Bool(flag), Type::String) => Ok(if *flag { "true" } else { "false" }.into()),
        (Value::String(text), Type::Number) => parse_number(text),
        (Value::String(text), Type::Bool) => parse_bool(text),
        (Value::List(_) | Value::Set(_) | Value::Tuple(_), Type::List(element) | Type::Set(element))
        | (Value::Map(_) | Value::Object(_), Type::Map(element)) => {
            value.remembering_conversion(ty, || convert_collection(value, ty, element))
        }
        (Value::Tuple(items), Type::Tuple(types)) => convert_tuple(items, types),
        (Value::Object(dict), Type::Object(object)) => convert_object(dict, object),
        (Value::Map(dict), Type::Object(object)) => {
            check_convertible(&value.ty(), ty)?;
            convert_object(dict, object)
        }
        (Value::Tuple(_) | Value::Object(_), _) => Err(ConvertError::mismatch(value.kind_name(), ty)),
        _ => Err(ConvertError::mismatch(value.ty(), ty)),
    }
}

fn convert_tuple(items: &[Value], types: &[Type]) -> Converted {
    check_length(items.len(), types.len())?;
    let mut converted = Vec::with_capacity(items.len());
    for (index, (item, ty)) in items.iter().zip(types).enumerate() {
        converted.push(convert_part(item, ty).map_err(|error| error.inside(PathStep::Index(index)))?);
    }
    Ok(Value::tuple(converted))
}

fn convert_object(dict: &Dict, object: &ObjectType) -> Converted {
    let same_keys = dict.keys().same_as(object.names());
    let mut values = Vec::with_capacity(object.types().len());
    for (position, (name, ty)) in object.iter().enumerate() {
        let converted = match if same_keys { dict.values().get(position) } else { dict.get(name) } {
            Some(value) => convert_part(value, ty),
            None => match dict.attribute(name) {
                Some(unlisted) => convert_part(&unlisted, ty),
                None if object.is_optional(position) => Ok(Value::Null(ty.without_optional())),
                None => return Err(Problem::MissingAttribute(name.clone()).into()),
            },
        };
        let value = converted.map_err(|error| error.inside(PathStep::Attribute(name.clone())))?;
        values.push(unmark_if_null(value));
    }
    Ok(match dict.open().filter(|_| object.is_open()) {
        Some(cause) => {
            Value::open_object(object.names().iter().cloned().zip(values).collect(), cause.clone())
        }
        None => Value::object_with_keys(object.names().clone(), values),
    })
}

/// Terraform makes a new null for most elements that it converts, and so loses their marks.
pub(super) fn unmark_if_null(value: Value) -> Value {
    if value.is_null() { value.into_unmarked().0 } else { value }
}

fn parse_number(text: &str) -> Converted {
    match Number::parse(text) {
        Ok(number) => Ok(number.into()),
        Err(NumberError::Invalid) => Err(Problem::NotNumber.into()),
        Err(error) => Err(Problem::NumberOutOfRange(error).into()),
    }
}

fn parse_bool(text: &str) -> Converted {
    match text {
        "true" | "1" => Ok(true.into()),
        "false" | "0" => Ok(false.into()),
        _ => Err(Problem::NotBool.into()),
    }
}

/// The type that a null or an unknown takes.
fn result_type(from: &Type, to: &Type) -> Result<Type, ConvertError> {
    check_convertible(from, to)?;
    Ok(to.without_optional().filled_from(from))
}

/// Of the refinements, only those on being null and on length outlive a conversion.
fn convert_unknown(value: &Value, unknown: &Unknown, to: &Type) -> Converted {
    let (min, max) = value.length_range();
    let range = match to {
        Type::Set(_) => Range::of_length((min.min(1), max)),
        Type::List(_) | Type::Map(_) => Range::of_length((min, max)),
        _ => Range::Any,
    };
    let refinements = Refinements { not_null: unknown.refinements().not_null, range };
    Ok(Value::refined_unknown(result_type(unknown.ty(), to)?, refinements, unknown.cause().clone()))
}
