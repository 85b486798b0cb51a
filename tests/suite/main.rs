//! Tests of the whole product, in one binary so that it links once.
mod cases;
mod cli;
#[cfg(unix)]
mod prompt;
mod support;
mod syntax;
