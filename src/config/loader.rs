//! Reading folders, and linking each module call to its child.

use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use rustc_hash::FxHashMap;
use tfsh_stdlib::{FileKind, Type, Value, convert};

use super::builder::{Builder, File};
use super::constants::{Constants, unknown_source};
use super::reader::Reader;
use super::source::{Manifest, SourceKind, join};
use super::{Broken, Declaration, Module, ModuleCall, Name, Variable};
use crate::syntax::{Diagnostic, parse_config_file};

const MAX_NESTING: usize = 64;
/// Links between folders can make the tree endless with no path repeated.
const MAX_MODULES: usize = 10_000;

pub(super) struct Loader<'a> {
    pub reader: Reader<'a>,
    manifest: Option<Manifest>,
    /// Each folder's module before its calls are linked.
    folders: FxHashMap<PathBuf, Rc<Module>>,
    /// Linked modules that are the same whoever calls them.
    shared: FxHashMap<PathBuf, Rc<Module>>,
    /// The folders from the root to the module being linked.
    ancestors: Vec<PathBuf>,
    linked: usize,
}

impl<'a> Loader<'a> {
    pub fn new(reader: Reader<'a>) -> Self {
        let (folders, shared) = Default::default();
        Loader { reader, manifest: None, folders, shared, ancestors: vec![".".into()], linked: 0 }
    }

    /// `names` are those in `directory`, sorted.
    pub fn read_folder(&mut self, directory: &Path, names: &[String]) -> Module {
        let stems = names.iter().filter_map(|name| Some((name, configuration_stem(name)?)));
        let mut files: Vec<_> =
            stems.map(|(name, stem)| (stem == "override" || stem.ends_with("_override"), name)).collect();
        files.sort_by_key(|(is_override, _)| *is_override);
        let mut builder = Builder::default();
        for (is_override, name) in files {
            let path = if directory == Path::new(".") { name.into() } else { directory.join(name) };
            self.read_file(&mut builder, &path, is_override);
        }
        let mut module = builder.finish(&mut self.reader);
        module.directory = directory.to_owned();
        module
    }

    fn read_file(&mut self, builder: &mut Builder, path: &Path, is_override: bool) {
        let (runtime, name) = (self.reader.runtime, path.to_string_lossy());
        let bytes = match runtime.host.kind(path) {
            Ok(FileKind::Directory) => return,
            // Reading a pipe could wait for ever.
            Ok(FileKind::Other) => Err(io::Error::other("it is not a regular file")),
            _ => runtime.host.read(path),
        };
        match bytes {
            Ok(bytes) => {
                let (body, mut syntax_errors) = parse_config_file(&runtime.sources, &name, bytes);
                syntax_errors.sort_by_key(|error| error.span);
                self.reader.diagnostics.extend_from_slice(&syntax_errors);
                builder
                    .add(&mut self.reader, &File { body: &body, syntax_errors: &syntax_errors, is_override });
            }
            Err(error) => {
                self.reader.report(Diagnostic::error(
                    "Failed to read file",
                    format!("Cannot read {name}: {error}."),
                ));
            }
        }
    }

    /// The calls of `module`, each with its child. `key` is the module's own in the manifest.
    pub fn link(&mut self, module: &Module, key: &str, constants: &Constants) -> Vec<Declaration> {
        let mut calls: Vec<_> = module
            .iter()
            .filter_map(|(_, declaration)| match declaration {
                Declaration::Call(call) => Some(call),
                _ => None,
            })
            .collect();
        calls.sort_by_key(|call| call.span);
        let link_call = |call: &Rc<ModuleCall>| {
            let key = if key.is_empty() { call.name.to_string() } else { format!("{key}.{}", call.name) };
            match self.child(call, &key, constants) {
                Ok(child) => Declaration::Call(Rc::new(ModuleCall { child, ..ModuleCall::clone(call) })),
                Err(error) => {
                    let name = Name::Call(call.name.clone());
                    Declaration::Broken(Rc::new(Broken { name, span: call.span, error }))
                }
            }
        };
        calls.into_iter().map(link_call).collect()
    }

    /// An error has been reported when it is returned.
    fn child(
        &mut self,
        call: &ModuleCall,
        key: &str,
        constants: &Constants,
    ) -> Result<Option<Rc<Module>>, Diagnostic> {
        let found = self.find(call, key, constants).inspect_err(|error| self.reader.report(error.clone()))?;
        let Some(unlinked) = found else { return Ok(None) };
        self.reader.attempt(|reader| {
            reader.check_call(call, &unlinked);
            Some(())
        })?;
        let is_shared = !self.manifest().has(key) && !has_constants(&unlinked);
        if let Some(shared) = self.shared.get(&unlinked.directory).filter(|_| is_shared) {
            return Ok(Some(Rc::clone(shared)));
        }
        let child = self.link_child(&unlinked, call, key, constants);
        if is_shared {
            self.shared.insert(child.directory.clone(), Rc::clone(&child));
        }
        Ok(Some(child))
    }

