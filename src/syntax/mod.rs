//! Text to syntax trees: HCL's native and JSON syntaxes, and the entries of the prompt.

mod ast;
mod body;
mod diagnostic;
mod json;
mod lexer;
mod parse;
mod parser;
mod scanner;
mod sources;
mod stray;
mod token;
mod walk;

pub use ast::*;
pub use body::{Attribute, Block, Body, Label, Shape};
pub use diagnostic::{Diagnostic, DiagnosticFields, Severity};
pub use lexer::tokens;
pub use parse::*;
pub use parser::Entry;
pub use scanner::EntryScanner;
pub use sources::{Location, Source, Sources};
pub use tfsh_stdlib::is_identifier;
pub use token::{Token, TokenKind};
pub use walk::references;
