//! The graph as a session drives it.

use std::cell::{Cell as Counter, OnceCell, RefCell};
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use tfsh_stdlib::{Abort, FileId, Span, Str, Value};

use super::Errors;
use super::compute::Failure;
use super::focus::Focus;
use super::nodes::{Cell, NodeId, Nodes};
use super::pins::Pin;
use super::repetition::{Refusal, drop_repeated_mocks};
use super::scope::Site;
use super::stored::StoredTree;
use super::tracing::Tracer;
use crate::config::{Assignment, Configuration};
use crate::eval::{Dialect, Evaluator, Runtime, Scope};
use crate::mock::{MockOptions, MockState, ResourceBlock};
use crate::syntax::{Diagnostic, Expr};

#[derive(Clone, Debug, Default)]
pub struct Settings {
    pub assignments: Vec<Assignment>,
    pub mock: MockOptions,
    /// Whether entries are in Terraform's language only: no `unknown()`, `_`, bare names or `output.`.
    pub console: bool,
}

/// Adds the cause and the remedy to the error for a refused `count` or `for_each`.
pub(crate) type Adviser = fn(&mut Workspace, &Refusal) -> Diagnostic;

/// The configuration in the host's folder with its mock state, and what the prompt has added.
pub struct Workspace {
    pub(crate) runtime: Rc<Runtime>,
    pub(crate) nodes: Nodes,
    adviser: Option<Adviser>,
    pub(super) settings: Settings,
    pub(super) configuration: Configuration,
    pub(super) mock: MockState,
    problems: Vec<Diagnostic>,

    pub(super) blocks: RefCell<FxHashMap<Span, Rc<ResourceBlock>>>,
    pub(super) stored: OnceCell<StoredTree>,

    /// How many names the hints for misspelt ones have looked at.
    pub(super) compared: Counter<usize>,
    /// The cell of a node before its last pin was added, so that the others are not applied again.
    pub(super) resumed: RefCell<Option<(NodeId, Cell)>>,
    pub(super) tracer: Tracer,
    /// An expression that is being tried in the place of the one at this span.
    pub(super) substitute: Option<(Span, Expr)>,

    /// The texts that were typed, as opposed to those of the configuration.
    entries: FxHashSet<FileId>,
    pub(super) focus: Focus,
    pub(super) last: Option<Value>,
    pub(super) given: Vec<(NodeId, Rc<Pin>)>,
    pub(super) pasted_providers: FxHashMap<Str, Str>,
    pub(super) order: u64,

    pub(super) warnings: Vec<Diagnostic>,
    pub(super) warned: FxHashSet<Diagnostic>,
}

impl Workspace {
    /// Fails only for a state, mock or schema file. For the rest, see [`Workspace::problems`].
    pub fn load(runtime: Rc<Runtime>, settings: Settings) -> Result<Workspace, Errors> {
        let mock = MockState::load(&runtime, &settings.mock)?;
        let mut problems = Vec::new();
        let configuration = Configuration::load(&runtime, &settings.assignments, &mut problems);
        if settings.console {
            // Terraform's console refuses to start on these, even where they go unused.
            problems.extend(configuration.inputs.malformed(&configuration.root, &runtime));
        }
        Ok(Workspace {
            nodes: Nodes::new(Rc::new(configuration.root.clone())),
            adviser: None,
            runtime,
            settings,
            configuration,
            mock,
            problems,
            blocks: RefCell::default(),
            stored: OnceCell::new(),

            compared: Counter::default(),
            resumed: RefCell::default(),
            tracer: Tracer::default(),
            substitute: None,
            entries: FxHashSet::default(),
            focus: Focus::default(),
            last: None,
            given: Vec::new(),
            pasted_providers: FxHashMap::default(),
            order: 0,
            warnings: Vec::new(),
            warned: FxHashSet::default(),
        })
    }

    pub(crate) fn advised_by(self, adviser: Adviser) -> Workspace {
        Workspace { adviser: Some(adviser), ..self }
    }

    /// Reads the files again. The definitions stay, and after an error so does all the rest.
    pub fn reload(&mut self) -> Result<(), Errors> {
        self.reload_with(self.settings.clone())
    }

    /// Like [`Workspace::reload`], with other settings.
    pub fn reload_with(&mut self, settings: Settings) -> Result<(), Errors> {
        self.mock = MockState::load(&self.runtime, &settings.mock)?;
        (self.problems, self.blocks, self.stored) = Default::default();
        self.configuration = Configuration::load(&self.runtime, &settings.assignments, &mut self.problems);
        self.settings = settings;
        self.nodes.relink(Some(Rc::new(self.configuration.root.clone())));
        Ok(())
    }

    /// The errors and warnings from reading the configuration.
    pub fn problems(&self) -> &[Diagnostic] {
        &self.problems
    }

    /// The root module as its files declare it.
    pub fn root(&self) -> &crate::config::Module {
        &self.configuration.root
    }

    pub fn mock(&self) -> &MockState {
        &self.mock
    }

    /// Evaluates an entry in the scope.
    pub fn evaluate(&mut self, expr: &Expr) -> Result<Value, Errors> {
        self.with_evaluator(expr, |evaluator, scope| evaluator.evaluate(expr, scope))
    }

