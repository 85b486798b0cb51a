//! The defaults of `optional()` attributes.

use std::rc::Rc;

use smallvec::SmallVec;

use super::{collect, convert, unify_values};
use crate::{Dict, Keys, Str, Value};

/// The defaults at every depth of one type constraint. [`Defaults::default`] has none.
#[derive(Clone, Debug, Default)]
pub struct Defaults(Option<Rc<Layout>>);

#[derive(Debug)]
enum Layout {
    Collection(Defaults),
    Tuple(Vec<Defaults>),
    Object(Keys, Vec<(Option<Value>, Defaults)>),
}

impl Defaults {
    /// For a list, set or map.
    pub fn collection(element: Defaults) -> Defaults {
        Defaults((!element.is_empty()).then(|| Rc::new(Layout::Collection(element))))
    }

    pub fn tuple(elements: Vec<Defaults>) -> Defaults {
        Defaults((!elements.iter().all(Defaults::is_empty)).then(|| Rc::new(Layout::Tuple(elements))))
    }

    /// Takes each attribute's name, its default as converted to its type, and the defaults inside it.
    pub fn object(attributes: Vec<(Str, Option<Value>, Defaults)>) -> Defaults {
        let attributes =
            attributes.into_iter().filter(|(_, value, inner)| value.is_some() || !inner.is_empty());
        let (names, attributes) = Keys::split(
            attributes
                .map(|(name, value, inner)| (name, (value.map(|value| inner.apply(&value)), inner)))
                .collect(),
        );
        Defaults((!names.is_empty()).then(|| Rc::new(Layout::Object(names, attributes))))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    /// Fills in the attributes that are missing or null. Convert the result to the constraint afterwards.
    pub fn apply(&self, value: &Value) -> Value {
        let (plain, marks) = value.unmark();
        let items = plain.elements().iter();
        let keys = plain.as_dict().map(Dict::keys);
        let filled = match (self.0.as_deref(), plain) {
            (Some(Layout::Collection(inner)), _) if items.len() > 0 && !plain.is_open() => {
                rebuild(plain, keys, items.map(|item| inner.apply(item)).collect())
            }
            (Some(Layout::Tuple(inners)), Value::List(_) | Value::Set(_) | Value::Tuple(_)) => {
                let fill = |(index, item): (usize, &Value)| {
                    inners.get(index).map_or_else(|| item.clone(), |inner| inner.apply(item))
                };
                rebuild(plain, None, items.enumerate().map(fill).collect())
            }
            (Some(Layout::Object(names, attributes)), Value::Map(dict) | Value::Object(dict)) => {
                fill_attributes(plain, dict, names, attributes)
            }
            _ => return value.clone(),
        };
        filled.with_marks(marks)
    }
}

fn fill_attributes(
    value: &Value,
    dict: &Dict,
    names: &Keys,
    attributes: &[(Option<Value>, Defaults)],
) -> Value {
    let mut entries: SmallVec<[(&Str, Value); 8]> =
        dict.iter().map(|(name, item)| (name, item.clone())).collect();
    for (name, (default, inner)) in names.iter().zip(attributes) {
        match (dict.keys().position(name), default) {
            (Some(position), _) => {
                let given = &mut entries[position].1;
                *given = match default {
                    Some(default) if given.is_null() => default.clone(),
                    Some(default) if !default.is_null() => inner.apply(given).refine_not_null(),
                    _ => inner.apply(given),
                };
            }
            (None, Some(default)) if dict.open().is_none() => entries.push((name, default.clone())),
            (None, _) => {}
        }
    }
    if let Some(cause) = dict.open() {
        let entries = entries.into_iter().map(|(name, item)| (name.clone(), item));
        return Value::open_object(entries.collect(), cause.clone());
    }
    entries.sort_by_key(|(name, _)| *name);
    let keys = Keys::shared(entries.iter().map(|(name, _)| *name));
    rebuild(value, Some(&keys), entries.into_iter().map(|(_, item)| item).collect())
}

/// A collection stays one if its elements still have a common type, and else becomes a tuple or object.
fn rebuild(original: &Value, keys: Option<&Keys>, items: Vec<Value>) -> Value {
    let as_collection = || {
        if items.is_empty() {
            return Some(original.clone());
        }
        let common = unify_values(&items).filter(|common| !common.is_dynamic())?;
        let converted = items.iter().map(|item| convert(item, &common).ok());
        collect(&original.ty(), keys, converted.collect::<Option<_>>()?)
    };
    let is_collection = matches!(original, Value::List(_) | Value::Set(_) | Value::Map(_));
    is_collection.then(as_collection).flatten().unwrap_or_else(|| match keys {
        Some(keys) => Value::object_with_keys(keys.clone(), items),
        None => Value::tuple(items),
    })
}
