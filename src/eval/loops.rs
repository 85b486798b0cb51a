//! `for` expressions.

use rustc_hash::FxHashMap;
use tfsh_stdlib::{Abort, Cause, ELEMENT_SIZE, Keys, Marks, StepKind, Str, Type, Value, convert};

use super::describe::{kind, quote};
use super::report::because;
use super::walk::{Evaluated, Walk, placeholder, untyped};
use crate::syntax::{Diagnostic, Expr, For};

/// What a loop has produced so far.
#[derive(Default)]
struct Harvest {
    items: Vec<Value>,
    entries: Vec<(Str, Value)>,
    groups: FxHashMap<Str, Vec<Value>>,
    marks: Marks,
    /// Set by a key or condition that is unknown or wrong, which leaves the whole result unknown.
    is_unknown: bool,
    unknown_conditions: Vec<Cause>,
    unknown_keys: Vec<Cause>,
}

impl Walk<'_> {
    #[inline(never)]
    pub fn for_expression(&mut self, each: &For, expr: &Expr) -> Evaluated {
        let (collection, marks) = self.value(&each.collection)?.into_unmarked();
        let unknown = |cause: Cause| untyped(cause.then(StepKind::UnknownCollection, each.collection.span));
        match collection.kind_name() {
            _ if collection.is_null() => {
                return Ok(self.fail("Iteration over null value", &each.collection, || {
                    because("A for expression cannot go over null.")
                        .hint("Give it a default, as in coalesce(x, []).")
                }));
            }
            "dynamic" => return Ok(unknown(collection.cause())),
            "string" | "number" | "bool" => {
                return Ok(self.fail("Iteration over non-iterable value", &each.collection, || {
                    because(format!(
                        "A for expression goes over a collection, and this is {}.",
                        kind(&collection)
                    ))
                }));
            }
            _ => {}
        }
        self.state.frames.open(each.key_name.clone(), each.value_name.clone(), !marks.is_empty());
        let result = match self.try_out_condition(each)? {
            None => placeholder(),
            Some(of_condition) if !collection.is_known() => {
                unknown(collection.cause()).with_marks(marks | of_condition)
            }
            Some(_) => match collection.as_dict().and_then(|dict| dict.open()) {
                Some(cause) => unknown(cause.clone()).with_marks(marks),
                None => self.iterate(each, &collection, expr)?.with_marks(marks),
            },
        };
        self.state.frames.close();
        Ok(result)
    }

    /// Terraform first evaluates the condition on unknown elements, so some mistakes show even in an
    /// empty collection. Gives the marks of the result, or `None` after an error.
    fn try_out_condition(&mut self, each: &For) -> Result<Option<Marks>, Abort> {
        let Some(condition) = &each.condition else { return Ok(Some(Marks::NONE)) };
        let any = placeholder();
        self.state.frames.advance(any.clone(), any);
        let (start, trace) = (self.state.report.checkpoint(), self.state.trace.take());
        let value = self.value(condition);
        self.state.trace = trace;
        let value = value?;
        if value.is_null() {
            self.fail("Condition is null", condition, null_condition);
        } else if convert(&value, &Type::Bool).is_err() {
            self.fail("Invalid 'for' condition", condition, || wrong_condition(&value));
        }
        Ok((!self.state.report.failed_since(start)).then(|| value.marks()))
    }

    fn iterate(&mut self, each: &For, collection: &Value, expr: &Expr) -> Evaluated {
        let mut harvest = Harvest::default();
        let elements = collection.elements();
        match &each.key {
            _ if each.condition.is_some() || each.grouped => {}
            None => harvest.items.reserve_exact(elements.len()),
            Some(_) => harvest.entries.reserve_exact(elements.len()),
        }
        for (position, element) in elements.iter().enumerate() {
            self.runtime.budget.spend(if each.key.is_some() { 2 * ELEMENT_SIZE } else { ELEMENT_SIZE })?;
            let key = match collection {
                _ if each.key_name.is_none() => Value::Bool(false),
                Value::Map(dict) | Value::Object(dict) => dict.keys()[position].clone().into(),
                Value::Set(_) => element.clone(),
                _ => position.into(),
            };
            self.state.frames.advance(key, element.clone());
            self.turn(each, &mut harvest)?;
        }
        self.finish(each, harvest, expr)
    }

    #[inline]
    fn turn(&mut self, each: &For, harvest: &mut Harvest) -> Result<(), Abort> {
        if let Some(condition) = &each.condition {
            let is_kept = match self.value(condition)? {
                Value::Bool(flag) => flag,
                other => self.uncommon_condition(&other, condition, each, harvest),
            };
            if !is_kept {
                return Ok(());
            }
        }
        let Some(key_expr) = &each.key else {
            harvest.items.push(self.value(&each.value)?);
            return Ok(());
        };
        let key = match self.value(key_expr)? {
            Value::String(key) => Some(key),
            other => self.uncommon_key(&other, key_expr, harvest),
        };
        match key {
            Some(key) if each.grouped => {
                harvest.groups.entry(key).or_default().push(self.value(&each.value)?)
            }
            Some(key) => harvest.entries.push((key, self.value(&each.value)?)),
            None => harvest.is_unknown = true,
        }
        Ok(())
    }

    fn uncommon_condition(
        &mut self,
        value: &Value,
        condition: &Expr,
        each: &For,
        harvest: &mut Harvest,
    ) -> bool {
        harvest.marks |= if value.is_null() { Marks::NONE } else { value.marks() };
        match convert(value.unmarked(), &Type::Bool) {
            Ok(Value::Bool(flag)) => return flag,
            Ok(Value::Unknown(_)) => harvest.unknown_conditions.push(value.cause()),
            Err(_) if !value.is_known() && each.key.is_none() => {
                harvest.unknown_conditions.push(value.cause())
            }
            // Terraform reports nothing more once the result is unknown.
            _ if harvest.is_unknown => {}
            _ if value.is_null() => _ = self.fail("Invalid 'for' condition", condition, null_condition),
            _ => _ = self.fail("Invalid 'for' condition", condition, || wrong_condition(value)),
        }
        harvest.is_unknown = true;
        false
    }

    fn uncommon_key(&mut self, key: &Value, expr: &Expr, harvest: &mut Harvest) -> Option<Str> {
        harvest.marks |= if key.is_null() { Marks::NONE } else { key.marks() };
        match convert(key.unmarked(), &Type::String) {
            _ if !key.is_known() => harvest.unknown_keys.push(key.cause()),
            Ok(Value::String(key)) => return Some(key),
            _ if harvest.is_unknown => {}
            _ => {
                let what = if key.is_null() { "null".into() } else { kind(key) };
                self.fail("Invalid object key", expr, || {
                    because(format!("A key must be a string, and this is {what}."))
                });
            }
        }
        None
    }

    fn finish(&mut self, each: &For, mut harvest: Harvest, expr: &Expr) -> Evaluated {
        if let Some(key_expr) = &each.key {
            self.sort_and_check_keys(&mut harvest, key_expr, each);
        }
        let result = match &each.key {
            _ if harvest.is_unknown => {
                let span_of = |part: &Option<Expr>| part.as_ref().unwrap_or(expr).span;
                let conditions = Cause::join(harvest.unknown_conditions)
                    .then(StepKind::UnknownCondition, span_of(&each.condition));
                let keys = Cause::join(harvest.unknown_keys).then(StepKind::UnknownKey, span_of(&each.key));
                untyped(Cause::join([conditions, keys]))
            }
            None => Value::tuple(harvest.items),
            Some(_) if each.grouped => Value::object(
                harvest.groups.into_iter().map(|(key, items)| (key, Value::tuple(items))).collect(),
            ),
            Some(_) => Value::object(harvest.entries),
        };
        self.runtime.budget.admit(&result)?;
        Ok(result.with_marks(harvest.marks))
    }

    fn sort_and_check_keys(&mut self, harvest: &mut Harvest, key_expr: &Expr, each: &For) {
        Keys::sort(&mut harvest.entries);
        let Some(pair) = harvest.entries.windows(2).find(|pair| pair[0].0 == pair[1].0) else { return };
        let key = &pair[0].0;
        let detail = if harvest.marks.is_empty() && !self.state.frames.is_secret() {
            let count = harvest.entries.iter().filter(|entry| entry.0 == *key).count();
            format!("{count} elements give the key {}.", quote(key))
        } else {
            "Several elements give the same key.".into()
        };
        self.fail_at("Duplicate object key", key_expr.span, &each.collection, || {
            because(detail)
                .hint("Add to the key what tells them apart, or put ... after the value to group them.")
        });
        harvest.entries.dedup_by(|later, first| later.0 == first.0);
    }
}

fn null_condition() -> Diagnostic {
    because("The if clause must be true or false, and it is null.")
}

fn wrong_condition(value: &Value) -> Diagnostic {
    because(format!("The if clause must be true or false, and it is {}.", kind(value)))
}
