//! Finding a type's schema: in a `--schema` file, or else in the embedded tables.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use rustc_hash::FxHashMap;
use serde::Deserialize;
use serde_json::value::RawValue;
use tfsh_stdlib::formats::json;
use tfsh_stdlib::{Budget, Host};

use super::table::{TABLES, Table};
use super::{Schema, decode};
use crate::config::{Mode, ProviderName, suggest};
use crate::host::read_text;
use crate::mock::values::{field, json_mistake};
use crate::syntax::Diagnostic;

/// Each schema is decoded when it is first asked for.
#[derive(Default)]
pub struct Catalog {
    /// By the provider's type.
    loaded: FxHashMap<String, Loaded>,
    /// By the provider's type and the key in its table.
    embedded: RefCell<FxHashMap<(&'static str, String), Rc<Schema>>>,
    decoded: RefCell<FxHashMap<(String, String), Rc<Schema>>>,
}

/// The types of a provider in a file, by the keys that a table would give them.
struct Loaded {
    file: String,
    types: FxHashMap<String, Box<RawValue>>,
}

#[derive(Deserialize)]
struct File {
    format_version: String,
    provider_schemas: BTreeMap<String, Groups>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Groups {
    resource_schemas: FxHashMap<String, Box<RawValue>>,
    data_source_schemas: FxHashMap<String, Box<RawValue>>,
    ephemeral_resource_schemas: FxHashMap<String, Box<RawValue>>,
}

fn key(mode: Mode, type_name: &str) -> String {
    format!("{} {type_name}", mode.keyword())
}

fn invalid_file(detail: String) -> Diagnostic {
    Diagnostic::error("Invalid schema file", detail).hint("Write one with: terraform providers schema -json")
}

impl Catalog {
    pub fn load(host: &dyn Host, files: &[PathBuf]) -> Result<Catalog, Diagnostic> {
        let mut catalog = Catalog::default();
        files.iter().try_for_each(|path| catalog.add(host, path))?;
        Ok(catalog)
    }

    fn add(&mut self, host: &dyn Host, path: &Path) -> Result<(), Diagnostic> {
        let name = path.display();
        let file: File = serde_json::from_str(&read_text(host, path, "schema file")?)
            .map_err(|error| invalid_file(format!("{name} {}", json_mistake(&error, "provider schemas"))))?;
        if !file.format_version.starts_with("1.") && !file.format_version.starts_with("0.") {
            let version = file.format_version;
            return Err(invalid_file(format!("{name} has format version {version}, and tfsh reads 1.x.")));
        }
        for (source, groups) in file.provider_schemas {
            let groups = [
                (Mode::Managed, groups.resource_schemas),
                (Mode::Data, groups.data_source_schemas),
                (Mode::Ephemeral, groups.ephemeral_resource_schemas),
            ];
            let types = groups.into_iter().flat_map(|(mode, group)| {
                group.into_iter().map(move |(type_name, schema)| (key(mode, &type_name), schema))
            });
            let provider = source.rsplit('/').next().unwrap_or_default().to_owned();
            self.loaded.insert(provider, Loaded { file: name.to_string(), types: types.collect() });
        }
        Ok(())
    }

    /// `None` if there are no schemas for the provider.
    ///
    /// # Errors
    /// If there are, and the type is not among them.
    pub fn find(
        &self,
        provider: &str,
        mode: Mode,
        type_name: &str,
    ) -> Result<Option<Rc<Schema>>, Diagnostic> {
        if !self.is_loaded(provider) && Table::of(provider).is_none() {
            return Ok(None);
        }
        self.get(provider, key(mode, type_name))?
            .map(Some)
            .ok_or_else(|| self.no_type(provider, mode, type_name))
    }

    pub fn of_usual_provider(&self, mode: Mode, type_name: &str) -> Option<Rc<Schema>> {
        let usual = ProviderName::implied_by(type_name).name;
        let mut providers = [usual.as_str()].into_iter().chain(self.loaded.keys().map(String::as_str));
        providers.find_map(|provider| self.get(provider, key(mode, type_name)).ok()?)
    }

    /// Whether a file gives the provider's schemas.
    pub fn is_loaded(&self, provider: &str) -> bool {
        self.loaded.contains_key(provider)
    }

