//! Checking the expressions of a block that has no instances.
//!
//! Terraform validates every block before it plans, so it refuses a misspelt function even under
//! `count = 0`. Here every reference is unknown, which finds the mistakes that no value could put right.

use std::rc::Rc;

use tfsh_stdlib::{Abort, Span, Type, Value};

use super::Workspace;
use super::nodes::{Detail, NodeId};
use super::scope::At;
use crate::config::{Declaration, Name};
use crate::eval::{Dialect, Evaluator, Resolved, Scope, is_type_keyword};
use crate::mock::{ProviderSettings, Request};
use crate::syntax::{Diagnostic, Reference};

struct Blind<'a>(At<'a>);

impl Scope for Blind<'_> {
    fn resolve(&self, reference: &Reference, _: Span) -> Result<Resolved, Vec<Diagnostic>> {
        let unknown = Resolved {
            value: Value::unknown(Type::Dynamic),
            steps_used: reference.steps.len(),
            varies: false,
        };
        if is_type_keyword(reference) { Err(Vec::new()) } else { Ok(unknown) }
    }

    fn dialect(&self, span: Span) -> Dialect {
        self.0.dialect(span)
    }

    fn requires_provider(&self, name: &str) -> bool {
        self.0.requires_provider(name)
    }

    fn is_planning(&self) -> bool {
        true
    }
}

impl Workspace {
    /// The errors of a node that is done, but whose expressions no instance has evaluated.
    pub(super) fn check_vacant(&self, id: NodeId) -> Result<Vec<Diagnostic>, Abort> {
        let (node, Some(cell)) = (&self.nodes[id], self.nodes.cell(id)) else { return Ok(Vec::new()) };
        let site = self.site(node.module, 0);
        let (scope, mut evaluator) = (Blind(self.at(&site)), Evaluator::new(&self.runtime));
        let expr = match (&node.name, self.nodes.declaration(id), &cell.detail) {
            (_, Some(Declaration::Resource(resource)), Detail::Resource(listed))
                if listed.iter().all(|listed| listed.actions.is_empty()) =>
            {
                let (address, provider) = (self.nodes.address(id).into(), ProviderSettings::default());
                let request =
                    Request { address: &address, provider: &provider, pending: None, traces: &|_| false };
                self.mock.instance(&self.block(node.module, resource), &mut evaluator, &scope, &request)?;
                resource.repetition.expression().filter(|_| listed.is_empty())
            }
            _ if !cell.values.is_empty() => None,
            (_, Some(Declaration::Local(local)), _) => Some(&local.value),
            (_, Some(Declaration::Output(output)), _) => Some(&output.value),
            (_, Some(Declaration::Call(call)), _) => call.repetition.expression(),
            (Some(Name::Variable(name)), ..) => {
                self.argument(node.module, name).map(|argument| &argument.value)
            }
            _ => None,
        };
        if let Some(expr) = expr.map(Rc::as_ref) {
            evaluator.evaluate(expr, &scope)?;
        }
        Ok(evaluator.take_diagnostics().into_iter().filter(Diagnostic::is_error).collect())
    }
}