    /// Lets `run` evaluate an entry, once all that the entry refers to has been computed.
    pub fn with_evaluator<T>(
        &mut self,
        expr: &Expr,
        run: impl FnOnce(&mut Evaluator, &dyn Scope) -> Result<T, Abort>,
    ) -> Result<T, Errors> {
        let site = self.entry_site(expr)?;
        self.run_at(&site, expr, run)
    }

    /// The value of an entry if it has one, with no warnings.
    pub fn peek(&mut self, expr: &Expr) -> Option<Value> {
        let site = self.entry_site(expr).ok()?;
        self.peek_at(&site, expr)
    }

    pub fn set_last(&mut self, value: Value) {
        self.last = Some(value);
    }

    /// The warnings since the last call. None is given twice.
    pub fn take_warnings(&mut self) -> Vec<Diagnostic> {
        drop_repeated_mocks(&mut self.warnings);
        std::mem::take(&mut self.warnings)
    }

    /// The site of the scope, for an expression that was typed.
    pub(crate) fn entry_site(&mut self, expr: &Expr) -> Result<Site, Errors> {
        self.note_entry(expr.span);
        let site = self.focus_site()?;
        // Only `console -plan` leaves a typed `timestamp()` unknown, as Terraform's does.
        Ok(Site { last: self.last.clone(), is_planning: site.is_planning && self.settings.console, ..site })
    }

    pub(crate) fn evaluate_at(&mut self, site: &Site, expr: &Expr) -> Result<Value, Errors> {
        self.run_at(site, expr, |evaluator, scope| evaluator.evaluate(expr, scope))
    }

    /// The warnings of the cells that it fills are kept for later, since those are not filled again.
    pub(crate) fn peek_at(&mut self, site: &Site, expr: &Expr) -> Option<Value> {
        let links = self.links_at(site, expr);
        for edge in &links.edges {
            self.force(edge.to).ok()?;
        }
        let scope = self.at(site);
        let is_ready = links.edges.iter().all(|edge| self.failure(edge.to).is_none());
        (is_ready && Failure::of_links(&links).is_none() && site.instance < self.sites(site.module).len())
            .then_some(())?;
        scope.evaluator().try_evaluate(expr, &scope).ok()?
    }

    fn run_at<T>(
        &mut self,
        site: &Site,
        expr: &Expr,
        run: impl FnOnce(&mut Evaluator, &dyn Scope) -> Result<T, Abort>,
    ) -> Result<T, Errors> {
        self.prepare(site, expr)?;
        let mut evaluator = Evaluator::new(&self.runtime);
        let result =
            run(&mut evaluator, &self.at(site)).map_err(|abort| Diagnostic::from(abort).at(expr.span))?;
        let diagnostics = evaluator.take_diagnostics();
        self.sort_out(diagnostics).map(|()| result)
    }

    /// Computes all that the expression refers to.
    pub(super) fn prepare(&mut self, site: &Site, expr: &Expr) -> Result<(), Errors> {
        let links = self.links_at(site, expr);
        self.sort_out(links.diagnostics)?;
        links.edges.iter().try_for_each(|edge| self.demand(edge.to))
    }

    /// Computes a node, or gives the errors that stand in its way.
    pub(crate) fn demand(&mut self, id: NodeId) -> Result<(), Errors> {
        self.force(id).map_err(Diagnostic::from)?;
        let Some(failure) = self.failure(id).cloned() else { return Ok(()) };
        failure.warnings.iter().for_each(|warning| self.warn(warning.clone()));
        Err(self.report(&failure))
    }

    pub(super) fn report(&mut self, failure: &Failure) -> Errors {
        let advised = failure.refusal.as_ref().map(|refusal| match self.adviser {
            Some(advise) => advise(self, refusal),
            None => refusal.error.clone(),
        });
        failure.errors.iter().cloned().chain(advised).collect()
    }

    /// Queues the warnings, and fails with the errors if there are any.
    fn sort_out(&mut self, diagnostics: Vec<Diagnostic>) -> Result<(), Errors> {
        let (errors, warnings): (Vec<_>, Vec<_>) = diagnostics.into_iter().partition(Diagnostic::is_error);
        warnings.into_iter().for_each(|warning| self.warn(warning));
        if errors.is_empty() { Ok(()) } else { Err(errors) }
    }

    pub(crate) fn warn(&mut self, warning: Diagnostic) {
        if self.warned.insert(warning.clone()) {
            self.warnings.push(warning);
        }
    }

    pub(crate) fn note_entry(&mut self, span: Span) {
        self.entries.insert(span.file);
    }

    pub(crate) fn dialect(&self, span: Span) -> Dialect {
        match self.entries.contains(&span.file) {
            false => Dialect::Configuration,
            true if self.settings.console => Dialect::Console,
            true => Dialect::Prompt,
        }
    }

    pub(crate) fn is_typed(&self, span: Span) -> bool {
        self.dialect(span) == Dialect::Prompt
    }

    /// Whether resources have the values in the state, as in `terraform console` with no `-plan`.
    pub(super) fn shows_stored_values(&self) -> bool {
        self.settings.mock.stored
    }
}
