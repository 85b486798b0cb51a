//! Reading and writing data formats, to the byte as Terraform does.

mod document;
pub mod json;
pub mod quote;

pub use document::{DecodeError, Document, Oddity};

/// The error of a writer that was handed what its caller should have dealt with.
fn not_plain() -> crate::CallError {
    crate::CallError::failed("the value is unknown, sensitive or ephemeral")
}
