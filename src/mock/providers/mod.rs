//! What providers work out during a plan, without calling an API.

mod aws;
mod aws_policy;
mod aws_regions;
mod builtin;
mod google;
mod local;

use tfsh_stdlib::{Cause, Host, Marks, Reason, Str, Type, Value, convert};

pub use builtin::is_replaced;

use super::complete::{Completion, Known};
use super::schema::{Schema, Unset};
use super::values::field;
use crate::config::Mode;
use crate::eval::Runtime;
use crate::syntax::Diagnostic;

type Outcome = Result<(), Diagnostic>;
type Rule = fn(&mut Draft) -> Outcome;

/// The rule for a type. Each is listed in `docs/mock-state.md`.
fn rule(mode: Mode, type_name: &str) -> Option<Rule> {
    Some(match (mode, type_name) {
        (Mode::Data, "aws_arn") => aws::arn,
        (Mode::Data, "aws_iam_policy_document") => aws_policy::document,
        (Mode::Data, "aws_partition") => aws::partition,
        (Mode::Data, "aws_region") => aws::region,
        (Mode::Data, "aws_service_principal") => aws::service_principal,
        (Mode::Data, "local_file" | "local_sensitive_file") => local::file,
        (Mode::Managed, "google_service_account") => google::service_account,
        (Mode::Managed, "terraform_data") => builtin::terraform_data,
        (Mode::Managed, name) if name.starts_with("aws_") => aws::tags,
        (Mode::Managed, name) if name.starts_with("google_") => google::labels,
        _ => return None,
    })
}

/// Each setting of a provider block that a plan shows, and the environment variables that stand in for it.
const SETTINGS: &[(&str, &str, &[&str])] = &[
    ("aws", "region", &["AWS_REGION", "AWS_DEFAULT_REGION"]),
    (
        "google",
        "project",
        &["GOOGLE_PROJECT", "GOOGLE_CLOUD_PROJECT", "GCLOUD_PROJECT", "CLOUDSDK_CORE_PROJECT"],
    ),
    ("google", "region", &["GOOGLE_REGION", "GCLOUD_REGION", "CLOUDSDK_COMPUTE_REGION"]),
    ("google", "zone", &["GOOGLE_ZONE", "GCLOUD_ZONE", "CLOUDSDK_COMPUTE_ZONE"]),
];

/// An object for each provider, of the settings that the environment gives.
pub fn environment_settings(host: &dyn Host) -> Value {
    let environment = host.environment();
    let variable = |name: &&str| environment.iter().find(|(key, value)| key == name && !value.is_empty());
    let provider = |settings: &[(&str, &str, &[&str])]| {
        let found = settings.iter().filter_map(|(_, name, variables)| {
            Some(((*name).into(), variables.iter().find_map(variable)?.1.as_str().into()))
        });
        (settings[0].0.into(), Value::object(found.collect()))
    };
    Value::object(SETTINGS.chunk_by(|a, b| a.0 == b.0).map(provider).collect())
}

/// An instance whose attributes a rule may still fill in.
pub struct Draft<'a> {
    pub runtime: &'a Runtime,
    pub completion: &'a Completion<'a>,
    pub schema: &'a Schema,
    pub arguments: &'a Value,
    pub known: Known<'a>,
    /// The provider block's arguments, and those that the environment gives.
    pub settings: [Option<&'a Value>; 2],
    pub values: Vec<Value>,
}

impl<'a> Draft<'a> {
    pub fn predict(&mut self, mode: Mode, type_name: &str) -> Outcome {
        for (name, member) in self.schema.iter() {
            if matches!(member.unset, Unset::FromProvider)
                && let Some(setting) = self.setting(name.strip_prefix("aws_").unwrap_or(name))
            {
                self.set(name, setting.clone());
            }
        }
        let Some(rule) = rule(mode, type_name) else { return Ok(()) };
        if mode == Mode::Data {
            // The rule knows every default there is.
            for (name, _) in
                self.schema.iter().filter(|(_, member)| member.nested.is_none() && !member.computed)
            {
                self.set(name, Value::NULL);
            }
        }
        rule(self)
    }

    fn argument(&self, name: &str) -> Option<&'a Value> {
        field(self.arguments, name)
    }

    fn setting(&self, name: &str) -> Option<&'a Value> {
        self.settings.iter().find_map(|settings| field((*settings)?, name))
    }

    /// The attribute as it stands.
    fn attribute(&self, name: &str) -> Option<&Value> {
        self.schema.names().position(name).map(|position| &self.values[position])
    }

    /// Predicts an attribute, unless the configuration or a mock gives it. An unknown yields to the state.
    fn set(&mut self, name: &str, value: Value) {
        if value.is_wholly_known() || self.known.stored.is_none() {
            self.replace(name, value);
        }
    }

    fn replace(&mut self, name: &str, value: Value) {
        let Known { overridden, mocked, .. } = self.known.member(name);
        if let Some(position) = self.schema.names().position(name)
            && self.argument(name).or(overridden).or(mocked).is_none()
            && let Ok(value) = convert(&value, &self.schema.members()[position].ty)
        {
            self.values[position] = value.caused_by(|| self.completion.cause(name.into(), Reason::Computed));
        }
    }

    /// Predicts attributes from inputs. While an input is unknown so are they, and for the same cause.
    /// They keep the inputs' marks, which Terraform would lose.
    fn derive<const N: usize>(
        &mut self,
        names: [&str; N],
        input: &Value,
        compute: impl FnOnce(&Value) -> Result<[Option<Value>; N], Diagnostic>,
    ) -> Outcome {
        let (plain, marks) = input.unmark_deep();
        let results = if plain.is_wholly_known() {
            let results = compute(&plain).map_err(|error| hide_if_marked(error, marks))?;
            results.map(|result| result.map(|value| value.with_marks(marks)))
        } else {
            names.map(|_| Some(Value::unknown_because(Type::Dynamic, Cause::of([&plain]))))
        };
        for (name, result) in names.into_iter().zip(results) {
            result.into_iter().for_each(|value| self.set(name, value));
        }
        Ok(())
    }
}

fn hide_if_marked(error: Diagnostic, marks: Marks) -> Diagnostic {
    if marks.is_empty() {
        return error;
    }
    Diagnostic::error("Invalid data source arguments", "The details could reveal a sensitive value.")
}

fn string(value: &Value) -> &str {
    value.as_str().map_or("", Str::as_str)
}

/// The entries of maps of strings, later ones winning, or `None` if one is not wholly known.
fn merge_strings(layers: &[Option<&Value>]) -> Option<Value> {
    let mut entries = Vec::new();
    let mut marks = Marks::NONE;
    for layer in layers.iter().flatten() {
        let (layer, own) = convert(layer, &Type::map(Type::String)).ok()?.into_unmarked();
        marks |= own;
        let set =
            layer.as_dict().filter(|_| layer.is_wholly_known())?.iter().filter(|(_, value)| !value.is_null());
        entries.extend(set.map(|(key, value)| (key.clone(), value.clone())));
    }
    Some(Value::map(Type::String, entries).with_marks(marks))
}

/// What stands for a merge of maps that are not all known.
fn unknown_merge(layers: &[Option<&Value>]) -> Value {
    Value::unknown_because(Type::map(Type::String), Cause::of(layers.iter().flatten().copied()))
}
