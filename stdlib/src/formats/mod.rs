//! Reading and writing data formats, to the byte as Terraform does.

pub mod base64;
pub mod charset;
pub mod csv;
mod document;
pub mod gzip;
pub mod hcl;
pub mod json;
pub mod quote;
mod warnings;
pub mod yaml;

pub use document::{DecodeError, Document, Oddity};

/// The error of a writer that was handed what its caller should have dealt with.
fn not_plain() -> crate::CallError {
    crate::CallError::failed("the value is unknown, sensitive or ephemeral")
}
