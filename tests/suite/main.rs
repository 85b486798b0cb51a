//! Tests of the whole product, in one binary so that it links once.
mod cases;
mod cli;
mod evaluation;
mod functions;
mod config;
mod course;
mod support;
mod teaching;
mod transcripts;
mod syntax;
#[cfg(unix)]
mod prompt;
mod properties;
mod samples;
mod saved_files;
mod secrets;
