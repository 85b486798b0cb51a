//! `variable` blocks, and the values that they accept.

use tfsh_stdlib::{ConvertError, Defaults, Span, Str, Type, Value, convert};

use super::reader::{Layout, Reader};
use super::{Condition, Constraint, Variable, call};
use crate::eval::{evaluate_constant, type_constraint};
use crate::syntax::{Block, Body, Diagnostic, Expr, Shape, references};

pub(super) const LAYOUT: Layout = Layout {
    attributes: &[
        ("type", Shape::Syntax),
        ("default", Shape::Literal),
        ("description", Shape::Literal),
        ("nullable", Shape::Literal),
        ("sensitive", Shape::Literal),
        ("ephemeral", Shape::Literal),
        ("const", Shape::Literal),
        ("deprecated", Shape::Literal),
    ],
    blocks: &[("validation", &[])],
};

pub(super) const INVALID_DEFAULT: &str = "Invalid default value for variable";

impl Constraint {
    /// Fills in optional attributes, then converts.
    pub fn apply(&self, value: &Value) -> Result<Value, ConvertError> {
        convert(&self.defaults.apply(value), &self.ty)
    }
}

impl Variable {
    /// The type of its value, which has no optional attributes.
    pub fn ty(&self) -> Type {
        self.constraint.as_ref().map_or(Type::Dynamic, |constraint| constraint.ty.without_optional())
    }

    /// The value that the variable takes when it is given `value` by the expression at `span`.
    pub fn accept(&self, value: Value, span: Span) -> Result<Value, Diagnostic> {
        // Terraform points away from a secret, at the declaration.
        let span = if self.marks.is_sensitive() { self.span } else { span };
        let value = self.conform(value).map_err(|problem| {
            let detail = format!("The value for var.{} does not fit its type: {problem}.", self.name);
            let error = Diagnostic::error("Invalid value for input variable", detail).at(span);
            if span == self.span { error } else { error.label(self.span, "declared here") }
        })?;
        if self.nullable || !value.is_null() {
            return Ok(value.with_marks(self.marks));
        }
        self.default_value().ok_or_else(|| {
            let detail =
                format!("var.{} is not nullable and has no default, so it cannot be null.", self.name);
            Diagnostic::error("Required variable not set", detail).at(span)
        })
    }

    /// The default, with the variable's marks.
    pub fn default_value(&self) -> Option<Value> {
        Some(self.default.clone()?.with_marks(self.marks))
    }

    /// The error for a root variable that has no default and was given no value.
    pub fn missing(&self) -> Diagnostic {
        let name = &self.name;
        Diagnostic::error("No value for required variable", format!("var.{name} has no value or default."))
            .at(self.span)
            .hint(format!("Set it with -var {name}=VALUE, in a .tfvars file, or with TF_VAR_{name}."))
    }

    fn conform(&self, value: Value) -> Result<Value, String> {
        let Some(constraint) = &self.constraint else { return Ok(value) };
        constraint.apply(&value).map_err(|error| {
            // The error's path could hold a key of the secret.
            if self.marks.is_empty() { error.to_string() } else { format!("{} required", constraint.ty) }
        })
    }
}

impl Reader<'_> {
    pub(super) fn variable(&mut self, block: &Block) -> Variable {
        let label = &block.labels[0];
        self.check_label(label, "Invalid variable name");
        if call::LAYOUT.names().any(|reserved| label.text == reserved) {
            let detail = format!("\"{}\" has its own meaning in a module block.", label.text);
            self.error(label.span, "Invalid variable name", detail);
        }
        let body = self.content(&block.body, &LAYOUT);
        self.text(&body, "description");
        let mut variable = Variable {
            name: label.text.clone(),
            span: block.header_span(),
            constraint: body.attribute("type").and_then(|ty| self.variable_type(&ty.value)),
            default: None,
            nullable: self.flag(&body, "nullable").unwrap_or(true),
            marks: self.marks(&body),
            constant: self.flag(&body, "const").unwrap_or(false),
            deprecated: self.text(&body, "deprecated"),
            validations: self.validations(&body, &label.text),
        };
        if !variable.marks.is_empty() {
            self.runtime.sources.conceal(&variable.name);
        }
        variable.default = body.attribute("default").and_then(|found| self.default(&variable, &found.value));
        self.check_constant(&variable);
        variable
    }

    pub(super) fn constraint(&mut self, expr: &Expr) -> Option<Constraint> {
        let (ty, defaults) = self.accept(type_constraint(expr, self.runtime))?;
        Some(Constraint { ty, defaults })
    }

    /// A variable's type may also take the forms of Terraform 0.11.
    fn variable_type(&mut self, expr: &Expr) -> Option<Constraint> {
        if let Some(quoted) = expr.as_string() {
            let title = match quoted.as_str() {
                "string" | "list" | "map" => "Invalid quoted type constraints",
                _ => "Invalid legacy variable type hint",
            };
            let error = Diagnostic::error(title, "A type is not a string.").at(expr.span);
            self.report(error.hint("Remove the quotes, as in type = list(string)."));
            return None;
        }
        let ty = match expr.as_keyword().map(Str::as_str) {
            Some("list") => Type::list(Type::Dynamic),
            Some("map") => Type::map(Type::Dynamic),
            _ => return self.constraint(expr),
        };
        Some(Constraint { ty, defaults: Defaults::default() })
    }

    fn default(&mut self, variable: &Variable, expr: &Expr) -> Option<Value> {
        let value = self.accept(evaluate_constant(expr, self.runtime))?;
        let detail = match variable.conform(value) {
            Ok(value) if variable.nullable || !value.is_null() => return Some(value),
            Ok(_) => "The default cannot be null when nullable = false.".to_owned(),
            Err(problem) => format!("The default does not fit the variable's type: {problem}."),
        };
        self.error(expr.span, INVALID_DEFAULT, detail);
        None
    }

    fn validations(&mut self, body: &Body, name: &Str) -> Vec<Condition> {
        let validations = self.conditions(body, "validation");
        for Condition { condition, .. } in &validations {
            let mut used = references(condition).into_iter();
            if !used.any(|(reference, _)| reference.root == "var" && reference.attribute(0) == Some(name)) {
                let detail = format!("This condition must refer to var.{name}, which it validates.");
                self.error(condition.span, "Invalid variable validation condition", detail);
            }
        }
        validations
    }

    fn check_constant(&mut self, variable: &Variable) {
        let marks =
            [("sensitive", variable.marks.is_sensitive()), ("ephemeral", variable.marks.is_ephemeral())];
        for (mark, _) in marks.into_iter().filter(|(_, is_set)| *is_set && variable.constant) {
            let detail = format!("Remove either const or {mark}.");
            self.error(variable.span, format!("Const variable cannot be {mark}"), detail);
        }
    }
}
