//! Terraform's values, types and functions, with no syntax, terminal or files.

pub mod formats;
pub mod graphemes;
pub mod number;
mod span;

pub use span::{FileId, Span};