    fn link_child(
        &mut self,
        unlinked: &Rc<Module>,
        call: &ModuleCall,
        key: &str,
        outer: &Constants,
    ) -> Rc<Module> {
        let value_of =
            |variable: &Variable| match call.arguments.iter().find(|given| given.name == variable.name) {
                Some(given) => variable.accept(outer.evaluate(&given.value)?, given.value.span).ok(),
                None => variable.default_value(),
            };
        self.linked += 1;
        self.ancestors.push(unlinked.directory.clone());
        let calls = self.link(unlinked, key, &Constants::new(self.reader.runtime, unlinked, &value_of));
        self.ancestors.pop();
        let mut child = Rc::clone(unlinked);
        for call in calls {
            Rc::make_mut(&mut child).insert(call);
        }
        child
    }

    /// The module that a call names, or `None` if it is not installed.
    fn find(
        &mut self,
        call: &ModuleCall,
        key: &str,
        constants: &Constants,
    ) -> Result<Option<Rc<Module>>, Diagnostic> {
        let refuse = |title: &str, detail: String| Diagnostic::error(title, detail).at(call.source.span);
        let (source, kind) = source_of(call, constants)?;
        let directory = match kind {
            SourceKind::Local => self.ancestors.last().map(|caller| join(caller, &source)),
            _ => self.manifest().directory(key, &source, kind),
        };
        let Some(directory) = directory else { return Ok(None) };
        if self.ancestors.contains(&directory) {
            let path: Vec<_> =
                self.ancestors.iter().chain([&directory]).map(|found| found.to_string_lossy()).collect();
            return Err(refuse(
                "Module includes itself",
                format!("The calls lead through these folders: {}", path.join(" -> ")),
            ));
        }
        if self.ancestors.len() > MAX_NESTING || self.linked >= MAX_MODULES {
            let detail = format!("The limits are {MAX_MODULES} modules, nested {MAX_NESTING} deep.");
            return Err(refuse("Too many modules", detail));
        }
        match self.folder(&directory) {
            Ok(module) => Ok(Some(module)),
            Err(error) if kind != SourceKind::Local && error.kind() == io::ErrorKind::NotFound => Ok(None),
            Err(error) => Err(refuse(
                "Unreadable module directory",
                format!("Cannot read {}: {error}.", directory.display()),
            )),
        }
    }

    fn folder(&mut self, directory: &Path) -> io::Result<Rc<Module>> {
        if let Some(module) = self.folders.get(directory) {
            return Ok(Rc::clone(module));
        }
        let names = self.reader.runtime.host.list(directory)?;
        let module = Rc::new(self.read_folder(directory, &names));
        self.folders.insert(directory.to_owned(), Rc::clone(&module));
        Ok(module)
    }

    fn manifest(&mut self) -> &Manifest {
        self.manifest.get_or_insert_with(|| {
            let read = Manifest::read(&*self.reader.runtime.host);
            self.reader.accept(read.map_err(Vec::from)).unwrap_or_default()
        })
    }
}

/// Whether Terraform reads a file of this name as part of a module.
pub fn is_configuration_file(name: &str) -> bool {
    configuration_stem(name).is_some()
}

/// The name without `.tf` or `.tf.json`, unless Terraform ignores the file.
fn configuration_stem(name: &str) -> Option<&str> {
    name.strip_suffix(".json").unwrap_or(name).strip_suffix(".tf").filter(|_| !name.starts_with('.'))
}

fn has_constants(module: &Module) -> bool {
    module
        .iter()
        .any(|(_, declaration)| matches!(declaration, Declaration::Variable(found) if found.constant))
}

fn source_of(call: &ModuleCall, constants: &Constants) -> Result<(String, SourceKind), Diagnostic> {
    let span = call.source.span;
    let value =
        constants.evaluate(&call.source).filter(Value::is_known).ok_or_else(|| unknown_source(span))?;
    let Ok(Value::String(source)) = convert(&value, &Type::String) else {
        return Err(
            Diagnostic::error("Incorrect value type", "A module's source is a plain string.").at(span)
        );
    };
    match SourceKind::of(&source) {
        Some(SourceKind::Local) if call.has_version => {
            let detail = "Only a module from a registry has a version, and this is a local path.";
            Err(Diagnostic::error("Invalid registry module source address", detail).at(span))
        }
        Some(kind) => Ok((source.to_string(), kind)),
        None => {
            let detail = "This is no local path, registry address or URL.";
            let error = Diagnostic::error("Invalid module source address", detail).at(span);
            Err(error.hint("A local path starts with ./ or ../"))
        }
    }
}
