//! From the arguments that a block sets to the whole object that a plan would show.

use tfsh_stdlib::{Cause, Origin, Reason, Span, StepKind, Str, Type, Value};

use super::body::Form;
use super::compare::{is_blank, is_member_settled, is_part_of, is_unset};
use super::schema::{Member, Nested, Nesting, Schema, Unset};
use super::values::{rebuild, with_marks_of};

/// What is known of an object apart from its arguments, the most trusted first.
#[derive(Clone, Copy, Default)]
pub struct Known<'a> {
    /// From an `override_` block.
    pub overridden: Option<&'a Value>,
    pub stored: Option<&'a Value>,
    /// From a `mock_` block.
    pub mocked: Option<&'a Value>,
}

impl<'a> Known<'a> {
    pub fn member(self, name: &str) -> Known<'a> {
        let member = |object: Option<&'a Value>| object?.as_dict()?.get(name);
        Known {
            overridden: member(self.overridden),
            stored: member(self.stored),
            mocked: member(self.mocked),
        }
    }

    /// A mock gives one object for all the blocks of a type. The state has one for each.
    fn object(self, nested: &Nested, position: usize) -> Known<'a> {
        match nested.nesting {
            Nesting::Single | Nesting::Group => self,
            Nesting::Set | Nesting::Map => Known { stored: None, ..self },
            Nesting::List => {
                Known { stored: self.stored.and_then(|list| list.elements().get(position)), ..self }
            }
        }
    }
}

/// Fills in one instance.
pub struct Completion<'a> {
    pub address: &'a Str,
    pub span: Span,
    /// Why the attributes that the provider computes are unknown.
    pub reason: Reason,
    /// Whether the older plugin SDK plans it.
    pub is_legacy: bool,
}

