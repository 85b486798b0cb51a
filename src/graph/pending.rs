//! Which pending change, if any, leaves a data source to be read during apply.

use tfsh_stdlib::Str;

use super::Workspace;
use super::edges::{Edge, EdgeKind, Links};
use super::nodes::{Detail, ModuleId};
use super::scope::Site;
use crate::config::{Mode, Name, Resource};

impl Workspace {
    /// A pending change at the end of any path that starts with one of these edges.
    pub(super) fn pending_upstream<'a>(&self, mut edges: impl Iterator<Item = &'a Edge>) -> Option<Str> {
        edges.find_map(|edge| self.nodes.cell(edge.to)?.pending.clone())
    }

    /// The change that everything in a module waits for. `links` are those of its expansion.
    pub(super) fn gate(&self, parent: ModuleId, links: &Links) -> Option<Str> {
        let explicit = links.edges.iter().filter(|edge| edge.kind == EdgeKind::DependsOn);
        self.pending_upstream(explicit).or_else(|| self.expansion(parent)?.gate.clone())
    }

    /// A data source waits for its `depends_on` and for the resources that it names itself, but not
    /// for one that it reaches through a local. With a condition, it waits for all that it reaches.
    pub(super) fn pending_for(&self, resource: &Resource, site: &Site, links: &Links) -> Option<Str> {
        if resource.mode == Mode::Managed {
            return None;
        }
        let lifecycle = &resource.lifecycle;
        let has_conditions = !lifecycle.preconditions.is_empty() || !lifecycle.postconditions.is_empty();
        let awaited = |edge: &Edge| {
            let cell = self.nodes.cell(edge.to)?;
            match (&self.nodes[edge.to].name, &cell.detail) {
                _ if has_conditions => cell.pending.clone(),
                (Some(Name::Resource(Mode::Managed, ..)), Detail::Resource(listed)) => {
                    listed[site.instance].pending.clone()
                }
                (Some(Name::Resource(..)), _) => None,
                _ => cell.pending.clone().filter(|_| edge.kind == EdgeKind::DependsOn),
            }
        };
        links.edges.iter().find_map(awaited).or_else(|| self.expansion(site.module)?.gate.clone())
    }
}
