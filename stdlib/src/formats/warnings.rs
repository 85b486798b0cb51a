//! Telling the user what decoding lost.

use super::{Document, Oddity, quote};
use crate::Warning;

/// How many cases of one kind a warning lists.
const LISTED: usize = 5;

impl Document {
    /// One warning for each kind of oddity. `source` names the text, such as `teams.yaml`.
    pub fn warnings(&self, source: &str) -> Vec<Warning> {
        let mut oddities: Vec<&Oddity> = self.oddities.iter().collect();
        oddities.sort_by_key(|oddity| (oddity.title_and_hint(), oddity.line()));
        let kinds = oddities.chunk_by(|a, b| a.title_and_hint() == b.title_and_hint());
        kinds
            .filter_map(|alike| {
                let (title, hint) = alike[0].title_and_hint()?;
                let mut sentences: Vec<String> =
                    alike.iter().take(LISTED).map(|oddity| oddity.sentence(source)).collect();
                if alike.len() > LISTED {
                    sentences.push(format!("There are {} more.", alike.len() - LISTED));
                }
                Some(Warning { title, detail: sentences.join("\n").into(), hint })
            })
            .collect()
    }
}

impl Oddity {
    /// None where nothing was lost.
    fn title_and_hint(&self) -> Option<(&'static str, &'static str)> {
        Some(match self {
            Oddity::RepeatedKey { .. } => (
                "Repeated key drops a value",
                "Give each entry its own key, or put the entries in a list under one key.",
            ),
            Oddity::BooleanKey { .. } => {
                ("YAML key read as a bool", "Put the key in quotes to keep it as it is written.")
            }
            Oddity::IgnoredTail { .. } => {
                ("Text after the JSON value is ignored", "Look for a closing bracket too many.")
            }
            Oddity::MarkedColumn { .. } => (
                "Byte order mark in a CSV column's name",
                r#"Save the file as UTF-8 without a BOM, or decode trimprefix(text, "\ufeff")."#,
            ),
            Oddity::ForeignHeader { .. } => (
                "CSV header is misread",
                "Save the file with a comma alone between the columns, and LF or CRLF after each line.",
            ),
            Oddity::UncomposedKey { .. } => return None,
        })
    }

    fn line(&self) -> usize {
        match self {
            Oddity::RepeatedKey { line, .. }
            | Oddity::BooleanKey { line, .. }
            | Oddity::UncomposedKey { line }
            | Oddity::IgnoredTail { line } => *line,
            Oddity::MarkedColumn { .. } | Oddity::ForeignHeader { .. } => 1,
        }
    }

    fn sentence(&self, source: &str) -> String {
        match self {
            Oddity::RepeatedKey { key, lost_line, line, .. } => {
                let key = quote::hcl(key);
                if lost_line == line {
                    format!(
                        "The key {key} is repeated on line {line} of {source}; only the last value is kept."
                    )
                } else {
                    format!(
                        "The key {key} is on line {lost_line} and again on line {line} of {source}; \
                         the value on line {lost_line} is lost."
                    )
                }
            }
            Oddity::BooleanKey { written, read, line } => {
                format!("On line {line} of {source}, the key \"{written}\" became \"{read}\".")
            }
            Oddity::UncomposedKey { line } => {
                format!("A key on line {line} of {source} is not in Unicode's composed form (NFC).")
            }
            Oddity::IgnoredTail { line } => {
                format!("The value is complete on line {line} of {source}, and the rest is not read.")
            }
            Oddity::ForeignHeader { sign } => format!("In {source}, {sign}."),
            Oddity::MarkedColumn { name } => format!(
                "The first column is named {}, because {source} starts with a byte order mark (BOM).",
                quote::hcl(name)
            ),
        }
    }
}
