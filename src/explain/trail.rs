//! Following the causes in a value back to their origins, and folding those that are alike.

use std::collections::VecDeque;
use std::hash::BuildHasher;
use std::mem::{Discriminant, discriminant};

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use tfsh_stdlib::{Abort, Budget, Cause, Event, Origin, Reason, Span, Step, Value};

use super::text::without_keys;
use crate::graph::write_member;

/// Past this, origins are counted but their steps are not kept.
const MAX_TRAILS: usize = 64;

/// Origins that differ only in their keys or attributes, and take the same steps.
pub struct Trail {
    /// At least one, each with its own address.
    pub origins: Vec<Origin>,
    /// Those of the first origin, from it onwards.
    pub steps: Vec<Step>,
    pub end: End,
}

#[derive(Clone)]
pub enum End {
    /// At this path in the value; empty for the whole of it.
    Part(String),
    /// At an argument of a data source, which is deferred for it.
    Deferral,
}

/// The trails of one value.
#[derive(Default)]
pub struct Trails {
    pub trails: Vec<Trail>,
    /// The origins that fitted no trail.
    pub left_out: usize,
    /// How many parts of the value are unknown.
    pub parts: usize,
    /// Whether to pass over what is only not known offline.
    only_after_apply: bool,
    seen: FxHashSet<usize>,
    addresses: FxHashSet<(String, Option<Span>)>,
    positions: FxHashMap<(String, Option<Span>, Discriminant<Reason>, u64), usize>,
    deferrals: VecDeque<Cause>,
}

impl Trails {
    pub fn of_value(value: &Value, budget: &Budget) -> Result<Trails, Abort> {
        let mut trails = Trails::default();
        trails.visit(value, &mut String::new(), budget)?;
        trails.finish(budget)
    }

    /// Only the origins that a real plan would not know either.
    pub fn after_apply(cause: &Cause, budget: &Budget) -> Result<Trails, Abort> {
        let mut trails = Trails { only_after_apply: true, ..Trails::default() };
        trails.follow(cause, &|| End::Part(String::new()), budget)?;
        trails.finish(budget)
    }

    fn finish(mut self, budget: &Budget) -> Result<Trails, Abort> {
        self.trails.sort_by_key(|trail| !trail.origins[0].reason.is_after_apply());
        self.positions.clear();
        self.only_after_apply = true;
        while let Some(cause) = self.deferrals.pop_front() {
            self.seen.remove(&cause.id());
            self.follow(&cause, &|| End::Deferral, budget)?;
        }
        Ok(self)
    }

    fn visit(&mut self, value: &Value, path: &mut String, budget: &Budget) -> Result<(), Abort> {
        if value.is_wholly_known() {
            return Ok(());
        }
        // The keys and the length of a marked value are as secret as its contents.
        let own = match value {
            Value::Unknown(_) | Value::Marked(_) => Some(value.cause()),
            _ => value.as_dict().and_then(|dict| dict.open().cloned()),
        };
        let length = path.len();
        for (position, item) in
            value.elements().iter().enumerate().filter(|(_, item)| !item.is_wholly_known())
        {
            write_member(path, value, position);
            self.visit(item, path, budget)?;
            path.truncate(length);
        }
        if let Some(cause) = own {
            self.parts += 1;
            self.follow(&cause, &|| End::Part(path.clone()), budget)?;
        }
        Ok(())
    }

    fn follow(&mut self, cause: &Cause, end: &dyn Fn() -> End, budget: &Budget) -> Result<(), Abort> {
        let mut steps: Vec<&Step> = Vec::new();
        // With each cause, how many steps lie after it, and a hash of their places.
        let mut pending = vec![(cause, 0, 0)];
        while let Some((cause, depth, mut route)) = pending.pop() {
            budget.poll()?;
            if self.only_after_apply && !cause.is_after_apply() || !self.seen.insert(cause.id()) {
                continue;
            }
            steps.truncate(depth);
            match cause.event() {
                Some(Event::Origin(origin)) => self.add(origin, &steps, route, end),
                Some(Event::Step(step)) => {
                    steps.push(step);
                    route = FxBuildHasher.hash_one((route, step.span));
                }
                _ => {}
            }
            pending.extend(cause.inputs().iter().rev().map(|input| (input, steps.len(), route)));
        }
        Ok(())
    }

    fn add(&mut self, origin: &Origin, steps: &[&Step], route: u64, end: &dyn Fn() -> End) {
        if !self.addresses.insert((origin.address(), origin.span)) {
            return;
        }
        if let Reason::DeferredByArgument { cause, .. } = &origin.reason {
            self.deferrals.push_back(cause.clone());
        }
        // A function, such as `unknown()`, has no address, so only its place tells its calls apart.
        let call = origin.span.filter(|_| origin.owner.ends_with("()"));
        let key = (without_keys(&origin.owner), call, discriminant(&origin.reason), route);
        if let Some(position) = self.positions.get(&key) {
            self.trails[*position].origins.push(origin.clone());
        } else if self.trails.len() < MAX_TRAILS {
            self.positions.insert(key, self.trails.len());
            let steps = steps.iter().rev().map(|step| (*step).clone()).collect();
            self.trails.push(Trail { origins: vec![origin.clone()], steps, end: end() });
        } else {
            self.left_out += 1;
        }
    }

    /// Every step of every trail.
    pub fn steps(&self) -> impl Iterator<Item = &Step> {
        self.trails.iter().filter(|trail| matches!(trail.end, End::Part(_))).flat_map(|trail| &trail.steps)
    }
}
