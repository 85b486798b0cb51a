//! What a container remembers about its contents, so that no call has to scan them.

use super::{Marks, Value};
use crate::ELEMENT_SIZE;

/// Facts about a value and everything in it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Summary {
    size: u64,
    depth: u32,
    marks: Marks,
    unknown: bool,
    causeless: bool,
}

impl Summary {
    /// Roughly the bytes the value would take if nothing in it were shared.
    pub fn size(self) -> u64 {
        self.size
    }

    pub fn depth(self) -> usize {
        self.depth as usize
    }

    pub(super) fn marks(self) -> Marks {
        self.marks
    }

    pub(super) fn has_unknown(self) -> bool {
        self.unknown
    }

    pub(super) fn has_causeless_unknown(self) -> bool {
        self.causeless
    }

    pub(super) fn of_container(items: &[Value], key_bytes: usize, is_open: bool) -> Summary {
        let mut all =
            Summary { size: ELEMENT_SIZE + key_bytes as u64, unknown: is_open, ..Summary::default() };
        for item in items {
            let one = item.summary();
            all.size = all.size.saturating_add(one.size);
            all.depth = all.depth.max(one.depth);
            all.marks |= one.marks;
            all.unknown |= one.unknown;
            all.causeless |= one.causeless;
        }
        all.depth += 1;
        all
    }
}

impl Value {
    #[inline(always)]
    pub fn summary(&self) -> Summary {
        let leaf = Summary { size: ELEMENT_SIZE, ..Summary::default() };
        match self {
            Value::Null(_) | Value::Bool(_) => leaf,
            Value::Number(number) => Summary { size: ELEMENT_SIZE + number.extra_size(), ..leaf },
            Value::String(text) => Summary { size: ELEMENT_SIZE + text.len() as u64, ..leaf },
            Value::List(seq) | Value::Set(seq) | Value::Tuple(seq) => seq.contents().summary,
            Value::Map(dict) | Value::Object(dict) => dict.contents().summary,
            Value::Unknown(unknown) => {
                Summary { unknown: true, causeless: unknown.cause().is_none(), ..leaf }
            }
            Value::Marked(marked) => marked.summary(),
        }
    }
}

impl super::Marked {
    #[inline(never)]
    fn summary(&self) -> Summary {
        let inner = self.value().summary();
        Summary { marks: inner.marks | self.marks(), ..inner }
    }
}
