//! A command as it was typed.

use std::fs::OpenOptions;
use std::io::{ErrorKind, Write};
use std::path::PathBuf;

use tfsh_stdlib::Span;

use super::{Argument, Command};
use crate::shell::Session;
use crate::syntax::{Diagnostic, Expr, ExprKind, Reference, Source, Sources, parse_expression_in};

/// `:NAME ARGUMENT`.
#[derive(Clone, Copy, Debug)]
pub struct Invocation<'a> {
    pub name: &'a str,
    pub name_span: Span,
    /// Whether `!` follows the name, which allows a file to be overwritten.
    pub forced: bool,
    /// Without the spaces around it.
    pub argument: &'a str,
    pub span: Span,
}

impl<'a> Invocation<'a> {
    /// The name and all that follows it, if the text starts with a command.
    pub fn split(text: &str) -> Option<(&str, &str)> {
        let text = text.trim_start().strip_prefix(':')?;
        Some(text.split_at(text.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(text.len())))
    }

    pub(in crate::shell) fn read(source: &'a Source) -> Option<Invocation<'a>> {
        let text = source.text.trim_end();
        let (name, rest) = if text.trim_start() == "help" { ("help", "") } else { Self::split(text)? };
        let argument = rest.strip_prefix('!').unwrap_or(rest).trim_start();
        let span = |start: usize, end: usize| Span { file: source.id, start: start as u32, end: end as u32 };
        Some(Invocation {
            name,
            name_span: span(text.len() - text.trim_start().len(), text.len() - rest.len()),
            forced: rest.starts_with('!'),
            argument,
            span: span(text.len() - argument.len(), text.len()),
        })
    }

    /// Whether nothing follows the name, or only a comment.
    pub fn is_bare(&self) -> bool {
        self.argument.is_empty() || self.argument.starts_with('#')
    }

    pub(super) fn check(&self, command: &Command) -> Result<(), Diagnostic> {
        let is_needed = command.argument != Argument::None && !command.usage.starts_with('[');
        let (title, span) = match self.is_bare() {
            _ if self.forced && command.argument != Argument::Path => ("Unexpected \"!\"", self.name_span),
            true if is_needed => ("Missing argument", self.name_span),
            false if command.argument == Argument::None => ("Unexpected argument", self.span),
            _ => return Ok(()),
        };
        Err(Diagnostic::error(title, format!("Write {}", command.synopsis())).at(span))
    }

    pub fn expression(&self, sources: &Sources) -> Result<Expr, Diagnostic> {
        parse_expression_in(sources, self.span)
    }

    /// The argument as a path, which may be in quotes and may start with `~/`.
    pub fn path(&self, session: &Session) -> PathBuf {
        let unquoted =
            ['"', '\''].iter().find_map(|&quote| self.argument.strip_prefix(quote)?.strip_suffix(quote));
        let path = unquoted.unwrap_or(self.argument);
        let in_home =
            path.strip_prefix("~/").and_then(|rest| Some(session.host().home_directory()?.join(rest)));
        in_home.unwrap_or_else(|| path.into())
    }

    /// Writes the file that the argument names. One that exists is replaced only after a `!`.
    pub fn write_file(&self, session: &Session, text: &str) -> Result<(), Diagnostic> {
        let path = self.path(session);
        let name = path.to_string_lossy();
        let failure = |detail: String| Diagnostic::error("Failed to write file", detail).at(self.span);
        let plain_name = name.strip_suffix(".json").unwrap_or(&name);
        if [".tf", ".tfvars", ".tfstate"].iter().any(|ending| plain_name.ends_with(ending)) {
            return Err(failure("tfsh never writes configuration or state. Choose another ending.".into()));
        }
        let mut options = OpenOptions::new();
        options.write(true).create(true).truncate(true).create_new(!self.forced);
        let file = options.open(session.host().working_directory().join(&path));
        file.and_then(|mut file| file.write_all(text.as_bytes())).map_err(|error| match error.kind() {
            ErrorKind::AlreadyExists => failure(format!("{name} exists."))
                .hint(format!("To overwrite it: :{}! {}", self.name, self.argument)),
            _ => failure(format!("{name} cannot be written: {error}.")),
        })
    }
}

/// Reads the text at `span` as an address, such as `module.app["a"]`.
pub fn parse_address(sources: &Sources, span: Span) -> Result<Reference, Diagnostic> {
    match parse_expression_in(sources, span)?.kind {
        ExprKind::Reference(reference) => Ok(reference),
        _ => {
            let detail = "An address is names and constant keys, such as module.app[\"a\"] or local.x.";
            Err(Diagnostic::error("Invalid address", detail).at(span))
        }
    }
}
