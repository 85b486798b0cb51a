//! Making, listing and removing the prompt's definitions.

use std::rc::Rc;

use rustc_hash::FxHashSet;
use tfsh_stdlib::{MAX_DEPTH, Span, Str, Value};

use super::address::{attribute, index, is_reserved, leading_name, qualified, write_index, write_steps};
use super::nodes::{ModuleId, NodeId, State};
use super::pins::Pin;
use super::references::Target;
use super::scope::Site;
use super::{Errors, Workspace};
use crate::config::{Declaration, Name};
use crate::syntax::{Body, Diagnostic, Expr, ExprKind, Reference, Severity, Step, StepKind, references};

/// Something defined or pasted at the prompt.
#[derive(Clone, Debug)]
pub struct Definition {
    /// Such as `local.x` or `aws_vpc.main.id`, within its scope.
    pub address: String,
    /// The scope that it was typed in; empty for the root.
    pub scope: Str,
    /// The text that made it, which the blocks of one paste share. `None` for a value given as such.
    pub span: Option<Span>,
    /// What `_` stood for, if it uses that.
    pub last: Option<Value>,
}

/// The part of a node that an address names.
struct Destination {
    node: NodeId,
    only: Str,
    path: Vec<Value>,
    address: String,
    is_bare: bool,
}

impl Workspace {
    /// Defines `target`, and evaluates it. After an error nothing has changed. A new name may refer to
    /// names that are not defined yet, which is only a warning.
    pub fn define(&mut self, target: &Reference, target_span: Span, value: Expr) -> Result<(), Errors> {
        let mut home = self.entry_site(&value)?;
        home.last = home.last.filter(|_| references(&value).iter().any(|(found, _)| found.root == "_"));
        let destination = self.destination(&home, target, target_span)?;
        let span = target_span.to(value.span);
        self.pin(destination, home, value, span, true)
    }

    /// Gives the root's `var.NAME` a value that outlasts [`Workspace::reset`].
    pub fn define_value(&mut self, name: &str, value: Value, span: Span) -> Result<(), Errors> {
        let name = Name::Variable(name.into());
        let (node, address) = (self.nodes.intern(ModuleId::ROOT, &name), name.to_string());
        let destination =
            Destination { node, only: Str::default(), path: Vec::new(), address, is_bare: false };
        let value = Expr { kind: ExprKind::Literal(value), span };
        self.pin(destination, self.site(ModuleId::ROOT, 0), value, span, false)?;
        self.given.push((node, Rc::clone(&self.nodes[node].pins[0])));
        Ok(())
    }

    fn pin(
        &mut self,
        to: Destination,
        home: Site,
        value: Expr,
        span: Span,
        is_text: bool,
    ) -> Result<(), Errors> {
        let Destination { node: id, only, path, address, is_bare } = to;
        let (scope, is_part, instance) = (self.scope().into(), !path.is_empty(), only.clone());
        let definition =
            Definition { address, scope, span: is_text.then_some(span), last: home.last.clone() };
        let order = self.next_order();
        let pin = Rc::new(Pin { path, value: Rc::new(value), home, only, span, order, definition });
        let is_new = !self.nodes[id].is_defined() && self.nodes.declaration(id).is_none();
        let node = &mut self.nodes[id];
        let before = (node.pins.clone(), node.is_alias);
        let is_covered = |old: &Rc<Pin>| old.only == pin.only && old.path.starts_with(&pin.path);
        let position = node.pins.iter().position(is_covered).filter(|at| node.pins[*at].path == pin.path);
        node.pins.retain(|old| !is_covered(old));
        node.pins.insert(position.unwrap_or(node.pins.len()), pin);
        node.is_alias |= is_bare;
        if let State::Done(cell) = std::mem::take(&mut node.state)
            && is_part
            && node.pins.len() > before.0.len()
        {
            self.resumed.replace(Some((id, cell)));
        }
        self.changed(id);
        let outcome = self.demand(id).and_then(|()| Ok(self.check_instance(id, &instance, span)?));
        self.resumed.take();
        if let Some(failure) = self.failure(id).filter(|failure| is_new && failure.awaits_definition).cloned()
        {
            for mut warning in failure.errors.iter().cloned() {
                warning.severity = Severity::Warning;
                warning.detail.push_str(" The definition is kept, since that may be defined later.");
                self.warn(warning);
            }
        } else if outcome.is_err() {
            (self.nodes[id].pins, self.nodes[id].is_alias) = before;
            self.changed(id);
            return outcome;
        }
        Ok(())
    }

