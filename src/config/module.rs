//! The declarations of one folder, by name.

use std::path::PathBuf;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use tfsh_stdlib::Str;

use super::{Declaration, Name, Variable};

#[derive(Clone, Debug, Default)]
pub struct Module {
    /// The value of `path.module`: `.` for the root, else relative to the root.
    pub directory: PathBuf,
    /// From each local name in `required_providers` to the provider's type, the last part of its source.
    pub required_providers: FxHashMap<Str, Str>,
    /// From the same names to their version constraints.
    pub provider_versions: FxHashMap<Str, Str>,
    declarations: FxHashMap<Name, Declaration>,
}

impl Module {
    pub fn get(&self, name: &Name) -> Option<&Declaration> {
        self.declarations.get(name)
    }

    pub fn variable(&self, name: &Str) -> Option<&Rc<Variable>> {
        match self.get(&Name::Variable(name.clone()))? {
            Declaration::Variable(variable) => Some(variable),
            _ => None,
        }
    }

    pub fn variable_names(&self) -> impl Iterator<Item = &str> {
        self.declarations.keys().filter_map(|name| match name {
            Name::Variable(name) => Some(name.as_str()),
            _ => None,
        })
    }

    /// Returns the declaration that this one replaces.
    pub fn insert(&mut self, declaration: Declaration) -> Option<Declaration> {
        self.declarations.insert(declaration.name(), declaration)
    }

    pub fn remove(&mut self, name: &Name) -> Option<Declaration> {
        self.declarations.remove(name)
    }

    /// In no particular order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&Name, &Declaration)> {
        self.declarations.iter()
    }

    pub fn in_source_order(&self) -> Vec<&Declaration> {
        let mut declarations: Vec<_> = self.declarations.values().collect();
        declarations.sort_by_cached_key(|declaration| declaration.span());
        declarations
    }
}
