//! Terraform's values, types and functions, with no syntax, terminal or files.

mod budget;
pub mod formats;
mod function;
pub mod functions;
pub mod graphemes;
mod host;
mod identifier;
pub mod number;
mod span;
mod types;
mod value;

pub use budget::{Abort, Budget, ELEMENT_SIZE, MAX_DEPTH};
pub use function::*;
pub use host::{FileKind, Host};
pub use identifier::{continues_identifier, is_identifier, starts_identifier};
pub use number::Number;
pub use span::{FileId, Span};
pub use types::*;
pub use value::*;