    /// The version of the provider's embedded schemas, if those are in use.
    pub fn embedded_version(&self, provider: &str) -> Option<&'static str> {
        Table::of(provider)?.version.filter(|_| !self.is_loaded(provider))
    }

    /// A remedy for a name that the provider's embedded schemas lack.
    pub fn version_hint(&self, provider: &str) -> Option<String> {
        let version = self.embedded_version(provider)?;
        Some(format!(
            "The built-in schemas are those of {provider} {version}. For another version, use --schema."
        ))
    }

    /// Those of one provider, or of all.
    pub fn type_names(&self, mode: Mode, provider: Option<&str>) -> Vec<&str> {
        let is_wanted = |name: &str| provider.is_none_or(|provider| provider == name);
        let loaded = self.loaded.iter().filter(|(name, _)| is_wanted(name));
        let tables = TABLES.iter().filter(|table| !self.is_loaded(table.provider));
        let mut keys: Vec<&str> =
            loaded.flat_map(|(_, loaded)| loaded.types.keys().map(String::as_str)).collect();
        tables
            .filter(|table| is_wanted(table.provider))
            .flat_map(|table| table.keys())
            .for_each(|key| keys.push(key));
        let prefix = key(mode, "");
        keys.into_iter().filter_map(|key| key.strip_prefix(&prefix)).collect()
    }

    fn get(&self, provider: &str, key: String) -> Result<Option<Rc<Schema>>, Diagnostic> {
        let embedded = Table::of(provider).and_then(|table| self.embedded(table, &key));
        let Some(loaded) = self.loaded.get(provider) else { return Ok(embedded) };
        let Some(text) = loaded.types.get(&key) else { return Ok(None) };
        let key = (provider.to_owned(), key);
        if let Some(schema) = self.decoded.borrow().get(&key) {
            return Ok(Some(Rc::clone(schema)));
        }
        let json = json::decode(text.get(), &Budget::default()).ok();
        let schema =
            json.and_then(|json| decode::block(field(&json, "block")?, embedded.as_deref(), &|_| None));
        let damaged = || invalid_file(format!("In {}, the schema of {} is damaged.", loaded.file, key.1));
        let schema = Rc::new(schema.ok_or_else(damaged)?);
        self.decoded.borrow_mut().insert(key, Rc::clone(&schema));
        Ok(Some(schema))
    }

    fn embedded(&self, table: Table, key: &str) -> Option<Rc<Schema>> {
        let cache_key = (table.provider, key.to_owned());
        if let Some(schema) = self.embedded.borrow().get(&cache_key) {
            return Some(Rc::clone(schema));
        }
        let json = json::decode(table.get(key)?, &Budget::default()).ok()?;
        let schema = Rc::new(decode::block(&json, None, &|key| self.embedded(table, key))?);
        self.embedded.borrow_mut().insert(cache_key, Rc::clone(&schema));
        Some(schema)
    }

    fn no_type(&self, provider: &str, mode: Mode, type_name: &str) -> Diagnostic {
        let kind = match mode {
            Mode::Managed => "resource type",
            Mode::Data => "data source",
            Mode::Ephemeral => "ephemeral resource",
        };
        let detail = format!("The {provider} provider has no {kind} named \"{type_name}\".");
        let error = Diagnostic::error(format!("Invalid {kind}"), detail);
        let is_declared_so = |other: &Mode| matches!(self.get(provider, key(*other, type_name)), Ok(Some(_)));
        let mut error = match [Mode::Managed, Mode::Data].into_iter().find(is_declared_so) {
            Some(other) => error.hint(format!("Did you mean {} \"{type_name}\"?", other.keyword())),
            None => suggest(error, type_name, self.type_names(mode, Some(provider)).into_iter()),
        };
        error.hints.extend(self.version_hint(provider));
        error
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_embedded_schema_is_found_and_decodes() {
        let catalog = Catalog::default();
        for table in TABLES {
            assert!(table.keys().count() > 0);
            for key in table.keys() {
                assert!(catalog.embedded(*table, key).is_some(), "{key}");
            }
            assert!(["", "resource", "zzz"].iter().all(|key| table.get(key).is_none()));
        }
    }
}
