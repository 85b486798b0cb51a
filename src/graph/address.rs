//! Reading and writing addresses.

use std::fmt::Write;

use tfsh_stdlib::formats::quote;
use tfsh_stdlib::{Str, Value, is_identifier};

use crate::config::{Mode, Name};
use crate::syntax::{Step, StepKind};

/// Which instance of a block this is.
#[derive(Clone, Debug, Default)]
pub enum Key {
    #[default]
    None,
    Index(usize),
    /// `each.key` and `each.value`.
    Each(Str, Value),
}

impl Key {
    pub fn value(&self) -> Option<Value> {
        match self {
            Key::None => None,
            Key::Index(index) => Some((*index).into()),
            Key::Each(key, _) => Some(key.clone().into()),
        }
    }

    /// The address of this instance of `block`.
    pub fn address(&self, block: &str) -> Str {
        let mut address = block.to_owned();
        if let Some(key) = self.value() {
            write_index(&mut address, &key);
        }
        address.into()
    }
}

/// Appends `[0]` or `["key"]`.
pub fn write_index(address: &mut String, key: &Value) {
    address.push('[');
    match key {
        Value::String(text) => quote::write_hcl(address, text),
        Value::Number(number) => _ = write!(address, "{number}"),
        other => address.push_str(other.kind_name()),
    }
    address.push(']');
}

/// Appends the step to a collection's element: `.name`, `["key"]` or `[0]`.
/// The keys of an object of objects are written as a map's are.
pub fn write_member(address: &mut String, collection: &Value, position: usize) {
    let Some(dict) = collection.as_dict() else { return write_index(address, &position.into()) };
    let (key, values) = (&dict.keys()[position], dict.values());
    let is_map = matches!(collection, Value::Map(_))
        || [0, position, values.len() - 1].iter().all(|at| values[*at].as_dict().is_some());
    if is_map || !is_identifier(key) {
        write_index(address, &key.clone().into());
    } else {
        address.extend([".", key]);
    }
}

/// Appends steps as they would be written.
pub fn write_steps(address: &mut String, steps: &[Step]) {
    for step in steps {
        match &step.kind {
            StepKind::Attribute(name) => _ = write!(address, ".{name}"),
            StepKind::Index(key) => write_index(address, key),
        }
    }
}

/// The full address of `name` in the module at `module`, which is empty for the root.
pub fn qualified(module: &str, name: impl std::fmt::Display) -> String {
    if module.is_empty() { name.to_string() } else { format!("{module}.{name}") }
}

pub fn attribute(steps: &[Step], position: usize) -> Option<&Str> {
    match &steps.get(position)?.kind {
        StepKind::Attribute(name) => Some(name),
        StepKind::Index(_) => None,
    }
}

pub fn index(steps: &[Step], position: usize) -> Option<&Value> {
    match &steps.get(position)?.kind {
        StepKind::Index(key) => Some(key),
        StepKind::Attribute(_) => None,
    }
}

/// Whether Terraform gives this first word a meaning other than a resource type.
pub fn is_reserved(root: &str) -> bool {
    matches!(
        root,
        "var"
            | "local"
            | "module"
            | "data"
            | "ephemeral"
            | "resource"
            | "path"
            | "terraform"
            | "count"
            | "each"
            | "self"
            | "template"
            | "lazy"
            | "arg"
            | "action"
    )
}

/// The declaration that an address starts with, and how many steps its name takes.
/// `output.NAME` is an output only in what was `typed` at the prompt.
pub fn leading_name(root: &Str, steps: &[Step], typed: bool) -> Option<(Name, usize)> {
    let first = attribute(steps, 0)?.clone();
    let resource = |mode, type_name| Some((Name::Resource(mode, type_name, attribute(steps, 1)?.clone()), 2));
    match root.as_str() {
        "var" => Some((Name::Variable(first), 1)),
        "local" => Some((Name::Local(first), 1)),
        "module" => Some((Name::Call(first), 1)),
        "output" if typed => Some((Name::Output(first), 1)),
        "data" => resource(Mode::Data, first),
        "ephemeral" => resource(Mode::Ephemeral, first),
        "resource" => resource(Mode::Managed, first),
        reserved if is_reserved(reserved) => None,
        _ => Some((Name::Resource(Mode::Managed, root.clone(), first), 1)),
    }
}
