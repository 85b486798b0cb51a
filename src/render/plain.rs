//! Checking that a value is plain data: known, and with nothing to hide.

use std::fmt::Write;

use tfsh_stdlib::formats::quote;
use tfsh_stdlib::{Value, is_identifier};

use super::ValueOptions;
use crate::syntax::Diagnostic;

/// The value without its marks, or an error that names the path to its first unknown or hidden part.
pub(super) fn require_plain(value: &Value, options: ValueOptions) -> Result<Value, Diagnostic> {
    let is_hidden = |part: &Value| !options.show_sensitive && !part.marks().is_empty();
    let has_obstacle =
        |part: &Value| !part.is_wholly_known() || (!options.show_sensitive && !part.deep_marks().is_empty());
    if !has_obstacle(value) {
        return Ok(value.unmark_deep().0);
    }
    let (mut part, mut path) = (value, String::new());
    while !is_hidden(part)
        && let Some(index) = part.unmarked().elements().iter().position(has_obstacle)
    {
        _ = match part.unmarked().as_dict().map(|dict| &dict.keys()[index]) {
            Some(key) if is_identifier(key) => write!(path, ".{key}"),
            Some(key) => write!(path, "[{}]", quote::hcl(key)),
            None => write!(path, "[{index}]"),
        };
        part = &part.unmarked().elements()[index];
    }
    let subject = if path.is_empty() { "The value".into() } else { format!("The part at {path}") };
    Err(if is_hidden(part) && part.is_known() {
        let mark = if part.marks().is_sensitive() { "sensitive" } else { "ephemeral" };
        Diagnostic::error("Output holds a hidden value", format!("{subject} is {mark}."))
            .hint("Pass --show-sensitive to reveal it, or use -o json-typed, which masks it.")
    } else {
        let state = options.unknown(&part.cause()).trim_matches(['(', ')']);
        let verb =
            if part.is_open() { "has no schema, so it may have more attributes that are" } else { "is" };
        Diagnostic::error("Output holds an unknown value", format!("{subject} {verb} {state}."))
            .hint("Use :why to trace it, or -o json-typed, which masks it.")
    })
}
