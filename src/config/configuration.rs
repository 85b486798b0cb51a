//! The root module with everything that it calls, and the values of its variables.

use std::path::Path;

use super::builder::{Builder, File};
use super::constants::Constants;
use super::loader::Loader;
use super::reader::Reader;
use super::{Assignment, Inputs, Module, Variable};
use crate::eval::Runtime;
use crate::syntax::{Body, Diagnostic};

/// More than this many have one cause, as a rule, and would only bury it.
pub(super) const MAX_PROBLEMS: usize = 200;

#[derive(Clone, Debug, Default)]
pub struct Configuration {
    pub root: Module,
    pub inputs: Inputs,
}

impl Configuration {
    /// Reads the host's working directory. Whatever is wrong is reported, and the rest is usable.
    pub fn load(runtime: &Runtime, assignments: &[Assignment], diagnostics: &mut Vec<Diagnostic>) -> Self {
        let mut loader = Loader::new(Reader { runtime, diagnostics });
        let here = Path::new(".");
        let names = runtime.host.list(here).unwrap_or_else(|error| {
            let detail = format!("Cannot list {}: {error}.", runtime.host.working_directory().display());
            loader.reader.report(Diagnostic::error("Failed to read module directory", detail));
            Vec::new()
        });
        let root = loader.read_folder(here, &names);
        let inputs = Inputs::read(&mut loader.reader, &names, assignments);
        inputs.report_undeclared(&mut loader.reader, &root);
        let mut configuration = Configuration { root, inputs };
        for call in configuration.linked_calls(&mut loader, &configuration.root) {
            configuration.root.insert(call);
        }
        shorten(diagnostics);
        configuration
    }

    /// What the blocks in `body` declare, for the caller to add to the root.
    pub fn decode(&self, runtime: &Runtime, body: &Body, diagnostics: &mut Vec<Diagnostic>) -> Module {
        let mut loader = Loader::new(Reader { runtime, diagnostics });
        let mut builder = Builder::default();
        builder.add(&mut loader.reader, &File { body, syntax_errors: &[], is_override: false });
        let mut pasted = builder.finish(&mut loader.reader);
        for call in self.linked_calls(&mut loader, &pasted) {
            pasted.insert(call);
        }
        pasted
    }

    fn linked_calls(&self, loader: &mut Loader, module: &Module) -> Vec<super::Declaration> {
        let runtime = loader.reader.runtime;
        let value_of = |variable: &Variable| self.inputs.value(variable, runtime).ok()?;
        loader.link(module, "", &Constants::new(runtime, &self.root, &value_of))
    }
}

fn shorten(diagnostics: &mut Vec<Diagnostic>) {
    if diagnostics.len() > MAX_PROBLEMS {
        let rest = diagnostics.split_off(MAX_PROBLEMS);
        let (title, detail) = ("Too many problems", format!("Only the first {MAX_PROBLEMS} are shown."));
        let summary =
            if rest.iter().any(Diagnostic::is_error) { Diagnostic::error } else { Diagnostic::warning };
        diagnostics.push(summary(title, detail));
    }
}
