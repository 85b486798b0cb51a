//! Stored resources: a state file, or `terraform show -json` of a state or a plan.
//!
//! Loading only finds where each instance is in the text. Its attributes are decoded on first use.

mod attributes;
mod formats;

use std::cell::OnceCell;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use rustc_hash::FxHashMap;
use tfsh_stdlib::{Host, Str, Value};

use super::schema::Catalog;
use super::{Action, address};
use crate::config::{Mode, Name};
use crate::host::read_text;
use crate::syntax::Diagnostic;

/// The resources and root outputs of a state. With no state file, there are none.
#[derive(Default)]
pub struct State {
    resources: Vec<StoredResource>,
    by_name: FxHashMap<(Str, Name), usize>,
    /// The positions of the resource and of the instance within it.
    by_address: FxHashMap<Str, (usize, usize)>,
    outputs: Vec<(Str, Value)>,
    file: Option<Rc<File>>,
}

pub struct StoredResource {
    /// The module instance's address, which is empty for the root.
    pub module: Str,
    pub mode: Mode,
    pub type_name: Str,
    pub name: Str,
    pub instances: Vec<StoredInstance>,
}

pub struct StoredInstance {
    pub address: Str,
    /// A number or a string, for an instance of a block with `count` or `for_each`.
    pub key: Option<Value>,
    /// What a stored plan does with it.
    pub(super) planned: Option<Action>,
    pub(super) is_tainted: bool,
    mode: Mode,
    type_name: Str,
    parts: Parts,
    file: Rc<File>,
    value: OnceCell<Result<Value, Diagnostic>>,
}

struct File {
    name: String,
    text: String,
    catalog: Rc<Catalog>,
}

/// Where an instance's JSON is in the file.
#[derive(Default)]
struct Parts {
    values: Option<Range<usize>>,
    /// A state file lists paths, and gives a value of no fixed type with its type. The other formats have masks.
    is_state_file: bool,
    sensitive: Option<Range<usize>>,
    unknown: Option<Range<usize>>,
}

/// An instance, as any of the formats lists it.
struct Entry {
    module: Str,
    mode: Mode,
    type_name: Str,
    name: Str,
    key: Option<Value>,
    planned: Option<Action>,
    is_tainted: bool,
    parts: Parts,
}

impl State {
    pub(super) fn load(
        host: &dyn Host,
        path: Option<&Path>,
        catalog: &Rc<Catalog>,
    ) -> Result<State, Diagnostic> {
        let local = local_path(host);
        let Some(path) = path.or_else(|| host.kind(&local).is_ok().then_some(&*local)) else {
            return Ok(State::default());
        };
        let (name, text) = (path.display().to_string(), read_text(host, path, "state file")?);
        let file = Rc::new(File { name, text, catalog: Rc::clone(catalog) });
        let mut state = State { file: Some(Rc::clone(&file)), ..State::default() };
        // Terraform leaves an empty file behind when the state moves to a backend.
        if !file.text.trim().is_empty() {
            state.outputs = formats::read(&file, &mut |entry| state.add(entry, &file))?;
        }
        Ok(state)
    }

    /// Of two entries for one instance, the first stays.
    fn add(&mut self, entry: Entry, file: &Rc<File>) {
        let Entry { module, mode, type_name, name, key, planned, is_tainted, parts } = entry;
        let separator = if module.is_empty() { "" } else { "." };
        let mut address = format!("{module}{separator}{}{type_name}.{name}", mode.prefix());
        key.iter().for_each(|key| address::push_key(&mut address, key));
        let address = Str::from(address);
        if self.by_address.contains_key(&address) {
            return;
        }
        let resource = (module.clone(), Name::Resource(mode, type_name.clone(), name.clone()));
        let position = *self.by_name.entry(resource).or_insert_with(|| {
            let type_name = type_name.clone();
            self.resources.push(StoredResource { module, mode, type_name, name, instances: Vec::new() });
            self.resources.len() - 1
        });
        let instances = &mut self.resources[position].instances;
        self.by_address.insert(address.clone(), (position, instances.len()));
        let (file, value) = (Rc::clone(file), OnceCell::new());
        instances.push(StoredInstance {
            address,
            key,
            planned,
            is_tainted,
            mode,
            type_name,
            parts,
            file,
            value,
        });
    }

    /// The name of the file, if there is one.
    pub fn file_name(&self) -> Option<&str> {
        self.file.as_ref().map(|file| file.name.as_str())
    }

    /// In the file's order.
    pub fn resources(&self) -> &[StoredResource] {
        &self.resources
    }

    pub fn resource(&self, module: &Str, name: &Name) -> Option<&StoredResource> {
        self.by_name.get(&(module.clone(), name.clone())).map(|&position| &self.resources[position])
    }

    pub fn instance(&self, address: &str) -> Option<&StoredInstance> {
        self.by_address
            .get(address)
            .map(|&(resource, instance)| &self.resources[resource].instances[instance])
    }

    /// Those of the root module, by name.
    pub fn outputs(&self) -> &[(Str, Value)] {
        &self.outputs
    }
}

/// The value of `terraform.workspace`: from `TF_WORKSPACE`, or else the one selected in this folder.
pub fn workspace_name(host: &dyn Host) -> Str {
    let environment = host.environment();
    let variable = |name| environment.iter().find(|(key, value)| key == name && !value.is_empty());
    let data = Path::new(variable("TF_DATA_DIR").map_or(".terraform", |(_, folder)| folder));
    let selected = || String::from_utf8(host.read(&data.join("environment")).ok()?).ok();
    let name = variable("TF_WORKSPACE").map(|(_, name)| name.clone()).or_else(selected);
    name.as_deref().map(str::trim).filter(|name| !name.is_empty()).unwrap_or("default").into()
}

fn local_path(host: &dyn Host) -> PathBuf {
    match workspace_name(host).as_str() {
        "default" => PathBuf::new(),
        name => Path::new("terraform.tfstate.d").join(name),
    }
    .join("terraform.tfstate")
}

impl StoredResource {
    /// What a reference to it gives: the one instance, or a tuple or object of them all.
    ///
    /// # Errors
    /// If an instance's attributes cannot be decoded.
    pub fn value(&self) -> Result<Value, Diagnostic> {
        let (mut indexed, mut named) = (Vec::new(), Vec::new());
        for instance in &self.instances {
            match &instance.key {
                Some(Value::String(key)) => named.push((key.clone(), instance.value()?)),
                Some(Value::Number(index)) => indexed.push((index.to_i64().unwrap_or(0), instance)),
                _ => return instance.value(),
            }
        }
        if !named.is_empty() {
            return Ok(Value::object(named));
        }
        indexed.sort_by_key(|(index, _)| *index);
        let mut items = Vec::with_capacity(indexed.len());
        for (index, instance) in indexed {
            // An apply that failed can leave gaps.
            items.resize_with(items.len().max(index as usize), || attributes::absent(instance));
            items.push(instance.value()?);
        }
        Ok(Value::tuple(items))
    }
}

impl StoredInstance {
    /// # Errors
    /// If its attributes cannot be decoded.
    pub fn value(&self) -> Result<Value, Diagnostic> {
        self.value.get_or_init(|| attributes::decode(self)).clone()
    }
}

impl File {
    fn invalid(&self, problem: impl std::fmt::Display) -> Diagnostic {
        Diagnostic::error("Invalid state file", format!("{} {problem}", self.name))
    }
}