impl Completion<'_> {
    /// `path` is empty for the whole instance.
    pub fn cause(&self, path: Str, reason: Reason) -> Cause {
        Cause::origin(Origin { owner: self.address.clone(), attribute: path, reason, span: Some(self.span) })
    }

    pub fn unknown(&self, ty: &Type, path: Str, reason: Reason) -> Value {
        Value::unknown_because(ty.clone(), self.cause(path, reason))
    }

    /// An object with no schema has the arguments that are set. Only the state can list all the rest.
    pub fn open_object(&self, form: &Form, arguments: &Value, known: Known, path: &str) -> Value {
        let layers = [known.mocked, known.stored, known.overridden].into_iter().flatten();
        let given = layers.filter_map(Value::as_dict).flat_map(|layer| layer.iter());
        let mut entries: Vec<_> = given.map(|(name, value)| (name.clone(), value.clone())).collect();
        for (name, value) in arguments.as_dict().into_iter().flat_map(|dict| dict.iter()) {
            // A stored block has the provider's attributes and its true shape, which the configuration lacks.
            let given = known.member(name);
            match given.stored {
                Some(stored) if is_part_of(value, stored) => {
                    entries.push((name.clone(), with_marks_of(stored, value)));
                }
                _ if value.is_null() && given.overridden.or(given.stored).or(given.mocked).is_some() => {}
                _ if value.is_null() && matches!(self.reason, Reason::Computed) => {
                    let path = format!("{path}.{name}").trim_start_matches('.').into();
                    entries.push((name.clone(), self.unknown(&value.ty(), path, Reason::ProviderDefault)));
                }
                _ if value.is_null() => {}
                _ => entries.push((name.clone(), self.open_member(form, name, value, path))),
            }
        }
        match known.stored {
            Some(_) => Value::object(entries),
            None => Value::open_object(entries, self.cause(path.into(), self.reason.clone())),
        }
    }

    /// The same attributes, and any other.
    pub fn opened(&self, object: &Value) -> Value {
        let entries = object.as_dict().into_iter().flat_map(|dict| dict.iter());
        let entries = entries.map(|(name, value)| (name.clone(), value.clone())).collect();
        Value::open_object(entries, self.cause(Str::default(), self.reason.clone()))
    }

    /// The nested blocks of an open object are open too.
    fn open_member(&self, form: &Form, name: &str, value: &Value, path: &str) -> Value {
        let Some(inner) = form.block(name) else { return value.clone() };
        rebuild(value, |position, block| {
            let path = format!("{path}.{name}[{position}]");
            self.open_object(inner, block, Known::default(), path.trim_start_matches('.'))
        })
    }

    /// The values of an object's members. `path` leads to the object.
    pub fn members(&self, schema: &Schema, arguments: &[Value], known: Known, path: &str) -> Vec<Value> {
        let complete = |((name, member), set): ((&Str, &Member), &Value)| {
            let is_top = path.is_empty();
            let path = || if is_top { name.clone() } else { format!("{path}.{name}").into() };
            if member.write_only {
                Value::Null(member.ty.clone())
            } else if is_unset(member, set) {
                self.unset(member, set, known.member(name), is_top && name != "id", path)
            } else if let Some(nested) = &member.nested {
                self.nested(member, nested, set, known.member(name), &path())
            } else {
                self.argument(member, set)
            }
        };
        schema.iter().zip(arguments).map(complete).collect()
    }

    /// The older SDK cannot plan a collection of strings, numbers or bools in which some are unknown.
    fn argument(&self, member: &Member, set: &Value) -> Value {
        let is_flat = member.ty.element().is_some_and(Type::is_primitive);
        if !(self.is_legacy && is_flat && set.is_known() && set.cause().is_after_apply()) {
            return set.clone();
        }
        let cause = set.cause().then(StepKind::UnknownElement, self.span);
        Value::unknown_because(member.ty.clone(), cause).with_marks(set.deep_marks())
    }

    fn nested(&self, member: &Member, nested: &Nested, set: &Value, known: Known, path: &str) -> Value {
        if let Some(stored) = known.stored
            && known.overridden.is_none()
            && set.deep_marks().is_empty()
            && is_member_settled(member, set, stored)
        {
            return stored.clone();
        }
        nested.map_objects(set, |position, object| {
            let (Value::Object(arguments), marks) = object.unmark() else { return object.clone() };
            let path = match set.as_dict() {
                _ if nested.is_single() => path.to_owned(),
                Some(map) => format!("{path}[{:?}]", map.keys()[position]),
                None => format!("{path}[{position}]"),
            };
            let values =
                self.members(&nested.schema, arguments.values(), known.object(nested, position), &path);
            nested.schema.object(values).with_marks(marks)
        })
    }

    /// `may_default` tells whether an unmeasured argument here counts as one that the provider may fill.
    fn unset(
        &self,
        member: &Member,
        set: &Value,
        known: Known,
        may_default: bool,
        path: impl Fn() -> Str,
    ) -> Value {
        let survives = |stored: &&Value| match &member.unset {
            _ if member.computed => true,
            Unset::Default(_) => false,
            Unset::LeftAlone => is_blank(stored),
            Unset::NotMeasured | Unset::FromProvider => true,
        };
        let whole = |mock: &&Value| mock.ty().conforms_to(&member.ty);
        let given =
            known.overridden.filter(whole).or(known.stored.filter(survives)).or(known.mocked.filter(whole));
        if let Some(given) = given {
            return given.clone().caused_by(|| self.cause(path(), self.reason.clone()));
        }
        let is_planned = matches!(self.reason, Reason::Computed);
        let is_read = matches!(self.reason, Reason::NeedsApi);
        let may_default = may_default && member.optional && set.is_null() && member.nested.is_none();
        let reason = match &member.unset {
            Unset::Default(default) => return default.clone().with_marks(set.marks()),
            Unset::FromProvider => Reason::ProviderDefault,
            Unset::NotMeasured if may_default && (is_planned || is_read && !member.computed) => {
                Reason::ProviderDefault
            }
            _ if member.computed => self.reason.clone(),
            _ => return set.clone(),
        };
        self.unknown(&member.ty, path(), reason)
    }
}
