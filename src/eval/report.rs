//! Collecting diagnostics, and taking back those of a branch that does not count.

use tfsh_stdlib::{Span, Value};

use super::access::follow;
use super::describe::describe;
use super::walk::{Walk, placeholder};
use crate::syntax::{Diagnostic, Expr};

/// More would only scroll the first ones away.
const MAX_DIAGNOSTICS: usize = 100;
const MAX_VALUE_NOTES: usize = 4;

#[derive(Default)]
pub(super) struct Report {
    diagnostics: Vec<Diagnostic>,
    /// Includes the errors that were muted or repeated, and so have no diagnostic.
    errors: usize,
    muted: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Checkpoint {
    pub errors: usize,
    diagnostics: usize,
}

impl Report {
    #[inline]
    pub fn checkpoint(&self) -> Checkpoint {
        Checkpoint { errors: self.errors, diagnostics: self.diagnostics.len() }
    }

    #[inline]
    pub fn failed_since(&self, checkpoint: Checkpoint) -> bool {
        self.errors > checkpoint.errors
    }

    pub fn since(&self, checkpoint: Checkpoint) -> &[Diagnostic] {
        &self.diagnostics[checkpoint.diagnostics..]
    }

    #[inline]
    pub fn roll_back(&mut self, checkpoint: Checkpoint) {
        self.errors = checkpoint.errors;
        self.diagnostics.truncate(checkpoint.diagnostics);
    }

    /// Drops what was reported between two checkpoints, and keeps what came after.
    pub fn discard(&mut self, from: Checkpoint, to: Checkpoint) {
        self.errors -= to.errors - from.errors;
        self.diagnostics.drain(from.diagnostics..to.diagnostics);
    }

    /// Gives the earlier setting.
    #[inline]
    pub fn mute(&mut self, muted: bool) -> bool {
        std::mem::replace(&mut self.muted, muted)
    }

    pub fn unmute(&mut self) {
        self.muted = false;
    }

    pub fn is_muted(&self) -> bool {
        self.muted
    }

    pub fn count_error(&mut self) {
        self.errors += 1;
    }

    /// Whether a diagnostic would be kept. A loop reports each problem once.
    pub fn wants(&self, title: &str, span: Option<Span>) -> bool {
        let mut kept = self.diagnostics.iter();
        kept.all(|kept| kept.span != span || kept.title != title)
            && self.diagnostics.iter().filter(|kept| kept.title == title).count() < MAX_DIAGNOSTICS
    }

    pub fn add(&mut self, diagnostic: Diagnostic) {
        self.errors += usize::from(diagnostic.is_error());
        if self.wants(&diagnostic.title, diagnostic.span) {
            self.diagnostics.push(diagnostic);
        }
    }

    pub fn take(&mut self) -> Vec<Diagnostic> {
        self.diagnostics.sort_by_key(|diagnostic| diagnostic.span);
        std::mem::take(&mut self.diagnostics)
    }
}

/// The text of an error, to which [`Walk::fail`] adds the title and the place.
pub(super) fn because(detail: impl Into<String>) -> Diagnostic {
    Diagnostic::error("", detail)
}

impl Walk<'_> {
    /// Reports an error in `culprit`, and gives a placeholder for its value.
    pub fn fail(&mut self, title: &str, culprit: &Expr, explain: impl FnOnce() -> Diagnostic) -> Value {
        self.fail_at(title, culprit.span, culprit, explain)
    }

    /// Reports an error at `span`, with the values that `context` refers to.
    #[cold]
    pub fn fail_at(
        &mut self,
        title: &str,
        span: Span,
        context: &Expr,
        explain: impl FnOnce() -> Diagnostic,
    ) -> Value {
        self.state.report.count_error();
        if !self.state.report.muted && self.state.report.wants(title, Some(span)) {
            let mut diagnostic = explain().at(span);
            diagnostic.title = title.into();
            self.note_values(context, &mut diagnostic.notes);
            self.state.report.diagnostics.push(diagnostic);
        }
        placeholder()
    }

    /// Whether a message must not quote these values, their keys or their lengths.
    pub fn must_hide<'v>(&self, values: impl IntoIterator<Item = &'v Value>) -> bool {
        self.state.frames.is_secret() || values.into_iter().any(|value| !value.marks().is_empty())
    }

    /// Says what each reference in `expr` is, as far as its steps can be followed.
    fn note_values(&self, expr: &Expr, notes: &mut Vec<String>) {
        for (reference, span) in crate::syntax::references(expr) {
            if notes.len() >= MAX_VALUE_NOTES {
                break;
            }
            let Some((start, used, frame)) = self.named(reference, span) else { continue };
            let (value, rest) = follow(start, &reference.steps[used..]);
            let end = rest.first().map_or(span.end, |step| step.span.start);
            let name = self.runtime.sources.shown(Span { end, ..span });
            let note = match frame {
                Some(_) if self.state.frames.is_secret() => {
                    format!("{name} may be part of a sensitive value")
                }
                _ => format!("{name} is {}", describe(value)),
            };
            if !name.is_empty() && !notes.contains(&note) {
                notes.push(note);
            }
        }
    }
}
