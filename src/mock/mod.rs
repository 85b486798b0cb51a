//! What a resource instance's attributes are: its arguments, completed from schemas, state and mocks.

mod address;
mod block;
mod body;
mod compare;
mod complete;
mod ignore;
mod instance;
mod overrides;
mod provider;
mod providers;
mod schema;
mod skeleton;
mod state;
mod values;
mod versions;

use std::cell::OnceCell;
use std::path::PathBuf;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use tfsh_stdlib::{Str, Value};

pub use address::{Pattern, address_of};
pub use block::ResourceBlock;
pub use body::Use;
pub use instance::{Action, Instance, Request};
pub use provider::{ProviderBlock, ProviderSettings};
pub use schema::{Member, Nested, Nesting, Schema, Syntax, Unset};
pub use state::{State, StoredInstance, StoredResource, workspace_name};

use crate::config::Mode;
use crate::eval::Runtime;
use crate::syntax::Diagnostic;
use overrides::Overrides;
use schema::Catalog;

/// The files that say more about resources than the configuration does.
#[derive(Clone, Debug, Default)]
pub struct MockOptions {
    /// Outputs of `terraform providers schema -json`.
    pub schemas: Vec<PathBuf>,
    /// Mock and override blocks.
    pub mocks: Vec<PathBuf>,
    /// `None` stands for the workspace's local state file, if there is one.
    pub state: Option<PathBuf>,
    /// Whether resources are shown as stored, and not as planned.
    pub stored: bool,
}

/// Everything known about resources apart from the configuration.
pub struct MockState {
    catalog: Rc<Catalog>,
    state: State,
    overrides: Overrides,
    /// By provider, the settings that the environment gives.
    environment: Value,
    /// By provider, the version in the lock file.
    locked: OnceCell<FxHashMap<Str, Str>>,
}

impl MockState {
    /// # Errors
    /// If a schema, state or mock file cannot be used.
    pub fn load(runtime: &Runtime, options: &MockOptions) -> Result<MockState, Vec<Diagnostic>> {
        let host = &*runtime.host;
        let catalog = Rc::new(Catalog::load(host, &options.schemas)?);
        let schemas = Rc::clone(&catalog);
        runtime.sources.conceal_attributes(move |type_name, name| {
            let schema = |mode| schemas.of_usual_provider(mode, type_name);
            let mut found = [Mode::Managed, Mode::Data, Mode::Ephemeral].into_iter().filter_map(schema);
            found.next().is_some_and(|schema| schema.has_sensitive_member(name))
        });
        Ok(MockState {
            state: State::load(host, options.state.as_deref(), &catalog)?,
            overrides: Overrides::load(runtime, &options.mocks, &catalog)?,
            environment: providers::environment_settings(host),
            locked: OnceCell::new(),
            catalog,
        })
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    /// The object of outputs that an `override_module` block gives a module instance.
    pub fn module_override(&self, address: &str) -> Option<Value> {
        self.overrides.at(address).cloned()
    }

    /// The schema of a type of its usual provider.
    pub fn schema(&self, mode: Mode, type_name: &str) -> Option<Rc<Schema>> {
        self.catalog.of_usual_provider(mode, type_name)
    }

    /// Every type that has a schema, in no particular order. This reads all the tables.
    pub fn type_names(&self, mode: Mode) -> Vec<&str> {
        self.catalog.type_names(mode, None)
    }
}
