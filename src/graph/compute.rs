//! Computing the cell of a node whose dependencies are all done.

use std::rc::Rc;

use tfsh_stdlib::{Abort, Value};

use super::edges::Links;
use super::nodes::{Cell, NodeId, State};
use super::repetition::Refusal;
use super::scope::Site;
use super::{Errors, Workspace};
use crate::config::{Declaration, Name};
use crate::syntax::Diagnostic;

/// After this many failures, the remaining instances of a block would only repeat them.
const MAX_FAILURES: usize = 100;

/// Why a node has no value. All that wait for the node share it.
pub struct Failure {
    pub errors: Errors,
    pub warnings: Vec<Diagnostic>,
    pub refusal: Option<Refusal>,
    /// Whether defining some names could put it right.
    pub awaits_definition: bool,
}

impl Failure {
    pub fn of_links(links: &Links) -> Option<Failure> {
        let errors = links.diagnostics.iter().filter(|found| found.is_error()).count();
        (errors > 0).then(|| Failure {
            awaits_definition: errors == links.undefined,
            ..Failure::new(links.diagnostics.clone(), None)
        })
    }

    fn new(diagnostics: Vec<Diagnostic>, refusal: Option<Refusal>) -> Failure {
        let (errors, warnings) = diagnostics.into_iter().partition(Diagnostic::is_error);
        Failure { errors, warnings, refusal, awaits_definition: false }
    }
}

impl From<Diagnostic> for Failure {
    fn from(error: Diagnostic) -> Failure {
        Failure::new(vec![error], None)
    }
}

/// The errors and warnings of one node. Of those that its instances repeat, it keeps the first.
#[derive(Default)]
pub struct Findings {
    diagnostics: Vec<Diagnostic>,
    refusal: Option<Refusal>,
    failures: usize,
}

impl Findings {
    pub fn add(&mut self, diagnostic: Diagnostic) {
        self.failures += usize::from(diagnostic.is_error());
        let is_repeat = |other: &Diagnostic| other.span == diagnostic.span && other.title == diagnostic.title;
        if !self.diagnostics.iter().any(is_repeat) {
            self.diagnostics.push(diagnostic);
        }
    }

    /// Adds what the evaluation of one instance reported, naming the instance if there may be several.
    pub fn add_for(&mut self, address: &str, diagnostics: impl IntoIterator<Item = Diagnostic>) {
        for diagnostic in diagnostics {
            let is_ambiguous = address.contains('[') || address.starts_with("module.");
            self.add(if is_ambiguous { diagnostic.note(format!("in {address}")) } else { diagnostic });
        }
    }

    pub fn refuse(&mut self, refusal: Refusal) {
        self.failures += 1;
        self.refusal.get_or_insert(refusal);
    }

    pub fn failures(&self) -> usize {
        self.failures
    }

    pub fn is_full(&self) -> bool {
        self.failures >= MAX_FAILURES
    }

    /// The warnings, unless there are errors.
    pub fn finish(self) -> Result<Vec<Diagnostic>, Rc<Failure>> {
        if self.failures == 0 {
            Ok(self.diagnostics)
        } else {
            Err(Rc::new(Failure::new(self.diagnostics, self.refusal)))
        }
    }
}

impl Workspace {
    pub(super) fn compute(&self, id: NodeId, links: &Links) -> Result<State, Abort> {
        let mut findings = Findings { diagnostics: links.diagnostics.clone(), ..Findings::default() };
        let node = &self.nodes[id];
        let mut cell = match &node.name {
            None => self.compute_expansion(node.module, links, &mut findings)?,
            Some(name) => self.compute_named(id, name, links, &mut findings)?,
        };
        cell.pending = cell.pending.or_else(|| self.pending_upstream(links.edges.iter()));
        Ok(match findings.finish() {
            Ok(warnings) => State::Done(Cell { warnings, ..cell }),
            Err(failure) => State::Failed(failure),
        })
    }

    fn compute_named(
        &self,
        id: NodeId,
        name: &Name,
        links: &Links,
        findings: &mut Findings,
    ) -> Result<Cell, Abort> {
        let (node, declaration) = (&self.nodes[id], self.nodes.declaration(id));
        let module = node.module;
        let resumed = self.resumed.borrow_mut().take_if(|(resumed, _)| *resumed == id);
        let pins = &node.pins[if resumed.is_some() { node.pins.len() - 1 } else { 0 }..];
        let mut cell = match (name, declaration) {
            _ if let Some((_, mut cell)) = resumed => {
                cell.warnings.drain(..).for_each(|warning| findings.add(warning));
                cell
            }
            _ if node.is_replaced() => self.each_instance(id, findings, |_, _| Ok(None))?,
            (Name::Variable(name), _) => self.compute_variable(id, name, findings)?,
            (Name::Call(name), _) => self.compute_call(id, name, findings)?,
            (_, Some(Declaration::Local(local))) => self
                .each_instance(id, findings, |site, findings| self.at(site).value(&local.value, findings))?,
            (_, Some(Declaration::Output(output))) => {
                self.each_instance(id, findings, |site, findings| self.output_value(output, site, findings))?
            }
            (_, Some(Declaration::Resource(resource))) if !self.shows_stored_values() => {
                self.compute_resource(module, resource, links, findings)?
            }
            (_, Some(Declaration::Provider(provider))) => {
                self.compute_provider(module, provider, findings)?
            }
            (_, Some(Declaration::Check(check))) => self.each_instance(id, findings, |site, findings| {
                self.run_check(check, site, findings).map(|()| None)
            })?,
            _ => self.each_instance(id, findings, |site, findings| {
                Ok(self.stored_value(name, declaration, site, findings))
            })?,
        };
        if findings.failures() == 0 {
            for (site, value) in self.sites(module).zip(&mut cell.values) {
                self.apply_pins(id, pins, &site, value, findings)?;
                if let Some(Declaration::Variable(variable)) = declaration {
                    self.validate(id, variable, &site, value, findings)?;
                }
                self.runtime.budget.admit(value)?;
                self.record_step(id, &site, value);
            }
        }
        Ok(cell)
    }

    /// A cell with one value for each instance of the node's module, which is null where there is none.
    pub(super) fn each_instance(
        &self,
        id: NodeId,
        findings: &mut Findings,
        mut value: impl FnMut(&Site, &mut Findings) -> Result<Option<Value>, Abort>,
    ) -> Result<Cell, Abort> {
        let sites = self.sites(self.nodes[id].module);
        let mut values = Vec::with_capacity(sites.len());
        for site in sites {
            self.runtime.budget.poll()?;
            values.push(value(&site, findings)?.unwrap_or(Value::NULL));
            if findings.is_full() {
                break;
            }
        }
        Ok(Cell { values, ..Cell::default() })
    }
}
