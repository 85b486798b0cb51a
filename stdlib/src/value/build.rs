//! Making values.

use super::{Cause, Dict, Keys, Seq, Str, Value};
use crate::{Number, Type};

impl Value {
    /// The literal `null`, which has no type.
    pub const NULL: Value = Value::Null(Type::Dynamic);

    pub fn tuple(items: Vec<Value>) -> Value {
        Value::Tuple(Seq::new(None, items))
    }

    /// Every item must have the type `element`.
    pub fn list(element: Type, items: Vec<Value>) -> Value {
        Value::sequence(Type::list(element), items)
    }

    /// A list or set of the whole type `ty`, which it shares; a tuple for any other type.
    /// A set's items must be unmarked, distinct and in order already.
    pub fn sequence(ty: Type, items: Vec<Value>) -> Value {
        match ty {
            Type::List(_) => Value::List(Seq::new(Some(ty), items)),
            Type::Set(_) => Value::Set(Seq::new(Some(ty), items)),
            _ => Value::tuple(items),
        }
    }

    /// Of entries with one key, the last wins.
    pub fn object(entries: Vec<(Str, Value)>) -> Value {
        let (keys, values) = Keys::split(entries);
        Value::object_with_keys(keys, values)
    }

    pub fn object_with_keys(keys: Keys, values: Vec<Value>) -> Value {
        Value::Object(Dict::new(None, keys, values, None))
    }

    /// An object whose other attributes are unknown for the given cause.
    pub fn open_object(entries: Vec<(Str, Value)>, cause: Cause) -> Value {
        let (keys, values) = Keys::split(entries);
        Value::Object(Dict::new(None, keys, values, Some(cause)))
    }

    /// Every value must have the type `element`. Of entries with one key, the last wins.
    pub fn map(element: Type, entries: Vec<(Str, Value)>) -> Value {
        let (keys, values) = Keys::split(entries);
        Value::dictionary(Type::map(element), keys, values)
    }

    /// A map of the whole type `ty`, which it shares; an object for any other type.
    pub fn dictionary(ty: Type, keys: Keys, values: Vec<Value>) -> Value {
        match ty {
            Type::Map(_) => Value::Map(Dict::new(Some(ty), keys, values, None)),
            _ => Value::object_with_keys(keys, values),
        }
    }

    /// The same container with each element changed in a way that keeps its type and its place
    /// in a set. Other values come back as they are.
    pub fn map_elements(&self, change: impl FnMut(&Value) -> Value) -> Value {
        match self {
            Value::Tuple(seq) => Value::tuple(seq.iter().map(change).collect()),
            Value::List(seq) | Value::Set(seq) => {
                Value::sequence(self.ty(), seq.iter().map(change).collect())
            }
            Value::Map(dict) => {
                Value::dictionary(self.ty(), dict.keys().clone(), dict.values().iter().map(change).collect())
            }
            Value::Object(dict) => {
                let values = dict.values().iter().map(change).collect();
                Value::Object(Dict::new(None, dict.keys().clone(), values, dict.open().cloned()))
            }
            other => other.clone(),
        }
    }
}

macro_rules! value_from {
    ($($source:ty => $variant:ident),*) => {$(
        impl From<$source> for Value {
            #[inline]
            fn from(source: $source) -> Value {
                Value::$variant(source.into())
            }
        }
    )*};
}

value_from!(bool => Bool, Number => Number, i64 => Number, usize => Number);
value_from!(Str => String, &str => String, String => String);
