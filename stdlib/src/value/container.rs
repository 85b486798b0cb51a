//! The storage of lists, sets, tuples, maps and objects.

use std::cell::OnceCell;
use std::fmt;
use std::ops::Deref;
use std::rc::Rc;

use super::conversion::LastConversion;
use super::search::LazyIndex;
use super::{Cause, Keys, Str, Summary, Value};
use crate::Type;

/// What sequences and dictionaries have in common.
pub(super) struct Contents {
    pub summary: Summary,
    pub items: Box<[Value]>,
    /// Given for a list, set or map; worked out on demand for a tuple or object.
    pub ty: OnceCell<Type>,
    rare: OnceCell<Box<Rare>>,
}

/// What few containers need, kept out of line so that the rest stay small.
#[derive(Default)]
pub(super) struct Rare {
    pub cause: OnceCell<Cause>,
    pub unmarked: OnceCell<Value>,
    pub open: Option<Cause>,
    pub index: LazyIndex,
    pub conversion: LastConversion,
}

impl Contents {
    fn new(ty: Option<Type>, items: Vec<Value>, key_bytes: usize, open: Option<Cause>) -> Contents {
        Contents {
            summary: Summary::of_container(&items, key_bytes, open.is_some()),
            items: items.into_boxed_slice(),
            ty: ty.map_or_else(OnceCell::new, OnceCell::from),
            rare: match open {
                None => OnceCell::new(),
                open => Box::new(Rare { open, ..Rare::default() }).into(),
            },
        }
    }

    pub fn rare(&self) -> &Rare {
        self.rare.get_or_init(Box::default)
    }

    fn element_type(&self) -> &Type {
        self.ty.get().and_then(Type::element).unwrap_or(&Type::Dynamic)
    }
}

/// The elements of a list, set or tuple.
#[derive(Clone)]
pub struct Seq(Rc<Contents>);

impl Seq {
    /// `ty` is the whole type of a list or set, and `None` for a tuple.
    pub(super) fn new(ty: Option<Type>, items: Vec<Value>) -> Seq {
        Seq(Rc::new(Contents::new(ty, items, 0, None)))
    }

    pub(super) fn contents(&self) -> &Contents {
        &self.0
    }

    /// The element type of a list or set; dynamic for a tuple.
    pub fn element_type(&self) -> &Type {
        self.0.element_type()
    }

    pub(super) fn is_shared(&self) -> bool {
        Rc::strong_count(&self.0) > 1
    }
}

impl Deref for Seq {
    type Target = [Value];

    #[inline]
    fn deref(&self) -> &[Value] {
        &self.0.items
    }
}

/// The entries of a map or object, sorted by key.
#[derive(Clone)]
pub struct Dict(Rc<(Keys, Contents)>);

impl Dict {
    /// `ty` is the whole type of a map, and `None` for an object.
    pub(super) fn new(ty: Option<Type>, keys: Keys, values: Vec<Value>, open: Option<Cause>) -> Dict {
        debug_assert_eq!(keys.len(), values.len());
        let key_bytes = keys.iter().map(|key| key.len()).sum();
        Dict(Rc::new((keys, Contents::new(ty, values, key_bytes, open))))
    }

    pub(super) fn contents(&self) -> &Contents {
        &self.0.1
    }

    /// The element type of a map; dynamic for an object.
    pub fn element_type(&self) -> &Type {
        self.contents().element_type()
    }

    #[inline]
    pub fn keys(&self) -> &Keys {
        &self.0.0
    }

    #[inline]
    pub fn values(&self) -> &[Value] {
        &self.contents().items
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&Str, &Value)> + DoubleEndedIterator + Clone {
        self.keys().iter().zip(self.values())
    }

    #[inline]
    pub fn get(&self, key: &str) -> Option<&Value> {
        self.keys().position(key).map(|position| &self.values()[position])
    }

    pub fn len(&self) -> usize {
        self.values().len()
    }

    pub fn is_empty(&self) -> bool {
        self.values().is_empty()
    }

    /// For an open object, one that may have further attributes, why those are unknown.
    #[inline]
    pub fn open(&self) -> Option<&Cause> {
        self.contents().rare.get()?.open.as_ref()
    }

    /// Like [`Dict::get`], but an open object has every attribute.
    pub fn attribute(&self, name: &str) -> Option<Value> {
        match self.get(name) {
            Some(value) => Some(value.clone()),
            None => Some(Value::unknown_because(Type::Dynamic, self.open()?.for_attribute(name))),
        }
    }

    /// Like [`Dict::attribute`], for a name that must not become part of an origin's address.
    pub fn secret_attribute(&self, name: &str) -> Option<Value> {
        self.get(name).cloned().or_else(|| Some(Value::unknown_because(Type::Dynamic, self.open()?.clone())))
    }

    pub(super) fn is_shared(&self) -> bool {
        Rc::strong_count(&self.0) > 1
    }
}

impl fmt::Debug for Seq {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}

impl fmt::Debug for Dict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}
