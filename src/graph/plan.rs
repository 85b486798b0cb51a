//! Everything that the configuration declares, evaluated.

use std::rc::Rc;

use rustc_hash::FxHashSet;
use tfsh_stdlib::{Abort, Cause, Str, Value};

use super::Workspace;
use super::address::qualified;
use super::nodes::{Detail, ModuleId, NodeId};
use super::repetition::{Instances, drop_repeated_mocks};
use crate::config::{Declaration, Name, Resource};
use crate::mock::Action;
use crate::syntax::Diagnostic;

/// What a plan would list. A block that fails is left out, with all that waits for it.
#[derive(Default)]
pub struct Plan {
    /// Those of each module by name, before those of the modules that it calls.
    pub instances: Vec<PlannedInstance>,
    /// The root module's, by name.
    pub outputs: Vec<(Str, Value)>,
    /// Why the instances of some blocks cannot be listed offline.
    pub offline: Vec<Cause>,
    pub diagnostics: Vec<Diagnostic>,
}

pub struct PlannedInstance {
    pub address: Str,
    /// The address of the module instance; empty for the root.
    pub module: Str,
    pub resource: Rc<Resource>,
    pub key: Option<Value>,
    pub value: Value,
    pub action: Action,
}

impl Plan {
    fn note_unlisted(&mut self, instances: &Instances) {
        if let Instances::Unlisted(cause) = instances {
            self.offline.push(cause.clone());
        }
    }
}

impl Workspace {
    pub fn plan(&mut self) -> Plan {
        let mut plan = Plan { diagnostics: self.problems().to_vec(), ..Plan::default() };
        if let Err(abort) = self.fill_plan(&mut plan) {
            plan.diagnostics.push(abort.into());
        }
        self.take_warnings();
        let mut seen = FxHashSet::default();
        plan.diagnostics.retain(|diagnostic| seen.insert(diagnostic.clone()));
        drop_repeated_mocks(&mut plan.diagnostics);
        plan
    }

    /// Every node of the configuration, in the order of a plan.
    pub(crate) fn all_nodes(&mut self) -> Result<Vec<NodeId>, Abort> {
        let (mut all, mut modules) = (Vec::new(), vec![ModuleId::ROOT]);
        while let Some(module) = modules.pop() {
            self.runtime.budget.spend(1 << 10)?;
            let place = &self.nodes[module];
            let mut names: Vec<_> = self.nodes.names(module).cloned().collect();
            if let (Some(call), None) = (&place.call, &place.module) {
                names.extend(call.arguments.iter().map(|argument| Name::Variable(argument.name.clone())));
            }
            names.sort();
            all.extend(place.parent.is_some().then_some(place.expansion));
            let siblings = modules.len();
            for name in names {
                let id = self.nodes.intern(module, &name);
                all.push(id);
                if let (Name::Call(call), Some(Declaration::Call(_))) = (&name, self.nodes.declaration(id))
                    && !self.nodes[id].is_replaced()
                {
                    modules.push(self.nodes.child(module, call));
                }
            }
            modules[siblings..].reverse();
        }
        Ok(all)
    }

    fn fill_plan(&mut self, plan: &mut Plan) -> Result<(), Abort> {
        let (mut failures, mut seen, mut found) = (Vec::new(), FxHashSet::default(), Vec::new());
        for id in self.all_nodes()? {
            self.force(id)?;
            found.extend(self.nodes.cell(id).into_iter().flat_map(|cell| cell.warnings.iter().cloned()));
            failures.extend(self.failure(id).filter(|failure| seen.insert(Rc::as_ptr(failure))).cloned());
            found.append(&mut self.check_vacant(id)?);
            self.list(id, plan, &mut found);
        }
        for failure in failures {
            found.extend(failure.warnings.iter().cloned().chain(self.report(&failure)));
        }
        found.sort_by_key(|diagnostic| (diagnostic.is_error(), diagnostic.span));
        plan.diagnostics.append(&mut found);
        Ok(())
    }

    fn list(&self, id: NodeId, plan: &mut Plan, diagnostics: &mut Vec<Diagnostic>) {
        let (node, Some(cell)) = (&self.nodes[id], self.nodes.cell(id)) else { return };
        let is_root = node.module == ModuleId::ROOT;
        match (self.nodes.declaration(id), &cell.detail) {
            (Some(Declaration::Output(output)), _) if is_root => {
                plan.outputs.push((output.name.clone(), cell.values[0].clone()));
            }
            (Some(Declaration::Variable(variable)), _) if is_root && node.pins.is_empty() => {
                diagnostics.extend((!cell.values[0].is_known()).then(|| variable.missing()));
            }
            (Some(Declaration::Resource(resource)), Detail::Resource(listed)) => {
                for (instance, (listed, whole)) in listed.iter().zip(&cell.values).enumerate() {
                    plan.note_unlisted(&listed.instances);
                    let module = Str::from(self.module_address(node.module, instance));
                    let block = qualified(&module, resource.address());
                    let planned = listed.instances.keys().enumerate().filter_map(|(position, key)| {
                        Some(PlannedInstance {
                            address: key.address(&block),
                            module: module.clone(),
                            resource: Rc::clone(resource),
                            key: key.value(),
                            value: listed.instances.part(whole, position)?.clone(),
                            // A check reads its data source again during apply.
                            action: if resource.check.is_some() {
                                Action::Read
                            } else {
                                listed.actions[position]
                            },
                        })
                    });
                    plan.instances.extend(planned);
                }
            }
            (_, Detail::Expansion(expansion)) => {
                expansion.groups.iter().for_each(|group| plan.note_unlisted(&group.instances));
            }
            _ => {}
        }
    }
}
