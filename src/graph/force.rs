//! Filling cells in the order of their dependencies, with an explicit stack.

use std::rc::Rc;

use tfsh_stdlib::Abort;

use super::Workspace;
use super::compute::Failure;
use super::edges::{Edge, Links};
use super::nodes::{NodeId, State};
use crate::config::{Declaration, Name};
use crate::syntax::Diagnostic;

/// A longer cycle is shown by its two ends.
const MAX_CYCLE_SHOWN: usize = 12;

struct Frame {
    node: NodeId,
    links: Links,
    /// The edge being followed.
    next: usize,
}

impl Workspace {
    /// Leaves the node done or failed.
    pub(super) fn force(&mut self, id: NodeId) -> Result<(), Abort> {
        if !matches!(self.nodes[id].state, State::Empty) {
            return Ok(());
        }
        let mut stack = Vec::new();
        self.enter(id, &mut stack);
        let outcome = self.drain(&mut stack);
        for unfinished in stack {
            self.nodes[unfinished.node].state = State::Empty;
        }
        outcome
    }

    /// The failure of a forced node, if it has one.
    pub(super) fn failure(&self, id: NodeId) -> Option<&Rc<Failure>> {
        if let State::Failed(failure) = &self.nodes[id].state { Some(failure) } else { None }
    }

    fn enter(&mut self, id: NodeId, stack: &mut Vec<Frame>) {
        let links = self.links(id);
        for edge in &links.edges {
            let dependents = &mut self.nodes[edge.to].dependents;
            if dependents.last() != Some(&id) {
                dependents.push(id);
            }
        }
        if let Some(failure) = Failure::of_links(&links) {
            return self.settle(id, State::Failed(Rc::new(failure)));
        }
        self.nodes[id].state = State::Active(stack.len());
        stack.push(Frame { node: id, links, next: 0 });
    }

    fn drain(&mut self, stack: &mut Vec<Frame>) -> Result<(), Abort> {
        while let Some(frame) = stack.last_mut() {
            self.runtime.budget.poll()?;
            let id = frame.node;
            let state = match frame.links.edges.get(frame.next).map(|edge| edge.to) {
                None => match self.compute(id, &frame.links) {
                    // These two are the node's own fault, so the rest of a plan can go on.
                    Err(abort @ (Abort::TooLarge { .. } | Abort::TooDeep)) => {
                        State::Failed(Rc::new(self.blame(id, abort).into()))
                    }
                    computed => computed?,
                },
                Some(to) => match &self.nodes[to].state {
                    State::Done(_) => {
                        frame.next += 1;
                        continue;
                    }
                    State::Empty => {
                        self.enter(to, stack);
                        continue;
                    }
                    State::Failed(failure) => State::Failed(Rc::clone(failure)),
                    State::Active(height) => State::Failed(Rc::new(self.cycle(&stack[*height..]).into())),
                },
            };
            stack.pop();
            self.settle(id, state);
        }
        Ok(())
    }

    fn settle(&mut self, id: NodeId, state: State) {
        if let State::Done(cell) = &state {
            cell.warnings.iter().for_each(|warning| self.warn(warning.clone()));
        }
        self.tracer.note(id, &state);
        self.nodes.fill(id, state);
    }

    fn blame(&self, id: NodeId, abort: Abort) -> Diagnostic {
        let (node, mut error) = (&self.nodes[id], Diagnostic::from(abort));
        error.span = match (node.pins.last(), &node.name) {
            (Some(pin), _) => Some(pin.span),
            (None, Some(_)) => self.nodes.declaration(id).map(Declaration::span),
            (None, None) => self.nodes[node.module].call.as_ref().map(|call| call.span),
        };
        error
    }

    /// Each frame waits for the next, and the last for the first.
    fn cycle(&self, frames: &[Frame]) -> Diagnostic {
        let edge = |frame: &Frame| -> Edge { frame.links.edges[frame.next] };
        if let [frame] = frames
            && let Some(span) = edge(frame).span
        {
            let node = &self.nodes[frame.node];
            let title = match node.name {
                Some(Name::Local(_)) => "Self-referencing local value",
                _ => "Self-referential block",
            };
            let detail = format!("{} refers to itself.", self.nodes.address(frame.node));
            let error = Diagnostic::error(title, detail).at(span);
            return match node.pins.is_empty() {
                true => error,
                false => {
                    error.hint("Definitions are live. To build on the old value, print it and then use _.")
                }
            };
        }
        let is_shown = |position: usize| position.min(frames.len() - 1 - position) < MAX_CYCLE_SHOWN / 2;
        let mut detail = String::from("Each of these waits for the next, so none can come first:");
        let mut path = Vec::new();
        for (position, frame) in frames.iter().enumerate() {
            if is_shown(position) {
                let (Edge { to, span, .. }, from) = (edge(frame), self.nodes.address(frame.node));
                let place = span.map(|span| format!("  ({})", self.runtime.sources.locate(span)));
                detail += &format!("\n  {from} -> {}{}", self.nodes.address(to), place.unwrap_or_default());
                path.push(from);
            } else if is_shown(position - 1) {
                path.push(format!("({} more)", frames.len() - MAX_CYCLE_SHOWN));
                detail += "\n  ...";
            }
        }
        let mut error = Diagnostic::error(format!("Cycle: {}", path.join(", ")), detail);
        error.span = frames.iter().find_map(|frame| edge(frame).span);
        error
    }
}
