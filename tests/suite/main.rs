//! Tests of the whole product, in one binary so that it links once.
mod bad_input;
mod cases;
mod cli;
mod collections;
mod config;
mod course;
mod evaluation;
mod explain;
mod functions;
mod graph;
mod library;
mod mock;
#[cfg(unix)]
mod prompt;
mod properties;
mod samples;
mod saved_files;
mod secrets;
mod support;
mod syntax;
mod teaching;
mod transcripts;
