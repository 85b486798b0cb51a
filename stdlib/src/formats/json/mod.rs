//! JSON, with every digit of a number.

mod read;
mod write;

pub use read::{decode, read};
pub use write::{encode, write, write_string, write_type};
