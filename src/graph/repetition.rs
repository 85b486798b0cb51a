//! Terraform's rules for `count` and `for_each`.

use std::rc::Rc;

use rustc_hash::FxHashSet;
use tfsh_stdlib::{Abort, Cause, Keys, Reason, Span, StepKind, Type, Value, convert};

use super::Workspace;
use super::address::Key;
use super::compute::Findings;
use super::scope::Site;
use crate::config::Repetition;
use crate::eval::describe;
use crate::mock::MockState;
use crate::syntax::{Diagnostic, Expr};

const UNLISTED: &str = "Instances cannot be listed offline";

/// The least that one instance costs, in bytes.
const INSTANCE_SIZE: u64 = 512;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Meta {
    Count,
    ForEach,
}

/// The instances of one block in one module instance.
#[derive(Clone, Debug)]
pub enum Instances {
    Single,
    Count(usize),
    /// The keys, and the map, object or set whose elements are the values.
    Each(Keys, Value),
    /// Terraform's plan could list them, but they are not known offline.
    Unlisted(Cause),
}

/// Why Terraform refuses a value for `count` or `for_each`.
#[derive(Clone, Debug)]
pub enum Flaw {
    Unknown,
    Sensitive,
    Ephemeral,
    Null,
    WrongType,
    ElementType(Type),
    NullElement,
    /// A count that is negative, fractional or beyond 64 bits.
    OutOfRange,
}

/// A refused argument, with what it takes to evaluate it again.
#[derive(Clone)]
pub struct Refusal {
    pub meta: Meta,
    pub expr: Rc<Expr>,
    pub site: Site,
    pub error: Diagnostic,
}

impl Meta {
    pub fn name(self) -> &'static str {
        match self {
            Meta::Count => "count",
            Meta::ForEach => "for_each",
        }
    }

    pub fn of(repetition: &Repetition) -> Option<(Meta, &Rc<Expr>)> {
        match repetition {
            Repetition::Single => None,
            Repetition::Count(expr) => Some((Meta::Count, expr)),
            Repetition::ForEach(expr) => Some((Meta::ForEach, expr)),
        }
    }

    pub fn judge(self, value: &Value) -> Result<Instances, Flaw> {
        match self {
            _ if value.marks().is_ephemeral() => Err(Flaw::Ephemeral),
            Meta::Count => judge_count(value.unmarked()),
            Meta::ForEach => judge_for_each(value),
        }
    }

    /// Terraform's error for a flaw of `value`, which the expression at `span` gave.
    pub fn error(self, flaw: &Flaw, value: &Value, span: Span) -> Diagnostic {
        let name = self.name();
        let title = match (self, flaw) {
            (Meta::Count, Flaw::WrongType) => "Incorrect value type".to_owned(),
            (_, Flaw::ElementType(_) | Flaw::NullElement) => "Invalid for_each set argument".to_owned(),
            _ => format!("Invalid {name} argument"),
        };
        let detail = match (self, flaw) {
            (Meta::Count, Flaw::Unknown) => {
                "The count is known only after apply, but the plan must list the instances.".to_owned()
            }
            (Meta::ForEach, Flaw::Unknown) => {
                "The keys are known only after apply, but the plan must list the instances.".to_owned()
            }
            (_, Flaw::Sensitive) => "The keys are sensitive, and would show in every address.".to_owned(),
            (_, Flaw::Ephemeral) => format!("{name} is ephemeral, but instance keys are kept in the state."),
            (_, Flaw::Null) => format!("{name} is null."),
            (Meta::Count, Flaw::WrongType) => {
                format!("count takes a number, and this is {}.", describe(value))
            }
            (Meta::ForEach, Flaw::WrongType) => {
                format!("for_each takes a map or a set of strings, and this is {}.", describe(value))
            }
            (_, Flaw::ElementType(ty)) => {
                format!("A set for for_each holds strings, and this is a set of {ty}.")
            }
            (_, Flaw::NullElement) => "The set holds null, which cannot be a key.".to_owned(),
            (_, Flaw::OutOfRange) => {
                format!("count takes a whole number from 0 up, and this is {}.", describe(value))
            }
        };
        Diagnostic::error(title, detail).at(span)
    }

    /// The warning for instances that are not known offline, with what would settle them.
    pub fn unlisted(self, cause: &Cause, span: Span, mock: &MockState) -> Diagnostic {
        const NAMED: usize = 3;
        let origins = cause.origins();
        let mut addresses: Vec<_> = origins.iter().map(|origin| origin.address()).collect();
        addresses.sort();
        addresses.dedup();
        if addresses.len() > NAMED {
            let more = addresses.split_off(NAMED).len();
            addresses.push(format!("{more} more"));
        }
        let (name, addresses) = (self.name(), addresses.join(", "));
        let detail = format!("{name} depends on what only Terraform's own plan would know: {addresses}.");
        let mut warning = Diagnostic::warning(UNLISTED, detail).at(span);
        let is_variable = |reason: &_| matches!(reason, Reason::VariableWithoutValue);
        let (variables, others): (Vec<_>, _) =
            origins.into_iter().partition(|found| is_variable(&found.reason));
        if let Some(name) = variables.first().and_then(|variable| variable.owner.strip_prefix("var.")) {
            warning = warning.hint(format!("Give a value with -var {name}=VALUE, or var.{name} = VALUE."));
        }
        match mock.skeleton(&others).trim_end() {
            "" => warning,
            blocks => warning.hint(format!("Fill this in, and pass its file with --mock:\n{blocks}")),
        }
    }
}

