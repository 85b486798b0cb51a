//! Attributes and indexes.

use tfsh_stdlib::{Cause, Keys, Marks, Number, Span, StepKind as CauseStep, Str, Type, Value, convert};

use super::describe::{kind, list_keys, nearest, quote};
use super::report::{Checkpoint, because};
use super::walk::{Evaluated, Walk, untyped};
use crate::syntax::{Access, Diagnostic, Expr, Postfix, Step, StepKind};

/// Takes as many steps as plainly lead to an element. Gives that element and the steps left.
#[inline(always)]
pub(super) fn follow<'v, 's>(mut value: &'v Value, mut steps: &'s [Step]) -> (&'v Value, &'s [Step]) {
    while let [step, rest @ ..] = steps {
        let element = match &step.kind {
            StepKind::Attribute(name) => value.as_dict().and_then(|dict| dict.get(name)),
            StepKind::Index(key) => element(value, key),
        };
        let Some(element) = element else { break };
        (value, steps) = (element, rest);
    }
    (value, steps)
}

/// The element of a known, unmarked collection under a key that needs no conversion.
#[inline(always)]
fn element<'v>(collection: &'v Value, key: &Value) -> Option<&'v Value> {
    match (collection, key) {
        (Value::Map(dict) | Value::Object(dict), Value::String(key)) => dict.get(key),
        (Value::List(items) | Value::Tuple(items), Value::Number(index)) => items.get(position(index)?),
        _ => None,
    }
}

#[inline]
fn position(index: &Number) -> Option<usize> {
    usize::try_from(index.to_i64()?).ok()
}

/// Where an access is written, and the whole expression that it is part of.
#[derive(Clone, Copy)]
pub(super) struct Place<'e> {
    pub span: Span,
    pub whole: &'e Expr,
}

impl Walk<'_> {
    #[inline(never)]
    pub fn postfix(&mut self, postfix: &Postfix, expr: &Expr) -> Evaluated {
        let start = self.state.report.checkpoint();
        let source = self.value(&postfix.source)?;
        self.accesses(source, &postfix.accesses, start, expr)
    }

    /// `start` is from before `value` was evaluated.
    pub fn accesses(
        &mut self,
        mut value: Value,
        accesses: &[Access],
        start: Checkpoint,
        whole: &Expr,
    ) -> Evaluated {
        for access in accesses {
            let place = Place { span: access.span(), whole };
            value = match access {
                Access::Step(step) => self.step(&value, step, whole),
                Access::Index { key, .. } => {
                    let key = self.value(key)?;
                    self.index(&value, &key, place)
                }
                Access::Splat { .. } if self.state.report.failed_since(start) => untyped(Cause::NONE),
                Access::Splat { each, .. } => self.splat(&value, each, place)?,
            };
        }
        Ok(value)
    }

    pub fn step(&mut self, value: &Value, step: &Step, whole: &Expr) -> Value {
        let place = Place { span: step.span, whole };
        match &step.kind {
            StepKind::Attribute(name) => self.attribute(value, name, place),
            StepKind::Index(key) => self.index(value, key, place),
        }
    }

    fn attribute(&mut self, owner: &Value, name: &Str, place: Place) -> Value {
        let (value, marks) = owner.unmark();
        if let Some(found) = named_part(value, name, false) {
            return found.with_marks(marks);
        }
        let hidden = self.must_hide([owner]);
        let title = match value {
            Value::Null(_) => "Attempt to get attribute from null value",
            Value::Map(_) => "Missing map element",
            _ => "Unsupported attribute",
        };
        self.fail_at(title, place.span, place.whole, || match (value, keys_of(value)) {
            (Value::Null(_), _) => null_owner(&format!("attribute {}", quote(name))),
            (_, Some(keys)) => missing_key(value, Some(name), (!hidden).then_some(&keys)),
            _ => no_attributes(value, name),
        })
    }

    #[inline]
    fn index(&mut self, collection: &Value, key: &Value, place: Place) -> Value {
        match element(collection, key) {
            Some(found) => found.clone(),
            None => self.uncommon_index(collection, key, place),
        }
    }

    fn uncommon_index(&mut self, collection: &Value, key: &Value, place: Place) -> Value {
        let fault = match select(collection, key, self.must_hide([key]), place.span) {
            Ok(found) => return found,
            Err(fault) => fault,
        };
        let title = if collection.is_null() { "Attempt to index null value" } else { "Invalid index" };
        let (hide_key, hide_contents) = (self.must_hide([key]), self.must_hide([collection]));
        let collection = collection.unmarked();
        self.fail_at(title, place.span, place.whole, || match fault {
            _ if collection.is_null() => null_owner("elements"),
            Fault::NullKey => because("The key is null."),
            Fault::KeyType(wanted) => because(format!(
                "An element of {} is selected by {wanted}, not by {}.",
                kind(collection),
                kind(key)
            )),
            Fault::Missing(name) => {
                let keys = keys_of(collection).filter(|_| !hide_contents);
                missing_key(collection, (!hide_key).then_some(&name), keys.as_ref())
            }
            Fault::Outside(_) if hide_key || hide_contents => because("There is no element at this index."),
            Fault::Outside(index) => outside(&index, collection),
            Fault::NoIndexes if collection.kind_name() == "set" => {
                because("The elements of a set have no index or key.")
                    .hint("Use a for expression to go over them, or tolist() to give them an order.")
            }
            Fault::NoIndexes => because(format!("This is {}, which has no elements.", kind(collection))),
        })
    }
}

