//! Signatures whose bodies are on their way.

use tfsh_stdlib::{FileId, Span};

use super::{Body, Diagnostic, Expr, Reference, Sources};

/// One thing typed at the prompt, other than a `:command`.
#[derive(Clone, Debug)]
pub enum Entry {
    /// Only spaces and comments.
    Empty,
    Expression(Expr),
    /// `ADDRESS = EXPR`.
    Definition {
        target: Reference,
        target_span: Span,
        value: Expr,
    },
    /// One or more blocks.
    Blocks(Body),
}

/// Parses a whole text as one expression, in which line breaks are spaces.
pub fn parse_expression(_: &Sources, _: FileId) -> Result<Expr, Diagnostic> {
    todo!()
}
/// Parses part of a text as one expression, such as the argument of a command.
pub fn parse_expression_in(_: &Sources, _: Span) -> Result<Expr, Diagnostic> {
    todo!()
}
/// Parses a whole text as a template, as `templatefile` does.
pub fn parse_template(_: &Sources, _: FileId) -> Result<Expr, Diagnostic> {
    todo!()
}
pub fn parse_entry(_: &Sources, _: FileId) -> Result<Entry, Diagnostic> {
    todo!()
}
/// Parses native syntax. After an error the rest of the body is still usable.
pub fn parse_body(_: &Sources, _: FileId) -> (Body, Vec<Diagnostic>) {
    todo!()
}
/// Adds a `.tf` file to the sources and parses it, as JSON if its name ends in `.json`.
pub fn parse_config_file(_: &Sources, _name: &str, _bytes: Vec<u8>) -> (Body, Vec<Diagnostic>) {
    todo!()
}
/// The same for tfvars. In JSON every property is an attribute, and strings are plain text.
pub fn parse_values_file(_: &Sources, _name: &str, _bytes: Vec<u8>) -> (Body, Vec<Diagnostic>) {
    todo!()
}
pub fn is_identifier(_: &str) -> bool {
    todo!()
}

/// Finds where an entry ends, reading each line once.
#[derive(Debug, Default)]
pub struct EntryScanner {}

impl EntryScanner {
    /// Takes the next line, with its line break, and tells whether the entry needs more.
    /// After `false` the scanner is ready for the next entry.
    pub fn needs_more(&mut self, _line: &str) -> bool {
        todo!()
    }
}
