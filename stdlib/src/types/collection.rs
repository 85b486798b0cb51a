//! Converting to a list, set or map, whose elements must end up with one type.

use super::convert::{Converted, convert_part, unmark_if_null};
use super::convertible::infer_element;
use super::error::{PathStep, Problem};
use super::unify::distinct_types;
use super::{ConvertError, Type, check_convertible, unify_values};
use crate::{Keys, Value};

/// `value` is a known container with no marks of its own, and `ty` a collection of `element`.
pub(super) fn convert_collection(value: &Value, ty: &Type, element: &Type) -> Converted {
    if value.is_open() {
        return Ok(Value::unknown_because(ty.without_optional(), value.cause()));
    }
    let is_structural = matches!(value, Value::Tuple(_) | Value::Object(_));
    if !is_structural && let Some(converted) = convert_by_type(value, ty, element)? {
        return Ok(converted);
    }
    let mut items = if is_structural && element.is_dynamic() {
        unify_elements(value, ty)?
    } else {
        convert_elements(value, element)?
    };
    if matches!((value, ty), (_, Type::Set(_)) | (Value::List(_) | Value::Set(_), _)) {
        items = items.into_iter().map(unmark_if_null).collect();
    }
    let keys = value.as_dict().map(|dict| dict.keys());
    // A set with unknown elements becomes a list of its own element type, whatever was asked for.
    if items.is_empty() || (!element.has_dynamic() && value.is_wholly_known()) {
        return Ok(build(ty.without_optional(), keys, items));
    }
    let mixed = || ConvertError::from(Problem::MixedElements(ty.kind_name()));
    let unifies_again = match ty {
        Type::List(_) => is_structural,
        Type::Map(_) => !items.iter().any(Value::is_untyped) || !element.is_dynamic(),
        _ => false,
    };
    if unifies_again && distinct_types(&items).len() > 1 {
        let common = unify_values(&items).ok_or_else(mixed)?;
        items = convert_elements(&build(Type::Dynamic, keys, items), &common)?;
    }
    collect(ty, keys, items).ok_or_else(mixed)
}

fn convert_elements(container: &Value, element: &Type) -> Result<Vec<Value>, ConvertError> {
    let mut converted = Vec::with_capacity(container.elements().len());
    for (index, item) in container.elements().iter().enumerate() {
        converted.push(convert_part(item, element).map_err(|error| match container.as_dict() {
            Some(dict) => error.inside(PathStep::Key(dict.keys()[index].clone())),
            None => error.inside(PathStep::Index(index)),
        })?);
    }
    Ok(converted)
}

/// Converts the chosen result of a conditional to `common`, the type that it and the `other` unify to.
pub fn convert_branch(chosen: &Value, other: &Value, common: &Type) -> Converted {
    let (plain, marks) = chosen.unmark();
    let element = common.element().filter(|element| match (plain, other.kind_name()) {
        (Value::Tuple(_), "list") => element.has_dynamic(),
        (Value::Object(_), "map") => element.is_dynamic() && !plain.is_open(),
        _ => false,
    });
    let has_other_type = |element: &&Type| {
        unify_values(plain.elements()).is_some_and(|own| !own.is_dynamic() && own != **element)
    };
    let Some(element) = element.filter(has_other_type) else {
        return convert_part(chosen, common);
    };
    // Here Terraform converts each element by itself, and seeks no common type for the parts left as `any`.
    let mut items = convert_elements(plain, element)
        .map_err(|error| if marks.is_empty() { error } else { error.without_path() })?;
    if matches!(common, Type::List(_)) {
        items = items.into_iter().map(unmark_if_null).collect();
    }
    let collected = collect(common, plain.as_dict().map(|dict| dict.keys()), items);
    Ok(collected.ok_or(Problem::MixedElements(common.kind_name()))?.with_marks(marks))
}

/// Converts a list, set or map where that needs no look at each element.
fn convert_by_type(value: &Value, ty: &Type, element: &Type) -> Result<Option<Value>, ConvertError> {
    let own_type = value.ty();
    check_convertible(&own_type, ty)?;
    let own_element = &own_type.parts()[0];
    let with_own_element = || ty.with_element(own_element.clone());
    let (least, greatest) = value.length_range();
    if least != greatest && matches!(ty, Type::List(_)) {
        return Ok(Some(Value::unknown_because(with_own_element(), value.cause())));
    }
    if !(element.is_dynamic() || element == own_element) || !value.deep_marks().is_empty() {
        return Ok(None);
    }
    let same_kind = own_type.kind_name() == ty.kind_name();
    Ok(Some(if same_kind {
        value.clone()
    } else {
        build(with_own_element(), None, value.elements().to_vec())
    }))
}

/// Brings the elements of a tuple or object to their common type.
fn unify_elements(value: &Value, collection: &Type) -> Result<Vec<Value>, ConvertError> {
    let items = value.elements();
    let types = distinct_types(items);
    if types.len() < 2 {
        return Ok(items.to_vec());
    }
    convert_elements(value, &infer_element(collection, &types)?)
}

/// Builds the same kind of collection as `kind`, with the element type that the items have.
/// Untyped nulls and unknowns take that type. Gives `None` if the other items' types differ,
/// except for open objects, whose schema would have given them one.
pub(crate) fn collect(kind: &Type, keys: Option<&Keys>, mut items: Vec<Value>) -> Option<Value> {
    let Some(element) = items.iter().find(|item| !item.is_untyped()).map(Value::ty) else {
        let ty = if items.is_empty() { kind.clone() } else { kind.with_element(Type::Dynamic) };
        return Some(build(ty, keys, items));
    };
    for item in &mut items {
        if item.is_untyped() {
            *item = convert_part(item, &element).ok()?;
        } else if !item.has_type(&element) && !item.is_open() {
            return None;
        }
    }
    Some(build(kind.with_element(element), keys, items))
}

fn build(ty: Type, keys: Option<&Keys>, items: Vec<Value>) -> Value {
    match (keys, &ty) {
        (Some(keys), _) => Value::dictionary(ty, keys.clone(), items),
        (None, Type::Set(_)) => Value::set_of_type(ty, items),
        (None, _) => Value::sequence(ty, items),
    }
}
