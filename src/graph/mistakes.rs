//! Terraform's errors for a reference that names nothing, with the name that was likely meant.

use std::mem::discriminant;

use tfsh_stdlib::{Span, Str};

use super::Workspace;
use super::nodes::ModuleId;
use crate::config::{Mode, Name};
use crate::eval::nearest;
use crate::syntax::{Diagnostic, Reference};

/// Once a session's hints have compared this many names, each further one compares only a few.
/// Otherwise many mistakes among many names would be quadratic.
const MAX_COMPARED: usize = 200_000;
const ALWAYS_COMPARED: usize = 32;

impl Workspace {
    pub(super) fn malformed(&self, module: ModuleId, reference: &Reference, span: Span) -> Diagnostic {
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
                error.hint(self.advice_for_word(module, &reference.root, self.is_typed(span)))
            }
        }
    }

    fn advice_for_word(&self, module: ModuleId, word: &Str, typed: bool) -> String {
        if let Some(address) = self.same_word(module, word) {
            return format!("Did you mean {address}?");
        }
        let names = self.candidates(module);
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

    pub(super) fn undeclared(&self, module: ModuleId, name: &Name, span: Span) -> Diagnostic {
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
        let misspelt_prefix = match nearest(type_name, ["var", "local", "module"]) {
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
        let names = self.candidates(module);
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

    fn candidates(&self, module: ModuleId) -> impl Iterator<Item = &Name> {
        let allowed = MAX_COMPARED.saturating_sub(self.compared.get()).max(ALWAYS_COMPARED);
        let names = self.nodes.names(module).chain(self.stored_names(module));
        names.take(allowed).inspect(|_| self.compared.update(|compared| compared + 1))
    }
}
