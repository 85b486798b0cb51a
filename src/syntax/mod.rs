//! Text to syntax trees: HCL's native and JSON syntaxes, and the entries of the prompt.

mod ast;
mod body;
mod diagnostic;
mod json;
mod pending;
mod sources;
mod walk;

pub use ast::*;
pub use body::{Attribute, Block, Body, Label, Shape};
pub use diagnostic::{Diagnostic, DiagnosticFields, Severity};
pub use pending::*;
pub use sources::{Location, Source, Sources};
pub use walk::references;
