//! The functions that look at their arguments' expressions, not only at their values.

use tfsh_stdlib::{
    Abort, CallError, Cause, Function, Marks, Origin, Reason, StepKind, Str, Type, Value, convert,
};

use super::report::because;
use super::walk::{Evaluated, Walk, placeholder};
use super::{Dialect, type_constraint};
use crate::syntax::{Call, Diagnostic, Expr, ExprKind};

impl Walk<'_> {
    /// `None` for an ordinary function.
    #[inline]
    pub fn special_form(
        &mut self,
        function: &Function,
        call: &Call,
        expr: &Expr,
    ) -> Result<Option<Value>, Abort> {
        match function.name {
            "try" | "can" => self.attempt(function, call, expr),
            "type" => Ok(self
                .arguments(Some(function), call, expr)?
                .map_or_else(|it| it, |it| self.type_value(&it[0], expr))),
            "unknown" => Ok(self.mock_unknown(function, call, expr)),
            "convert" => self.convert_call(function, call, expr),
            "templatestring"
                if let ([template, variables], false) = (&call.arguments[..], call.expand_last) =>
            {
                self.template_string(function, [template, variables], call, expr)
            }
            _ => return Ok(None),
        }
        .map(Some)
    }

    /// A null of the type, marked so that the type is printed in its place.
    fn type_value(&mut self, of: &Value, expr: &Expr) -> Value {
        if of.marks().is_type() {
            return Value::from("type").with_marks(Marks::TYPE);
        }
        // Terraform's console gives away the keys of a secret, and only its stand-in must do the same.
        let ty = if self.scope.dialect(expr.span) == Dialect::Prompt { of.public_type() } else { of.ty() };
        if ty != of.ty() {
            self.state.report.add(hidden_type_warning().at(expr.span));
        }
        Value::Null(ty).with_marks(Marks::TYPE)
    }

    /// `try` and `can`.
    fn attempt(&mut self, function: &Function, call: &Call, expr: &Expr) -> Evaluated {
        let (listed, expanded) = match self.expansion(call)? {
            Ok(parts) => parts,
            Err(unknown) => return Ok(unknown),
        };
        let items = expanded.as_ref().map_or(&[][..], |it| it.unmarked().elements());
        if !self.check_count(function, listed.len() + items.len(), call, expr) {
            return Ok(placeholder());
        }
        let from_expansion = || Some(items.first()?.clone().with_marks(expanded.as_ref()?.marks()));
        let is_can = function.name == "can";
        Ok(match self.first_success(listed)?.or_else(from_expansion) {
            Some(value) if value.is_wholly_known() => {
                if is_can {
                    true.into()
                } else {
                    value
                }
            }
            // An unknown part might yet make the argument fail.
            Some(value) => {
                let step = if value.is_known() { StepKind::WideningCall } else { StepKind::Call };
                let cause = value.cause().then(step(function.name), expr.span);
                Value::unknown_because(if is_can { Type::Bool } else { Type::Dynamic }, cause)
            }
            None if is_can => false.into(),
            None => self.nothing_succeeded(listed, expr)?,
        })
    }

    fn first_success(&mut self, arguments: &[Expr]) -> Result<Option<Value>, Abort> {
        let start = self.state.report.checkpoint();
        for argument in arguments {
            let value = self.muted(argument)?;
            if !self.state.report.failed_since(start) {
                return Ok(Some(value));
            }
            self.state.report.roll_back(start);
        }
        Ok(None)
    }

    /// Evaluates the arguments again, this time to hear why each fails.
    #[cold]
    fn nothing_succeeded(&mut self, arguments: &[Expr], expr: &Expr) -> Evaluated {
        const TITLE: &str = "Error in function call";
        let mut error = because(match arguments {
            [] => "try needs at least one argument.",
            _ => "Every argument of try failed.",
        });
        if !self.state.report.is_muted() && self.state.report.wants(TITLE, Some(expr.span)) {
            let start = self.state.report.checkpoint();
            for argument in arguments {
                self.value(argument)?;
                if let Some(cause) = self.state.report.since(start).iter().find(|cause| cause.is_error()) {
                    error = error.label(
                        cause.span.unwrap_or(argument.span),
                        format!("{}: {}", cause.title, cause.detail),
                    );
                }
                self.state.report.roll_back(start);
            }
        }
        Ok(self.fail(TITLE, expr, || error))
    }

    /// Terraform looks at the template's expression only once it knows the variables.
    fn template_string(
        &mut self,
        function: &Function,
        [template, variables]: [&Expr; 2],
        call: &Call,
        expr: &Expr,
    ) -> Evaluated {
        let start = self.state.report.checkpoint();
        let variables = self.value(variables)?;
        if self.state.report.failed_since(start) {
            return Ok(placeholder());
        }
        let is_direct = is_direct_reference(template);
        let text = self.value(template)?;
        let cause = self.state.report.since(start).iter().find(|cause| cause.is_error());
        let message = match cause {
            _ if !is_direct => {
                "it must refer to a string that is defined elsewhere, such as a local value".into()
            }
            Some(cause) => format!("{}: {}", cause.title, cause.detail.trim_end_matches('.')),
            None if text.is_null() || self.state.report.failed_since(start) => "it must be a string".into(),
            None => return self.invoke(function, &mut [text, variables], call, expr),
        };
        self.state.report.roll_back(start);
        if variables.is_known() {
            return self.failed_call(function, CallError::argument(0, message), call, expr);
        }
        self.invoke(function, &mut ["".into(), variables], call, expr)
    }

    fn mock_unknown(&mut self, function: &Function, call: &Call, expr: &Expr) -> Value {
        let ty = match call.arguments.as_slice() {
            [] => Some(Type::Dynamic),
            [ty] => self.type_argument(ty).map(|(ty, _)| ty.without_optional()),
            [_, extra, ..] => {
                return self.fail("Too many function arguments", extra, || {
                    because("unknown takes one type, or nothing.").hint(function.to_string())
                });
            }
        };
        let origin = Origin {
            owner: "unknown()".into(),
            attribute: Str::default(),
            reason: Reason::Mocked,
            span: Some(expr.span),
        };
        ty.map_or_else(placeholder, |ty| Value::unknown_because(ty, Cause::origin(origin)))
    }

    fn convert_call(&mut self, function: &Function, call: &Call, expr: &Expr) -> Evaluated {
        let ([value, ty], false) = (call.arguments.as_slice(), call.expand_last) else {
            return Ok(match self.arguments(Some(function), call, expr)? {
                Ok(_) => self
                    .fail("Invalid type specification", expr, || because("A type cannot come from a value.")),
                Err(unknown) => unknown,
            });
        };
        let start = self.state.report.checkpoint();
        let (value, marks) = self.value(value)?.unmark_deep();
        let Some((ty, defaults)) = self.type_argument(ty).filter(|_| !self.state.report.failed_since(start))
        else {
            return Ok(placeholder());
        };
        if !value.is_known() {
            let cause = value.cause().then(StepKind::Call(function.name), expr.span);
            return Ok(Value::unknown_because(ty.without_optional(), cause).with_marks(marks));
        }
        // Unlike a variable, this function converts first and fills in the defaults afterwards.
        match convert(&value, &ty).map(|converted| defaults.apply(&converted)) {
            Ok(converted) if !converted.ty().conforms_to(&ty.without_optional()) => {
                let message = "the result would not have this type (Terraform panics here)";
                self.failed_call(function, CallError::failed(message), call, expr)
            }
            Ok(converted) => self.built(converted.with_marks(marks)),
            Err(error) => {
                let is_secret = !marks.is_empty() || self.state.frames.is_secret();
                let message = if is_secret { error.without_path() } else { error }.to_string();
                self.failed_call(function, CallError::argument(0, message), call, expr)
            }
        }
    }

    fn type_argument(&mut self, expr: &Expr) -> Option<(Type, tfsh_stdlib::Defaults)> {
        let report = |errors: Vec<_>| errors.into_iter().for_each(|error| self.state.report.add(error));
        type_constraint(expr, self.runtime).map_err(report).ok()
    }
}

/// For a type that [`Value::public_type`] has changed.
pub fn hidden_type_warning() -> Diagnostic {
    let detail = "A sensitive object or tuple is shown as dynamic, since its keys may be secret.";
    Diagnostic::warning("Part of the type is hidden", detail).hint("To see it, use nonsensitive() first.")
}

/// Whether this came straight from `type`, and is not a value computed from its result.
pub(super) fn is_type_value(value: &Value) -> bool {
    value.marks().is_type() && (value.is_null() || *value.unmarked() == Value::from("type"))
}

fn is_direct_reference(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Postfix(postfix) => is_direct_reference(&postfix.source),
        kind => matches!(kind, ExprKind::Reference(_)),
    }
}
