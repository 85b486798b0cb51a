//! Tests of the whole product, in one binary so that it links once.
mod cases;
mod cli;
mod functions;
mod evaluation;
mod support;
mod syntax;
#[cfg(unix)]
mod prompt;
mod properties;
mod support;
mod syntax;
