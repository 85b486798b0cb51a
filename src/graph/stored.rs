//! What the state holds, for names that no configuration declares and for a console with no plan.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};
use tfsh_stdlib::{Cause, Keys, Origin, Reason, Str, Type, Value};

use super::Workspace;
use super::address::{attribute, index, qualified, write_index};
use super::compute::Findings;
use super::nodes::ModuleId;
use super::repetition::Instances;
use super::scope::Site;
use crate::config::{Declaration, Mode, Name, Repetition};
use crate::syntax::{Reference, parse_expression};

/// The shape of the state's module tree.
#[derive(Default)]
pub struct StoredTree {
    /// By a module's path.
    names: FxHashMap<String, FxHashSet<Name>>,
    /// By a module instance's address.
    contents: FxHashMap<String, FxHashSet<Name>>,
    /// By a call's address.
    keys: FxHashMap<String, FxHashSet<Value>>,
    nothing: FxHashSet<Name>,
}

impl StoredTree {
    fn add(&mut self, path: &str, address: &str, name: Name) {
        self.names.entry(path.to_owned()).or_default().insert(name.clone());
        self.contents.entry(address.to_owned()).or_default().insert(name);
    }

    /// Adds the calls that lead to a module instance, and gives its path.
    fn add_calls(&mut self, module: &Reference) -> String {
        let (mut path, mut address, mut steps) = (String::new(), String::new(), &module.steps[..]);
        while let Some(call) = attribute(steps, 0) {
            let (name, key) = (Name::Call(call.clone()), index(steps, 1));
            self.add(&path, &address, name.clone());
            (path, address) = (qualified(&path, &name), qualified(&address, &name));
            if let Some(key) = key {
                self.keys.entry(address.clone()).or_default().insert(key.clone());
                write_index(&mut address, key);
            }
            steps = steps.get(2 + usize::from(key.is_some())..).unwrap_or_default();
        }
        path
    }
}

impl Workspace {
    fn stored_tree(&self) -> &StoredTree {
        self.stored.get_or_init(|| {
            let (state, sources) = (self.mock.state(), &self.runtime.sources);
            let mut tree = StoredTree::default();
            let mut paths: FxHashMap<&str, String> = FxHashMap::from_iter([("", String::new())]);
            for resource in state.resources() {
                let path = paths.entry(&resource.module).or_insert_with(|| {
                    let module = parse_expression(sources, sources.add("<state>", resource.module.as_str()));
                    let module = module.ok().and_then(|expr| expr.as_reference().cloned());
                    module.map_or_else(|| resource.module.to_string(), |module| tree.add_calls(&module))
                });
                let name = Name::Resource(resource.mode, resource.type_name.clone(), resource.name.clone());
                tree.add(path, &resource.module, name);
            }
            state.outputs().iter().for_each(|(name, _)| tree.add("", "", Name::Output(name.clone())));
            tree
        })
    }

    pub(super) fn stored_names(&self, module: ModuleId) -> &FxHashSet<Name> {
        let tree = self.stored_tree();
        tree.names.get(self.nodes[module].path.as_str()).unwrap_or(&tree.nothing)
    }

    /// The instances of the module call at this address.
    pub(super) fn stored_instances(&self, call: &str) -> Instances {
        let Some(keys) = self.stored_tree().keys.get(call) else { return Instances::Single };
        let indexes = keys.iter().filter_map(|key| u16::try_from(key.as_number()?.to_i64()?).ok());
        if let Some(last) = indexes.max() {
            return Instances::Count(usize::from(last) + 1);
        }
        let entries = keys.iter().filter_map(|key| Some((key.as_str()?.clone(), key.clone())));
        let (keys, values) = Keys::split(entries.collect());
        Instances::Each(keys, Value::tuple(values))
    }

    /// The state keeps no outputs of a child module, so its value is its contents, by their addresses.
    pub(super) fn stored_module(&self, address: &str, findings: &mut Findings) -> Value {
        type Level<T> = BTreeMap<Str, T>;
        let mut by_root: Level<Vec<(Str, Value)>> = Level::new();
        let mut data: Level<Vec<(Str, Value)>> = Level::new();
        for name in self.stored_tree().contents.get(address).into_iter().flatten() {
            let (entries, label, value) = match name {
                Name::Call(label) => {
                    let call = qualified(address, name);
                    let instances = self.stored_instances(&call);
                    let values =
                        instances.keys().map(|key| self.stored_module(&key.address(&call), findings));
                    (by_root.entry("module".into()), label, Some(instances.collect(values.collect())))
                }
                Name::Resource(mode, type_name, label) => {
                    let level = if *mode == Mode::Managed { &mut by_root } else { &mut data };
                    (level.entry(type_name.clone()), label, self.stored_resource(address, name, findings))
                }
                _ => continue,
            };
            entries.or_default().extend(value.map(|value| (label.clone(), value)));
        }
        let objects =
            |level: Level<_>| level.into_iter().map(|(key, entries)| (key, Value::object(entries))).collect();
        if !data.is_empty() {
            by_root.insert("data".into(), objects(data));
        }
        Value::object(objects(by_root))
    }

    fn stored_resource(&self, module: &str, name: &Name, findings: &mut Findings) -> Option<Value> {
        self.mock.state().resource(&module.into(), name)?.value().map_err(|error| findings.add(error)).ok()
    }

    /// A declared resource that the state lacks is unknown, as in `terraform console`.
    pub(super) fn stored_value(
        &self,
        name: &Name,
        declaration: Option<&Declaration>,
        site: &Site,
        findings: &mut Findings,
    ) -> Option<Value> {
        let module = self.module_address(site.module, site.instance);
        if let Name::Output(name) = name {
            let mut outputs = self.mock.state().outputs().iter().filter(|_| module.is_empty());
            return outputs.find(|(other, _)| other == name).map(|(_, value)| value.clone());
        }
        self.stored_resource(module, name, findings).or_else(|| {
            let Declaration::Resource(resource) = declaration? else { return None };
            let cause = Cause::origin(Origin {
                owner: qualified(module, name).into(),
                attribute: Str::default(),
                reason: Reason::Computed,
                span: Some(resource.span),
            });
            Some(match resource.repetition {
                Repetition::Single => {
                    attributes_unknown(self.block(site.module, resource).placeholder(cause))
                }
                _ => Value::unknown_because(Type::Dynamic, cause),
            })
        })
    }
}

/// An unknown object as an object of unknowns.
pub fn attributes_unknown(value: Value) -> Value {
    let Some(unknown) = value.as_unknown() else { return value };
    let Type::Object(object) = unknown.ty() else { return value };
    let attribute =
        |(name, ty): (&Str, &Type)| Value::unknown_because(ty.clone(), unknown.cause().for_attribute(name));
    Value::object_with_keys(object.names().clone(), object.iter().map(attribute).collect())
}
