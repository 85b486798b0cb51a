//! Answers about values: why unknown, which keys would work, what waits for what.

mod steps;

pub use steps::{end_with, write_steps};
