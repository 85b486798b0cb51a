//! Where an answer departs from the solution's value.

use std::collections::BTreeSet;

use tfsh_stdlib::formats::quote;
use tfsh_stdlib::{Dict, Origin, Value};

use crate::render::brief;
use crate::syntax::is_identifier;

/// How many origins of an unknown a message names.
const ORIGINS_SHOWN: usize = 2;
const WIDEST_VALUE: usize = 70;

#[derive(Clone, Copy, Default)]
pub struct Strictness {
    /// Sequences are compared as bags, at every depth.
    pub any_order: bool,
    /// A tuple does not pass for a list or set, nor an object for a map.
    pub exact_types: bool,
}

pub struct Difference {
    /// Such as `["a b"].ports[0]`. Empty for the whole value.
    pub path: String,
    /// What is wrong, with no value in it.
    pub kind: &'static str,
    pub detail: String,
}

pub fn differences(answer: &Value, wanted: &Value, strictness: Strictness) -> Vec<Difference> {
    let mut comparison = Comparison { strictness, found: Vec::new() };
    comparison.compare("", answer, wanted);
    comparison.found
}

struct Comparison {
    strictness: Strictness,
    found: Vec<Difference>,
}

impl Comparison {
    fn add(&mut self, path: &str, kind: &'static str, detail: String) {
        self.found.push(Difference { path: path.to_owned(), kind, detail });
    }

    fn agree(&self, answer: &Value, wanted: &Value) -> bool {
        differences(answer, wanted, self.strictness).is_empty()
    }

    fn compare(&mut self, path: &str, answer: &Value, wanted: &Value) {
        let mismatch = || format!("is {}, where {} is needed", describe(answer), describe(wanted));
        if !answer.marks().is_empty() || !wanted.marks().is_empty() {
            // A path or a value from inside would reveal it.
            if !self.agree(answer.unmarked(), wanted.unmarked()) {
                self.add(path, "a wrong value", "differs, and is sensitive".to_owned());
            }
            return;
        }
        let is_alike = !self.strictness.exact_types || answer.kind_name() == wanted.kind_name();
        match (answer, wanted) {
            (Value::Unknown(_), Value::Unknown(_)) if origins(answer) == origins(wanted) => {}
            (Value::Unknown(_), _) => self.add(path, "a wrong unknown value", mismatch()),
            (Value::Null(_), Value::Null(_)) => {}
            (Value::Map(answer) | Value::Object(answer), Value::Map(wanted) | Value::Object(wanted))
                if is_alike =>
            {
                self.compare_entries(path, answer, wanted);
            }
            _ if is_alike && answer.as_seq().is_some() && wanted.as_seq().is_some() => {
                if self.strictness.any_order || matches!(wanted, Value::Set(_)) {
                    self.compare_bags(path, answer.elements(), wanted.elements());
                } else {
                    self.compare_sequences(path, answer.elements(), wanted.elements());
                }
            }
            _ if answer.kind_name() != wanted.kind_name() => self.add(path, "a wrong type", mismatch()),
            _ if answer != wanted => self.add(path, "a wrong value", mismatch()),
            _ => {}
        }
    }

    fn compare_entries(&mut self, path: &str, answer: &Dict, wanted: &Dict) {
        let inner = |key: &str| {
            if is_identifier(key) { format!("{path}.{key}") } else { format!("{path}[{}]", quote::hcl(key)) }
        };
        for (key, wanted) in wanted.iter() {
            match answer.get(key) {
                Some(answer) => self.compare(&inner(key), answer, wanted),
                None => self.add(&inner(key), "a missing key", "is missing".to_owned()),
            }
        }
        for key in answer.keys().iter().filter(|key| wanted.get(key).is_none()) {
            self.add(&inner(key), "an extra key", "should not be there".to_owned());
        }
    }

    fn compare_sequences(&mut self, path: &str, answer: &[Value], wanted: &[Value]) {
        let before = self.found.len();
        self.compare_bags(path, answer, wanted);
        if self.found.len() == before {
            if !answer.iter().zip(wanted).all(|(answer, wanted)| self.agree(answer, wanted)) {
                self.add(path, "a wrong order", "has the right elements in the wrong order".to_owned());
            }
        } else if answer.len() == wanted.len() {
            self.found.truncate(before);
            for (index, (answer, wanted)) in answer.iter().zip(wanted).enumerate() {
                self.compare(&format!("{path}[{index}]"), answer, wanted);
            }
        }
    }

    fn compare_bags(&mut self, path: &str, answer: &[Value], wanted: &[Value]) {
        let mut missing: Vec<_> = wanted.iter().collect();
        let mut extra = Vec::new();
        for (index, element) in answer.iter().enumerate() {
            match missing.iter().position(|wanted| self.agree(element, wanted)) {
                Some(position) => drop(missing.remove(position)),
                None => extra.push((format!("{path}[{index}]"), element)),
            }
        }
        if missing.len() == extra.len() {
            extra.iter().zip(missing).for_each(|((path, answer), wanted)| self.compare(path, answer, wanted));
            return;
        }
        let lengths = format!("has length {}, where {} is needed", answer.len(), wanted.len());
        self.add(path, "a wrong number of elements", lengths);
        for element in missing {
            self.add(path, "a missing element", format!("lacks {}", identify(element)));
        }
        for (path, element) in extra {
            self.add(
                &path,
                "an extra element",
                format!("is {}, which should not be there", identify(element)),
            );
        }
    }
}

/// Two unknowns are the same answer when they come from the same attributes.
fn origins(unknown: &Value) -> BTreeSet<String> {
    unknown.cause().origins().into_iter().map(Origin::address).collect()
}

/// Tells an element from its neighbours, which have the same type as a rule.
fn identify(element: &Value) -> String {
    if element.elements().is_empty() { describe(element) } else { brief(element, WIDEST_VALUE) }
}

fn describe(value: &Value) -> String {
    match value {
        Value::Marked(_) => "a sensitive value".to_owned(),
        Value::Null(_) => "null".to_owned(),
        Value::Bool(flag) => flag.to_string(),
        Value::Number(_) => format!("the number {}", brief(value, WIDEST_VALUE)),
        Value::String(_) => format!("the string {}", brief(value, WIDEST_VALUE)),
        Value::Object(_) => "an object".to_owned(),
        Value::List(_) | Value::Set(_) | Value::Tuple(_) | Value::Map(_) => {
            format!("a {}", value.kind_name())
        }
        Value::Unknown(_) => {
            let origins: Vec<_> = origins(value).into_iter().collect();
            let (shown, rest) = origins.split_at(origins.len().min(ORIGINS_SHOWN));
            let more = if rest.is_empty() { String::new() } else { format!(" and {} more", rest.len()) };
            format!("an unknown value (from {}{more})", shown.join(", "))
        }
    }
}
