//! Trying a rewritten expression in the place of one that `count` or `for_each` depends on.

use std::ops::Range;
use std::rc::Rc;

use tfsh_stdlib::{Budget, Span, Value};

use crate::eval::Dialect;
use crate::graph::{Feed, Instances, Refusal, Site, Workspace};
use crate::syntax::{Expr, Sources, parse_expression};

pub struct Trial<'a> {
    workspace: &'a mut Workspace,
    pub refusal: &'a Refusal,
    pub feeds: Vec<Feed>,
}

/// An expression that might replace the refused argument, or one of its feeds.
#[derive(Clone)]
pub struct Draft {
    /// `None` for the argument itself.
    pub feed: Option<Feed>,
    pub expr: Rc<Expr>,
}

/// Text to put in the place of a part of the source, which may be empty.
pub type Edit = (Range<usize>, String);

impl<'a> Trial<'a> {
    pub fn new(workspace: &'a mut Workspace, refusal: &'a Refusal) -> Self {
        let feeds = workspace.feeds(&refusal.site, &refusal.expr);
        Trial { workspace, refusal, feeds }
    }

    pub fn sources(&self) -> Sources {
        self.workspace.runtime.sources.clone()
    }

    pub fn budget(&self) -> &Budget {
        &self.workspace.runtime.budget
    }

    /// The argument as it is.
    pub fn argument(&self) -> Draft {
        Draft { feed: None, expr: Rc::clone(&self.refusal.expr) }
    }

    /// The argument and its feeds as they are, the nearest first.
    pub fn originals(&self) -> impl Iterator<Item = Draft> {
        let feeds =
            self.feeds.iter().map(|feed| Draft { expr: Rc::clone(&feed.expr), feed: Some(feed.clone()) });
        std::iter::once(self.argument()).chain(feeds)
    }

    /// The one whose text includes `span`.
    pub fn holder(&self, span: Span) -> Option<Draft> {
        self.originals().find(|draft| contains(draft.expr.span, span))
    }

    /// Other text for the same place.
    pub fn redraft(&mut self, draft: &Draft, text: &str) -> Option<Draft> {
        let sources = self.sources();
        let expr = parse_expression(&sources, sources.add("<suggestion>", text)).ok()?;
        if self.workspace.dialect(draft.expr.span) != Dialect::Configuration {
            self.workspace.note_entry(expr.span);
        }
        Some(Draft { feed: draft.feed.clone(), expr: Rc::new(expr) })
    }

    pub fn edit(&mut self, draft: &Draft, mut edits: Vec<Edit>) -> Option<Draft> {
        let (source, whole) = (self.sources().get(draft.expr.span.file), draft.expr.span.range());
        edits.sort_by_key(|(range, _)| range.start);
        let (mut text, mut done) = (String::new(), whole.start);
        for (range, replacement) in edits {
            text.extend([source.text.get(done..range.start)?, &replacement]);
            done = range.end;
        }
        text.push_str(source.text.get(done..whole.end)?);
        self.redraft(draft, &text)
    }

    /// The draft's own value.
    pub fn value(&mut self, draft: &Draft) -> Option<Value> {
        let site: &Site = draft.feed.as_ref().map_or(&self.refusal.site, |feed| &feed.site);
        self.workspace.peek_at(site, &draft.expr)
    }

    /// The instances that the block has with this draft, if Terraform accepts it.
    pub fn outcome(&mut self, draft: &Draft) -> Option<Instances> {
        let Refusal { site, expr, meta, .. } = self.refusal;
        let value = match &draft.feed {
            None => self.value(draft),
            Some(feed) => {
                self.workspace.with_feed(feed, Expr::clone(&draft.expr), |trial| trial.peek_at(site, expr))
            }
        };
        meta.judge(&value?).ok().filter(|instances| !matches!(instances, Instances::Unlisted(_)))
    }
}

pub fn contains(outer: Span, inner: Span) -> bool {
    outer.file == inner.file && outer.start <= inner.start && inner.end <= outer.end
}

/// The expressions that include `span`, from `expr` inwards.
pub fn enclosing(expr: &Expr, span: Span) -> Vec<&Expr> {
    std::iter::successors(Some(expr), |outer| {
        outer.children().into_iter().find(|child| contains(child.span, span))
    })
    .collect()
}
