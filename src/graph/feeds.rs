//! The expressions that an expression takes its unknowns from, and trying others in their place.

use std::collections::VecDeque;
use std::rc::Rc;

use rustc_hash::FxHashSet;
use tfsh_stdlib::Value;

use super::Workspace;
use super::address::qualified;
use super::nodes::NodeId;
use super::scope::Site;
use crate::config::{Declaration, Name};
use crate::syntax::Expr;

/// The expression of a local, a module's input or output, or a definition.
#[derive(Clone)]
pub struct Feed {
    pub node: NodeId,
    pub address: String,
    pub value: Value,
    pub expr: Rc<Expr>,
    pub site: Site,
}

impl Workspace {
    /// Those that hold an unknown, the nearest first. The expression must have been evaluated.
    pub(crate) fn feeds(&mut self, site: &Site, expr: &Expr) -> Vec<Feed> {
        let (mut feeds, mut seen) = (Vec::new(), FxHashSet::default());
        let mut pending = VecDeque::from([(self.links_at(site, expr), site.clone())]);
        while let Some((links, user)) = pending.pop_front() {
            for id in links.edges.iter().map(|edge| edge.to).filter(|id| seen.insert(*id)) {
                if let Some(feed) = self.feed(id, &user) {
                    pending.push_back((self.links_at(&feed.site, &feed.expr), feed.site.clone()));
                    feeds.push(feed);
                } else if let Some(Name::Call(_)) = self.nodes[id].name {
                    pending.push_back((self.links(id), user.clone()));
                }
            }
        }
        feeds
    }

    /// The node is in the module of `user`, or in one that it calls.
    fn feed(&self, id: NodeId, user: &Site) -> Option<Feed> {
        let (node, name) = (&self.nodes[id], self.nodes[id].name.as_ref()?);
        let instance = match self.nodes[node.module].parent {
            _ if node.module == user.module => user.instance,
            Some((parent, _)) if parent == user.module => {
                let group = &self.expansion(node.module)?.groups[user.instance];
                (group.instances.count() > 0).then_some(group.first)?
            }
            _ => return None,
        };
        let value = self.nodes.cell(id)?.values.get(instance).filter(|value| !value.is_wholly_known())?;
        let (here, module) = (self.site(node.module, instance), self.module_address(node.module, instance));
        let pin = node.pins.iter().find(|pin| pin.path.is_empty() && pin.only == module);
        let (expr, site) = match (pin, self.nodes.declaration(id)) {
            (Some(pin), _) => (&pin.value, self.home(pin, &here)),
            (_, Some(Declaration::Local(local))) => (&local.value, here),
            (_, Some(Declaration::Output(output))) => (&output.value, here),
            (_, Some(Declaration::Variable(variable))) => {
                let (parent, _) = self.nodes[node.module].parent.as_ref()?;
                let key = self.expansion(node.module)?.instances[instance].key.clone();
                let caller = Site { key, ..self.site(*parent, self.enclosing_instance(&here, *parent)) };
                (&self.argument(node.module, &variable.name)?.value, caller)
            }
            _ => return None,
        };
        Some(Feed {
            node: id,
            address: qualified(module, name),
            value: value.clone(),
            expr: Rc::clone(expr),
            site,
        })
    }

    /// Runs `trial` as if the feed's expression were `expr`, which may refer to nothing new.
    pub(crate) fn with_feed<T>(
        &mut self,
        feed: &Feed,
        expr: Expr,
        trial: impl FnOnce(&mut Workspace) -> T,
    ) -> T {
        self.substitute = Some((feed.expr.span, expr));
        self.nodes.invalidate(feed.node);
        let waiting = self.take_warnings();
        let result = trial(self);
        for warning in std::mem::replace(&mut self.warnings, waiting) {
            self.warned.remove(&warning);
        }
        self.substitute = None;
        self.nodes.invalidate(feed.node);
        result
    }

    /// The expression, or the one that is being tried in its place.
    pub(super) fn effective<'a>(&'a self, expr: &'a Expr) -> &'a Expr {
        self.substitute.as_ref().filter(|(span, _)| *span == expr.span).map_or(expr, |(_, other)| other)
    }
}
