//! Values that are not known yet, and what is known about them anyway.

use std::rc::Rc;

use super::{Cause, Str, Value};
use crate::{Number, Type};

/// One end of a range of numbers.
#[derive(Clone, Debug, PartialEq)]
pub struct Bound {
    pub number: Number,
    pub inclusive: bool,
}

/// What is known of an unknown value besides its type.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Refinements {
    pub not_null: bool,
    pub range: Range,
}

/// The values that an unknown may still take.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Range {
    #[default]
    Any,
    /// A string that starts with this.
    Prefix(Str),
    /// A number between a lower and an upper bound.
    Between(Box<(Option<Bound>, Option<Bound>)>),
    /// A collection of this many elements; `max` is `usize::MAX` where there is no bound.
    Length { min: usize, max: usize },
}

impl Range {
    /// The collections whose length lies between two bounds, as [`Value::length_range`] gives them.
    pub fn of_length((min, max): (usize, usize)) -> Range {
        if (min, max) == (0, usize::MAX) { Range::Any } else { Range::Length { min, max } }
    }
}

impl Refinements {
    pub const NOT_NULL: Refinements = Refinements { not_null: true, range: Range::Any };

    pub fn prefix(&self) -> &str {
        match &self.range {
            Range::Prefix(prefix) => prefix,
            _ => "",
        }
    }

    pub fn bounds(&self) -> (Option<&Bound>, Option<&Bound>) {
        match &self.range {
            Range::Between(bounds) => (bounds.0.as_ref(), bounds.1.as_ref()),
            _ => (None, None),
        }
    }

    pub fn length(&self) -> (usize, usize) {
        match self.range {
            Range::Length { min, max } => (min, max),
            _ => (0, usize::MAX),
        }
    }

    /// The value itself, where the refinements leave only one, or at least only one shape.
    fn settle(&self, ty: &Type, cause: &Cause) -> Option<Value> {
        match (&self.range, ty) {
            _ if !self.not_null => None,
            (Range::Between(bounds), _) => match &**bounds {
                (Some(low), Some(high)) if low.inclusive && low == high => Some(low.number.clone().into()),
                _ => None,
            },
            (Range::Length { max: 0, .. }, Type::Map(element)) => {
                Some(Value::map((**element).clone(), vec![]))
            }
            (&Range::Length { min, max }, Type::List(element) | Type::Set(element)) if min == max => {
                let item = Value::unknown_because((**element).clone(), cause.clone());
                // Several unknown elements of a set might turn out to be one.
                (min <= 1 || matches!(ty, Type::List(_)))
                    .then(|| Value::sequence(ty.clone(), vec![item; min]))
            }
            _ => None,
        }
    }
}

/// A value of which only the type, some refinements and the cause are known.
#[derive(Clone, Debug)]
pub struct Unknown(Rc<Parts>);

#[derive(Clone, Debug)]
struct Parts {
    ty: Type,
    refinements: Refinements,
    cause: Cause,
}

impl Unknown {
    pub fn ty(&self) -> &Type {
        &self.0.ty
    }

    pub fn refinements(&self) -> &Refinements {
        &self.0.refinements
    }

    pub fn cause(&self) -> &Cause {
        &self.0.cause
    }

    pub(super) fn with_cause(mut self, cause: Cause) -> Unknown {
        Rc::make_mut(&mut self.0).cause = cause;
        self
    }
}

impl Value {
    /// An unknown with no cause yet. In a function's result, the call gives it the arguments' causes.
    pub fn unknown(ty: Type) -> Value {
        Value::unknown_because(ty, Cause::NONE)
    }

    pub fn unknown_because(ty: Type, cause: Cause) -> Value {
        Value::refined_unknown(ty, Refinements::default(), cause)
    }

    /// An unknown that is not null and lies in `range`, with no cause yet.
    pub fn unknown_in(ty: Type, range: Range) -> Value {
        Value::refined_unknown(ty, Refinements { not_null: true, range }, Cause::NONE)
    }

    /// The result is known, or a collection of unknowns, where the refinements settle that much.
    /// An unknown of no type takes no refinements.
    pub fn refined_unknown(ty: Type, refinements: Refinements, cause: Cause) -> Value {
        let refinements = if ty.is_dynamic() { Refinements::default() } else { refinements };
        refinements
            .settle(&ty, &cause)
            .unwrap_or_else(|| Value::Unknown(Unknown(Rc::new(Parts { ty, refinements, cause }))))
    }

    /// Promises that an unknown is not null. Other values come back as they are.
    pub fn refine_not_null(self) -> Value {
        match self.unmark() {
            (Value::Unknown(unknown), marks) if !unknown.refinements().not_null => {
                let refinements = Refinements { not_null: true, range: unknown.refinements().range.clone() };
                Value::refined_unknown(unknown.ty().clone(), refinements, unknown.cause().clone())
                    .with_marks(marks)
            }
            _ => self,
        }
    }

    /// The bounds on length that Terraform carries into a refinement. It has none for a set whose unknown
    /// elements may coincide.
    pub fn promised_length(&self) -> (usize, usize) {
        match self.length_range() {
            (min, max) if min != max && self.is_known() => (0, usize::MAX),
            range => range,
        }
    }

    /// The lower and upper bound of an unmarked number. A known one is both.
    pub fn number_range(&self) -> (Option<Bound>, Option<Bound>) {
        match self {
            Value::Unknown(unknown) => {
                let (low, high) = unknown.refinements().bounds();
                (low.cloned(), high.cloned())
            }
            known => {
                let exact = known.as_number().map(|number| Bound { number: number.clone(), inclusive: true });
                (exact.clone(), exact)
            }
        }
    }

    /// The least and greatest number of elements that a collection, tuple or object may have.
    /// They differ for an unknown, an open object, and a set whose unknown elements may coincide.
    pub fn length_range(&self) -> (usize, usize) {
        match self.unmarked() {
            Value::Set(items) if items.len() > 1 && !self.is_wholly_known() => (1, items.len()),
            Value::Object(dict) if dict.open().is_some() => (dict.len(), usize::MAX),
            Value::Unknown(unknown) => match unknown.ty() {
                Type::Tuple(elements) => (elements.len(), elements.len()),
                Type::Object(object) if object.is_open() => (object.names().len(), usize::MAX),
                Type::Object(object) => (object.names().len(), object.names().len()),
                _ => unknown.refinements().length(),
            },
            other => (other.elements().len(), other.elements().len()),
        }
    }
}
