//! CSV with a header line. Terraform refuses stray quotes, which the usual readers cannot be made to do.

use std::borrow::Cow;

use super::{DecodeError, Document, Oddity, quote};
use crate::{Budget, ELEMENT_SIZE, Keys, ObjectType, Str, Type, Value};

const BYTE_ORDER_MARK: char = '\u{feff}';

/// Gives a list with an object of strings for each line after the first.
pub fn read(text: &str, budget: &Budget) -> Result<Document, DecodeError> {
    let text = text.strip_suffix('\r').unwrap_or(text);
    let text: Cow<str> = if text.contains('\r') { text.replace("\r\n", "\n").into() } else { text.into() };
    let mut reader = Reader { text: &text, rest: &text, fields: Vec::new(), budget };
    let header = reader.record()?.ok_or_else(|| DecodeError::at(&text, 0, "there is no header line"))?;
    let names = std::mem::take(&mut reader.fields);
    let (keys, columns) = Keys::split(names.iter().cloned().zip(0..).collect::<Vec<(Str, usize)>>());
    let is_repeated =
        |&(column, name): &(usize, &Str)| keys.position(name).map(|at| columns[at]) != Some(column);
    if let Some((_, name)) = names.iter().enumerate().find(is_repeated) {
        return Err(DecodeError::at(&text, header, format!("two columns are named {}", quote::hcl(name))));
    }
    let (mut rows, mut size) = (Vec::new(), 0);
    while let Some(start) = reader.record()? {
        if reader.fields.len() != names.len() {
            let message =
                format!("the header has {} fields, but this row has {}", names.len(), reader.fields.len());
            return Err(DecodeError::at(&text, start, message));
        }
        let cells = columns.iter().map(|&column| std::mem::take(&mut reader.fields[column]).into());
        let row = Value::object_with_keys(keys.clone(), cells.collect());
        size += row.summary().size();
        budget.allow(size)?;
        rows.push(row);
    }
    let marked = names.first().filter(|name| name.starts_with(BYTE_ORDER_MARK));
    let marked = marked.map(|name| Oddity::MarkedColumn { name: name.clone() });
    Ok(Document {
        oddities: marked.into_iter().chain(foreign_header(&names)).collect(),
        value: Value::list(ObjectType::new(keys, vec![Type::String; names.len()]).into(), rows),
    })
}

fn foreign_header(names: &[Str]) -> Option<Oddity> {
    let sign = match names {
        _ if names.iter().any(|name| name.contains('\r')) => {
            "lines end in CR alone, so the rows joined the header"
        }
        [only] if only.contains(';') => "columns are separated by semicolons, so they were read as one",
        [only] if only.contains('\t') => "columns are separated by tabs, so they were read as one",
        _ if names.iter().any(|name| name.trim() != name.as_str()) => {
            "a space became part of a column's name"
        }
        _ => return None,
    };
    Some(Oddity::ForeignHeader { sign })
}

struct Reader<'a> {
    text: &'a str,
    rest: &'a str,
    /// Those of the record read last.
    fields: Vec<Str>,
    budget: &'a Budget,
}

impl Reader<'_> {
    fn offset(&self) -> usize {
        self.text.len() - self.rest.len()
    }

    fn eat(&mut self, character: char) -> bool {
        self.rest.strip_prefix(character).map(|rest| self.rest = rest).is_some()
    }

    /// Reads the next record that is not an empty line, and tells where it starts.
    fn record(&mut self) -> Result<Option<usize>, DecodeError> {
        self.rest = self.rest.trim_start_matches('\n');
        if self.rest.is_empty() {
            return Ok(None);
        }
        let start = self.offset();
        self.fields.clear();
        while self.fields.is_empty() || self.eat(',') {
            self.budget.allow(self.fields.len() as u64 * ELEMENT_SIZE)?;
            let field = if self.rest.starts_with('"') { self.quoted()? } else { self.bare() };
            self.fields.push(field);
        }
        if self.rest.is_empty() || self.eat('\n') {
            return Ok(Some(start));
        }
        let message = if self.text[..self.offset()].strip_prefix(BYTE_ORDER_MARK) == Some("") {
            "a byte order mark (BOM) comes before the first quote; save the file as UTF-8 without one"
        } else {
            "a quote is out of place; put the whole field in quotes, and double each quote inside it"
        };
        Err(DecodeError::at(self.text, self.offset(), message))
    }

    fn bare(&mut self) -> Str {
        let length = self.rest.bytes().position(|byte| matches!(byte, b',' | b'\n' | b'"'));
        let (field, rest) = self.rest.split_at(length.unwrap_or(self.rest.len()));
        self.rest = rest;
        field.into()
    }

    fn quoted(&mut self) -> Result<Str, DecodeError> {
        let start = self.offset();
        // A doubled quote ends one quoted run and starts the next.
        while self.eat('"') {
            let unclosed = || DecodeError::at(self.text, start, "this quote is never closed");
            self.rest = self.rest.split_once('"').ok_or_else(unclosed)?.1;
        }
        let inside = &self.text[start + 1..self.offset() - 1];
        Ok(if inside.contains('"') { inside.replace("\"\"", "\"").into() } else { inside.into() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mistakes_are_placed_and_named() {
        let error = |text| read(text, &Budget::default()).unwrap_err().to_string();
        assert_eq!(
            error("a,b\r\n\r\n1\r\n"),
            "line 3, column 1: the header has 2 fields, but this row has 1"
        );
        assert_eq!(error("a,b,a"), "line 1, column 1: two columns are named \"a\"");
        assert_eq!(error("a,b\n1,\"2\n3"), "line 2, column 3: this quote is never closed");
        assert!(error("\u{feff}\"a\"").contains("byte order mark"));
    }
}
