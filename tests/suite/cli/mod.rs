//! The binary in a pipe: scripts, options, formats and exit codes.

mod commands;
mod console;
mod data;
mod formats;
mod pipe;
mod usage;
