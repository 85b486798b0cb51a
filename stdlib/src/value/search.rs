//! Finding a value in a sequence. One that is searched again and again is indexed.

use std::cell::{Cell, OnceCell};

use rustc_hash::FxHashMap;

use super::{Seq, Str, Unknown, Value};

/// Up to this length, a scan beats hashing.
const SCAN_LIMIT: usize = 16;

/// Building an index costs about as much as this many scans.
const SCANS_BEFORE_INDEXING: u8 = 4;

#[derive(Default)]
pub(super) struct LazyIndex {
    scans: Cell<u8>,
    index: OnceCell<Box<Index>>,
}

#[derive(Default)]
struct Index {
    first_positions: FxHashMap<Value, usize>,
    /// Of elements that are alike, only the first: the others would compare the same way.
    partly_unknown: Vec<usize>,
    /// Unknown strings whose start is known are here instead, by that start.
    prefixed: FxHashMap<Str, usize>,
}

impl Seq {
    /// The position of the first element that is just like `needle`.
    pub fn position(&self, needle: &Value) -> Option<usize> {
        match self.index() {
            Some(index) => index.first_positions.get(needle).copied(),
            None => self.iter().position(|item| item == needle),
        }
    }

    /// Whether one of the first `count` elements could turn out to equal `needle`, once unknowns are known.
    pub fn may_hold(&self, needle: &Value, count: usize) -> bool {
        let undecided = |item: &Value| item.decide_equal(needle).is_none();
        if needle.is_wholly_known() {
            if !self.contents().summary.has_unknown() {
                return false;
            }
            if let Some(index) = self.index() {
                let candidates = index.partly_unknown.iter().take_while(|&&position| position < count);
                return candidates.map(|&position| &self[position]).any(undecided)
                    || needle.as_str().is_some_and(|text| index.has_prefix_of(text, count));
            }
        }
        self[..count].iter().any(undecided)
    }

    fn index(&self) -> Option<&Index> {
        if self.len() <= SCAN_LIMIT {
            return None;
        }
        let lazy = &self.contents().rare().index;
        if lazy.scans.get() < SCANS_BEFORE_INDEXING {
            lazy.scans.set(lazy.scans.get() + 1);
            return None;
        }
        Some(lazy.index.get_or_init(|| Box::new(Index::of(self))))
    }
}

impl Index {
    fn has_prefix_of(&self, text: &str, count: usize) -> bool {
        let mut prefixes = text.char_indices().map(|(start, last)| &text[..start + last.len_utf8()]);
        prefixes.any(|prefix| self.prefixed.get(prefix).is_some_and(|&position| position < count))
    }

    fn of(items: &[Value]) -> Index {
        let mut index = Index::default();
        index.first_positions.reserve(items.len());
        for (position, item) in items.iter().enumerate() {
            let first = *index.first_positions.entry(item.clone()).or_insert(position);
            match item.as_unknown().map(Unknown::refinements) {
                _ if first != position || item.is_wholly_known() => {}
                Some(known) if known.not_null && !known.prefix().is_empty() => {
                    index.prefixed.insert(known.prefix().into(), position);
                }
                _ => index.partly_unknown.push(position),
            }
        }
        index
    }
}
