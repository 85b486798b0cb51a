//! Values to YAML in block style, with every string quoted or in a literal block.

use std::fmt::Write;

use crate::{Budget, CallError, Dict, Value};

const STEP: usize = 2;
/// A quoted string is folded at the first space past this column.
const FOLD_COLUMN: usize = 80;
/// A longer key is introduced by `?`.
const LONGEST_SIMPLE_KEY: usize = 128;

/// The text that `yamlencode` gives. It fails on an unknown or a mark.
pub fn encode(value: &Value, budget: &Budget) -> Result<String, CallError> {
    let mut writer = Writer { out: String::new(), budget };
    let is_block = !value.elements().is_empty();
    writer.node(value, if is_block { 0 } else { STEP })?;
    writer.start_line(0);
    if matches!(value, Value::Null(_) | Value::Bool(_) | Value::Number(_)) {
        writer.out.push_str("...\n");
    }
    Ok(writer.out)
}

struct Writer<'a> {
    out: String,
    budget: &'a Budget,
}

impl Writer<'_> {
    /// Starts where the text ends. Further lines are indented by `indent`.
    fn node(&mut self, value: &Value, indent: usize) -> Result<(), CallError> {
        match value {
            Value::Null(_) => self.out.push_str("null"),
            Value::Bool(flag) => _ = write!(self.out, "{flag}"),
            Value::Number(number) => _ = write!(self.out, "{number}"),
            Value::String(text) => self.string(text, indent)?,
            Value::List(items) | Value::Set(items) | Value::Tuple(items) => self.sequence(items, indent)?,
            Value::Map(dict) | Value::Object(dict) => self.mapping(dict, indent)?,
            Value::Unknown(_) | Value::Marked(_) => return Err(crate::formats::not_plain()),
        }
        self.check_size()
    }

    fn check_size(&self) -> Result<(), CallError> {
        Ok(self.budget.allow(self.out.len() as u64)?)
    }

    fn start_line(&mut self, indent: usize) {
        if !self.out.ends_with(is_break) {
            self.out.push('\n');
        }
        self.out.extend(std::iter::repeat_n(' ', indent));
    }

    fn sequence(&mut self, items: &[Value], indent: usize) -> Result<(), CallError> {
        if items.is_empty() {
            self.out.push_str("[]");
        }
        for (index, item) in items.iter().enumerate() {
            if index > 0 {
                self.start_line(indent);
            }
            self.out.push_str("- ");
            self.node(item, indent + STEP)?;
        }
        Ok(())
    }

    fn mapping(&mut self, dict: &Dict, indent: usize) -> Result<(), CallError> {
        if dict.is_empty() {
            self.out.push_str("{}");
        }
        for (index, (key, item)) in dict.iter().enumerate() {
            if index > 0 {
                self.start_line(indent);
            }
            let mut inner = indent + STEP;
            if key.len() > LONGEST_SIMPLE_KEY || key.contains(is_break) {
                self.out.push_str("? ");
                self.string(key, inner)?;
                self.start_line(indent);
                self.out.push_str(": ");
            } else {
                self.quoted(key, None)?;
                self.out.push(':');
                if item.elements().is_empty() {
                    self.out.push(' ');
                } else {
                    inner = if item.as_seq().is_some() { indent } else { inner };
                    self.start_line(inner);
                }
            }
            self.node(item, inner)?;
        }
        Ok(())
    }

    fn string(&mut self, text: &str, indent: usize) -> Result<(), CallError> {
        let is_literal = text.contains('\n')
            && text.chars().all(is_printable)
            && !text.split(is_break).any(|line| line.ends_with(' '));
        if is_literal { self.literal(text, indent) } else { self.quoted(text, Some(indent)) }
    }

    fn literal(&mut self, text: &str, indent: usize) -> Result<(), CallError> {
        self.out.push('|');
        if text.starts_with(' ') || text.starts_with(is_break) {
            _ = write!(self.out, "{STEP}");
        }
        self.out.push_str(match text.strip_suffix(is_break) {
            None => "-\n",
            Some(body) if body.is_empty() || body.ends_with(is_break) => "+\n",
            Some(_) => "\n",
        });
        for line in text.split_inclusive(is_break) {
            if !line.starts_with(is_break) {
                self.start_line(indent);
            }
            self.out.push_str(line);
            self.check_size()?;
        }
        Ok(())
    }

    /// With an indent, long text is folded onto further lines.
    fn quoted(&mut self, text: &str, indent: Option<usize>) -> Result<(), CallError> {
        self.out.push('"');
        match indent.filter(|_| text.contains(' ')) {
            // A quirk of Terraform's: a leading byte order mark has every character escaped.
            _ if text.starts_with('\u{feff}') => {
                text.chars().for_each(|character| write_escape(&mut self.out, character))
            }
            Some(indent) => self.fold(text, indent)?,
            None => escape(&mut self.out, text),
        }
        self.out.push('"');
        Ok(())
    }

    fn fold(&mut self, text: &str, indent: usize) -> Result<(), CallError> {
        let mut column = self.out.chars().rev().take_while(|&character| !is_break(character)).count();
        let mut rest = text;
        while let Some((word, after)) = rest.split_once(' ') {
            let start = self.out.len();
            escape(&mut self.out, word);
            column += self.out[start..].chars().count();
            if column > FOLD_COLUMN && !word.is_empty() && !after.is_empty() {
                self.start_line(indent);
                self.check_size()?;
                column = indent;
                // Spaces at the start of a line would be skipped.
                if after.starts_with(' ') {
                    self.out.push('\\');
                    column += 1;
                }
            } else {
                self.out.push(' ');
                column += 1;
            }
            rest = after;
        }
        escape(&mut self.out, rest);
        Ok(())
    }
}

fn escape(out: &mut String, text: &str) {
    let needs_escape =
        |character| !is_printable(character) || is_break(character) || matches!(character, '"' | '\\');
    let mut copied = 0;
    for (at, character) in text.char_indices().filter(|&(_, character)| needs_escape(character)) {
        out.push_str(&text[copied..at]);
        write_escape(out, character);
        copied = at + character.len_utf8();
    }
    out.push_str(&text[copied..]);
}

fn write_escape(out: &mut String, character: char) {
    const SPECIAL: &str = "\0\x07\x08\t\n\x0b\x0c\r\x1b\"\\\u{85}\u{a0}\u{2028}\u{2029}";
    const LETTERS: &str = "0abtnvfre\"\\N_LP";
    _ = match (SPECIAL.chars().zip(LETTERS.chars()).find(|pair| pair.0 == character), u32::from(character)) {
        (Some((_, letter)), _) => write!(out, "\\{letter}"),
        (None, code @ ..0x100) => write!(out, "\\x{code:02X}"),
        (None, code @ ..0x10000) => write!(out, "\\u{code:04X}"),
        (None, code) => write!(out, "\\U{code:08X}"),
    };
}

fn is_printable(character: char) -> bool {
    matches!(character, '\n' | ' '..='~' | '\u{a0}'..='\u{fffd}') && character != '\u{feff}'
}

fn is_break(character: char) -> bool {
    matches!(character, '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}
