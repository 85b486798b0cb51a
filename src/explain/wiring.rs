//! Every edge of the configuration, in both directions, with nothing evaluated.

use std::collections::{BTreeMap, VecDeque};

use rustc_hash::{FxHashMap, FxHashSet};
use tfsh_stdlib::{Abort, Span};

use crate::config::{Declaration, Name};
use crate::graph::{EdgeKind, NodeId, Workspace};

/// An edge as seen from one end.
#[derive(Clone, Copy)]
pub struct Wire {
    pub other: usize,
    pub kind: EdgeKind,
    pub span: Option<Span>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// A resource, data source or check.
    Block,
    /// A module call as a whole.
    Module,
    /// A variable, local or output.
    Value,
    /// A provider configuration, or the list of a module's instances.
    Setting,
}

pub struct Vertex {
    pub address: String,
    pub role: Role,
    /// Whether it is a module that is not installed.
    pub is_opaque: bool,
    pub waits_for: Vec<Wire>,
    pub awaited_by: Vec<Wire>,
}

pub struct Wiring(pub Vec<Vertex>);

impl Wiring {
    pub fn new(workspace: &mut Workspace) -> Result<Wiring, Abort> {
        let ids = workspace.all_nodes()?;
        let positions: FxHashMap<NodeId, usize> = ids.iter().copied().zip(0..).collect();
        let mut wiring = Wiring(ids.iter().map(|id| vertex(workspace, *id)).collect());
        for (from, id) in ids.iter().enumerate() {
            workspace.runtime.budget.poll()?;
            let mut seen = FxHashSet::default();
            for edge in workspace.links(*id).edges {
                if let Some(&to) = positions.get(&edge.to).filter(|to| seen.insert((**to, edge.kind))) {
                    wiring.connect(from, Wire { other: to, kind: edge.kind, span: edge.span });
                }
            }
            // What a module that is not installed does with its arguments cannot be seen.
            let nodes = &workspace.nodes;
            let place = &nodes[nodes[*id].module];
            if let (Some((parent, call)), None, Some(_)) = (&place.parent, &place.module, &nodes[*id].name)
                && let Some(whole) = nodes.find(*parent, &Name::Call(call.clone()))
            {
                wiring.connect(positions[&whole], Wire { other: from, kind: EdgeKind::Contents, span: None });
            }
        }
        wiring.drop_idle_settings();
        Ok(wiring)
    }

    fn connect(&mut self, from: usize, wire: Wire) {
        self.0[from].waits_for.push(wire);
        self.0[wire.other].awaited_by.push(Wire { other: from, ..wire });
    }

    /// Waiting for a setting that waits for nothing is no news. A module comes before those it calls.
    fn drop_idle_settings(&mut self) {
        let mut idle = vec![false; self.0.len()];
        for (position, vertex) in self.0.iter().enumerate() {
            idle[position] =
                vertex.role == Role::Setting && vertex.waits_for.iter().all(|wire| idle[wire.other]);
        }
        for (vertex, is_idle) in self.0.iter_mut().zip(&idle) {
            vertex.waits_for.retain(|wire| !idle[wire.other]);
            vertex.awaited_by.retain(|wire| !is_idle && !idle[wire.other]);
        }
    }

    /// The vertex, and for a module all that is in it.
    pub fn with_contents(&self, position: usize) -> Vec<usize> {
        let Vertex { address, role, .. } = &self.0[position];
        let is_inside = |other: &Vertex| {
            other.address.strip_prefix(address).is_some_and(|rest| rest.starts_with(['.', ' ']))
        };
        let contents =
            self.0.iter().enumerate().filter(|(_, other)| *role == Role::Module && is_inside(other));
        std::iter::once(position).chain(contents.map(|(position, _)| position)).collect()
    }

    /// All that `starts` wait for, each with the last edge of a shortest path to it and that edge's start.
    pub fn reach(&self, starts: &[usize]) -> Reach {
        let (mut reach, mut pending) = (Reach::default(), VecDeque::from_iter(starts.iter().copied()));
        while let Some(from) = pending.pop_front() {
            for wire in &self.0[from].waits_for {
                reach.last_edges.entry(wire.other).or_insert_with(|| {
                    pending.push_back(wire.other);
                    reach.order.push(wire.other);
                    (from, *wire)
                });
            }
        }
        reach.starts = starts.iter().copied().collect();
        reach
    }
}

#[derive(Default)]
pub struct Reach {
    /// The nearest first.
    pub order: Vec<usize>,
    last_edges: BTreeMap<usize, (usize, Wire)>,
    starts: FxHashSet<usize>,
}

impl Reach {
    pub fn has(&self, position: usize) -> bool {
        self.last_edges.contains_key(&position)
    }

    /// The edges that lead to the nearest of `ends`.
    pub fn path(&self, ends: &[usize]) -> Option<Vec<Wire>> {
        let ends: FxHashSet<_> = ends.iter().collect();
        let (mut at, mut path) = (*self.order.iter().find(|position| ends.contains(position))?, Vec::new());
        while path.is_empty() || !self.starts.contains(&at) {
            let (from, wire) = self.last_edges[&at];
            path.push(wire);
            at = from;
        }
        path.reverse();
        Some(path)
    }
}

fn vertex(workspace: &Workspace, id: NodeId) -> Vertex {
    let role = match workspace.nodes[id].name {
        None | Some(Name::Provider(_)) => Role::Setting,
        Some(Name::Resource(..) | Name::Check(_)) => Role::Block,
        Some(Name::Call(_)) => Role::Module,
        Some(Name::Variable(_) | Name::Local(_) | Name::Output(_)) => Role::Value,
    };
    let is_opaque =
        matches!(workspace.nodes.declaration(id), Some(Declaration::Call(call)) if call.child.is_none());
    Vertex {
        address: workspace.nodes.address(id),
        role,
        is_opaque,
        waits_for: Vec::new(),
        awaited_by: Vec::new(),
    }
}
