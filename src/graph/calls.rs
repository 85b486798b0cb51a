//! The instances of a module call, and its value as a whole.

use tfsh_stdlib::{Abort, Cause, Keys, Origin, Reason, Str, Value};

use super::Workspace;
use super::address::{Key, qualified};
use super::compute::Findings;
use super::edges::Links;
use super::nodes::{Cell, Detail, ModuleId, NodeId};
use super::repetition::Instances;
use super::scope::Site;
use crate::config::{ModuleCall, Name};

/// Every instance of a module, under all the instances of its parent.
pub struct Expansion {
    pub instances: Vec<ModuleInstance>,
    /// One for each instance of the parent.
    pub groups: Vec<Group>,
    /// A resource with a pending change that the `depends_on` of this call or an outer one waits for.
    pub gate: Option<Str>,
}

pub struct ModuleInstance {
    pub address: Str,
    pub key: Key,
    parent: usize,
}

pub struct Group {
    /// Where its first instance is in the expansion.
    pub first: usize,
    pub instances: Instances,
}

impl Workspace {
    /// `None` for the root, which has one instance.
    pub(super) fn expansion(&self, module: ModuleId) -> Option<&Expansion> {
        match &self.nodes.cell(self.nodes[module].expansion)?.detail {
            Detail::Expansion(expansion) => Some(expansion),
            _ => None,
        }
    }

    pub(super) fn module_address(&self, module: ModuleId, instance: usize) -> &str {
        self.expansion(module).map_or("", |expansion| &expansion.instances[instance].address)
    }

    /// The instance of `ancestor` that holds the site.
    pub(super) fn enclosing_instance(&self, site: &Site, ancestor: ModuleId) -> usize {
        let (mut module, mut instance) = (site.module, site.instance);
        while module != ancestor
            && let (Some(expansion), Some((parent, _))) = (self.expansion(module), &self.nodes[module].parent)
        {
            (module, instance) = (*parent, expansion.instances[instance].parent);
        }
        instance
    }

    pub(super) fn compute_expansion(
        &self,
        module: ModuleId,
        links: &Links,
        findings: &mut Findings,
    ) -> Result<Cell, Abort> {
        let place = &self.nodes[module];
        let Some((parent, name)) = &place.parent else { return Ok(Cell::default()) };
        let gate = self.gate(*parent, links);
        let mut expansion = Expansion { instances: Vec::new(), groups: Vec::new(), gate };
        for site in self.sites(*parent) {
            let block = qualified(self.module_address(*parent, site.instance), format_args!("module.{name}"));
            let instances = match &place.call {
                Some(call) => self.expand(&call.repetition, &site, findings)?,
                None => self.stored_instances(&block),
            };
            // Calls that each call the next twice multiply with no count at all.
            self.runtime.budget.spend(size_of::<ModuleInstance>() as u64 + block.len() as u64)?;
            let first = expansion.instances.len();
            let instance =
                |key: Key| ModuleInstance { address: key.address(&block), key, parent: site.instance };
            expansion.instances.extend(instances.keys().map(instance));
            expansion.groups.push(Group { first, instances });
        }
        Ok(Cell { detail: Detail::Expansion(Box::new(expansion)), ..Cell::default() })
    }

    pub(super) fn compute_call(
        &self,
        id: NodeId,
        name: &Str,
        findings: &mut Findings,
    ) -> Result<Cell, Abort> {
        let child = self.nodes.find_child(self.nodes[id].module, name);
        let Some((child, expansion)) = child.and_then(|child| Some((child, self.expansion(child)?))) else {
            return Ok(Cell::default());
        };
        let place = &self.nodes[child];
        let declarations = place.module.iter().flat_map(|module| module.iter());
        let outputs = declarations.filter_map(|(name, _)| match name {
            Name::Output(output) => Some((output.clone(), self.nodes.cell(self.nodes.find(child, name)?)?)),
            _ => None,
        });
        let (names, outputs) = Keys::split(outputs.collect());
        let object = |position: usize, findings: &mut Findings| match (&place.call, &place.module) {
            (_, Some(_)) => {
                let values = outputs.iter().map(|output| output.values[position].clone());
                Value::object_with_keys(names.clone(), values.collect())
            }
            (Some(call), None) => self.not_installed(call, &expansion.instances[position].address),
            (None, None) => self.stored_module(&expansion.instances[position].address, findings),
        };
        let mut cell = self.each_instance(id, findings, |site, findings| {
            let Group { first, instances } = &expansion.groups[site.instance];
            let objects = (0..instances.count()).map(|position| object(first + position, findings));
            Ok(Some(instances.collect(objects.collect())))
        })?;
        // Unless the state has it, a module that cannot be looked into is about to be created.
        if place.call.is_some() && place.module.is_none() && self.stored_names(child).is_empty() {
            cell.pending = expansion.instances.first().map(|instance| instance.address.clone());
        }
        Ok(cell)
    }

    fn not_installed(&self, call: &ModuleCall, address: &Str) -> Value {
        let overridden = self.mock.module_override(address);
        let outputs = overridden.iter().filter_map(Value::as_dict).flat_map(|outputs| outputs.iter());
        let origin = Origin {
            owner: address.clone(),
            attribute: Str::default(),
            reason: Reason::ModuleNotInstalled,
            span: Some(call.span),
        };
        let outputs = outputs.map(|(name, value)| (name.clone(), value.clone()));
        Value::open_object(outputs.collect(), Cause::origin(origin))
    }
}
