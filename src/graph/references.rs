//! What a reference names, and Terraform's errors for one that names nothing.

use std::mem::discriminant;
use std::rc::Rc;

use tfsh_stdlib::{Marks, Span, Str, Value};

use super::Workspace;
use super::address::{attribute, index, is_reserved, leading_name};
use super::nodes::ModuleId;
use crate::config::{Declaration, Mode, Name, Repetition, Resource, suggest};
use crate::eval::nearest;
use crate::mock::workspace_name;
use crate::syntax::{Diagnostic, Reference, Step};

/// Looking further for a near name would make a long script of mistakes quadratic.
const MAX_SUGGESTED: usize = 2000;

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
    /// The target, which need not be declared, and how many steps name it.
    pub(super) fn target<'r>(
        &self,
        module: ModuleId,
        reference: &'r Reference,
        span: Span,
    ) -> Result<(Target<'r>, usize), Diagnostic> {
        let Reference { root, steps } = reference;
        let typed = self.is_typed(span);
        let named = leading_name(root, steps, typed);
        if typed && !is_reserved(root) && self.is_alias(module, root) {
            let is_resource = |(name, _): &(Name, _)| self.nodes.declared(module, name).is_some();
            if !named.as_ref().is_some_and(is_resource) {
                return Ok((Target::Named(Name::Local(root.clone())), 0));
            }
        }
        let first = attribute(steps, 0).map_or("", Str::as_str);
        let target = match (root.as_str(), first, named) {
            ("_", ..) if typed => return Ok((Target::Last, 0)),
            ("self", ..) => return Ok((Target::Instance, 0)),
            ("module", _, Some((name, used))) => {
                return Ok(self.single_output(module, &name, steps).unwrap_or((Target::Named(name), used)));
            }
            (_, _, Some((name, used))) => return Ok((Target::Named(name), used)),
            ("count", "index", _) => Target::CountIndex,
            ("each", "key", _) => Target::EachKey,
            ("each", "value", _) => Target::EachValue,
            _ => match self.constant(module, root, first) {
                Some(value) => Target::Constant(value),
                None => return Err(self.malformed(module, reference, typed).at(span)),
            },
        };
        Ok((target, 1))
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

    fn malformed(&self, module: ModuleId, reference: &Reference, typed: bool) -> Diagnostic {
        let root = reference.root.as_str();
        let followed = |title, form| Diagnostic::error(title, format!("Write this as {root}.{form}."));
        let only = |names| {
            Diagnostic::error(
                format!("Invalid \"{root}\" attribute"),
                format!("\"{root}\" has only {names}."),
            )
        };
        match root {
            "var" => followed("Reference to undeclared input variable", "NAME"),
            "local" => followed("Reference to undeclared local value", "NAME"),
            "module" => followed("Invalid reference", "NAME"),
            "data" | "ephemeral" | "resource" => followed("Invalid reference", "TYPE.NAME"),
            "path" => only("path.module, path.root and path.cwd"),
            "terraform" => only("terraform.workspace and terraform.applying"),
            "count" => only("count.index"),
            "each" => match reference.attribute(0) {
                Some(name) => {
                    only("each.key and each.value").hint(format!("Did you mean each.value.{name}?"))
                }
                None => only("each.key and each.value"),
            },
            "action" => Diagnostic::error("Invalid reference", "An action has no value to refer to."),
            "template" | "lazy" | "arg" => {
                Diagnostic::error("Reserved symbol name", format!("Terraform reserves the name \"{root}\"."))
                    .hint(format!("For a resource type of this name, write resource.{root}.NAME."))
            }
            _ => {
                let error =
                    Diagnostic::error("Invalid reference", format!("Nothing is called \"{root}\" here."));
                error.hint(self.advice_for_word(module, &reference.root, typed))
            }
        }
    }

    fn advice_for_word(&self, module: ModuleId, word: &Str, typed: bool) -> String {
        if let Some(address) = self.same_word(module, word) {
            return format!("Did you mean {address}?");
        }
        let names = self.nodes.names(module).take(MAX_SUGGESTED);
        let aliases = names.filter_map(|name| match name {
            Name::Local(name) if typed && self.is_alias(module, name) => Some(name.as_str()),
            _ => None,
        });
        match nearest(&word.to_lowercase(), aliases.chain(["true", "false", "null"])) {
            Some(near) => format!("Did you mean {near}?"),
            None => "If this is meant as text, put it in double quotes.".to_owned(),
        }
    }

    /// A variable, local or module that is called `word`, for a reference that has the wrong prefix.
    fn same_word(&self, module: ModuleId, word: &Str) -> Option<Name> {
        let names = [Name::Local, Name::Variable, Name::Call].map(|kind| kind(word.clone()));
        names.into_iter().find(|name| self.exists(module, name))
    }

    /// Whether the name is declared, defined or in the state.
    pub(crate) fn exists(&self, module: ModuleId, name: &Name) -> bool {
        self.nodes.has(module, name) || self.stored_names(module).contains(name)
    }

    pub(crate) fn undeclared(&self, module: ModuleId, name: &Name, span: Span) -> Diagnostic {
        let (what, word) = match name {
            Name::Variable(word) => ("input variable", word),
            Name::Local(word) => ("local value", word),
            Name::Call(word) => ("module", word),
            Name::Resource(_, word, _) => ("resource", word),
            Name::Output(word) => ("output value", word),
            Name::Check(word) => ("check", word),
            Name::Provider(provider) => ("provider", &provider.name),
        };
        let place = match self.nodes[module].path.as_str() {
            "" => String::new(),
            path => format!(" in {path}"),
        };
        let error = Diagnostic::error(
            format!("Reference to undeclared {what}"),
            format!("There is no {name}{place}."),
        );
        let near = self.same_word(module, word).map(|name| name.to_string());
        match near.or_else(|| self.nearest_name(module, name)) {
            Some(near) => error.at(span).hint(format!("Did you mean {near}?")),
            None => error.at(span),
        }
    }

    fn nearest_name(&self, module: ModuleId, name: &Name) -> Option<String> {
        let Name::Resource(_, type_name, label) = name else {
            return self.nearest_of_kind(module, name);
        };
        let modes = [Mode::Managed, Mode::Data, Mode::Ephemeral];
        let in_other_mode = modes.map(|mode| Name::Resource(mode, type_name.clone(), label.clone()));
        let misspelt_prefix = match nearest(type_name, ["var", "local", "module"].into_iter()) {
            Some(_) => self.same_word(module, label),
            None => None,
        };
        let found = in_other_mode
            .into_iter()
            .find(|other| other != name && self.exists(module, other))
            .or(misspelt_prefix);
        found.map(|name| name.to_string()).or_else(|| self.nearest_of_kind(module, name))
    }

    fn nearest_of_kind(&self, module: ModuleId, name: &Name) -> Option<String> {
        let names = self.nodes.names(module).chain(self.stored_names(module)).take(MAX_SUGGESTED);
        let of_kind = names.filter(|other| *other != name && discriminant(*other) == discriminant(name));
        let mut addresses: Vec<_> = of_kind.map(Name::to_string).collect();
        addresses.sort();
        // The shared prefix would make any two short names look alike.
        let address = name.to_string();
        let prefix = &address[..address.rfind('.').map_or(0, |dot| dot + 1)];
        let siblings = addresses.iter().filter_map(|other| other.strip_prefix(prefix));
        if let Some(near) = nearest(&address[prefix.len()..], siblings) {
            return Some(format!("{prefix}{near}"));
        }
        let others = addresses.iter().filter(|other| !other.starts_with(prefix));
        nearest(&address, others.map(String::as_str)).map(str::to_owned)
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