    /// A pin on a module instance that does not exist would have no effect.
    fn check_instance(&self, id: NodeId, address: &str, span: Span) -> Result<(), Diagnostic> {
        let module = self.nodes[id].module;
        match self.sites(module).any(|site| self.module_address(module, site.instance) == address) {
            true => Ok(()),
            false => {
                Err(Diagnostic::error("Invalid definition", format!("There is no instance {address}."))
                    .at(span))
            }
        }
    }

    /// Adds pasted blocks to the module in scope. Like those of a file, they are evaluated when used.
    pub fn declare(&mut self, body: &Body) -> Result<(), Errors> {
        let module = self.focus_site()?.module;
        self.note_entry(body.span);
        let mut diagnostics = Vec::new();
        let pasted = self.configuration.decode(&self.runtime, body, &mut diagnostics);
        if diagnostics.iter().any(Diagnostic::is_error) {
            return Err(diagnostics);
        }
        diagnostics.into_iter().for_each(|warning| self.warn(warning));
        self.pasted_providers.extend(pasted.required_providers.clone());
        let mut is_structural = false;
        for declaration in pasted.in_source_order() {
            let name = declaration.name();
            let (id, order) = (self.nodes.intern(module, &name), self.next_order());
            let definition = Definition {
                address: name.to_string(),
                scope: self.scope().into(),
                span: Some(body.span),
                last: None,
            };
            let node = &mut self.nodes[id];
            node.pasted = Some(Box::new((declaration.clone(), order, definition)));
            // What was assigned to a variable is its value, which a new declaration does not take away.
            if !matches!(declaration, Declaration::Variable(_)) {
                node.pins.retain(|pin| !pin.path.is_empty() && !matches!(name, Name::Local(_)));
            }
            is_structural |= module != ModuleId::ROOT || matches!(name, Name::Call(_) | Name::Provider(_));
            self.nodes.invalidate(id);
        }
        if is_structural || !pasted.required_providers.is_empty() {
            self.blocks.take();
            self.nodes.relink(None);
        }
        Ok(())
    }

    /// Removes what was defined at the address or under it, or else the block pasted there.
    pub fn unset(&mut self, target: &Reference, span: Span) -> Result<(), Errors> {
        let site = self.focus_site()?;
        let Destination { node: id, only, path, address, .. } = self.destination(&site, target, span)?;
        let node = &mut self.nodes[id];
        let pins = node.pins.len();
        node.pins.retain(|pin| pin.only != only || !pin.path.starts_with(&path));
        if node.pins.len() < pins {
            node.is_alias &= node.is_defined();
            self.changed(id);
        } else if path.is_empty() && node.pasted.take().is_some() {
            node.is_alias = false;
            self.nodes.relink(None);
        } else {
            let detail = format!("{address} was not defined at the prompt.");
            return Err(Diagnostic::error("Nothing to unset", detail).at(span).into());
        }
        Ok(())
    }

    /// Forgets the definitions, the scope and `_`.
    pub fn reset(&mut self) {
        for node in self.nodes.iter_mut() {
            (node.pasted, node.pins, node.is_alias) = (None, Vec::new(), false);
        }
        for (id, pin) in &self.given {
            self.nodes[*id].pins = vec![Rc::clone(pin)];
        }
        (self.focus, self.last, self.pasted_providers, self.warned) = Default::default();
        self.nodes.relink(None);
    }

    /// In an order that can be replayed: the blocks, then each definition after those that it names.
    pub fn definitions(&self) -> Vec<Definition> {
        let mut pasted: Vec<_> = self.nodes.iter().filter_map(|(_, node)| node.pasted.as_deref()).collect();
        pasted.sort_by_key(|(_, order, _)| *order);
        let mut definitions: Vec<_> = pasted.into_iter().map(|(.., definition)| definition.clone()).collect();
        let firsts = self.nodes.iter().filter_map(|(id, node)| Some((node.pins.first()?.order, id)));
        let mut firsts: Vec<_> = firsts.collect();
        firsts.sort();
        let mut stack: Vec<_> = firsts.into_iter().rev().map(|(_, id)| (id, false)).collect();
        let mut seen = FxHashSet::default();
        while let Some((id, is_ready)) = stack.pop() {
            let pins = &self.nodes[id].pins;
            if is_ready {
                definitions.extend(pins.iter().map(|pin| pin.definition.clone()));
            } else if seen.insert(id) {
                stack.push((id, true));
                stack.extend(pins.iter().flat_map(|pin| self.named_by(pin)).map(|named| (named, false)));
            }
        }
        definitions
    }

