//! What a module's `source` may refer to: `const` variables, and locals made from them.

use std::cell::{Cell, RefCell};

use rustc_hash::FxHashMap;
use tfsh_stdlib::{Span, Str, Value};

use super::{Declaration, Module, Name, Variable};
use crate::eval::{Evaluator, Resolved, Runtime, Scope};
use crate::syntax::{Diagnostic, Expr, Reference};

/// Locals are followed by recursion here, and a cycle among them ends at this depth too.
const MAX_LOCAL_CHAIN: usize = 32;

pub(super) struct Constants<'a> {
    runtime: &'a Runtime,
    module: &'a Module,
    value_of: &'a dyn Fn(&Variable) -> Option<Value>,
    seen: RefCell<FxHashMap<Name, Option<Value>>>,
    depth: Cell<usize>,
}

impl<'a> Constants<'a> {
    pub fn new(
        runtime: &'a Runtime,
        module: &'a Module,
        value_of: &'a dyn Fn(&Variable) -> Option<Value>,
    ) -> Self {
        Constants { runtime, module, value_of, seen: RefCell::default(), depth: Cell::new(0) }
    }

    /// `None` if the expression is wrong, or needs anything that is not constant.
    pub fn evaluate(&self, expr: &Expr) -> Option<Value> {
        if self.depth.get() == MAX_LOCAL_CHAIN {
            return None;
        }
        self.depth.update(|depth| depth + 1);
        let value = Evaluator::new(self.runtime).try_evaluate(expr, self);
        self.depth.update(|depth| depth - 1);
        value.ok()?
    }

    fn named(&self, root: &str, name: &Str) -> Option<Value> {
        let name = match root {
            "var" => Name::Variable(name.clone()),
            "local" => Name::Local(name.clone()),
            _ => return None,
        };
        if let Some(seen) = self.seen.borrow().get(&name) {
            return seen.clone();
        }
        let value = match self.module.get(&name)? {
            Declaration::Variable(variable) if variable.constant => (self.value_of)(variable),
            Declaration::Local(local) => self.evaluate(&local.value),
            _ => None,
        };
        self.seen.borrow_mut().insert(name, value.clone());
        value
    }
}

impl Scope for Constants<'_> {
    fn resolve(&self, reference: &Reference, span: Span) -> Result<Resolved, Vec<Diagnostic>> {
        let value = reference.attribute(0).and_then(|name| self.named(&reference.root, name));
        Ok(Resolved { value: value.ok_or_else(|| unknown_source(span))?, steps_used: 1, varies: false })
    }
}

pub(super) fn unknown_source(span: Span) -> Diagnostic {
    let detail = "A source may use only literals, variables with const = true, and locals made from them.";
    Diagnostic::error("Unknown module source", detail).at(span)
}
