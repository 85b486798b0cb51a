//! Values: known, null, unknown and marked.

mod build;
mod cause;
mod container;
mod conversion;
mod equality;
mod keys;
mod marks;
mod order;
mod origin;
mod provenance;
mod search;
mod set;
mod summary;
mod text;
mod typing;
mod unknown;

pub use cause::{Cause, Event, Step, StepKind};
pub use container::{Dict, Seq};
pub use keys::Keys;
pub use marks::{Marked, Marks};
pub use origin::{Origin, Reason};
pub use summary::Summary;
pub use text::Str;
pub use unknown::{Bound, Range, Refinements, Unknown};

use crate::{ELEMENT_SIZE, Number, Type};
use container::Contents;

/// A Terraform value. Cloning one copies no elements.
#[derive(Clone, Debug)]
pub enum Value {
    Null(Type),
    Bool(bool),
    Number(Number),
    String(Str),
    List(Seq),
    /// In Terraform's order. Its elements carry no marks: the set does.
    Set(Seq),
    Tuple(Seq),
    Map(Dict),
    Object(Dict),
    Unknown(Unknown),
    Marked(Marked),
}

const _: () = assert!(size_of::<Value>() <= 24);

/// The `is_` tests look through marks. The `as_` views do not, so that a secret is never read by accident.
impl Value {
    #[inline]
    pub fn is_null(&self) -> bool {
        matches!(self.unmarked(), Value::Null(_))
    }

    /// Whether the value itself is known; its elements may not be.
    #[inline]
    pub fn is_known(&self) -> bool {
        !matches!(self.unmarked(), Value::Unknown(_))
    }

    /// Whether there is no unknown and no open object at any depth.
    #[inline]
    pub fn is_wholly_known(&self) -> bool {
        !self.summary().has_unknown()
    }

    /// Whether this is an object that may have attributes besides those listed.
    #[inline]
    pub fn is_open(&self) -> bool {
        matches!(self.unmarked(), Value::Object(dict) if dict.open().is_some())
    }

    /// Whether this is an open object, or a null or unknown in the place of one.
    pub fn has_open_type(&self) -> bool {
        self.is_open() || (self.unmarked().contents().is_none() && self.ty().is_open())
    }

    pub fn is_definitely_not_null(&self) -> bool {
        match self.unmarked() {
            Value::Null(_) => false,
            Value::Unknown(unknown) => unknown.refinements().not_null,
            _ => true,
        }
    }

    #[inline]
    pub fn as_bool(&self) -> Option<bool> {
        if let Value::Bool(flag) = self { Some(*flag) } else { None }
    }

    #[inline]
    pub fn as_number(&self) -> Option<&Number> {
        if let Value::Number(number) = self { Some(number) } else { None }
    }

    #[inline]
    pub fn as_str(&self) -> Option<&Str> {
        if let Value::String(text) = self { Some(text) } else { None }
    }

    /// A list, set or tuple.
    #[inline]
    pub fn as_seq(&self) -> Option<&Seq> {
        if let Value::List(seq) | Value::Set(seq) | Value::Tuple(seq) = self { Some(seq) } else { None }
    }

    /// A map or object.
    #[inline]
    pub fn as_dict(&self) -> Option<&Dict> {
        if let Value::Map(dict) | Value::Object(dict) = self { Some(dict) } else { None }
    }

    pub fn as_unknown(&self) -> Option<&Unknown> {
        if let Value::Unknown(unknown) = self { Some(unknown) } else { None }
    }

    /// The elements of a sequence or the values of a dictionary; none for any other value.
    #[inline]
    pub fn elements(&self) -> &[Value] {
        self.contents().map_or(&[], |contents| &contents.items)
    }

    /// Whether both are the very same container, which proves them alike without a look inside.
    pub fn is_same_container(&self, other: &Value) -> bool {
        self.contents().zip(other.contents()).is_some_and(|(a, b)| std::ptr::eq(a, b))
    }

    /// The bytes that only this value holds, not counting its elements' own: what making it cost.
    pub fn fresh_size(&self) -> u64 {
        match self.unmarked() {
            Value::String(text) => text.len() as u64,
            Value::List(seq) | Value::Set(seq) | Value::Tuple(seq) if seq.is_shared() => 0,
            Value::Map(dict) | Value::Object(dict) if dict.is_shared() => 0,
            other => other.elements().len() as u64 * ELEMENT_SIZE,
        }
    }

    #[inline]
    fn contents(&self) -> Option<&Contents> {
        match self {
            Value::List(seq) | Value::Set(seq) | Value::Tuple(seq) => Some(seq.contents()),
            Value::Map(dict) | Value::Object(dict) => Some(dict.contents()),
            _ => None,
        }
    }
}
