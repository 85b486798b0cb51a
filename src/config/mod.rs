//! A module's declarations, read but not evaluated.

mod builder;
mod call;
mod configuration;
mod constants;
mod declaration;
mod inputs;
mod lifecycle;
mod loader;
mod meta;
mod module;
mod name;
mod output;
mod overrides;
mod provider;
mod provisioner;
mod reader;
mod refactoring;
mod resource;
mod source;
mod variable;

pub use configuration::Configuration;
pub use declaration::*;
pub use inputs::{Assignment, Inputs};
pub use loader::is_configuration_file;
pub use module::Module;
pub use name::{Mode, Name, ProviderName};
pub use reader::{Layout, Reader, missing_argument, suggest, unsupported_argument, unsupported_block};
