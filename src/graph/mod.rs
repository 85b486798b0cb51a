//! A configuration, its mock state and the prompt's definitions, as one graph of lazy cells.
//!
//! As in Terraform, a node is a declaration at one place in the module tree, whatever the number of
//! its instances. So references are checked once, and the cycles found are the ones Terraform finds.

mod address;
mod calls;
mod compute;
mod conditions;
mod definitions;
mod edges;
mod feeds;
mod focus;
mod force;
mod mistakes;
mod names;
mod nodes;
mod pending;
mod pins;
mod plan;
mod references;
mod repetition;
mod resources;
mod scope;
mod stored;
mod tracing;
mod vacant;
mod values;
mod workspace;

pub(crate) use address::{Key, write_member};
pub use definitions::Definition;
pub(crate) use edges::EdgeKind;
pub(crate) use feeds::Feed;
pub(crate) use nodes::NodeId;
pub use plan::{Plan, PlannedInstance};
pub use repetition::Meta;
pub(crate) use repetition::{Flaw, Instances, Refusal};
pub(crate) use scope::Site;
pub use workspace::{Settings, Workspace};

use crate::syntax::Diagnostic;

/// At least one error.
pub type Errors = Vec<Diagnostic>;
