//! The sensitive and ephemeral marks.

use std::ops::{BitOr, BitOrAssign};
use std::rc::Rc;

use super::Value;

/// A set of marks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Marks(u8);

impl Marks {
    pub const NONE: Marks = Marks(0);
    pub const SENSITIVE: Marks = Marks(1);
    pub const EPHEMERAL: Marks = Marks(2);
    /// On the result of `type(x)`: the value's type is printed in its place.
    pub const TYPE: Marks = Marks(4);

    pub fn is_empty(self) -> bool {
        self == Marks::NONE
    }

    pub fn is_sensitive(self) -> bool {
        self.0 & Marks::SENSITIVE.0 != 0
    }

    pub fn is_ephemeral(self) -> bool {
        self.0 & Marks::EPHEMERAL.0 != 0
    }

    pub fn is_type(self) -> bool {
        self.0 & Marks::TYPE.0 != 0
    }

    pub fn without(self, removed: Marks) -> Marks {
        Marks(self.0 & !removed.0)
    }
}

impl BitOr for Marks {
    type Output = Marks;

    fn bitor(self, other: Marks) -> Marks {
        Marks(self.0 | other.0)
    }
}

impl BitOrAssign for Marks {
    fn bitor_assign(&mut self, other: Marks) {
        self.0 |= other.0;
    }
}

/// A value with at least one mark. The value inside is never itself [`Value::Marked`].
#[derive(Clone, Debug)]
pub struct Marked(Rc<(Marks, Value)>);

impl Marked {
    pub fn marks(&self) -> Marks {
        self.0.0
    }

    pub fn value(&self) -> &Value {
        &self.0.1
    }
}

impl Value {
    /// Adds marks to those the value has.
    #[inline]
    pub fn with_marks(self, marks: Marks) -> Value {
        if marks.is_empty() { self } else { self.wrap(marks) }
    }

    fn wrap(self, added: Marks) -> Value {
        let (value, marks) = self.into_unmarked();
        Value::Marked(Marked(Rc::new((marks | added, value))))
    }

    /// The marks on the value itself.
    #[inline]
    pub fn marks(&self) -> Marks {
        self.unmark().1
    }

    /// The marks on the value and on everything in it.
    #[inline]
    pub fn deep_marks(&self) -> Marks {
        self.summary().marks()
    }

    /// Splits off the value's own marks; its elements keep theirs.
    #[inline]
    pub fn unmark(&self) -> (&Value, Marks) {
        match self {
            Value::Marked(marked) => (marked.value(), marked.marks()),
            plain => (plain, Marks::NONE),
        }
    }

    #[inline]
    pub fn unmarked(&self) -> &Value {
        self.unmark().0
    }

    #[inline]
    pub fn into_unmarked(self) -> (Value, Marks) {
        match self {
            Value::Marked(marked) => (marked.value().clone(), marked.marks()),
            plain => (plain, Marks::NONE),
        }
    }

    /// Splits off every mark, at any depth.
    pub fn unmark_deep(&self) -> (Value, Marks) {
        let value = self.unmarked();
        let plain = match value.contents() {
            // Remembered, because a loop may pass one large value to a function on every turn.
            Some(contents) if !contents.summary.marks().is_empty() => contents
                .rare()
                .unmarked
                .get_or_init(|| value.map_elements(|item| item.unmark_deep().0))
                .clone(),
            _ => value.clone(),
        };
        (plain, self.deep_marks())
    }
}
