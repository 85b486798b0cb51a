//! Tests of the whole product, in one binary so that it links once.
mod cases;
mod cli;
mod support;
mod syntax;
#[cfg(unix)]
mod prompt;
