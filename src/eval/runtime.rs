//! What every evaluation in a session shares.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use tfsh_stdlib::{Abort, Budget, Host};

use crate::syntax::{Diagnostic, Expr, Sources, parse_template};

/// Parsed templates by their text, each with the name it was parsed under.
type Templates = FxHashMap<Box<str>, (Box<str>, Rc<Expr>)>;

pub struct Runtime {
    pub host: Rc<dyn Host>,
    pub budget: Budget,
    pub sources: Sources,
    templates: RefCell<Templates>,
}

impl Runtime {
    pub fn new(host: Rc<dyn Host>, budget: Budget, sources: Sources) -> Runtime {
        Runtime { host, budget, sources, templates: RefCell::default() }
    }

    /// Parses each text once, since a loop may render one template thousands of times.
    pub(super) fn template(&self, name: &str, text: &str) -> Result<Rc<Expr>, Diagnostic> {
        if let Some((_, template)) = self.templates.borrow().get(text).filter(|entry| *entry.0 == *name) {
            return Ok(Rc::clone(template));
        }
        let template = Rc::new(parse_template(&self.sources, self.sources.add(name, text))?);
        self.templates.borrow_mut().insert(text.into(), (name.into(), Rc::clone(&template)));
        Ok(template)
    }
}

impl From<Abort> for Diagnostic {
    fn from(abort: Abort) -> Diagnostic {
        Diagnostic::error(abort.title(), abort.to_string())
    }
}
