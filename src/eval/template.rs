//! Strings with interpolations and directives.

use tfsh_stdlib::{Abort, Cause, Marks, Range, Refinements, StepKind, Str, Type, Value, graphemes};

use super::describe::kind;
use super::report::because;
use super::walk::{Evaluated, Walk};
use crate::syntax::{Diagnostic, Expr, ExprKind};

/// Terraform remembers no more than this many bytes of an unknown string's start.
const MAX_PREFIX: usize = 128;

impl Walk<'_> {
    #[inline(never)]
    pub fn template(&mut self, parts: &[Expr], expr: &Expr) -> Evaluated {
        let start = self.state.text.len();
        let result = self.fill_template(parts, start, expr);
        self.state.text.truncate(start);
        result
    }

    fn fill_template(&mut self, parts: &[Expr], start: usize, expr: &Expr) -> Evaluated {
        let before = self.state.report.checkpoint();
        let (mut marks, mut causes) = (Marks::NONE, Vec::new());
        // The text so far, where a part has failed. It stands in for the result, and can cause other errors.
        let mut sound_length = None;
        for part in parts {
            if let (ExprKind::Literal(Value::String(text)), true) = (&part.kind, causes.is_empty()) {
                self.state.text.push_str(text);
                continue;
            }
            let length = self.state.text.len();
            let value = self.value(part)?;
            marks |= if value.is_null() { Marks::NONE } else { value.marks() };
            match value.unmarked() {
                Value::Unknown(unknown) => causes.push(unknown.cause().clone()),
                Value::String(_) | Value::Number(_) | Value::Bool(_) if !causes.is_empty() => {}
                known if self.append(known, start)? => {}
                _ => _ = self.fail("Invalid template interpolation value", part, || not_text(&value)),
            }
            if self.state.report.failed_since(before) {
                sound_length.get_or_insert(length);
            }
        }
        let text = &self.state.text[start..sound_length.unwrap_or(self.state.text.len())];
        self.runtime.budget.spend(text.len() as u64)?;
        if causes.is_empty() {
            return Ok(Value::from(text).with_marks(marks));
        }
        let known = Str::new(&text[..text.floor_char_boundary(MAX_PREFIX)]);
        let range = match graphemes::safe_known_prefix(&known) {
            prefix if prefix.is_empty() || sound_length.is_some() => Range::Any,
            prefix => Range::Prefix(prefix.into()),
        };
        let cause = Cause::join(causes).then(StepKind::Template, expr.span);
        Ok(Value::refined_unknown(Type::String, Refinements { not_null: true, range }, cause)
            .with_marks(marks))
    }

    /// Adds a string, number or bool to the template that began at `start`. Says whether it was one.
    #[inline]
    fn append(&mut self, value: &Value, start: usize) -> Result<bool, Abort> {
        let text = &mut self.state.text;
        match value {
            Value::String(part) => {
                self.runtime.budget.allow((text.len() - start + part.len()) as u64)?;
                text.push_str(part);
            }
            Value::Number(number) => number.append_to(text),
            Value::Bool(flag) => text.push_str(if *flag { "true" } else { "false" }),
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// Joins the strings of a `%{ for }`.
    #[inline(never)]
    pub fn template_for(&mut self, each: &Expr) -> Evaluated {
        let pieces = self.value(each)?;
        if !pieces.is_wholly_known() {
            let marks = if pieces.is_known() { pieces.marks() } else { Marks::NONE };
            return Ok(Value::unknown_because(Type::String, pieces.cause()).with_marks(marks));
        }
        let start = self.state.text.len();
        let mut pieces_left = pieces.unmarked().elements().iter();
        let appended = pieces_left.try_for_each(|piece| self.append(piece.unmarked(), start).map(drop));
        let joined = appended.map(|()| Value::from(&self.state.text[start..]));
        self.state.text.truncate(start);
        self.built(joined?.with_marks(pieces.deep_marks()))
    }
}

fn not_text(value: &Value) -> Diagnostic {
    let what = if value.is_null() { "null".into() } else { kind(value) };
    let error = because(format!("A template can hold a string, number or bool, and this is {what}."));
    match value.unmarked() {
        Value::Null(_) => error.hint(r#"Give it a default, as in x != null ? x : ""."#),
        Value::Object(_) | Value::Map(_) => {
            error.hint("Select one attribute of it, or write all of it with jsonencode().")
        }
        _ => error.hint("Select one element of it, or write all of them with join() or jsonencode()."),
    }
}
