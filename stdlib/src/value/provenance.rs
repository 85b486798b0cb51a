//! Reading and changing the causes inside a value.

use super::{Cause, StepKind, Value};
use crate::Span;

impl Value {
    /// The causes of every unknown in the value, joined.
    pub fn cause(&self) -> Cause {
        let value = self.unmarked();
        match (value, value.contents()) {
            (Value::Unknown(unknown), _) => unknown.cause().clone(),
            (_, Some(contents)) if contents.summary.has_unknown() => {
                let rare = contents.rare();
                let of_elements = || contents.items.iter().map(Value::cause);
                rare.cause.get_or_init(|| Cause::join(of_elements().chain(rare.open.clone()))).clone()
            }
            _ => Cause::NONE,
        }
    }

    /// Gives a cause to each unknown that has none.
    #[inline]
    pub fn caused_by(self, cause: impl FnOnce() -> Cause) -> Value {
        if self.summary().has_causeless_unknown() { self.fill_causes(&cause()) } else { self }
    }

    fn fill_causes(self, cause: &Cause) -> Value {
        if !self.summary().has_causeless_unknown() {
            return self;
        }
        match self.into_unmarked() {
            (Value::Unknown(unknown), marks) => {
                Value::Unknown(unknown.with_cause(cause.clone())).with_marks(marks)
            }
            (other, marks) => other.map_elements(|item| item.clone().fill_causes(cause)).with_marks(marks),
        }
    }

    /// Records that every unknown in the value passed through a step. It copies the parts that hold one.
    pub fn via(&self, kind: &StepKind, span: Span) -> Value {
        if self.is_wholly_known() {
            return self.clone();
        }
        let (value, marks) = self.unmark();
        let passed = match value {
            Value::Unknown(unknown) => {
                Value::Unknown(unknown.clone().with_cause(unknown.cause().clone().then(kind.clone(), span)))
            }
            other => other.map_elements(|item| item.via(kind, span)),
        };
        passed.with_marks(marks)
    }
}
