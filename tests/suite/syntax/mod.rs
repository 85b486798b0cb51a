//! The parsers, seen through the trees and the errors that they give.

mod bodies;
mod cross_check;
mod expressions;
mod json;
mod outline;
mod peer_outline;

use tfsh::syntax::{Body, Diagnostic, Expr, Sources, parse_config_file, parse_expression};

fn expression(text: &str) -> Result<Expr, Diagnostic> {
    let sources = Sources::default();
    parse_expression(&sources, sources.add("test", text))
}

fn file(name: &str, bytes: impl Into<Vec<u8>>) -> (Body, Vec<Diagnostic>) {
    parse_config_file(&Sources::default(), name, bytes.into())
}

fn titles(errors: &[Diagnostic]) -> Vec<&str> {
    errors.iter().map(|error| error.title.as_str()).collect()
}

/// The deepest nesting needs more stack in a debug build than a test's thread has.
fn with_large_stack(test: fn()) {
    std::thread::Builder::new().stack_size(64 << 20).spawn(test).unwrap().join().unwrap();
}
