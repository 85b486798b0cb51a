//! Where an expression is evaluated, and what its references stand for there.

use tfsh_stdlib::{Abort, Span, Str, Value};

use super::Workspace;
use super::address::Key;
use super::compute::Findings;
use super::nodes::ModuleId;
use super::references::Target;
use crate::config::Name;
use crate::eval::{Dialect, Evaluator, Resolved, Scope};
use crate::syntax::{Diagnostic, Expr, Reference};

/// One instance of a module, and of a block in it.
#[derive(Clone, Debug)]
pub struct Site {
    pub module: ModuleId,
    pub instance: usize,
    pub key: Key,
    /// What `_` stands for.
    pub last: Option<Value>,
    /// Whether functions such as `timestamp` are left for the apply.
    pub is_planning: bool,
}

/// The scope of a site. The nodes that an expression refers to must be done.
#[derive(Clone, Copy)]
pub struct At<'a> {
    workspace: &'a Workspace,
    site: &'a Site,
    /// The value of the node being computed, which its validations and pins may refer to.
    pub own: Option<(&'a Name, &'a Value)>,
    /// What `self` stands for.
    pub instance: Option<&'a Value>,
}

impl Workspace {
    pub(super) fn at<'a>(&'a self, site: &'a Site) -> At<'a> {
        At { workspace: self, site, own: None, instance: None }
    }

    pub(super) fn site(&self, module: ModuleId, instance: usize) -> Site {
        Site { module, instance, key: Key::None, last: None, is_planning: !self.shows_stored_values() }
    }

    pub(super) fn sites(&self, module: ModuleId) -> impl ExactSizeIterator<Item = Site> {
        let count = self.expansion(module).map_or(1, |expansion| expansion.instances.len());
        (0..count).map(move |instance| self.site(module, instance))
    }

    /// The value of a node that is done.
    pub(super) fn value_of(&self, module: ModuleId, name: &Name, instance: usize) -> Option<&Value> {
        self.nodes.cell(self.nodes.find(module, name)?)?.values.get(instance)
    }
}

impl At<'_> {
    pub fn evaluator(&self) -> Evaluator<'_> {
        Evaluator::new(&self.workspace.runtime)
    }

    /// Evaluates an expression that no other instance shares. `None` after an error.
    pub fn value(&self, expr: &Expr, findings: &mut Findings) -> Result<Option<Value>, Abort> {
        let mut evaluator = self.evaluator();
        let value = evaluator.try_evaluate(self.workspace.effective(expr), self)?;
        findings.add_for(self.address(), evaluator.take_diagnostics());
        Ok(value)
    }

    /// The address of the module instance.
    pub fn address(&self) -> &str {
        self.workspace.module_address(self.site.module, self.site.instance)
    }

    fn output(&self, call: &Str, key: Option<&Value>, output: &Str) -> Option<(Value, bool)> {
        let (workspace, name) = (self.workspace, Name::Output(output.clone()));
        let child = workspace.nodes.find_child(self.site.module, call)?;
        let group = &workspace.expansion(child)?.groups[self.site.instance];
        let value = |position| workspace.value_of(child, &name, group.first + position).cloned();
        if let Some(position) = group.instances.position(key) {
            return Some((value(position)?, true));
        }
        // The evaluator converts the key, or says which keys there are.
        let object = |position| Some(Value::object(vec![(output.clone(), value(position)?)]));
        let objects = (0..group.instances.count()).map(object).collect::<Option<_>>()?;
        Some((group.instances.collect(objects), false))
    }
}

impl Scope for At<'_> {
    fn resolve(&self, reference: &Reference, span: Span) -> Result<Resolved, Vec<Diagnostic>> {
        let Site { module, instance, key, last, .. } = self.site;
        let unavailable = || Diagnostic::error("Invalid reference", "This has no value here.").at(span);
        let (target, mut steps_used) =
            self.workspace.target(*module, reference, span).ok_or_else(unavailable)?;
        let varies = !matches!(target, Target::Named(_) | Target::Output { .. } | Target::Constant(_));
        let value = match (&target, key) {
            (Target::Named(name), _) => match self.own {
                Some((own, value)) if own == name => Some(value.clone()),
                _ => self.workspace.value_of(*module, name, *instance).cloned(),
            },
            (Target::Output { call, key, output }, _) => {
                self.output(call, *key, output).map(|(value, is_exact)| {
                    steps_used = if is_exact { steps_used } else { 1 };
                    value
                })
            }
            (Target::CountIndex, Key::Index(_)) | (Target::EachKey, Key::Each(..)) => key.value(),
            (Target::EachValue, Key::Each(_, value)) => Some(value.clone()),
            (Target::CountIndex | Target::EachKey | Target::EachValue, _) => None,
            (Target::Instance, _) => self.instance.cloned(),
            (Target::Last, _) => last.clone(),
            (Target::Constant(value), _) => Some(value.clone()),
        };
        let unavailable = || match &target {
            Target::Named(name) if !self.workspace.nodes.has(*module, name) => {
                self.workspace.undeclared(*module, name, span)
            }
            other => other.misplaced(span),
        };
        Ok(Resolved { value: value.ok_or_else(unavailable)?, steps_used, varies })
    }

    fn dialect(&self, span: Span) -> Dialect {
        self.workspace.dialect(span)
    }

    fn requires_provider(&self, name: &str) -> bool {
        let module = &self.workspace.nodes[self.site.module].module;
        module.as_ref().is_some_and(|module| module.required_providers.contains_key(name))
            || self.workspace.pasted_providers.contains_key(name)
    }

    fn is_planning(&self) -> bool {
        self.site.is_planning
    }
}
