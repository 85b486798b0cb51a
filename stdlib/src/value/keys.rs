//! The sorted keys of a map, an object or an object type.

use std::cell::RefCell;
use std::ops::Deref;
use std::rc::Rc;

use super::Str;
use super::text::compare;

/// Sorted, distinct keys. Values of one shape share them, which saves both sorting and memory.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Keys(Rc<[Str]>);

/// Up to here, testing each key for equality beats a binary search.
const SCAN_LIMIT: usize = 8;

/// How many key sets [`Keys::shared`] remembers, and the most keys in one.
const RECENT_COUNT: usize = 4;
const RECENT_LENGTH: usize = 64;

thread_local! {
    static RECENT: RefCell<[Keys; RECENT_COUNT]> = RefCell::default();
}

impl Keys {
    /// Like [`Keys::from_sorted`], but a loop that makes the same keys on each turn gets one copy.
    pub fn shared<'a>(keys: impl ExactSizeIterator<Item = &'a Str> + Clone) -> Keys {
        let make = || Keys::from_sorted(keys.clone().cloned().collect::<Rc<[Str]>>());
        if keys.len() > RECENT_LENGTH {
            return make();
        }
        RECENT.with_borrow_mut(|recent| {
            let is_same = |known: &&Keys| known.len() == keys.len() && known.iter().eq(keys.clone());
            recent.iter().find(is_same).cloned().unwrap_or_else(|| {
                recent.rotate_right(1);
                recent[0] = make();
                recent[0].clone()
            })
        })
    }

    /// `keys` must be sorted and distinct.
    pub fn from_sorted(keys: impl Into<Rc<[Str]>>) -> Keys {
        let keys = keys.into();
        debug_assert!(keys.is_sorted_by(|a, b| a < b));
        Keys(keys)
    }

    /// Entries with one key keep their order.
    pub fn sort<T>(entries: &mut [(Str, T)]) {
        entries.sort_by(|a, b| a.0.cmp(&b.0));
    }

    /// Sorts entries by key and splits them. Of entries with one key, the last wins.
    pub fn split<T>(mut entries: Vec<(Str, T)>) -> (Keys, Vec<T>) {
        if !entries.is_sorted_by(|a, b| a.0 < b.0) {
            Keys::sort(&mut entries);
            entries.dedup_by(|later, kept| {
                let repeated = later.0 == kept.0;
                if repeated {
                    std::mem::swap(later, kept);
                }
                repeated
            });
        }
        let keys = Keys::shared(entries.iter().map(|(key, _)| key));
        let mut values = Vec::with_capacity(entries.len());
        values.extend(entries.into_iter().map(|(_, value)| value));
        (keys, values)
    }

    #[inline]
    pub fn position(&self, key: &str) -> Option<usize> {
        if self.0.len() <= SCAN_LIMIT {
            self.0.iter().position(|candidate| candidate == key)
        } else {
            self.0.binary_search_by(|candidate| compare(candidate, key)).ok()
        }
    }

    /// Equality that answers at once for shared keys.
    #[inline]
    pub fn same_as(&self, other: &Keys) -> bool {
        Rc::ptr_eq(&self.0, &other.0) || self == other
    }
}

impl Deref for Keys {
    type Target = [Str];

    #[inline]
    fn deref(&self) -> &[Str] {
        &self.0
    }
}
