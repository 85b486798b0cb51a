//! The data files of `--input`.

use std::path::Path;

use tfsh_stdlib::formats::{DecodeError, Document, csv, json, yaml};
use tfsh_stdlib::{Budget, Value};

use super::decode_text;
use crate::syntax::Diagnostic;

/// Decodes JSON, YAML or CSV, and warns of what that lost. The extension of `name` picks the format; with no
/// known extension, as for `-`, the text does.
///
/// # Errors
/// If the bytes are not text in that format.
pub fn decode_input(
    name: &str,
    bytes: &[u8],
    budget: &Budget,
) -> Result<(Value, Vec<Diagnostic>), Diagnostic> {
    let extension = Path::new(name).extension().unwrap_or_default().to_ascii_lowercase();
    let name = if name == "-" { "standard input" } else { name };
    let text = decode_text(bytes, name)?;
    let (format, decoded) = match extension.to_str() {
        Some("json" | "tfstate") => ("JSON", json::read(&text, budget)),
        Some("yaml" | "yml") => ("YAML", yaml::read(&text, budget)),
        Some("csv") => ("CSV", csv::read(&text, budget)),
        _ => read_any(&text, budget),
    };
    let document = decoded.map_err(|error| match error {
        DecodeError::Abort(abort) => {
            Diagnostic::error(abort.title(), format!("{name} cannot be read. {abort}"))
        }
        invalid => {
            Diagnostic::error("Invalid input file", format!("{name} is not valid {format}: {invalid}."))
        }
    })?;
    let warnings = document.warnings(name).into_iter();
    let warnings =
        warnings.map(|warning| Diagnostic::warning(warning.title, warning.detail).hint(warning.hint));
    Ok((document.value, warnings.collect()))
}

/// CSV has no syntax of its own to look for, so it is whatever is neither JSON nor a YAML collection.
fn read_any(text: &str, budget: &Budget) -> (&'static str, Result<Document, DecodeError>) {
    let as_json = json::read(text, budget);
    if as_json.is_ok() || text.trim_start().starts_with(['{', '[']) {
        return ("JSON", as_json);
    }
    let first_line =
        text.lines().find(|line| !line.trim().is_empty() && !line.starts_with('#')).unwrap_or("");
    let is_yaml =
        first_line.starts_with(['-', '%']) || first_line.contains(": ") || first_line.ends_with(':');
    if is_yaml { ("YAML", yaml::read(text, budget)) } else { ("CSV", csv::read(text, budget)) }
}
