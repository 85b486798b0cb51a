//! Errors and warnings, before they are rendered.

use std::ops::{Deref, DerefMut};

use tfsh_stdlib::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Severity {
    Error,
    Warning,
}

/// An error or a warning. It is one pointer wide, so a `Result` that holds it stays small.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Diagnostic(Box<DiagnosticFields>);

/// What a [`Diagnostic`] dereferences to.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct DiagnosticFields {
    pub severity: Severity,
    /// Terraform's title for the same problem, where it has one.
    pub title: String,
    pub detail: String,
    pub span: Option<Span>,
    /// Other places that matter, each with a few words.
    pub labels: Vec<(Span, String)>,
    /// Facts about the values involved, such as `var.x is "a"`.
    pub notes: Vec<String>,
    /// Remedies.
    pub hints: Vec<String>,
}

impl Diagnostic {
    pub fn error(title: impl Into<String>, detail: impl Into<String>) -> Self {
        Self::new(Severity::Error, title.into(), detail.into())
    }

    pub fn warning(title: impl Into<String>, detail: impl Into<String>) -> Self {
        Self::new(Severity::Warning, title.into(), detail.into())
    }

    fn new(severity: Severity, title: String, detail: String) -> Self {
        let (labels, notes, hints) = Default::default();
        Self(Box::new(DiagnosticFields { severity, title, detail, span: None, labels, notes, hints }))
    }

    #[must_use]
    pub fn at(mut self, span: Span) -> Self {
        self.span = Some(span);
        self
    }

    #[must_use]
    pub fn label(mut self, span: Span, text: impl Into<String>) -> Self {
        self.labels.push((span, text.into()));
        self
    }

    #[must_use]
    pub fn note(mut self, text: impl Into<String>) -> Self {
        self.notes.push(text.into());
        self
    }

    #[must_use]
    pub fn hint(mut self, text: impl Into<String>) -> Self {
        self.hints.push(text.into());
        self
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

impl Deref for Diagnostic {
    type Target = DiagnosticFields;

    fn deref(&self) -> &DiagnosticFields {
        &self.0
    }
}

impl DerefMut for Diagnostic {
    fn deref_mut(&mut self) -> &mut DiagnosticFields {
        &mut self.0
    }
}

/// Lets `?` pass one diagnostic to a caller that returns several.
impl From<Diagnostic> for Vec<Diagnostic> {
    fn from(diagnostic: Diagnostic) -> Self {
        vec![diagnostic]
    }
}
