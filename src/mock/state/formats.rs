//! The outlines of the three formats.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::Range;

use serde::Deserialize;
use serde_json::value::RawValue;
use tfsh_stdlib::{Marks, Str, Value};

use super::{Entry, File, Parts, attributes};
use crate::config::Mode;
use crate::mock::Action;
use crate::mock::values::json_mistake;
use crate::syntax::Diagnostic;

/// The largest `count` index that is believed, since a tuple is built up to it.
const MAX_INDEX: u32 = 10_000_000;

type Raw<'a> = Option<&'a RawValue>;

/// What tells the formats apart.
#[derive(Deserialize)]
struct Header {
    version: Option<u64>,
    format_version: Option<String>,
}

/// The members of all three formats, which do not clash.
#[derive(Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 'a"))]
struct Document<'a> {
    version: Option<u64>,
    resources: Option<Vec<Resource<'a>>>,
    outputs: Option<BTreeMap<String, Output<'a>>>,
    format_version: Option<String>,
    values: Option<Box<Values<'a>>>,
    prior_state: Option<Box<Document<'a>>>,
    planned_values: Option<PlannedValues<'a>>,
    resource_changes: Vec<Resource<'a>>,
    output_changes: BTreeMap<String, Change<'a>>,
}

#[derive(Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 'a"))]
struct Values<'a> {
    outputs: BTreeMap<String, Output<'a>>,
    root_module: Module<'a>,
}

#[derive(Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 'a"))]
struct PlannedValues<'a> {
    outputs: BTreeMap<String, Output<'a>>,
}

#[derive(Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 'a"))]
struct Module<'a> {
    address: String,
    resources: Vec<Resource<'a>>,
    child_modules: Vec<Module<'a>>,
}

/// A resource with its instances in a state file, and one instance in the other formats.
#[derive(Deserialize)]
#[serde(bound(deserialize = "'de: 'a"))]
struct Resource<'a> {
    #[serde(default, borrow, alias = "module_address")]
    module: Cow<'a, str>,
    #[serde(borrow)]
    mode: Cow<'a, str>,
    #[serde(borrow, rename = "type")]
    type_name: Cow<'a, str>,
    #[serde(borrow)]
    name: Cow<'a, str>,
    #[serde(default)]
    instances: Vec<Instance<'a>>,
    index: Option<Key>,
    values: Raw<'a>,
    sensitive_values: Raw<'a>,
    #[serde(default)]
    tainted: bool,
    #[serde(alias = "deposed_key")]
    deposed: Raw<'a>,
    change: Option<Change<'a>>,
}

#[derive(Deserialize)]
#[serde(bound(deserialize = "'de: 'a"))]
struct Instance<'a> {
    index_key: Option<Key>,
    status: Option<String>,
    deposed: Raw<'a>,
    attributes: Raw<'a>,
    sensitive_attributes: Raw<'a>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Key {
    Index(u32),
    Name(String),
}

#[derive(Deserialize)]
#[serde(bound(deserialize = "'de: 'a"))]
struct Change<'a> {
    actions: Vec<String>,
    after: Raw<'a>,
    after_unknown: Raw<'a>,
    after_sensitive: Raw<'a>,
}

#[derive(Deserialize)]
#[serde(bound(deserialize = "'de: 'a"))]
struct Output<'a> {
    value: Raw<'a>,
    #[serde(rename = "type")]
    ty: Raw<'a>,
    #[serde(default)]
    sensitive: bool,
}

/// Passes each instance to `add`, and gives the outputs.
pub fn read(file: &File, add: &mut dyn FnMut(Entry)) -> Result<Vec<(Str, Value)>, Diagnostic> {
    let document: Document = serde_json::from_str(&file.text).map_err(|error| {
        // A version that is not understood explains a shape that is not.
        let header = serde_json::from_str::<Header>(&file.text).ok();
        let refusal = header.and_then(|found| check_version(file, found.version, found.format_version).err());
        refusal.unwrap_or_else(|| file.invalid(json_mistake(&error, "a state or a plan")))
    })?;
    check_version(file, document.version, document.format_version)?;
    let mut reader = Reader { file, add };
    for resource in document.resources.iter().flatten() {
        reader.stored(resource)?;
    }
    let mut outputs = document.outputs.unwrap_or_default();
    if let Some(values) = document.values {
        reader.module(&values.root_module, true)?;
        outputs = values.outputs;
    }
    document.resource_changes.iter().try_for_each(|resource| reader.changed(resource))?;
    // The data sources that a plan read are listed only here.
    if let Some(prior) = document.prior_state.and_then(|prior| prior.values) {
        reader.module(&prior.root_module, false)?;
    }
    let types = document.planned_values.unwrap_or_default().outputs;
    let stored = outputs.iter().map(|(name, output)| {
        let parts = Parts { values: reader.range(output.value), ..Parts::default() };
        let marks = if output.sensitive { Marks::SENSITIVE } else { Marks::NONE };
        Ok((
            name.as_str().into(),
            attributes::output(file, name, &parts, reader.range(output.ty))?.with_marks(marks),
        ))
    });
    let planned = document.output_changes.iter().filter(|(_, change)| change.action().is_some());
    let planned = planned.map(|(name, change)| {
        let ty = reader.range(types.get(name).and_then(|output| output.ty));
        Ok((name.as_str().into(), attributes::output(file, name, &reader.parts(change), ty)?))
    });
    stored.chain(planned).collect()
}

