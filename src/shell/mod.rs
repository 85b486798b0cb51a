//! The session: entries, commands, scripts and the prompt.

pub mod commands;
mod console;
mod cut;
pub mod editor;
mod folder;
mod history;
mod opening;
mod options;
mod plan;
mod progress;
mod prompt;
mod screen;
mod script;
mod session;
pub(crate) mod transcript;

pub use crate::graph::Errors;
pub use commands::{Argument, Command, Extension, Invocation};
pub use history::Exchange;
pub use opening::Purpose;
pub(crate) use options::parse_time;
pub use options::{Options, Setup, respell};
pub use plan::{PlanArguments, mock, plan};
pub use screen::Screen;
pub use script::{EntryEnd, OnError};
pub(crate) use session::print_diagnostics;
pub use session::{Outcome, Session, Status};
