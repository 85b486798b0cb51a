//! What each node waits for, and the mistakes in its references that show before any evaluation.

use std::rc::Rc;

use tfsh_stdlib::{Span, Str};

use super::Workspace;
use super::address::{Key, index, is_reserved, leading_name};
use super::nodes::{ModuleId, NodeId};
use super::references::Target;
use super::repetition::Meta;
use super::scope::Site;
use crate::config::{Condition, Declaration, Dependency, Name, Repetition, Resource};
use crate::eval::{Dialect, is_type_keyword};
use crate::mock::{ProviderBlock, Use};
use crate::syntax::{Diagnostic, Expr, Reference, references};

/// After this many wrong references in one node or entry, the rest are not looked at.
const MAX_ERRORS: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum EdgeKind {
    Reference,
    Repetition(Meta),
    DependsOn,
    Provider,
    /// From anything in a module to the list of its instances.
    Expansion,
    /// From a whole module to something in it.
    Contents,
}

#[derive(Clone, Copy, Debug)]
pub struct Edge {
    pub to: NodeId,
    pub kind: EdgeKind,
    /// The reference that makes the edge.
    pub span: Option<Span>,
}

#[derive(Default)]
pub struct Links {
    pub edges: Vec<Edge>,
    /// Errors and warnings.
    pub diagnostics: Vec<Diagnostic>,
    /// How many of the errors a later definition could put right.
    pub undefined: usize,
    /// How many references were in error.
    errors: usize,
}

/// Where a reference stands.
#[derive(Clone, Copy)]
struct Context<'a> {
    module: ModuleId,
    kind: EdgeKind,
    meta: Option<Meta>,
    allows_self: bool,
    allows_last: bool,
    /// A name that makes no edge, since it stands for the node's own value.
    own: Option<&'a Name>,
    /// The `check` block that it is in.
    check: Option<&'a Str>,
}

impl<'a> Context<'a> {
    fn new(module: ModuleId) -> Self {
        let kind = EdgeKind::Reference;
        Context { module, kind, meta: None, allows_self: false, allows_last: false, own: None, check: None }
    }

    fn of_site(site: &Site) -> Self {
        let meta = match site.key {
            Key::None => None,
            Key::Index(_) => Some(Meta::Count),
            Key::Each(..) => Some(Meta::ForEach),
        };
        Context { meta, allows_last: site.last.is_some(), ..Context::new(site.module) }
    }

    fn repeated(self, repetition: &Repetition) -> Self {
        Context { meta: Meta::of(repetition).map(|(meta, _)| meta), ..self }
    }
}

impl Target<'_> {
    /// The error for a name that has no value where it is used.
    pub(super) fn misplaced(&self, span: Span) -> Diagnostic {
        let (title, detail) = match self {
            Target::CountIndex => (
                "Reference to \"count\" in non-counted context",
                "count.index exists only in the other arguments of a block that has count.",
            ),
            Target::EachKey | Target::EachValue => (
                "Reference to \"each\" in context without for_each",
                "each exists only in the other arguments of a block that has for_each.",
            ),
            Target::Instance => (
                "Invalid \"self\" reference",
                "self exists only in postcondition, provisioner and connection blocks.",
            ),
            Target::Last => ("Invalid reference", "_ is the last value printed, and there is none here."),
            _ => ("Invalid reference", "This has no value here."),
        };
        Diagnostic::error(title, detail).at(span)
    }
}

struct Linker<'w> {
    workspace: &'w mut Workspace,
    links: Links,
}

impl Workspace {
    pub(crate) fn links(&mut self, id: NodeId) -> Links {
        let mut linker = Linker { workspace: self, links: Links::default() };
        linker.node(id);
        linker.links
    }

    /// The links of an expression that belongs to no node.
    pub(super) fn links_at(&mut self, site: &Site, expr: &Expr) -> Links {
        let mut linker = Linker { workspace: self, links: Links::default() };
        linker.expansion_of(site.module);
        linker.expr(expr, Context::of_site(site));
        linker.links
    }
}

