//! The scope of the prompt: the module instance or resource instance that entries are evaluated in.

use tfsh_stdlib::{Span, Str, Value};

use super::address::{attribute, index, leading_name, qualified};
use super::compute::Findings;
use super::nodes::ModuleId;
use super::repetition::Instances;
use super::scope::Site;
use super::{Errors, Workspace};
use crate::config::{Declaration, Name};
use crate::syntax::{Diagnostic, Reference};

const KEYS_SHOWN: usize = 6;

/// An address, which is followed anew for each entry because a definition may change its instances.
#[derive(Clone, Default)]
pub struct Focus {
    legs: Vec<Leg>,
    address: Str,
}

#[derive(Clone)]
struct Leg {
    name: Name,
    key: Option<Value>,
    span: Span,
}

impl Workspace {
    /// The address of the scope, which is empty for the root module.
    pub fn scope(&self) -> &str {
        &self.focus.address
    }

    /// Enters an instance by its full address, or by its address in the module in scope.
    pub fn set_scope(&mut self, address: Option<(&Reference, Span)>) -> Result<(), Errors> {
        let Some((reference, span)) = address else {
            self.focus = Focus::default();
            return Ok(());
        };
        let mut legs = legs(reference, span)?;
        if !self.exists(ModuleId::ROOT, &legs[0].name) {
            let modules = self.focus.legs.iter().filter(|leg| matches!(leg.name, Name::Call(_)));
            legs.splice(..0, modules.cloned());
        }
        let (_, address) = self.follow(&legs)?;
        self.focus = Focus { legs, address };
        Ok(())
    }

    pub(super) fn focus_site(&mut self) -> Result<Site, Errors> {
        let legs = self.focus.legs.clone();
        let note = |scope: &str| format!("The scope is {scope}. :scope with no address leaves it.");
        match self.follow(&legs) {
            Ok((site, _)) => Ok(site),
            Err(errors) => Err(errors.into_iter().map(|error| error.note(note(self.scope()))).collect()),
        }
    }

    /// The module in scope, with no evaluation.
    pub(crate) fn focus_module(&self) -> ModuleId {
        self.focus.legs.iter().fold(ModuleId::ROOT, |module, leg| match &leg.name {
            Name::Call(call) => self.nodes.find_child(module, call).unwrap_or(module),
            _ => module,
        })
    }

    /// The key of the resource instance in scope.
    pub(super) fn focus_key(&self) -> Option<&Value> {
        self.focus.legs.last().filter(|leg| matches!(leg.name, Name::Resource(..)))?.key.as_ref()
    }

    fn follow(&mut self, legs: &[Leg]) -> Result<(Site, Str), Errors> {
        let (mut site, mut address) = (self.site(ModuleId::ROOT, 0), Str::default());
        for leg in legs {
            if !self.exists(site.module, &leg.name) {
                return Err(self.undeclared(site.module, &leg.name, leg.span).into());
            }
            let block = qualified(&address, &leg.name);
            let key = match &leg.name {
                Name::Call(call) => {
                    let (child, first, instances) = self.call_instances(&site, call, leg)?;
                    let position = position(&instances, &block, leg)?;
                    site = self.site(child, first + position);
                    instances.key(position)
                }
                _ => {
                    let instances = self.resource_instances(&site, leg)?;
                    site.key = instances.key(position(&instances, &block, leg)?);
                    site.key.clone()
                }
            };
            address = key.address(&block);
        }
        Ok((site, address))
    }

    fn call_instances(
        &mut self,
        site: &Site,
        call: &Str,
        leg: &Leg,
    ) -> Result<(ModuleId, usize, Instances), Errors> {
        if let Some(Declaration::Broken(broken)) = self.nodes.declared(site.module, &leg.name) {
            return Err(broken.error.clone().into());
        }
        let child = self.nodes.child(site.module, call);
        self.demand(self.nodes[child].expansion)?;
        let has_contents = self.nodes[child].module.is_some() || !self.stored_names(child).is_empty();
        match self.expansion(child).filter(|_| has_contents) {
            Some(expansion) => {
                let group = &expansion.groups[site.instance];
                Ok((child, group.first, group.instances.clone()))
            }
            None => Err(invalid(format!("The source of {} is not installed.", leg.name), leg.span).into()),
        }
    }

    /// Evaluates only `count` or `for_each`, so that a resource whose arguments fail can be entered.
    fn resource_instances(&mut self, site: &Site, leg: &Leg) -> Result<Instances, Errors> {
        let resource = match self.nodes.declared(site.module, &leg.name) {
            Some(Declaration::Resource(resource)) => resource.clone(),
            Some(Declaration::Broken(broken)) => return Err(broken.error.clone().into()),
            _ => return Err(invalid(format!("{} has a value, but no block.", leg.name), leg.span).into()),
        };
        if let Some(expr) = resource.repetition.expression() {
            self.prepare(site, expr)?;
        }
        let mut findings = Findings::default();
        let instances = self.expand(&resource.repetition, site, &mut findings).map_err(Diagnostic::from)?;
        findings.finish().map(|_| instances).map_err(|failure| self.report(&failure))
    }
}

fn legs(reference: &Reference, span: Span) -> Result<Vec<Leg>, Diagnostic> {
    let (mut legs, mut root, mut steps) = (Vec::new(), &reference.root, &reference.steps[..]);
    while let Some((name @ (Name::Call(_) | Name::Resource(..)), used)) = leading_name(root, steps, false) {
        let (key, is_call) = (index(steps, used).cloned(), matches!(name, Name::Call(_)));
        steps = &steps[used + usize::from(key.is_some())..];
        legs.push(Leg { name, key, span });
        match attribute(steps, 0) {
            None if steps.is_empty() => return Ok(legs),
            Some(next) if is_call => (root, steps) = (next, &steps[1..]),
            _ => break,
        }
    }
    let detail =
        "A scope is an instance of a module or resource, such as module.app[\"a\"].aws_instance.web[0].";
    Err(invalid(detail.to_owned(), span))
}

fn position(instances: &Instances, block: &str, leg: &Leg) -> Result<usize, Diagnostic> {
    instances.position(leg.key.as_ref()).ok_or_else(|| {
        let mut shown: Vec<_> =
            instances.keys().take(KEYS_SHOWN).map(|key| key.address("").to_string()).collect();
        if instances.count() > KEYS_SHOWN {
            shown.push(format!("and {} more", instances.count() - KEYS_SHOWN));
        }
        let detail = match instances {
            Instances::Single => format!("{block} has neither count nor for_each, so it takes no key."),
            Instances::Unlisted(_) => format!("The instances of {block} cannot be listed offline."),
            _ if shown.is_empty() => format!("{block} has no instances."),
            _ => format!("Choose one of the instances of {block}: {}.", shown.join(", ")),
        };
        invalid(detail, leg.span)
    })
}

fn invalid(detail: String, span: Span) -> Diagnostic {
    Diagnostic::error("Invalid scope", detail).at(span)
}
