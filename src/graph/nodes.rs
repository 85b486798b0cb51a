//! The storage of the graph: the module tree, the nodes, and each node's memoised cell.

use std::ops::{Index, IndexMut};
use std::rc::Rc;

use rustc_hash::FxHashMap;
use tfsh_stdlib::{Str, Value};

use super::Definition;
use super::address::qualified;
use super::calls::Expansion;
use super::compute::Failure;
use super::pins::Pin;
use super::resources::Listed;
use crate::config::{Declaration, Module, ModuleCall, Name};
use crate::mock::ProviderSettings;
use crate::syntax::Diagnostic;

/// A place in the module tree, such as `module.a.module.b`, with no instance keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ModuleId(usize);

impl ModuleId {
    pub const ROOT: ModuleId = ModuleId(0);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct NodeId(usize);

pub struct Place {
    /// The calling module, and the name of its call.
    pub parent: Option<(ModuleId, Str)>,
    /// Empty for the root.
    pub path: Str,
    pub call: Option<Rc<ModuleCall>>,
    /// `None` when it is not installed, or only the state has it.
    pub module: Option<Rc<Module>>,
    /// The node that lists this module's instances.
    pub expansion: NodeId,
    pub nodes: FxHashMap<Name, NodeId>,
    children: FxHashMap<Str, ModuleId>,
}

/// A name that something has referred to. It need not be declared: what referred to it must be
/// computed again once it is.
pub struct Node {
    pub module: ModuleId,
    /// `None` for the module's expansion.
    pub name: Option<Name>,
    /// A block pasted at the prompt, which hides the module's own, and its place among the definitions.
    pub pasted: Option<Box<(Declaration, u64, Definition)>>,
    pub pins: Vec<Rc<Pin>>,
    /// Whether this is a local that its bare name stands for.
    pub is_alias: bool,
    pub state: State,
    pub dependents: Vec<NodeId>,
}

#[derive(Default)]
pub enum State {
    #[default]
    Empty,
    /// Waiting for its dependencies, at this height on the stack.
    Active(usize),
    Done(Cell),
    Failed(Rc<Failure>),
}

#[derive(Default)]
pub struct Cell {
    /// One for each instance of the node's module.
    pub values: Vec<Value>,
    pub detail: Detail,
    /// A resource with a change pending: this node, or one that it waits for by any path.
    pub pending: Option<Str>,
    pub warnings: Vec<Diagnostic>,
}

#[derive(Default)]
pub enum Detail {
    #[default]
    None,
    Expansion(Box<Expansion>),
    Resource(Vec<Listed>),
    Provider(Vec<ProviderSettings>),
}

/// Identifiers stay valid for the whole session, across reloads.
pub struct Nodes {
    places: Vec<Place>,
    nodes: Vec<Node>,
    /// The nodes that may hold a cell.
    filled: Vec<NodeId>,
}

impl Nodes {
    pub fn new(root: Rc<Module>) -> Nodes {
        let mut nodes = Nodes { places: Vec::new(), nodes: Vec::new(), filled: Vec::new() };
        nodes.add_place(None, Str::default());
        nodes.relink(Some(root));
        nodes
    }

    pub fn find(&self, module: ModuleId, name: &Name) -> Option<NodeId> {
        self[module].nodes.get(name).copied()
    }

    pub fn intern(&mut self, module: ModuleId, name: &Name) -> NodeId {
        self.find(module, name).unwrap_or_else(|| {
            let id = self.add_node(module, Some(name.clone()));
            self.places[module.0].nodes.insert(name.clone(), id);
            id
        })
    }

    pub fn find_child(&self, module: ModuleId, call: &str) -> Option<ModuleId> {
        self[module].children.get(call).copied()
    }

    pub fn child(&mut self, module: ModuleId, call: &Str) -> ModuleId {
        self.find_child(module, call).unwrap_or_else(|| {
            let path = qualified(&self[module].path, format_args!("module.{call}"));
            let id = self.add_place(Some((module, call.clone())), path.into());
            self.places[module.0].children.insert(call.clone(), id);
            self.link(id);
            id
        })
    }

