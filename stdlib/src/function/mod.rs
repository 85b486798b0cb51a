//! What a function is, and how one is called.

mod call;
mod declaration;
mod error;
mod invoke;

pub use call::{Call, Caller, Warning};
pub use declaration::{Body, Function, Param, Returns, Shape, TypeRule};
pub use error::{CallError, Message};
