//! Addresses as text, such as `module.net["a"].aws_subnet.main[0]`.

use std::fmt::Write;

use tfsh_stdlib::Value;
use tfsh_stdlib::formats::quote;

use crate::config::Mode;
use crate::syntax::{Reference, StepKind};

/// A name, and the key after it with its brackets, or nothing.
pub type Segment<'a> = (&'a str, &'a str);

pub fn segments(mut address: &str) -> Vec<Segment<'_>> {
    let mut segments = Vec::new();
    while !address.is_empty() {
        let (name, rest) = address.split_at(address.find(['.', '[']).unwrap_or(address.len()));
        let (key, rest) = rest.split_at(key_length(rest));
        segments.push((name, key));
        address = rest.strip_prefix('.').unwrap_or(rest);
    }
    segments
}

fn key_length(text: &str) -> usize {
    if !text.starts_with('[') {
        return 0;
    }
    let (mut is_quoted, mut is_escaped) = (false, false);
    let end = text.bytes().position(|byte| {
        is_quoted ^= byte == b'"' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        byte == b']' && !is_quoted
    });
    end.map_or(text.len(), |end| end + 1)
}

/// The address with only the keys that `kept` picks by position. With none, it is that of a block.
pub fn with_keys(address: &str, kept: &[bool]) -> String {
    let segments = segments(address).into_iter().enumerate();
    let written =
        segments.map(|(at, (name, key))| [name, if kept.get(at) == Some(&true) { key } else { "" }].concat());
    written.collect::<Vec<_>>().join(".")
}

/// An address that stands for everything inside it. Where it has no key, any key will do.
pub struct Pattern<'a>(Vec<Segment<'a>>);

impl<'a> Pattern<'a> {
    pub fn new(address: &'a str) -> Pattern<'a> {
        Pattern(segments(address))
    }

    pub fn covers(&self, address: &str) -> bool {
        let address = segments(address);
        let agrees = |(own, other): (&Segment, &Segment)| own == other || *own == (other.0, "");
        self.0.len() <= address.len() && self.0.iter().zip(&address).all(agrees)
    }
}

/// What an address names.
#[derive(Debug, PartialEq, Eq)]
pub enum Target<'a> {
    Module,
    Resource(Mode, &'a str),
}

pub fn target(address: &str) -> Option<Target<'_>> {
    let segments = segments(address);
    let mut rest = &segments[..];
    while let [("module", ""), _, inner @ ..] = rest {
        rest = inner;
    }
    match rest {
        [] => Some(Target::Module),
        [("data", ""), (type_name, ""), _] => Some(Target::Resource(Mode::Data, type_name)),
        [("ephemeral", ""), (type_name, ""), _] => Some(Target::Resource(Mode::Ephemeral, type_name)),
        [("data" | "ephemeral" | "var" | "local" | "output", _), _] => None,
        [(type_name, ""), _] => Some(Target::Resource(Mode::Managed, type_name)),
        _ => None,
    }
}

/// The address that a reference spells.
pub fn address_of(reference: &Reference) -> String {
    let mut address = reference.root.to_string();
    for step in &reference.steps {
        match &step.kind {
            StepKind::Attribute(name) => address.extend([".", name]),
            StepKind::Index(key) => push_key(&mut address, key),
        }
    }
    address
}

pub fn push_key(address: &mut String, key: &Value) {
    match key {
        Value::String(key) => _ = write!(address, "[{}]", quote::hcl(key)),
        Value::Number(index) => _ = write!(address, "[{index}]"),
        _ => {}
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_may_hold_dots_brackets_and_quotes() {
        let address = r#"module.a["x.y]\"\\"].data.t.n[0]"#;
        assert_eq!(with_keys(address, &[]), "module.a.data.t.n");
        assert_eq!(target(address), Some(Target::Resource(Mode::Data, "t")));
    }
}
