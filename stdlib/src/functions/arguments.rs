//! Reading the arguments that the call has already converted.

use crate::{Message, Number, Param, Returns, Shape, Value};

pub(super) const RETURNS_STRING: Returns = Returns::Fixed(Shape::String);
pub(super) const RETURNS_STRINGS: Returns = Returns::Fixed(Shape::List(&Shape::String));
pub(super) const RETURNS_NUMBER: Returns = Returns::Fixed(Shape::Number);
pub(super) const RETURNS_BOOL: Returns = Returns::Fixed(Shape::Bool);

pub(super) const fn string_param(name: &'static str) -> Param {
    Param::new(name, Shape::String)
}

pub(super) const fn number_param(name: &'static str) -> Param {
    Param::new(name, Shape::Number)
}

/// The text of a known, unmarked string argument.
#[inline]
pub(super) fn text(argument: &Value) -> &str {
    argument.as_str().expect("the parameter admits only a known string")
}

/// The value of a known, unmarked number argument.
#[inline]
pub(super) fn number(argument: &Value) -> &Number {
    argument.as_number().expect("the parameter admits only a known number")
}

/// A number argument that must be whole and fit 64 bits. Functions differ in which error they make of it.
pub(super) fn whole(argument: &Value) -> Result<i64, Message> {
    number(argument).to_i64().ok_or("the number must be whole, and fit in 64 bits".into())
}