    fn named_by<'a>(&'a self, pin: &'a Pin) -> impl Iterator<Item = NodeId> + 'a {
        let found = references(&pin.value).into_iter().rev();
        found.filter_map(|(reference, span)| match self.target(pin.home.module, reference, span) {
            Some((Target::Named(name), _)) => self.nodes.find(pin.home.module, &name),
            _ => None,
        })
    }

    fn next_order(&mut self) -> u64 {
        self.order += 1;
        self.order
    }

    fn changed(&mut self, id: NodeId) {
        match self.nodes[id].name {
            // References to its outputs do not pass through this node until it has a pin.
            Some(Name::Call(_)) => self.nodes.relink(None),
            _ => self.nodes.invalidate(id),
        }
    }

    fn destination(
        &mut self,
        site: &Site,
        target: &Reference,
        span: Span,
    ) -> Result<Destination, Diagnostic> {
        let Reference { root, steps } = target;
        self.note_entry(span);
        let is_keyword = is_reserved(root) || matches!(root.as_str(), "_" | "true" | "false" | "null");
        let found = match steps.as_slice() {
            [] if !is_keyword => Some((Target::Named(Name::Local(root.clone())), 0)),
            _ => self.target(site.module, target, span),
        };
        let (mut name, mut rest) = match found {
            _ if steps.len() > MAX_DEPTH => {
                return Err(Diagnostic::from(tfsh_stdlib::Abort::TooDeep).at(span));
            }
            Some((Target::Named(name), used)) => (name, &steps[used..]),
            Some((Target::Output { call, .. }, _)) => (Name::Call(call.clone()), &steps[1..]),
            _ => {
                let detail = "What can be defined is NAME, var.NAME, local.NAME, TYPE.NAME, data.TYPE.NAME, \
                              module.NAME, or a part of one of those.";
                return Err(Diagnostic::error("Invalid definition", detail).at(span));
            }
        };
        let (mut module, mut only) =
            (site.module, self.module_address(site.module, site.instance).to_owned());
        let mut address = String::new();
        while let Some((child, key, inner, after)) = self.within_module(module, &name, rest) {
            (only, address) = (qualified(&only, &name), qualified(&address, &name));
            if let Some(key) = key {
                write_index(&mut only, key);
                write_index(&mut address, key);
            }
            (module, name, rest) = (child, inner, after);
        }
        address = match &name {
            Name::Output(output) if module != site.module => qualified(&address, output),
            _ => qualified(&address, &name),
        };
        write_steps(&mut address, rest);
        let key = |step: &Step| match &step.kind {
            StepKind::Attribute(name) => name.clone().into(),
            StepKind::Index(key) => key.clone(),
        };
        let (node, path) = (self.nodes.intern(module, &name), rest.iter().map(key).collect());
        Ok(Destination { node, only: only.into(), path, address, is_bare: steps.is_empty() })
    }

    /// Follows the steps after an installed module's name to an output or other declaration in it.
    fn within_module<'s>(
        &mut self,
        module: ModuleId,
        call: &Name,
        steps: &'s [Step],
    ) -> Option<(ModuleId, Option<&'s Value>, Name, &'s [Step])> {
        let Name::Call(label) = call else { return None };
        if self.nodes.find(module, call).is_some_and(|id| self.nodes[id].is_replaced()) {
            return None;
        }
        let (child, key) = (self.nodes.child(module, label), index(steps, 0));
        self.nodes[child].module.as_ref()?;
        let steps = &steps[usize::from(key.is_some())..];
        let (first, steps) = (attribute(steps, 0)?, &steps[1..]);
        let names = [Some((Name::Output(first.clone()), 0)), leading_name(first, steps, true)];
        let (name, used) = names.into_iter().flatten().find(|(name, _)| self.exists(child, name))?;
        Some((child, key, name, &steps[used..]))
    }
}