impl Linker<'_> {
    fn node(&mut self, id: NodeId) {
        let node = &self.workspace.nodes[id];
        let (module, is_replaced, pins) = (node.module, node.is_replaced(), node.pins.clone());
        let Some(name) = node.name.clone() else { return self.expansion(module) };
        self.expansion_of(module);
        for pin in pins {
            let own = (!pin.path.is_empty() && pin.home.module == module).then_some(&name);
            self.expr(&pin.value, Context { own, ..Context::of_site(&pin.home) });
        }
        let (declaration, here) = (self.workspace.nodes.declaration(id).cloned(), Context::new(module));
        if let Some(Declaration::Variable(variable)) = &declaration {
            self.conditions(&variable.validations, Context { own: Some(&name), ..here });
        }
        match (&name, declaration) {
            _ if is_replaced => {}
            (_, Some(Declaration::Broken(broken))) => self.links.diagnostics.push(broken.error.clone()),
            (Name::Variable(name), _) => self.argument(module, name),
            (Name::Call(name), _) => self.contents(module, name),
            (_, Some(Declaration::Local(local))) => self.expr(&local.value, here),
            (_, Some(Declaration::Output(output))) => {
                self.expr(&output.value, here);
                self.conditions(&output.preconditions, here);
                self.depends_on(&output.depends_on, here);
            }
            (_, Some(Declaration::Resource(resource))) if !self.workspace.shows_stored_values() => {
                self.resource(&resource, &name, Context { check: resource.check.as_ref(), ..here });
            }
            (_, Some(Declaration::Check(check))) => {
                self.conditions(&check.asserts, Context { check: Some(&check.name), ..here });
            }
            (_, Some(Declaration::Provider(provider))) => {
                self.body(ProviderBlock::new(&self.workspace.runtime, &provider).references(), here);
            }
            _ => {}
        }
    }

    fn expansion(&mut self, module: ModuleId) {
        let place = &self.workspace.nodes[module];
        let (Some((parent, _)), call) = (place.parent.clone(), place.call.clone()) else { return };
        self.expansion_of(parent);
        if let Some(call) = call {
            self.repetition(&call.repetition, Context::new(parent));
            self.depends_on(&call.depends_on, Context::new(parent));
        }
    }

    fn argument(&mut self, module: ModuleId, name: &Str) {
        let place = &self.workspace.nodes[module];
        let (Some((parent, _)), Some(call)) = (place.parent.clone(), place.call.clone()) else { return };
        if let Some(argument) = call.arguments.iter().find(|argument| argument.name == *name) {
            self.expr(&argument.value, Context::new(parent).repeated(&call.repetition));
        }
    }

    /// As in Terraform, a module as a whole waits for everything in it.
    fn contents(&mut self, module: ModuleId, call: &Str) {
        let nodes = &mut self.workspace.nodes;
        let child = nodes.child(module, call);
        let is_awaited = |declaration: &&Declaration| match declaration {
            Declaration::Check(_) | Declaration::Provider(_) => false,
            Declaration::Resource(resource) => resource.check.is_none(),
            _ => true,
        };
        let declarations = nodes[child].module.iter().flat_map(|module| module.in_source_order());
        let names: Vec<_> = declarations.filter(is_awaited).map(Declaration::name).collect();
        self.expansion_of(child);
        for name in names {
            self.edge(child, &name, EdgeKind::Contents, None);
        }
    }

    fn resource(&mut self, resource: &Rc<Resource>, name: &Name, here: Context) {
        let block = self.workspace.block(here.module, resource);
        self.links.diagnostics.extend_from_slice(block.diagnostics());
        self.repetition(&resource.repetition, here);
        let each = here.repeated(&resource.repetition);
        self.body(block.references(), each);
        let with_self = Context { allows_self: true, ..each };
        self.conditions(&resource.lifecycle.preconditions, each);
        self.conditions(&resource.lifecycle.postconditions, with_self);
        resource.lifecycle.replace_triggered_by.iter().for_each(|expr| self.expr(expr, each));
        resource
            .provisioning
            .iter()
            .for_each(|expr| self.expr(expr, Context { own: Some(name), ..with_self }));
        self.depends_on(&resource.depends_on, Context { own: Some(name), ..here });
        if let Some((module, provider)) = self.workspace.find_provider(here.module, &resource.provider) {
            self.edge(module, &provider, EdgeKind::Provider, None);
        }
    }

    /// A bad reference in the content of a `dynamic` block is an error only once a block is made of it.
    fn body(&mut self, uses: Vec<Use>, context: Context) {
        for Use { reference, span, is_conditional } in uses {
            let edges = self.links.edges.len();
            if !is_conditional {
                self.reference(reference, span, context);
            } else if self.try_reference(reference, span, context).is_err() {
                self.links.edges.truncate(edges);
            }
        }
    }

    fn repetition(&mut self, repetition: &Repetition, context: Context) {
        if let Some((meta, expr)) = Meta::of(repetition) {
            self.expr(expr, Context { kind: EdgeKind::Repetition(meta), ..context });
        }
    }

    fn depends_on(&mut self, dependencies: &[Dependency], context: Context) {
        for Dependency { reference, span } in dependencies {
            self.reference(reference, *span, Context { kind: EdgeKind::DependsOn, ..context });
        }
    }

    fn conditions(&mut self, conditions: &[Condition], context: Context) {
        for condition in conditions {
            self.expr(&condition.condition, context);
            self.expr(&condition.error_message, context);
        }
    }

    fn expr(&mut self, expr: &Expr, context: Context) {
        for (reference, span) in references(expr) {
            self.reference(reference, span, context);
        }
    }

    fn reference(&mut self, reference: &Reference, span: Span, context: Context) {
        if self.links.errors < MAX_ERRORS
            && let Err(error) = self.try_reference(reference, span, context)
        {
            self.links.errors += 1;
            self.links.diagnostics.push(error);
        }
    }

    fn try_reference(
        &mut self,
        reference: &Reference,
        span: Span,
        context: Context,
    ) -> Result<(), Diagnostic> {
        let Context { module, kind, .. } = context;
        let (target, used) = match self.workspace.target(module, reference, span) {
            Some(found) => found,
            None if is_type_keyword(reference) => return Ok(()),
            None => {
                self.await_definition(reference, span, context);
                return Err(self.workspace.malformed(module, reference, span).at(span));
            }
        };
        let rest = &reference.steps[used..];
        let keys = usize::from(matches!(target, Target::Named(Name::Resource(..) | Name::Call(_))));
        if kind == EdgeKind::DependsOn && rest.len() > keys * usize::from(index(rest, 0).is_some()) {
            // An output of a module that is not installed cannot be told from an attribute.
            if !matches!(target, Target::Named(Name::Call(_))) {
                let detail = "depends_on takes a whole resource or module, not one of its attributes.";
                return Err(Diagnostic::error("Invalid depends_on reference", detail).at(span));
            }
        }
        match target {
            Target::Named(name) if context.own == Some(&name) => Ok(()),
            Target::Named(name) => {
                let id = self.edge(module, &name, kind, Some(span));
                // What only the state has can be typed, but Terraform refuses it in a configuration.
                let exists = match self.workspace.dialect(span) {
                    Dialect::Configuration => self.workspace.nodes.has(module, &name),
                    _ => self.workspace.exists(module, &name),
                };
                if !exists {
                    self.await_definition(reference, span, context);
                    return Err(self.workspace.undeclared(module, &name, span));
                }
                match self.workspace.nodes.declaration(id) {
                    Some(Declaration::Resource(resource)) if !self.workspace.nodes[id].is_replaced() => {
                        if resource.check.as_ref().is_some_and(|check| context.check != Some(check)) {
                            let detail = format!("{name} can be used only in the check block that holds it.");
                            return Err(Diagnostic::error("Reference to scoped resource", detail).at(span));
                        }
                        self.workspace.check_resource_steps(module, resource, rest, span)
                    }
                    _ => Ok(()),
                }
            }
            Target::Output { call, output, .. } => {
                self.output(call, output, span, context);
                Ok(())
            }
            Target::CountIndex if context.meta != Some(Meta::Count) => Err(target.misplaced(span)),
            Target::EachKey | Target::EachValue if context.meta != Some(Meta::ForEach) => {
                Err(target.misplaced(span))
            }
            Target::Instance if !context.allows_self => Err(target.misplaced(span)),
            Target::Last if !context.allows_last => Err(target.misplaced(span)),
            _ => Ok(()),
        }
    }

    fn output(&mut self, call: &Str, output: &Str, span: Span, context: Context) {
        let child = self.workspace.nodes.child(context.module, call);
        self.expansion_of(child);
        let id = self.edge(child, &Name::Output(output.clone()), context.kind, Some(span));
        if let Some(Declaration::Output(output)) = self.workspace.nodes.declaration(id)
            && let Some(message) = &output.deprecated
        {
            self.links
                .diagnostics
                .push(Diagnostic::warning("Deprecated value used", message.as_str()).at(span));
        }
    }

    /// Notes a reference to nothing. At the prompt, a later `ROOT = ...` would give it a meaning too.
    fn await_definition(&mut self, reference: &Reference, span: Span, context: Context) {
        if !self.workspace.is_typed(span) {
            return;
        }
        let is_reserved = is_reserved(&reference.root);
        if !is_reserved {
            self.edge(context.module, &Name::Local(reference.root.clone()), context.kind, None);
        }
        let is_named = leading_name(&reference.root, &reference.steps, true).is_some();
        self.links.undefined += usize::from(is_named || !is_reserved);
    }

    fn expansion_of(&mut self, module: ModuleId) {
        if module != ModuleId::ROOT {
            let to = self.workspace.nodes[module].expansion;
            self.links.edges.push(Edge { to, kind: EdgeKind::Expansion, span: None });
        }
    }

    fn edge(&mut self, module: ModuleId, name: &Name, kind: EdgeKind, span: Option<Span>) -> NodeId {
        let to = self.workspace.nodes.intern(module, name);
        self.links.edges.push(Edge { to, kind, span });
        to
    }
}
