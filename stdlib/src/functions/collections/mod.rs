//! The functions on lists, tuples, sets, maps and objects.

mod aggregate;
mod choice;
mod combine;
mod lists;
mod maps;
mod merge;
mod overwrites;
mod product;
mod removed;
mod search;
mod sets;
mod slices;

use super::Family;
use crate::types::collect;
use crate::{CallError, Param, Shape, Type, Value};

pub(super) use removed::REMOVED;

pub(super) const LISTS: Family = Family {
    title: "Lists and tuples",
    functions: &[
        aggregate::ALLTRUE,
        aggregate::ANYTRUE,
        slices::CHUNKLIST,
        choice::COALESCE,
        choice::COALESCELIST,
        lists::COMPACT,
        combine::CONCAT,
        search::CONTAINS,
        lists::DISTINCT,
        slices::ELEMENT,
        combine::FLATTEN,
        search::INDEX,
        aggregate::LENGTH,
        search::MATCHKEYS,
        choice::ONE,
        lists::RANGE,
        lists::REVERSE,
        slices::SLICE,
        lists::SORT,
        aggregate::SUM,
    ],
};

pub(super) const MAPS: Family = Family {
    title: "Maps and objects",
    functions: &[maps::KEYS, maps::LOOKUP, merge::MERGE, maps::TRANSPOSE, maps::VALUES, merge::ZIPMAP],
};

pub(super) const SETS: Family = Family {
    title: "Sets",
    functions: &[sets::SETINTERSECTION, product::SETPRODUCT, sets::SETSUBTRACT, sets::SETUNION],
};

const fn any_param(name: &'static str) -> Param {
    Param::new(name, Shape::Any)
}

const fn list_param(name: &'static str) -> Param {
    Param::new(name, Shape::List(&Shape::Any))
}

/// A container whose elements are only moved, so that they keep their own marks and causes.
const fn container_param(name: &'static str) -> Param {
    any_param(name).allow_marked().moves_elements()
}

/// Says what was wanted, and what kind of value came instead.
fn wanted(what: &str, value: &Value) -> String {
    format!("{what} is required, but this is of type {}", value.kind_name())
}

/// A list or tuple, like `model`, with other elements of the same types.
fn sequence_like(model: &Value, items: Vec<Value>) -> Value {
    match model {
        Value::Tuple(_) => Value::tuple(items),
        _ => Value::sequence(model.ty(), items),
    }
}

/// A list or set of the type `ty`, whose dynamic parts the items fill in.
fn collection_of(ty: Type, items: Vec<Value>) -> Result<Value, CallError> {
    // Conversion may have left an item with unknown parts at another type.
    let needs_check = ty.has_dynamic() || !items.iter().all(Value::is_wholly_known);
    match ty {
        Type::List(_) | Type::Set(_) if needs_check => collect(&ty, None, items)
            .ok_or_else(|| CallError::failed("the elements of the result have no common type")),
        Type::Set(_) => Ok(Value::set_of_type(ty, items)),
        _ => Ok(Value::sequence(ty, items)),
    }
}

/// Conversion gives a set with unknown elements its own element type, and Terraform panics on such a result.
fn conforming(result: Value, ty: &Type) -> Result<Value, CallError> {
    if result.is_wholly_known() || result.ty().conforms_to(ty) {
        return Ok(result);
    }
    Err(CallError::failed(
        "a set with unknown elements cannot become a list of another type (Terraform panics here)",
    ))
}
