//! Recording the named values that an unknown passes through.
//!
//! A step copies the parts of a value that hold an unknown. So steps are recorded only while
//! something is being explained, and the cells that lack them are computed again for it.

use std::cell::Cell as Counter;

use tfsh_stdlib::{Cause, Event, Origin, Reason, Span, StepKind, Str, Value};

use super::Workspace;
use super::address::{qualified, write_member};
use super::nodes::{Detail, NodeId, State};
use super::scope::Site;
use crate::config::{Declaration, Name};

/// The bytes of values that one explanation may copy. Past it, large values go without a step.
const ALLOWANCE: u64 = 32 << 20;
const ALWAYS_RECORDED: u64 = 2 << 10;

#[derive(Default)]
pub struct Tracer {
    is_on: bool,
    allowance: Counter<u64>,
    untraced: Vec<NodeId>,
}

impl Tracer {
    pub fn note(&mut self, id: NodeId, state: &State) {
        let lacks_steps = match state {
            State::Done(cell) => {
                matches!(cell.detail, Detail::Expansion(_)) || !cell.values.iter().all(Value::is_wholly_known)
            }
            _ => false,
        };
        if lacks_steps && !self.is_on {
            self.untraced.push(id);
        }
    }

    /// Whether a step may be recorded for this value, which is then charged for.
    pub fn admits(&self, value: &Value) -> bool {
        if !self.is_on || value.is_wholly_known() {
            return false;
        }
        let (size, left) = (value.summary().size(), self.allowance.get());
        let is_admitted = size <= ALWAYS_RECORDED.max(left / 4);
        if is_admitted {
            self.allowance.set(left.saturating_sub(size));
        }
        is_admitted
    }
}

impl Workspace {
    /// Runs `explain` with the named steps in every cause.
    pub(crate) fn traced<T>(&mut self, explain: impl FnOnce(&mut Workspace) -> T) -> T {
        let was_on = std::mem::replace(&mut self.tracer.is_on, true);
        if !was_on {
            self.tracer.allowance.set(ALLOWANCE);
            for id in std::mem::take(&mut self.tracer.untraced) {
                self.nodes[id].state = State::Empty;
            }
        }
        let result = explain(self);
        self.tracer.is_on = was_on;
        result
    }

    pub(super) fn record_step(&self, id: NodeId, site: &Site, value: &mut Value) {
        let node = &self.nodes[id];
        let Some(name) = &node.name else { return };
        let is_defined = !node.pins.is_empty();
        let is_step = is_defined || matches!(name, Name::Variable(_) | Name::Local(_) | Name::Output(_));
        if !is_step || !self.tracer.admits(value) {
            return;
        }
        let address = qualified(self.module_address(site.module, site.instance), name);
        let span = match (node.pins.last(), name) {
            (Some(pin), _) if pin.path.is_empty() => Some(pin.span),
            (_, Name::Variable(name)) => self.argument(site.module, name).map(|argument| argument.span()),
            (_, Name::Local(_) | Name::Output(_)) => self.nodes.declaration(id).map(Declaration::span),
            _ => None,
        };
        let step = span.map(|span| (StepKind::Named(address.as_str().into()), span));
        *value = match step {
            _ if is_defined => adopt(value, &address.into(), &mut String::new(), step.as_ref()),
            Some((kind, span)) => value.via(&kind, span),
            None => return,
        };
    }
}

/// Gives each `unknown()` written in a definition its address there. Other unknowns take the step.
fn adopt(value: &Value, owner: &Str, path: &mut String, step: Option<&(StepKind, Span)>) -> Value {
    if value.is_wholly_known() {
        return value.clone();
    }
    let pass = || step.map_or_else(|| value.clone(), |(kind, span)| value.via(kind, *span));
    match value {
        Value::Unknown(unknown) => match unknown.cause().event() {
            Some(Event::Origin(origin))
                if matches!(origin.reason, Reason::Mocked) && !origin.owner.contains('.') =>
            {
                let attribute = path.strip_prefix('.').unwrap_or(path).into();
                let cause = Cause::origin(Origin { owner: owner.clone(), attribute, ..origin.clone() });
                Value::refined_unknown(unknown.ty().clone(), unknown.refinements().clone(), cause)
            }
            _ => pass(),
        },
        // The keys of a marked value must not become part of an address.
        Value::Marked(_) | Value::Set(_) => pass(),
        _ => {
            let mut position = 0;
            value.map_elements(|item| {
                let length = path.len();
                write_member(path, value, position);
                position += 1;
                let adopted = adopt(item, owner, path, step);
                path.truncate(length);
                adopted
            })
        }
    }
}
