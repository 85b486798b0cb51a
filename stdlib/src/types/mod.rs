//! Types, and conversion between them.

mod collection;
mod constraint;
mod convert;
mod convertible;
mod defaults;
mod error;
mod kinds;
mod preference;
mod unify;

pub(crate) use collection::collect;
pub use collection::convert_branch;
pub use convert::convert;
pub use convertible::check_convertible;
pub use defaults::Defaults;
pub use error::{ConvertError, with_article};
pub use kinds::{ObjectType, TupleType, Type};
pub use unify::{unify, unify_values};
