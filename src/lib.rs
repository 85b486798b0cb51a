//! A shell for Terraform's expression language.

pub mod cli;
pub mod config;
pub mod eval;
pub mod explain;
pub mod graph;
pub mod host;
pub mod lessons;
pub mod mock;
pub mod render;
pub mod shell;
pub mod syntax;
