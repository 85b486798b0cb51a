//! The session's definitions as a script that makes them again.

use std::fmt::Write;
use std::ops::Range;

use tfsh_stdlib::formats::quote;
use tfsh_stdlib::{Span, Type, Value};

use crate::graph::Definition;
use crate::render::{ValueOptions, brief_type};
use crate::shell::Session;
use crate::syntax::{Entry, TokenKind, parse_entry, parse_expression, references, tokens};

/// What `:save` writes.
#[derive(Debug, Default)]
pub struct Script {
    pub text: String,
    pub omits_secrets: bool,
    options: ValueOptions,
}

impl Session {
    /// A script that restores the definitions which `keep` accepts.
    pub fn definition_script(&mut self, keep: impl Fn(&Definition) -> bool) -> Script {
        let mut script = Script { options: self.value_options, ..Script::default() };
        let mut scope = String::new();
        let mut written = None;
        for definition in self.workspace.definitions().into_iter().filter(keep) {
            // One block may make several definitions.
            if definition.span.is_some()
                && std::mem::replace(&mut written, definition.span) == definition.span
            {
                continue;
            }
            script.enter(&mut scope, &definition.scope);
            match definition.span {
                Some(span) => self.write_source(&definition, span, &mut script),
                None => self.write_bound(&definition.address, &mut script),
            }
            script.text.push('\n');
        }
        script.enter(&mut scope, self.workspace.scope());
        script
    }

    /// The value at an address in the present scope, with no warnings or errors.
    pub(in crate::shell) fn peek_address(&mut self, address: &str) -> Option<Value> {
        let expr = parse_expression(self.sources(), self.sources().add("<address>", address)).ok()?;
        self.workspace.peek(&expr)
    }

    fn write_bound(&mut self, address: &str, script: &mut Script) {
        if let Some(value) = self.peek_address(address) {
            _ = write!(script.text, "{address} = ");
            script.value(&value);
        }
    }

    /// The text as it was typed, but with the value that `_` had, and without secrets.
    fn write_source(&mut self, definition: &Definition, span: Span, script: &mut Script) {
        let source = self.sources().get(span.file);
        let mut head = tokens(source.slice(span)).take_while(|token| token.kind != TokenKind::OpenBrace);
        let is_block = !head.any(|token| token.kind == TokenKind::Equals);
        let mut secrets = self.sources().secret_expressions(span.file);
        // Text is masked by name, which may be that of a secret elsewhere. The value tells for sure.
        let can_be_asked = !secrets.is_empty() && !is_block && *definition.scope == *self.workspace.scope();
        let mut is_public =
            || self.peek_address(&definition.address).is_some_and(|value| value.deep_marks().is_empty());
        if script.options.show_sensitive || (can_be_asked && is_public()) {
            secrets.clear();
        }
        let mut gaps: Vec<_> = secrets.into_iter().map(|secret| (secret.expression, None)).collect();
        if let (Some(last), Ok(Entry::Definition { value, .. })) =
            (&definition.last, parse_entry(self.sources(), span.file))
        {
            let uses = references(&value).into_iter().filter(|(reference, _)| reference.root == "_");
            gaps.extend(uses.map(|(_, at)| (at.range().start..at.range().start + 1, Some(last))));
        }
        gaps.sort_by_key(|(range, _)| range.start);
        let Range { start: mut done, end } = span.range();
        // A default has to be a constant, so the variable is blurred by a definition of its own.
        let is_variable_block = is_block && definition.address.starts_with("var.");
        let mut has_lost_default = false;
        for (range, value) in gaps {
            if range.start < done || range.end > end {
                continue;
            }
            script.text.push_str(&source.text[done..range.start]);
            done = range.end;
            match value {
                Some(value) => script.value(value),
                None => script.text.push_str(if is_variable_block { "null" } else { "unknown()" }),
            }
            script.omits_secrets |= value.is_none();
            has_lost_default |= is_variable_block;
        }
        script.text.push_str(source.text[done..end].trim_end());
        if has_lost_default {
            _ = write!(script.text, "\n{} = unknown()", definition.address);
        }
    }
}

impl Script {
    fn enter(&mut self, current: &mut String, scope: &str) {
        if current != scope {
            // From the root, no address can be mistaken for one inside the scope that is left.
            if !current.is_empty() {
                self.text.push_str(":scope\n");
            }
            if !scope.is_empty() {
                _ = writeln!(self.text, ":scope {scope}");
            }
            scope.clone_into(current);
        }
    }

    /// Writes an expression that gives `value`, with its type.
    fn value(&mut self, value: &Value) {
        let constraint = |ty: &Type| brief_type(ty, usize::MAX / 2);
        match value {
            Value::Marked(marked) => {
                self.text.push_str("sensitive(");
                self.omits_secrets |= !self.options.show_sensitive;
                if self.options.show_sensitive {
                    self.value(marked.value())
                } else {
                    self.text.push_str("unknown()")
                }
                self.text.push(')');
            }
            Value::Unknown(unknown) => _ = write!(self.text, "unknown({})", constraint(unknown.ty())),
            Value::Null(Type::Dynamic) => self.text.push_str("null"),
            Value::Null(ty) => _ = write!(self.text, "convert(null, {})", constraint(ty)),
            Value::Bool(flag) => _ = write!(self.text, "{flag}"),
            Value::Number(number) => _ = write!(self.text, "{number}"),
            Value::String(text) => quote::write_hcl(&mut self.text, text),
            Value::Tuple(_) | Value::Object(_) => self.elements(value),
            Value::List(_) | Value::Set(_) | Value::Map(_) => {
                self.text.push_str("convert(");
                self.elements(value);
                _ = write!(self.text, ", {})", constraint(&self.options.ty(value)));
            }
        }
    }

    fn elements(&mut self, collection: &Value) {
        let keys = collection.as_dict().map(|dict| dict.keys());
        self.text.push(if keys.is_some() { '{' } else { '[' });
        for (position, element) in collection.elements().iter().enumerate() {
            self.text.push_str(if position == 0 { "" } else { ", " });
            if let Some(keys) = keys {
                quote::write_hcl(&mut self.text, &keys[position]);
                self.text.push_str(" = ");
            }
            self.value(element);
        }
        self.text.push(if keys.is_some() { '}' } else { ']' });
    }
}