    pub fn iter(&self) -> impl Iterator<Item = (NodeId, &Node)> {
        self.nodes.iter().enumerate().map(|(id, node)| (NodeId(id), node))
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Node> {
        self.nodes.iter_mut()
    }

    /// Whether the name is declared, or defined at the prompt.
    pub fn has(&self, module: ModuleId, name: &Name) -> bool {
        self.find(module, name).is_some_and(|id| self[id].is_defined())
            || self.declared(module, name).is_some()
    }

    pub fn declared(&self, module: ModuleId, name: &Name) -> Option<&Declaration> {
        match self.find(module, name) {
            Some(id) => self.declaration(id),
            None => self[module].module.as_ref()?.get(name),
        }
    }

    pub fn declaration(&self, id: NodeId) -> Option<&Declaration> {
        let node = &self[id];
        match &node.pasted {
            Some(pasted) => Some(&pasted.0),
            None => self[node.module].module.as_ref()?.get(node.name.as_ref()?),
        }
    }

    /// What the module's files and the prompt declare or define, in no particular order.
    pub fn names(&self, module: ModuleId) -> impl Iterator<Item = &Name> {
        let place = &self[module];
        let in_files = |name| place.module.as_ref().is_some_and(|module| module.get(name).is_some());
        let added = place.nodes.iter().filter(move |(name, id)| self[**id].is_defined() && !in_files(name));
        let declared = place.module.iter().flat_map(|module| module.iter());
        declared.map(|(name, _)| name).chain(added.map(|(name, _)| name))
    }

    /// The node's address with no instance keys.
    pub fn address(&self, id: NodeId) -> String {
        let path = &self[self[id].module].path;
        self[id].name.as_ref().map_or_else(|| format!("{path} (instances)"), |name| qualified(path, name))
    }

    pub fn cell(&self, id: NodeId) -> Option<&Cell> {
        if let State::Done(cell) = &self[id].state { Some(cell) } else { None }
    }

    pub fn fill(&mut self, id: NodeId, state: State) {
        self[id].state = state;
        self.filled.push(id);
    }

    /// Empties the cell of a node, and those of all that depend on it.
    pub fn invalidate(&mut self, id: NodeId) {
        let mut stale = vec![id];
        while let Some(id) = stale.pop() {
            self[id].state = State::Empty;
            stale.append(&mut self[id].dependents);
        }
    }

    /// Empties every cell and finds each call's module again, under a new root if there is one.
    pub fn relink(&mut self, root: Option<Rc<Module>>) {
        for id in std::mem::take(&mut self.filled) {
            self.invalidate(id);
        }
        if root.is_some() {
            self.places[0].module = root;
        }
        (1..self.places.len()).for_each(|id| self.link(ModuleId(id)));
    }

    fn link(&mut self, id: ModuleId) {
        let Some((parent, name)) = self[id].parent.clone() else { return };
        let call = match self.declared(parent, &Name::Call(name)) {
            Some(Declaration::Call(call)) => Some(Rc::clone(call)),
            _ => None,
        };
        let place = &mut self.places[id.0];
        place.module = call.as_ref().and_then(|call| call.child.clone());
        place.call = call;
    }

    fn add_place(&mut self, parent: Option<(ModuleId, Str)>, path: Str) -> ModuleId {
        let id = ModuleId(self.places.len());
        let expansion = self.add_node(id, None);
        let (nodes, children) = Default::default();
        self.places.push(Place { parent, path, call: None, module: None, expansion, nodes, children });
        id
    }

    fn add_node(&mut self, module: ModuleId, name: Option<Name>) -> NodeId {
        let (pins, state, dependents) = Default::default();
        self.nodes.push(Node { module, name, pasted: None, pins, is_alias: false, state, dependents });
        NodeId(self.nodes.len() - 1)
    }
}

impl Node {
    /// Whether the prompt has defined any part of it.
    pub fn is_defined(&self) -> bool {
        self.pasted.is_some() || !self.pins.is_empty()
    }

    /// Whether a definition stands for the whole of it, so that its declaration is not evaluated.
    pub fn is_replaced(&self) -> bool {
        self.pins.first().is_some_and(|pin| pin.replaces_all())
    }
}

impl Index<ModuleId> for Nodes {
    type Output = Place;

    fn index(&self, id: ModuleId) -> &Place {
        &self.places[id.0]
    }
}

impl Index<NodeId> for Nodes {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id.0]
    }
}

impl IndexMut<NodeId> for Nodes {
    fn index_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.nodes[id.0]
    }
}
