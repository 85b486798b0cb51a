//! A module's declarations, read but not evaluated.

mod declaration;
mod module;
mod name;

pub use declaration::*;
pub use module::Module;
pub use name::{Mode, Name, ProviderName};
