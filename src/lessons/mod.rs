//! Courses that check answers, and transcripts that stay true.

mod course;
mod difference;
mod display;
mod judge;
mod learn;
mod lesson;
mod markdown;
mod progress;
mod prose;
mod rewrite;
mod runner;
mod setup;
mod tutor;

pub use course::Course;
pub use learn::{LearnArguments, learn};
pub use runner::{TestArguments, test};
