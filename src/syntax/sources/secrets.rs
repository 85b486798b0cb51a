//! Finds the literals in source text that become sensitive values, so that quoting the text reveals none.

use std::cell::RefCell;
use std::fmt;
use std::ops::Range;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use tfsh_stdlib::{FileId, Span};

use super::Sources;
use super::secret_scan::{Rules, Secret, scan};

type AttributeRule = Box<dyn Fn(&str, &str) -> bool>;

#[derive(Default)]
pub(super) struct Secrets {
    attributes: RefCell<Option<AttributeRule>>,
    names: RefCell<FxHashSet<Box<str>>>,
    /// Found on first use, and again once another name is concealed.
    found: RefCell<FxHashMap<FileId, Rc<[Range<usize>]>>>,
}

impl fmt::Debug for Secrets {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Secrets").finish_non_exhaustive()
    }
}

impl Sources {
    /// What is shown in place of a secret literal.
    pub const MASK: &str = "(sensitive)";

    /// Notes that what is assigned to a variable or attribute called `name` is secret.
    pub fn conceal(&self, name: &str) {
        if !self.1.names.borrow().contains(name) {
            self.1.names.borrow_mut().insert(name.into());
            self.1.found.borrow_mut().clear();
        }
    }

    /// Sets what tells, from a resource type and an attribute's name, whether the attribute is sensitive.
    pub fn conceal_attributes(&self, is_sensitive: impl Fn(&str, &str) -> bool + 'static) {
        self.1.attributes.replace(Some(Box::new(is_sensitive)));
        self.1.found.borrow_mut().clear();
    }

    /// The bytes of `file` that must not be shown, in order.
    pub fn secrets(&self, file: FileId) -> Rc<[Range<usize>]> {
        let find = || self.secret_expressions(file).into_iter().flat_map(|secret| secret.literals).collect();
        Rc::clone(self.1.found.borrow_mut().entry(file).or_insert_with(find))
    }

    /// The expressions of `file` that spell out a secret, in order.
    pub fn secret_expressions(&self, file: FileId) -> Vec<Secret> {
        let (source, names, attributes) = (self.get(file), self.1.names.borrow(), self.1.attributes.borrow());
        let rules = Rules {
            is_concealed: &|name| names.contains(name),
            is_sensitive_attribute: &|type_name, name| {
                attributes.as_ref().is_some_and(|rule| rule(type_name, name))
            },
            is_json: source.name.ends_with(".json"),
        };
        scan(&source.text, &rules)
    }

    /// The text that `span` covers, with secret literals masked.
    pub fn shown(&self, span: Span) -> String {
        let (source, secrets) = (self.get(span.file), self.secrets(span.file));
        let part =
            |start: usize, end: usize| source.slice(Span { start: start as u32, end: end as u32, ..span });
        let Range { start: mut done, end } = span.range();
        let first = secrets.partition_point(|secret| secret.end <= done);
        let mut shown = String::new();
        for secret in secrets[first..].iter().take_while(|secret| secret.start < end) {
            shown.push_str(part(done, secret.start));
            shown.push_str(Self::MASK);
            done = secret.end;
        }
        shown + part(done, end)
    }
}
