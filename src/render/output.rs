//! The formats of `--output`.

use clap::ValueEnum;
use tfsh_stdlib::formats::{json, yaml};
use tfsh_stdlib::{Budget, CallError, Value};

use super::plain::require_plain;
use super::{Sink, ValueOptions, hcl, typed_json, write_type, write_value};
use crate::syntax::Diagnostic;

/// How an entry's value is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum Format {
    /// As terraform console prints it
    #[default]
    Text,
    /// One JSON document on each line
    Json,
    /// A string as it is, anything else as JSON
    Raw,
    /// An expression to paste into a tfvars file
    Hcl,
    /// As yamlencode writes it, with --- between values
    Yaml,
    /// JSON with the value, its type, and masks of its unknown and sensitive parts
    JsonTyped,
}

/// Writes the values of one run in one format.
#[derive(Clone, Debug)]
pub struct Output {
    format: Format,
    options: ValueOptions,
    is_first: bool,
}

impl Output {
    /// An output that has written nothing yet.
    pub fn new(format: Format, options: ValueOptions) -> Output {
        Output { format, options, is_first: true }
    }

    /// Writes a value and ends the line.
    ///
    /// # Errors
    /// If the format cannot hold the value. Nothing is written then.
    pub fn write(
        &mut self,
        sink: &mut (impl Sink + ?Sized),
        value: &Value,
        budget: &Budget,
    ) -> Result<(), Diagnostic> {
        let plain = || require_plain(&with_type_as_text(value), self.options);
        let text = match self.format {
            Format::Text => {
                write_value(sink, value, self.options);
                Ok(String::new())
            }
            Format::Json => json::encode(&plain()?, budget),
            Format::Raw => match plain()? {
                Value::String(text) => Ok(text.to_string()),
                other => json::encode(&other, budget),
            },
            Format::Hcl => hcl::encode(&plain()?, budget),
            Format::Yaml => yaml::encode(&plain()?, budget),
            Format::JsonTyped => typed_json::encode(&with_type_as_text(value), self.options, budget),
        };
        let text = text.map_err(|error| match error {
            CallError::Abort(abort) => Diagnostic::error(abort.title(), abort.to_string()),
            CallError::Failed(message) | CallError::Argument { message, .. } => {
                Diagnostic::error("Value cannot be written", format!("In this format, {message}."))
            }
        })?;
        let is_yaml = self.format == Format::Yaml;
        sink.plain(if is_yaml && !self.is_first { "---\n" } else { "" });
        sink.plain(&text);
        sink.plain(if is_yaml { "" } else { "\n" });
        self.is_first = false;
        Ok(())
    }
}

/// Data formats have no types, so the result of `type(x)` becomes its text.
fn with_type_as_text(value: &Value) -> Value {
    if !value.marks().is_type() {
        return value.clone();
    }
    let mut text = String::new();
    write_type(&mut text, &value.ty());
    text.into()
}