/// One data source often stands in the way of many blocks, and one mock block settles them all.
pub fn drop_repeated_mocks(diagnostics: &mut [Diagnostic]) {
    let mut given = FxHashSet::default();
    for warning in diagnostics.iter_mut().filter(|diagnostic| diagnostic.title == UNLISTED) {
        warning.hints.retain(|hint| given.insert(hint.clone()));
    }
}

fn unknown(cause: Cause) -> Result<Instances, Flaw> {
    if cause.is_only_offline() { Ok(Instances::Unlisted(cause)) } else { Err(Flaw::Unknown) }
}

fn judge_count(value: &Value) -> Result<Instances, Flaw> {
    match convert(value, &Type::Number) {
        _ if value.is_null() => Err(Flaw::Null),
        Ok(Value::Number(number)) => {
            let count = number.to_i64().and_then(|count| usize::try_from(count).ok());
            count.map(Instances::Count).ok_or(Flaw::OutOfRange)
        }
        Ok(_) => unknown(value.cause()),
        Err(_) => Err(Flaw::WrongType),
    }
}

fn judge_for_each(value: &Value) -> Result<Instances, Flaw> {
    match value {
        Value::Marked(marked) if marked.marks().is_sensitive() => Err(Flaw::Sensitive),
        Value::Null(_) => Err(Flaw::Null),
        Value::Map(dict) | Value::Object(dict) => Ok(match dict.open() {
            Some(cause) => Instances::Unlisted(cause.clone()),
            None => Instances::Each(dict.keys().clone(), value.clone()),
        }),
        Value::Unknown(found) => match found.ty() {
            Type::Dynamic | Type::Map(_) | Type::Object(_) | Type::Set(_) => unknown(value.cause()),
            _ => Err(Flaw::WrongType),
        },
        Value::Set(items) if !items.is_empty() && *items.element_type() != Type::String => {
            match unknown(value.cause()) {
                Err(flaw) if !value.is_wholly_known() => Err(flaw),
                Ok(unlisted) if items.element_type().is_dynamic() => Ok(unlisted),
                _ => Err(Flaw::ElementType(items.element_type().clone())),
            }
        }
        Value::Set(_) if !value.is_wholly_known() => unknown(value.cause()),
        Value::Set(items) => {
            let keys: Option<Vec<_>> = items.iter().map(|item| item.as_str().cloned()).collect();
            Ok(Instances::Each(Keys::from_sorted(keys.ok_or(Flaw::NullElement)?), value.clone()))
        }
        _ => Err(Flaw::WrongType),
    }
}

impl Instances {
    pub fn count(&self) -> usize {
        match self {
            Instances::Single => 1,
            Instances::Count(count) => *count,
            Instances::Each(keys, _) => keys.len(),
            Instances::Unlisted(_) => 0,
        }
    }

    pub fn key(&self, position: usize) -> Key {
        match self {
            Instances::Count(_) => Key::Index(position),
            Instances::Each(keys, values) => {
                Key::Each(keys[position].clone(), values.elements()[position].clone())
            }
            Instances::Single | Instances::Unlisted(_) => Key::None,
        }
    }

    pub fn keys(&self) -> impl Iterator<Item = Key> {
        (0..self.count()).map(|position| self.key(position))
    }

    /// Where the instance with this key is.
    pub fn position(&self, key: Option<&Value>) -> Option<usize> {
        match (self, key) {
            (Instances::Single, None) => Some(0),
            (Instances::Count(count), Some(Value::Number(index))) => {
                usize::try_from(index.to_i64()?).ok().filter(|index| index < count)
            }
            (Instances::Each(keys, _), Some(Value::String(key))) => keys.position(key),
            _ => None,
        }
    }

    /// The value of the whole block, from those of its instances.
    pub fn collect(&self, mut values: Vec<Value>) -> Value {
        match self {
            Instances::Single => values.swap_remove(0),
            Instances::Count(_) => Value::tuple(values),
            Instances::Each(keys, _) => Value::object_with_keys(keys.clone(), values),
            Instances::Unlisted(cause) => Value::unknown_because(Type::Dynamic, cause.clone()),
        }
    }

    /// One instance's part of the value of the whole block.
    pub fn part<'v>(&self, whole: &'v Value, position: usize) -> Option<&'v Value> {
        match self {
            Instances::Single => Some(whole),
            Instances::Each(keys, _) => whole.as_dict()?.get(&keys[position]),
            _ => whole.as_seq()?.get(position),
        }
    }
}

impl Workspace {
    /// Evaluates a block's `count` or `for_each`. After an error there are no instances.
    pub(super) fn expand(
        &self,
        repetition: &Repetition,
        site: &Site,
        findings: &mut Findings,
    ) -> Result<Instances, Abort> {
        const NONE: Instances = Instances::Count(0);
        let Some((meta, expr)) = Meta::of(repetition) else { return Ok(Instances::Single) };
        let Some(value) = self.at(site).value(expr, findings)? else { return Ok(NONE) };
        match meta.judge(&value) {
            Ok(instances) => {
                let size = (instances.count() as u64).saturating_mul(INSTANCE_SIZE);
                self.runtime.budget.allow(size)?;
                self.runtime.budget.spend(size)?;
                let Instances::Unlisted(cause) = instances else { return Ok(instances) };
                findings.add(meta.unlisted(&cause, expr.span, &self.mock));
                // Without a step, an attribute of the block would read as one of the origin.
                Ok(Instances::Unlisted(cause.then(StepKind::Named(meta.name().into()), expr.span)))
            }
            Err(flaw) => {
                let error = meta.error(&flaw, &value, expr.span);
                findings.refuse(Refusal { meta, expr: Rc::clone(expr), site: site.clone(), error });
                Ok(NONE)
            }
        }
    }
}