fn check_version(file: &File, version: Option<u64>, format: Option<String>) -> Result<(), Diagnostic> {
    let unsupported = |problem: String| {
        let mut error = file.invalid(problem);
        error.title = "Unsupported state file format".into();
        Err(error)
    };
    match (version, format) {
        (Some(4), _) => Ok(()),
        (_, Some(format)) if format.starts_with("1.") || format.starts_with("0.") => Ok(()),
        (_, Some(format)) => unsupported(format!("has format version {format}, and tfsh reads up to 1.x.")),
        (Some(old @ ..4), _) => {
            unsupported(format!("has version {old}, from Terraform 0.11 or before. tfsh reads 4."))
        }
        (Some(new), _) => {
            unsupported(format!("has version {new}, which is newer than the 4 that tfsh reads."))
        }
        (None, None) => {
            Err(file.invalid("is JSON, but has no version, so it is neither a state nor a plan."))
        }
    }
}

impl Change<'_> {
    /// `None` if nothing is left afterwards.
    fn action(&self) -> Option<Action> {
        let actions = [
            ("create", Action::Create),
            ("update", Action::Update),
            ("read", Action::Read),
            ("no-op", Action::NoOp),
        ];
        actions
            .into_iter()
            .find(|(name, _)| self.actions.iter().any(|found| found == name))
            .map(|found| found.1)
    }
}

struct Reader<'a> {
    file: &'a File,
    add: &'a mut dyn FnMut(Entry),
}

impl Reader<'_> {
    fn range(&self, raw: Raw) -> Option<Range<usize>> {
        let text = raw?.get();
        let start = text.as_ptr().addr() - self.file.text.as_ptr().addr();
        Some(start..start + text.len())
    }

    fn parts(&self, change: &Change) -> Parts {
        let [values, sensitive, unknown] =
            [change.after, change.after_sensitive, change.after_unknown].map(|raw| self.range(raw));
        Parts { values, sensitive, unknown, is_state_file: false }
    }

    fn entry(&self, resource: &Resource, key: Option<&Key>, parts: Parts) -> Result<Entry, Diagnostic> {
        let key = match key {
            None => None,
            Some(Key::Name(name)) => Some(name.as_str().into()),
            Some(Key::Index(index @ ..=MAX_INDEX)) => Some(i64::from(*index).into()),
            Some(Key::Index(index)) => {
                return Err(self
                    .file
                    .invalid(format!("has the index {index}, past the limit of {MAX_INDEX}.")));
            }
        };
        Ok(Entry {
            module: Str::new(&resource.module),
            mode: if resource.mode == "data" { Mode::Data } else { Mode::Managed },
            type_name: Str::new(&resource.type_name),
            name: Str::new(&resource.name),
            key,
            planned: None,
            is_tainted: resource.tainted,
            parts,
        })
    }

    fn stored(&mut self, resource: &Resource) -> Result<(), Diagnostic> {
        for instance in resource.instances.iter().filter(|instance| instance.deposed.is_none()) {
            let (values, sensitive) =
                (self.range(instance.attributes), self.range(instance.sensitive_attributes));
            let parts = Parts { values, sensitive, unknown: None, is_state_file: true };
            let entry = self.entry(resource, instance.index_key.as_ref(), parts)?;
            (self.add)(Entry { is_tainted: instance.status.as_deref() == Some("tainted"), ..entry });
        }
        Ok(())
    }

    fn module(&mut self, module: &Module, with_managed: bool) -> Result<(), Diagnostic> {
        for resource in &module.resources {
            if resource.deposed.is_none() && (with_managed || resource.mode == "data") {
                let (values, sensitive) =
                    (self.range(resource.values), self.range(resource.sensitive_values));
                let entry = self.entry(
                    resource,
                    resource.index.as_ref(),
                    Parts { values, sensitive, ..Parts::default() },
                )?;
                (self.add)(Entry { module: module.address.as_str().into(), ..entry });
            }
        }
        module.child_modules.iter().try_for_each(|child| self.module(child, with_managed))
    }

    fn changed(&mut self, resource: &Resource) -> Result<(), Diagnostic> {
        if let Some(change) = resource.change.as_ref().filter(|change| change.action().is_some()) {
            let entry = self.entry(resource, resource.index.as_ref(), self.parts(change))?;
            (self.add)(Entry { planned: change.action(), ..entry });
        }
        Ok(())
    }
}
