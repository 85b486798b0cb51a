//! What a reference names.

use std::rc::Rc;

use tfsh_stdlib::{Marks, Span, Str, Value};

use super::Workspace;
use super::address::{attribute, index, is_reserved, leading_name};
use super::nodes::ModuleId;
use crate::config::{Declaration, Name, Repetition, Resource, suggest};

use crate::mock::workspace_name;
use crate::syntax::{Diagnostic, Reference, Step};

pub enum Target<'r> {
    Named(Name),
    /// One output of a module call, which waits for nothing else in the module.
    Output {
        call: &'r Str,
        key: Option<&'r Value>,
        output: &'r Str,
    },
    CountIndex,
    EachKey,
    EachValue,
    /// `self`.
    Instance,
    /// `_`.
    Last,
    Constant(Value),
}

impl Workspace {
    /// The target, which need not be declared, and how many steps name it. `None` if it is malformed.
    pub(super) fn target<'r>(
        &self,
        module: ModuleId,
        reference: &'r Reference,
        span: Span,
    ) -> Option<(Target<'r>, usize)> {
        let Reference { root, steps } = reference;
        let typed = self.is_typed(span);
        let named = leading_name(root, steps, typed);
        if typed && !is_reserved(root) && self.is_alias(module, root) {
            let is_resource = |(name, _): &(Name, _)| self.nodes.declared(module, name).is_some();
            if !named.as_ref().is_some_and(is_resource) {
                return Some((Target::Named(Name::Local(root.clone())), 0));
            }
        }
        let first = attribute(steps, 0).map_or("", Str::as_str);
        let target = match (root.as_str(), first, named) {
            ("_", ..) if typed => return Some((Target::Last, 0)),
            ("self", ..) => return Some((Target::Instance, 0)),
            ("module", _, Some((name, used))) => {
                return Some(self.single_output(module, &name, steps).unwrap_or((Target::Named(name), used)));
            }
            (_, _, Some((name, used))) => return Some((Target::Named(name), used)),
            ("count", "index", _) => Target::CountIndex,
            ("each", "key", _) => Target::EachKey,
            ("each", "value", _) => Target::EachValue,
            _ => Target::Constant(self.constant(module, root, first)?),
        };
        Some((target, 1))
    }

    pub(super) fn is_alias(&self, module: ModuleId, name: &Str) -> bool {
        self.nodes.find(module, &Name::Local(name.clone())).is_some_and(|id| self.nodes[id].is_alias)
    }

    fn single_output<'r>(
        &self,
        module: ModuleId,
        name: &Name,
        steps: &'r [Step],
    ) -> Option<(Target<'r>, usize)> {
        let Declaration::Call(call) = self.nodes.declared(module, name)? else { return None };
        let key = index(steps, 1);
        let used = 2 + usize::from(key.is_some());
        let output = attribute(steps, used - 1)?;
        call.child.as_ref()?.get(&Name::Output(output.clone()))?;
        let is_pinned = self.nodes.find(module, name).is_some_and(|id| !self.nodes[id].pins.is_empty());
        let fits = key.is_some() == call.repetition.expression().is_some();
        (fits && !is_pinned).then_some((Target::Output { call: attribute(steps, 0)?, key, output }, used))
    }

    fn constant(&self, module: ModuleId, root: &str, name: &str) -> Option<Value> {
        let slashed = |path: &std::path::Path| path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
        Some(match (root, name) {
            ("path", "root") => ".".into(),
            ("path", "module") => {
                let directory = self.nodes[module].module.as_ref().map(|module| slashed(&module.directory));
                directory.filter(|directory| !directory.is_empty()).as_deref().unwrap_or(".").into()
            }
            ("path", "cwd") => slashed(&self.runtime.host.working_directory()).into(),
            ("terraform", "workspace") => workspace_name(&*self.runtime.host).into(),
            ("terraform", "applying") => Value::from(false).with_marks(Marks::EPHEMERAL),
            _ => return None,
        })
    }

    /// Whether the name is declared, defined or in the state.
    pub(crate) fn exists(&self, module: ModuleId, name: &Name) -> bool {
        self.nodes.has(module, name) || self.stored_names(module).contains(name)
    }

    /// Terraform checks the first steps after a resource's name before it evaluates anything.
    pub(super) fn check_resource_steps(
        &self,
        module: ModuleId,
        resource: &Rc<Resource>,
        steps: &[Step],
        span: Span,
    ) -> Result<(), Diagnostic> {
        let address = resource.address();
        let has_key = index(steps, 0).is_some();
        let example = match (&resource.repetition, has_key) {
            (Repetition::Single, true) => {
                let detail = format!("{address} has neither count nor for_each, so it takes no key.");
                return Err(Diagnostic::error("Unexpected resource instance key", detail).at(span));
            }
            (Repetition::Count(_), false) => Some(("count", "count.index")),
            (Repetition::ForEach(_), false) => Some(("for_each", "each.key")),
            _ => None,
        };
        let Some(name) = attribute(steps, usize::from(has_key)) else { return Ok(()) };
        if let Some((meta, key)) = example {
            let detail = format!("{address} has {meta}, so it is a collection of instances.");
            let hint =
                format!("Pick one, as in {address}[{key}].{name}, or go over them with a for expression.");
            return Err(Diagnostic::error("Missing resource instance key", detail).at(span).hint(hint));
        }
        match self.block(module, resource).schema() {
            Some(schema) if schema.get(name).is_none() => {
                let detail = format!("{} has no attribute \"{name}\".", resource.type_name);
                let error =
                    Diagnostic::error("Unsupported attribute", detail).at(steps[usize::from(has_key)].span);
                Err(suggest(error, name, schema.names().iter().map(Str::as_str)))
            }
            _ => Ok(()),
        }
    }
}
