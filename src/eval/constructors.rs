//! `[a, b]` and `{ a = b }`.

use std::rc::Rc;

use tfsh_stdlib::{Cause, Keys, Marks, Span, StepKind, Str, Type, Value, convert};

use super::describe::{kind, quote};
use super::frames::NodeId;
use super::report::because;
use super::walk::{Evaluated, Walk, untyped};
use crate::syntax::{Diagnostic, Expr, ObjectItem};

/// The sorted keys of an object whose keys are literal and distinct, and the item that gives each.
/// Every object made from it shares the keys.
pub(super) struct Layout {
    keys: Keys,
    items: Vec<usize>,
}

impl Layout {
    fn of(items: &[ObjectItem]) -> Option<Rc<Layout>> {
        let keyed =
            items.iter().enumerate().map(|(index, item)| Some((item.key.as_string()?.clone(), index)));
        let (keys, order) = Keys::split(keyed.collect::<Option<_>>()?);
        (order.len() == items.len()).then(|| Rc::new(Layout { keys, items: order }))
    }
}

impl Walk<'_> {
    #[inline(never)]
    pub fn tuple(&mut self, items: &[Expr]) -> Evaluated {
        let mut values = Vec::with_capacity(items.len());
        for item in items {
            values.push(self.value(item)?);
        }
        self.built(Value::tuple(values))
    }

    #[inline(never)]
    pub fn object(&mut self, items: &[ObjectItem], expr: &Expr) -> Evaluated {
        if self.state.frames.is_repeating() && self.state.trace.is_none() {
            let layout =
                self.state.layouts.entry(NodeId::new(expr, expr.span)).or_insert_with(|| Layout::of(items));
            if let Some(layout) = layout.clone() {
                let mut values = Vec::with_capacity(items.len());
                for &index in &layout.items {
                    values.push(self.value(&items[index].value)?);
                }
                return self.built(Value::object_with_keys(layout.keys.clone(), values));
            }
        }
        self.object_by_items(items)
    }

    fn object_by_items(&mut self, items: &[ObjectItem]) -> Evaluated {
        let mut entries = Vec::with_capacity(items.len());
        let (mut marks, mut causes) = (Marks::NONE, Vec::new());
        for item in items {
            let key = self.object_key(&item.key)?;
            let value = self.value(&item.value)?;
            marks |= key.marks();
            match key.unmarked() {
                Value::String(key) => entries.push((key.clone(), (value, item.key.span))),
                unknown => causes.push(unknown.cause().then(StepKind::UnknownKey, item.key.span)),
            }
        }
        if !causes.is_empty() {
            return Ok(untyped(Cause::join(causes)));
        }
        Keys::sort(&mut entries);
        if marks.is_empty() && !self.state.frames.is_secret() {
            self.warn_of_repeats(&entries);
        }
        let object = Value::object(entries.into_iter().map(|(key, (value, _))| (key, value)).collect());
        self.built(object.with_marks(marks))
    }

    /// A string, known or not.
    fn object_key(&mut self, expr: &Expr) -> Evaluated {
        if expr.as_reference().is_some() {
            return Ok(self.fail("Ambiguous attribute key", expr, || {
                because("A key with dots or brackets could be a reference or a name.")
                    .hint("Put it in parentheses to use its value, or in quotes to use it as it is written.")
            }));
        }
        let start = self.state.report.checkpoint();
        let key = self.value(expr)?;
        Ok(match &key {
            _ if self.state.report.failed_since(start) => untyped(Cause::NONE),
            Value::String(_) => key,
            _ if key.is_null() => self.fail("Null value as key", expr, || because("A key cannot be null.")),
            _ => convert(&key, &Type::String).unwrap_or_else(|_| {
                self.fail("Incorrect key type", expr, || {
                    because(format!("A key must be a string, not {}.", kind(&key)))
                })
            }),
        })
    }

    fn warn_of_repeats(&mut self, sorted: &[(Str, (Value, Span))]) {
        for pair in sorted.windows(2) {
            if let [(key, (lost, first)), (same, (kept, second))] = pair
                && key == same
                && (lost != kept || !lost.is_wholly_known() || !lost.deep_marks().is_empty())
            {
                let detail =
                    format!("The key {} is set twice, and Terraform keeps only the last value.", quote(key));
                let warning = Diagnostic::warning("Repeated object key", detail).at(*second);
                self.state.report.add(warning.label(*first, "this value is lost"));
            }
        }
    }
}
