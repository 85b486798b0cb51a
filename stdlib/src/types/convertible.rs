//! Which types convert to which, whatever the values are.

use super::error::{PathStep, Problem};
use super::{ConvertError, ObjectType, Type, unify};

/// Checks that some values of type `from` convert to `to`. A string passes for a number, say.
pub fn check_convertible(from: &Type, to: &Type) -> Result<(), ConvertError> {
    match (from, to) {
        (Type::Dynamic, _) | (_, Type::Dynamic) => Ok(()),
        (Type::Bool | Type::Number, Type::String) | (Type::String, Type::Bool | Type::Number) => Ok(()),
        _ if from == to => Ok(()),
        (Type::List(from) | Type::Set(from), Type::List(to) | Type::Set(to))
        | (Type::Map(from), Type::Map(to)) => {
            check_convertible(from, to).map_err(|error| error.inside(PathStep::EachElement))
        }
        (Type::Tuple(_), Type::List(element) | Type::Set(element))
        | (Type::Object(_), Type::Map(element)) => check_parts(from, to, element),
        (Type::Tuple(have), Type::Tuple(want)) => {
            check_length(have.len(), want.len())?;
            have.iter().zip(want.iter()).enumerate().try_for_each(|(index, (from, to))| {
                check_convertible(from, to).map_err(|error| error.inside(PathStep::Index(index)))
            })
        }
        (Type::Object(_) | Type::Map(_), Type::Object(want)) => check_attributes(from, want),
        _ => Err(ConvertError::mismatch(from, to)),
    }
}

pub(super) fn check_length(have: usize, want: usize) -> Result<(), ConvertError> {
    if have == want { Ok(()) } else { Err(Problem::TupleLength { have, want }.into()) }
}

/// The element type that a tuple or object with parts of these types takes as a `collection` of `any`.
pub(super) fn infer_element(collection: &Type, parts: &[Type]) -> Result<Type, ConvertError> {
    let may_stay_dynamic = || matches!(collection, Type::Map(_)) || parts.iter().all(Type::is_dynamic);
    let element = unify(parts).filter(|element| !element.is_dynamic() || may_stay_dynamic());
    element.ok_or_else(|| Problem::MixedElements(collection.kind_name()).into())
}

fn check_parts(from: &Type, collection: &Type, element: &Type) -> Result<(), ConvertError> {
    let parts = from.parts();
    if element.is_dynamic() && !parts.is_empty() {
        return infer_element(collection, parts).map(drop);
    }
    for (index, part) in parts.iter().enumerate() {
        if index == 0 || *part != parts[index - 1] {
            check_convertible(part, element).map_err(|error| match from {
                Type::Object(object) => error.inside(PathStep::Key(object.names()[index].clone())),
                _ => error.inside(PathStep::Index(index)),
            })?;
        }
    }
    Ok(())
}

fn check_attributes(from: &Type, want: &ObjectType) -> Result<(), ConvertError> {
    for (position, (name, ty)) in want.iter().enumerate() {
        let have = match from {
            Type::Object(object) => object.attribute(name),
            // A map may simply lack the key.
            map => map.element().filter(|_| !want.is_optional(position)),
        };
        match have {
            Some(have) => {
                check_convertible(have, ty)
                    .map_err(|error| error.inside(PathStep::Attribute(name.clone())))?;
            }
            None if want.is_optional(position) => {}
            None => return Err(Problem::MissingAttribute(name.clone()).into()),
        }
    }
    Ok(())
}
