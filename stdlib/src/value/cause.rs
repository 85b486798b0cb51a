//! Why a value is unknown: a shared graph from origins through the steps that passed it on.

use std::fmt;
use std::rc::Rc;

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::{Origin, Str, Value};
use crate::Span;
use crate::formats::quote;

/// A node of the graph, or no cause at all. It takes no part in equality, hashing or order.
#[derive(Clone, Default)]
pub struct Cause(Option<Rc<Node>>);

struct Node {
    event: Event,
    inputs: SmallVec<[Cause; 1]>,
    after_apply: bool,
}

/// What happened at one node.
#[derive(Clone, Debug)]
pub enum Event {
    Origin(Origin),
    Step(Step),
    /// Several unknowns met.
    Join,
}

/// A place that an unknown passed through.
#[derive(Clone, Debug)]
pub struct Step {
    pub kind: StepKind,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum StepKind {
    /// A local, variable, output or argument, by its full address.
    Named(Str),
    Call(&'static str),
    /// A call whose partly known argument gave a wholly unknown result.
    WideningCall(&'static str),
    Template,
    Operator,
    /// An unknown key made a whole object unknown.
    UnknownKey,
    /// An unknown condition made a whole conditional or `for` unknown.
    UnknownCondition,
    /// An unknown index made the choice of an element unknown.
    UnknownIndex,
    /// A provider made a whole collection unknown for one unknown element.
    UnknownElement,
    /// A `for`, splat or `...` went over an unknown collection.
    UnknownCollection,
}

impl StepKind {
    /// Whether a partly known value became wholly unknown here.
    pub fn widens(&self) -> bool {
        use StepKind::*;
        matches!(self, WideningCall(_) | UnknownKey | UnknownCondition | UnknownIndex | UnknownElement)
    }
}

impl Cause {
    pub const NONE: Cause = Cause(None);

    pub fn origin(origin: Origin) -> Cause {
        let after_apply = origin.reason.is_after_apply();
        Cause(Some(Rc::new(Node { event: Event::Origin(origin), inputs: SmallVec::new(), after_apply })))
    }

    pub fn join(causes: impl IntoIterator<Item = Cause>) -> Cause {
        let mut inputs: SmallVec<[Cause; 1]> = causes.into_iter().filter(|cause| !cause.is_none()).collect();
        inputs.dedup_by_key(|cause| cause.id());
        if inputs.len() <= 1 {
            return inputs.pop().unwrap_or_default();
        }
        let after_apply = inputs.iter().any(Cause::is_after_apply);
        Cause(Some(Rc::new(Node { event: Event::Join, inputs, after_apply })))
    }

    /// The causes of every unknown in the values.
    pub fn of<'a>(values: impl IntoIterator<Item = &'a Value>) -> Cause {
        Cause::join(values.into_iter().map(Value::cause))
    }

    /// This cause, passed on by a step.
    pub fn then(self, kind: StepKind, span: Span) -> Cause {
        if self.is_none() {
            return self;
        }
        let (event, after_apply) = (Event::Step(Step { kind, span }), self.is_after_apply());
        Cause(Some(Rc::new(Node { event, inputs: SmallVec::from_buf([self]), after_apply })))
    }

    /// Narrows an origin to one of its attributes. Any other cause stays as it is.
    pub fn for_attribute(&self, name: &str) -> Cause {
        self.narrowed(|path| if path.is_empty() { name.into() } else { format!("{path}.{name}").into() })
    }

    /// The same for an element, by a key that is known and no secret.
    pub fn for_element(&self, key: &Value) -> Cause {
        match key {
            Value::String(key) => self.narrowed(|path| format!("{path}[{}]", quote::hcl(key)).into()),
            Value::Number(index) => self.narrowed(|path| format!("{path}[{index}]").into()),
            _ => self.clone(),
        }
    }

    fn narrowed(&self, extend: impl FnOnce(&str) -> Str) -> Cause {
        /// Copying a longer path at each step would make a chain of them quadratic.
        const LONGEST_PATH: usize = 256;
        match self.event() {
            Some(Event::Origin(origin)) if origin.attribute.len() < LONGEST_PATH => {
                Cause::origin(Origin { attribute: extend(&origin.attribute), ..origin.clone() })
            }
            _ => self.clone(),
        }
    }

    pub fn is_none(&self) -> bool {
        self.0.is_none()
    }

    /// Whether some origin is known only after apply.
    pub fn is_after_apply(&self) -> bool {
        self.0.as_ref().is_some_and(|node| node.after_apply)
    }

    /// Whether there are origins, and Terraform's plan would know them all.
    pub fn is_only_offline(&self) -> bool {
        self.0.as_ref().is_some_and(|node| !node.after_apply)
    }

    pub fn event(&self) -> Option<&Event> {
        self.0.as_ref().map(|node| &node.event)
    }

    pub fn inputs(&self) -> &[Cause] {
        self.0.as_ref().map_or(&[], |node| &node.inputs)
    }

    /// Tells shared nodes apart, for walks that must visit each once.
    pub fn id(&self) -> usize {
        self.0.as_ref().map_or(0, |node| Rc::as_ptr(node).addr())
    }

    /// Every origin node, once, in the order of the inputs.
    pub fn origins(&self) -> Vec<&Origin> {
        let (mut origins, mut seen, mut pending) = (Vec::new(), FxHashSet::default(), vec![self]);
        while let Some(cause) = pending.pop() {
            if seen.insert(cause.id()) {
                if let Some(Event::Origin(origin)) = cause.event() {
                    origins.push(origin);
                }
                pending.extend(cause.inputs().iter().rev());
            }
        }
        origins
    }
}

impl Drop for Node {
    /// A loop, because a chain of steps can be longer than the stack is deep.
    fn drop(&mut self) {
        while let Some(cause) = self.inputs.pop() {
            if let Some(mut last_owned) = cause.0.and_then(Rc::into_inner) {
                self.inputs.append(&mut last_owned.inputs);
            }
        }
    }
}

impl fmt::Debug for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.origins().into_iter().map(Origin::address)).finish()
    }
}
