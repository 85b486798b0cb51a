//! Building a map from entries whose keys may repeat, and telling what the repeats lost.

use std::fmt::Write;

use crate::{Keys, Str, Value};

/// How many keys a warning names.
const KEYS_SHOWN: usize = 5;

pub(super) struct Entry<'a> {
    pub key: &'a Str,
    pub value: &'a Value,
    /// The index of the argument or element that it came from.
    pub source: usize,
}

/// Entries sorted by key, and within one key in the order they were given.
pub(super) struct Entries<'a>(Vec<Entry<'a>>);

impl<'a> Entries<'a> {
    pub fn new(mut entries: Vec<Entry<'a>>) -> Entries<'a> {
        entries.sort_by_key(|entry| entry.key);
        Entries(entries)
    }

    fn by_key(&self) -> impl Iterator<Item = &[Entry<'a>]> {
        self.0.chunk_by(|left, right| left.key == right.key)
    }

    /// The keys, and what `take` makes of the last entry under each.
    pub fn winners(&self, take: impl Fn(&Entry) -> Value) -> (Keys, Vec<Value>) {
        let winners: Vec<&Entry> = self.by_key().filter_map(<[Entry]>::last).collect();
        (Keys::shared(winners.iter().map(|entry| entry.key)), winners.into_iter().map(take).collect())
    }

    /// A sentence on the values lost among the entries from `first_source` on, if any were.
    pub fn losses(&self, first_source: usize) -> Option<String> {
        let mut losses = self.by_key().filter_map(|entries| {
            let (winner, earlier) = entries.split_last()?;
            let is_lost =
                |entry: &&Entry| entry.source >= first_source && !is_repeat(entry.value, winner.value);
            Some((winner.key, earlier.iter().filter(is_lost).count())).filter(|&(_, count)| count > 0)
        });
        let (mut listed, mut total) = (String::new(), 0);
        for (key, count) in losses.by_ref().take(KEYS_SHOWN) {
            let _ = write!(listed, "{}{count} under {key:?}", if total == 0 { "" } else { ", " });
            total += count;
        }
        let (other_keys, others) =
            losses.fold((0, 0), |(keys, values), (_, count)| (keys + 1, values + count));
        if other_keys > 0 {
            let _ = write!(
                listed,
                ", and {others} under {other_keys} more {}",
                plural(other_keys, "key", "keys")
            );
        }
        total += others;
        (total > 0).then(|| {
            let dropped = plural(total, "value was", "values were");
            format!("Only the last value under each key is kept, so {total} {dropped} dropped: {listed}.")
        })
    }
}

fn plural(count: usize, one: &'static str, several: &'static str) -> &'static str {
    if count == 1 { one } else { several }
}

/// Secrets are never compared, or the warning would tell whether two are equal.
fn is_repeat(value: &Value, winner: &Value) -> bool {
    value.deep_marks().is_empty() && value == winner && has_same_unknowns(value, winner)
}

/// `left` and `right` have the same shape.
fn has_same_unknowns(left: &Value, right: &Value) -> bool {
    match (left.as_unknown(), right.as_unknown()) {
        (Some(left), Some(right)) => left.cause().id() == right.cause().id(),
        _ => {
            left.is_wholly_known()
                || left.elements().iter().zip(right.elements()).all(|(a, b)| has_same_unknowns(a, b))
        }
    }
}
