//! Text to syntax trees: HCL's native and JSON syntaxes, and the entries of the prompt.

mod diagnostic;
mod sources;

pub use diagnostic::{Diagnostic, DiagnosticFields, Severity};
pub use sources::{Location, Source, Sources};
