//! Types, and conversion between them.

mod convert;
mod kinds;

pub use convert::convert;
pub use kinds::{ObjectType, TupleType, Type};
