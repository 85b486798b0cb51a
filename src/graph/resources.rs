//! The instances of resources and data sources, and the providers that they use.

use std::iter::successors;
use std::rc::Rc;

use tfsh_stdlib::{Abort, Str, Value};

use super::Workspace;
use super::address::qualified;
use super::compute::Findings;
use super::conditions::Checked;
use super::edges::{EdgeKind, Links};
use super::nodes::{Cell, Detail, ModuleId};
use super::repetition::Instances;
use super::scope::Site;
use crate::config::{Declaration, Mode, Name, Provider, ProviderName, Resource};
use crate::eval::Evaluator;
use crate::mock::{Action, ProviderBlock, ProviderSettings, Request, ResourceBlock};

/// A resource in one module instance.
pub struct Listed {
    pub instances: Instances,
    pub actions: Vec<Action>,
    /// The first instance that has a change pending.
    pub pending: Option<Str>,
}

impl Workspace {
    /// The block, checked against its schema.
    pub(super) fn block(&self, module: ModuleId, resource: &Rc<Resource>) -> Rc<ResourceBlock> {
        let check = || {
            let callers = successors(Some(module), |&id| Some(self.nodes[id].parent.as_ref()?.0));
            let (name, module) = (&resource.provider.name, self.nodes[module].module.as_ref());
            let versions =
                callers.filter_map(|id| self.nodes[id].module.as_ref()?.provider_versions.get(name));
            let required = self.pasted_providers.get(name).or_else(|| module?.required_providers.get(name));
            self.mock.block(&self.runtime, resource, required.unwrap_or(name), &versions.collect::<Vec<_>>())
        };
        Rc::clone(self.blocks.borrow_mut().entry(resource.span).or_insert_with(check))
    }

    /// The `provider` block that configures `name` in a module: its own, or one passed or inherited.
    pub(super) fn find_provider(
        &self,
        mut module: ModuleId,
        name: &ProviderName,
    ) -> Option<(ModuleId, Name)> {
        let mut name = name;
        loop {
            let (place, declared) = (&self.nodes[module], Name::Provider(name.clone()));
            if let Some(Declaration::Provider(own)) = self.nodes.declared(module, &declared)
                && (place.parent.is_none() || !own.body.attributes.is_empty() || !own.body.blocks.is_empty())
            {
                return Some((module, declared));
            }
            let mut passed = place.call.iter().flat_map(|call| &call.providers);
            name = passed.find(|(inner, _)| inner == name).map_or(name, |(_, outer)| outer);
            module = place.parent.as_ref()?.0;
        }
    }

    pub(super) fn compute_provider(
        &self,
        module: ModuleId,
        provider: &Rc<Provider>,
        findings: &mut Findings,
    ) -> Result<Cell, Abort> {
        let block = ProviderBlock::new(&self.runtime, provider);
        let mut settings = Vec::new();
        for site in self.sites(module) {
            let scope = self.at(&site);
            let mut evaluator = scope.evaluator();
            settings.push(block.evaluate(&mut evaluator, &scope)?.unwrap_or_default());
            findings.add_for(scope.address(), evaluator.take_diagnostics());
        }
        Ok(Cell { detail: Detail::Provider(settings), ..Cell::default() })
    }

    fn provider_settings(&self, site: &Site, links: &Links) -> Option<&ProviderSettings> {
        let provider = links.edges.last().filter(|edge| edge.kind == EdgeKind::Provider)?.to;
        let Detail::Provider(settings) = &self.nodes.cell(provider)?.detail else { return None };
        settings.get(self.enclosing_instance(site, self.nodes[provider].module))
    }

    pub(super) fn compute_resource(
        &self,
        module: ModuleId,
        resource: &Rc<Resource>,
        links: &Links,
        findings: &mut Findings,
    ) -> Result<Cell, Abort> {
        let (mut values, mut listed) = (Vec::new(), Vec::new());
        for site in self.sites(module) {
            let Some((value, instances)) = self.resource_at(resource, site, links, findings)? else { break };
            values.push(value);
            listed.push(instances);
        }
        let pending = listed.iter().find_map(|listed| listed.pending.clone());
        Ok(Cell { values, pending, detail: Detail::Resource(listed), ..Cell::default() })
    }

    /// `None` once there are too many errors to go on.
    fn resource_at(
        &self,
        resource: &Rc<Resource>,
        mut site: Site,
        links: &Links,
        findings: &mut Findings,
    ) -> Result<Option<(Value, Listed)>, Abort> {
        let instances = self.expand(&resource.repetition, &site, findings)?;
        let whole = qualified(self.module_address(site.module, site.instance), resource.address());
        let (block, unconfigured) = (self.block(site.module, resource), ProviderSettings::default());
        let provider = self.provider_settings(&site, links).unwrap_or(&unconfigured);
        let awaited = self.pending_for(resource, &site, links);
        let traces = |arguments: &Value| self.tracer.admits(arguments);
        let mut evaluator = Evaluator::new(&self.runtime);
        let (mut values, mut actions, mut pending) = (Vec::new(), Vec::new(), None);
        for key in instances.keys() {
            self.runtime.budget.poll()?;
            let address = key.address(&whole);
            site.key = key;
            let request = Request { address: &address, provider, pending: awaited.as_ref(), traces: &traces };
            let instance = self.instance(resource, &block, &site, &request, &mut evaluator)?;
            findings.add_for(&address, evaluator.take_diagnostics());
            let (value, action) = instance.unwrap_or((Value::NULL, Action::None));
            if resource.mode == Mode::Managed && action != Action::NoOp {
                pending.get_or_insert(address);
            }
            values.push(value);
            actions.push(action);
            if findings.is_full() {
                return Ok(None);
            }
        }
        Ok(Some((instances.collect(values), Listed { instances, actions, pending })))
    }

    fn instance(
        &self,
        resource: &Resource,
        block: &ResourceBlock,
        site: &Site,
        request: &Request,
        evaluator: &mut Evaluator,
    ) -> Result<Option<(Value, Action)>, Abort> {
        let mut scope = self.at(site);
        if !Checked::BeforeResource.run(&resource.lifecycle.preconditions, evaluator, &scope)? {
            return Ok(None);
        }
        let Some(instance) = self.mock.instance(block, evaluator, &scope, request)? else { return Ok(None) };
        self.runtime.budget.spend(instance.value.fresh_size())?;
        scope.instance = Some(&instance.value);
        Checked::AfterResource.run(&resource.lifecycle.postconditions, evaluator, &scope)?;
        Ok(Some((instance.value, instance.action)))
    }
}
