//! Values as HCL in the layout of `terraform fmt`, as `encode_expr` and `encode_tfvars` write them.

use std::borrow::Cow;
use std::fmt::Write;

use super::quote;
use crate::{Budget, CallError, Dict, Value, graphemes, is_identifier};

/// One expression. It fails on an unknown or a mark.
pub fn encode_expression(value: &Value, budget: &Budget) -> Result<String, CallError> {
    let mut writer = Writer::new(budget);
    writer.value(value)?;
    writer.end_line()?;
    writer.out.pop();
    Ok(writer.out)
}

/// A line for each entry, as in a tfvars file.
pub fn encode_attributes(dict: &Dict, budget: &Budget) -> Result<String, CallError> {
    let mut writer = Writer::new(budget);
    writer.attributes(dict)?;
    Ok(writer.out)
}

struct Writer<'a> {
    out: String,
    budget: &'a Budget,
    /// The current line, which is indented only once its brackets are counted.
    line: String,
    /// The brackets that the current line opened, less those it closed.
    opened: isize,
    /// For each level of indentation, how many of its line's brackets are still open.
    levels: Vec<isize>,
}

impl<'a> Writer<'a> {
    fn new(budget: &'a Budget) -> Writer<'a> {
        Writer { out: String::new(), budget, line: String::new(), opened: 0, levels: Vec::new() }
    }

    fn value(&mut self, value: &Value) -> Result<(), CallError> {
        match value {
            Value::Null(_) => self.line.push_str("null"),
            Value::Bool(flag) => _ = write!(self.line, "{flag}"),
            Value::Number(number) => _ = write!(self.line, "{number}"),
            Value::String(text) => quote::write_hcl(&mut self.line, text),
            Value::List(items) | Value::Set(items) | Value::Tuple(items) => {
                self.bracket('[', 1);
                for (index, item) in items.iter().enumerate() {
                    self.line.push_str(if index > 0 { ", " } else { "" });
                    self.value(item)?;
                }
                self.bracket(']', -1);
            }
            Value::Map(dict) | Value::Object(dict) => {
                self.bracket('{', 1);
                if !dict.is_empty() {
                    self.end_line()?;
                    self.attributes(dict)?;
                }
                self.bracket('}', -1);
            }
            Value::Unknown(_) | Value::Marked(_) => return Err(super::not_plain()),
        }
        Ok(self.budget.allow(self.line.len() as u64)?)
    }

    fn bracket(&mut self, bracket: char, change: isize) {
        self.line.push(bracket);
        self.opened += change;
    }

    /// The `=` signs of neighbouring one-line entries are aligned.
    fn attributes(&mut self, dict: &Dict) -> Result<(), CallError> {
        let entries: Vec<_> =
            dict.iter().map(|(key, value)| (key_text(key), value, is_one_line(value))).collect();
        for aligned in entries.chunk_by(|a, b| a.2 && b.2) {
            let widest = aligned.iter().map(|(key, ..)| graphemes::count(key)).max().unwrap_or(0);
            for (key, value, _) in aligned {
                self.line.push_str(key);
                self.line.extend(std::iter::repeat_n(' ', widest - graphemes::count(key)));
                self.line.push_str(" = ");
                self.value(value)?;
                self.end_line()?;
            }
        }
        Ok(())
    }

    fn end_line(&mut self) -> Result<(), CallError> {
        while self.opened < 0
            && let Some(open) = self.levels.pop()
        {
            self.opened += open;
            if self.opened > 0 {
                self.levels.push(std::mem::take(&mut self.opened));
            }
        }
        self.out.extend(std::iter::repeat_n("  ", self.levels.len()));
        self.out.push_str(&self.line);
        self.out.push('\n');
        self.line.clear();
        if self.opened > 0 {
            self.levels.push(std::mem::take(&mut self.opened));
        }
        Ok(self.budget.allow(self.out.len() as u64)?)
    }
}

fn key_text(key: &str) -> Cow<'_, str> {
    if is_identifier(key) { key.into() } else { quote::hcl(key).into() }
}

fn is_one_line(value: &Value) -> bool {
    value.as_dict().map_or_else(|| value.elements().iter().all(is_one_line), Dict::is_empty)
}
