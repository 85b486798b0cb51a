//! Why a value is unknown, how to repair `for_each` and `count`, and what waits for what.

mod advice;
mod dependencies;
mod diagram;
mod instances;
mod keys;
mod reshape;
mod rewrite;
mod steps;
mod text;
mod trail;
mod why;
mod wiring;

pub use dependencies::dependencies;
pub use diagram::{Notation, diagram};
pub(crate) use instances::advise;
pub use instances::instances;
pub use steps::{end_with, write_steps};
pub use why::why;