/// Why an index selects nothing.
enum Fault {
    NullKey,
    KeyType(&'static str),
    Missing(Str),
    Outside(Number),
    NoIndexes,
}

/// An attribute of an object or an element of a map, known or not.
/// A secret name is kept out of the address of an unknown's origin.
fn named_part(value: &Value, name: &str, is_secret: bool) -> Option<Value> {
    match value {
        Value::Object(dict) if is_secret => dict.secret_attribute(name),
        Value::Map(dict) | Value::Object(dict) => dict.attribute(name),
        Value::Unknown(unknown) => {
            let ty = match unknown.ty() {
                Type::Dynamic => &Type::Dynamic,
                Type::Map(element) => element,
                Type::Object(object) => object.attribute(name)?,
                _ => return None,
            };
            let cause = if is_secret { unknown.cause().clone() } else { unknown.cause().for_attribute(name) };
            Some(Value::unknown_because(ty.clone(), cause))
        }
        _ => None,
    }
}

fn select(collection: &Value, key: &Value, is_secret: bool, span: Span) -> Result<Value, Fault> {
    let ((collection, marks), (key, key_marks)) = (collection.unmark(), key.unmark());
    if collection.is_null() || key.is_null() {
        return Err(Fault::NullKey);
    }
    let unknown = |ty: Option<Type>| {
        let of_key = key.cause().then(CauseStep::UnknownIndex, span);
        let of_collection = collection.as_unknown().map(|unknown| unknown.cause());
        let of_collection =
            of_collection.map(|cause| if is_secret { cause.clone() } else { cause.for_element(key) });
        let cause = Cause::join(of_collection.into_iter().chain([of_key]));
        Ok(Value::unknown_because(ty.unwrap_or(Type::Dynamic), cause).with_marks(marks))
    };
    if collection.is_untyped() || key.is_untyped() {
        return unknown(None);
    }
    let kind = collection.kind_name();
    let key = match kind {
        "list" | "tuple" => convert(key, &Type::Number).map_err(|_| Fault::KeyType("a number"))?,
        "map" | "object" => convert(key, &Type::String).map_err(|_| Fault::KeyType("a string"))?,
        _ => return Err(Fault::NoIndexes),
    };
    let is_collection = matches!(kind, "list" | "map");
    let found = match key {
        _ if is_collection && !(collection.is_known() && key.is_known()) => {
            return unknown(collection.ty().element().cloned());
        }
        Value::String(name) => named_part(collection, &name, is_secret).ok_or(Fault::Missing(name))?,
        Value::Number(index) => numbered_part(collection, &index).ok_or(Fault::Outside(index))?,
        _ => return unknown(None),
    };
    // Terraform drops the marks of an object's key.
    Ok(found.with_marks(marks | if kind == "object" { Marks::NONE } else { key_marks }))
}

fn numbered_part(sequence: &Value, index: &Number) -> Option<Value> {
    let position = position(index)?;
    match sequence {
        Value::Unknown(unknown) => {
            let Type::Tuple(types) = unknown.ty() else { return None };
            Some(Value::unknown_because(types.get(position)?.clone(), unknown.cause().clone()))
        }
        known => known.elements().get(position).cloned(),
    }
}

fn keys_of(value: &Value) -> Option<Keys> {
    match value {
        Value::Map(dict) | Value::Object(dict) => Some(dict.keys().clone()),
        Value::Unknown(unknown) if let Type::Object(object) = unknown.ty() => Some(object.names().clone()),
        _ => None,
    }
}

fn null_owner(part: &str) -> Diagnostic {
    because(format!("The value is null, so it has no {part}."))
        .hint("Test it with != null first, or give a fallback with try().")
}

/// `name` and `keys` are left out where they are secret.
fn missing_key(owner: &Value, name: Option<&Str>, keys: Option<&Keys>) -> Diagnostic {
    let kind = owner.kind_name();
    let noun = if kind == "map" { "key" } else { "attribute" };
    let mut error = because(match name {
        Some(name) => format!("This {kind} has no {noun} {}.", quote(name)),
        None => format!("This {kind} has no such {noun}."),
    });
    let Some(keys) = keys else { return error };
    let names = || keys.iter().map(Str::as_str);
    error.detail += &match keys.len() {
        0 => " It is empty.".into(),
        _ => format!(" It has {}.", list_keys(names())),
    };
    match name.and_then(|name| nearest(name, names())) {
        Some(near) => error.hint(format!("Did you mean {}?", quote(near))),
        None => error,
    }
}

fn no_attributes(value: &Value, name: &str) -> Diagnostic {
    let error = because(format!("This is {}, which has no attributes.", kind(value)));
    match value.kind_name() {
        "list" | "tuple" => {
            error.hint(format!("Use [0].{name} for one element, or [*].{name} for all of them."))
        }
        "set" => error.hint(format!("Use [*].{name} to get it from each element.")),
        _ => error,
    }
}

fn outside(index: &Number, sequence: &Value) -> Diagnostic {
    let kind = sequence.kind_name();
    match sequence.length_range().0 {
        _ if !index.is_integer() => because("An index must be a whole number."),
        0 => because(format!("This {kind} is empty."))
            .hint("one() gives null for an empty list, and try() a fallback."),
        _ if index.is_negative() => {
            because("An index cannot be negative.").hint("element(list, -1) gives the last element.")
        }
        length => because(format!("The indexes of this {kind} go from 0 to {}.", length - 1)),
    }
}
