//! Building a set.

use rustc_hash::FxHashSet;

use super::{Marks, Value, order};
use crate::Type;

impl Value {
    /// Every item must have the type `element`. Equal items become one, but items with unknown parts
    /// all stay, since they may turn out to differ. The items' marks move to the set.
    pub fn set(element: Type, items: Vec<Value>) -> Value {
        Value::set_of_type(Type::set(element), items)
    }

    /// Like [`Value::set`], but shares the whole type `ty`.
    pub(crate) fn set_of_type(ty: Type, mut items: Vec<Value>) -> Value {
        let mut marks = Marks::NONE;
        for item in items.iter_mut().filter(|item| !item.deep_marks().is_empty()) {
            marks |= item.deep_marks();
            *item = item.unmark_deep().0;
        }
        if ty.element().is_some_and(Type::is_primitive) || items.len() < 2 {
            items.sort_by(order::compare_primitives);
            items.dedup_by(|later, kept| later.is_known() && later == kept);
        } else {
            items = distinct_containers_in_order(&items);
        }
        Value::sequence(ty, items).with_marks(marks)
    }
}

fn distinct_containers_in_order(items: &[Value]) -> Vec<Value> {
    // All keys share one buffer, and each is written once.
    let mut keys = String::new();
    let mut ends = Vec::with_capacity(items.len() + 1);
    ends.push(0);
    for item in items {
        order::write_sort_key(&mut keys, item);
        ends.push(keys.len());
    }
    let mut keyed: Vec<_> = (ends.windows(2).zip(items))
        .map(|(range, item)| ((order::rank(item), &keys.as_bytes()[range[0]..range[1]]), item))
        .collect();
    keyed.sort_by(|left, right| left.0.cmp(&right.0));

    let mut members = Vec::with_capacity(items.len());
    for tie in keyed.chunk_by(|left, right| left.0 == right.0) {
        // A key holds only ten digits of a number, so items that tie may still differ.
        let (first, mut seen) = (tie[0].1, FxHashSet::default());
        members.push(first.clone());
        let others = tie[1..].iter().map(|(_, item)| *item);
        members.extend(
            others.filter(|&item| !item.is_wholly_known() || (item != first && seen.insert(item))).cloned(),
        );
    }
    members
}
