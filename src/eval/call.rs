//! Calls: finding the function, gathering its arguments and reporting its failure.

use smallvec::SmallVec;
use tfsh_stdlib::{
    Abort, CallError, Cause, Function, Marks, Origin, Reason, Span, StepKind, Str, Type, Value, functions,
};

use super::Dialect;
use super::callback::Callback;
use super::describe::{kind, nearest};
use super::report::because;
use super::walk::{Evaluated, Walk, placeholder, untyped};
use crate::syntax::{Call, Diagnostic, Expr, ExprKind};

pub(super) type Arguments = SmallVec<[Value; 4]>;

/// The arguments that are listed, and the sequence that `...` expands.
type Expansion<'c> = (&'c [Expr], Option<Value>);

fn exists_in(dialect: Dialect, function: &Function) -> bool {
    match function.name {
        "type" => dialect >= Dialect::Console,
        "unknown" => dialect >= Dialect::Prompt,
        "plantimestamp" => matches!(dialect, Dialect::Configuration | Dialect::Prompt),
        _ => dialect >= Dialect::Configuration,
    }
}

/// The provider's local name, in `provider::NAME::function`.
fn provider_of(name: &str) -> Option<&str> {
    let (provider, function) = name.strip_prefix("provider::")?.split_once("::")?;
    (!function.contains(':')).then_some(provider)
}

impl Walk<'_> {
    #[inline(never)]
    pub fn call(&mut self, call: &Call, expr: &Expr) -> Evaluated {
        let dialect = self.scope.dialect(expr.span);
        let provider = provider_of(&call.name);
        let is_required = provider.is_none_or(|provider| self.scope.requires_provider(provider));
        let Some(function) =
            functions::find(&call.name).filter(|function| is_required && exists_in(dialect, function))
        else {
            return match provider {
                Some(provider) if is_required && provider != "terraform" => self.provider_call(call, expr),
                _ => Ok(self.no_such_function(call, dialect, expr)),
            };
        };
        if let Some(result) = self.special_form(function, call, expr)? {
            return Ok(result);
        }
        let mut arguments = Arguments::new();
        match self.gather(&mut arguments, Some(function), call, expr)? {
            None => self.invoke(function, &mut arguments, call, expr),
            Some(unknown) => Ok(unknown),
        }
    }

    /// The arguments, or else the unknown that the call gives.
    pub fn arguments(
        &mut self,
        function: Option<&Function>,
        call: &Call,
        expr: &Expr,
    ) -> Result<Result<Arguments, Value>, Abort> {
        let mut arguments = Arguments::new();
        Ok(self.gather(&mut arguments, function, call, expr)?.map_or(Ok(arguments), Err))
    }

    /// Fills `arguments` in place, since moving them is a large part of a small call's cost.
    #[inline]
    fn gather(
        &mut self,
        arguments: &mut Arguments,
        function: Option<&Function>,
        call: &Call,
        expr: &Expr,
    ) -> Result<Option<Value>, Abort> {
        let start = self.state.report.checkpoint();
        let (listed, expanded) = match self.expansion(call)? {
            Ok(parts) => parts,
            Err(unknown) => return Ok(Some(unknown)),
        };
        let (items, marks) =
            expanded.as_ref().map_or((&[][..], Marks::NONE), |it| (it.unmarked().elements(), it.marks()));
        if function
            .is_some_and(|function| !self.check_count(function, listed.len() + items.len(), call, expr))
        {
            return Ok(Some(placeholder()));
        }
        for argument in listed {
            arguments.push(self.value(argument)?);
        }
        for item in items {
            arguments.push(item.clone().with_marks(marks));
        }
        if !self.state.report.failed_since(start) {
            return Ok(None);
        }
        if let Some(function) = function
            && let Err(error) = function.convert_arguments(arguments, self.state.frames.is_secret())
        {
            self.failed_call_at(Expr::opening, function, error, call, expr)?;
        }
        Ok(Some(placeholder()))
    }

    /// Evaluates the argument before `...`. If it cannot be expanded, gives the call's result.
    #[inline]
    pub fn expansion<'c>(&mut self, call: &'c Call) -> Result<Result<Expansion<'c>, Value>, Abort> {
        let Some((last, listed)) = call.arguments.split_last().filter(|_| call.expand_last) else {
            return Ok(Ok((&call.arguments, None)));
        };
        let start = self.state.report.checkpoint();
        let value = self.value(last)?;
        let can_expand =
            matches!(value.kind_name(), "list" | "set" | "tuple" | "dynamic") && !value.is_null();
        Ok(if self.state.report.failed_since(start) {
            Err(placeholder())
        } else if !can_expand {
            Err(self.fail("Invalid expanding argument value", last, || not_expandable(&value)))
        } else if !value.is_known() {
            Err(untyped(value.cause().then(StepKind::UnknownCollection, last.span)))
        } else {
            Ok((listed, Some(value)))
        })
    }

    #[inline]
    pub fn check_count(&mut self, function: &Function, given: usize, call: &Call, expr: &Expr) -> bool {
        let needed = function.params.len();
        let (title, span) = match call.arguments.get(needed).or(call.arguments.last()) {
            _ if given < needed => ("Not enough function arguments", expr.span),
            Some(extra) if given > needed && function.variadic.is_none() => {
                ("Too many function arguments", extra.span)
            }
            _ => return true,
        };
        self.fail_at(title, span, expr, || {
            let at_least = if function.variadic.is_some() { "at least " } else { "" };
            let plural = if needed == 1 { "" } else { "s" };
            because(format!("{} takes {at_least}{needed} argument{plural}, not {given}.", function.name))
                .hint(function.to_string())
        });
        false
    }

    pub fn invoke(
        &mut self,
        function: &Function,
        arguments: &mut [Value],
        call: &Call,
        expr: &Expr,
    ) -> Evaluated {
        if let Some(reason) = self.scope.refusal(function.name) {
            return self.failed_call(function, CallError::failed(reason), call, expr);
        }
        let callback = Callback::new(self, function.name, arguments);
        // Expanding a tuple that is written out is the same as listing its elements.
        let is_generated = |last: &&Expr| call.expand_last && !matches!(last.kind, ExprKind::Tuple(_));
        let context = tfsh_stdlib::Call {
            host: &*self.runtime.host,
            budget: &self.runtime.budget,
            caller: &callback,
            span: expr.span,
            expanded_from: call.arguments.last().filter(is_generated).map(|_| call.arguments.len() - 1),
            has_secrets: self.state.frames.is_secret(),
        };
        let is_deferred = match function.name {
            // Outside a plan, a configuration has no such time.
            "plantimestamp" => {
                !self.scope.is_planning() && self.scope.dialect(expr.span) == Dialect::Configuration
            }
            _ => function.impure && self.scope.is_planning(),
        };
        let result = if is_deferred {
            let deferred = Function { body: |_, _| Ok(Value::unknown(Type::String)), ..*function };
            deferred
                .call(context, arguments)
                .map(|it| it.caused_by(|| origin(call, Reason::ImpureFunction, expr)))
        } else {
            function.call(context, arguments)
        };
        let (warnings, is_impure) = callback.finish();
        if is_impure || function.impure {
            self.state.frames.note_impure_call();
        }
        for warning in warnings {
            self.state.report.add(if warning.span.is_some() { warning } else { warning.at(expr.span) });
        }
        match result {
            Ok(value) => self.runtime.budget.spend(value.fresh_size()).map(|()| value),
            Err(error) => self.failed_call(function, error, call, expr),
        }
    }

    #[cold]
    pub fn failed_call(
        &mut self,
        function: &Function,
        error: CallError,
        call: &Call,
        expr: &Expr,
    ) -> Evaluated {
        self.failed_call_at(|argument| argument.span, function, error, call, expr)
    }

    /// `place` picks the part of an argument to blame, which orders this error among the argument's own.
    fn failed_call_at(
        &mut self,
        place: fn(&Expr) -> Span,
        function: &Function,
        error: CallError,
        call: &Call,
        expr: &Expr,
    ) -> Evaluated {
        let name = function.name;
        Ok(match error {
            CallError::Abort(abort) => return Err(abort),
            CallError::Argument { index, message } if let Some(param) = function.param(index) => {
                let culprit = call.arguments.get(index).or(call.arguments.last()).unwrap_or(expr);
                self.fail_at("Invalid function argument", place(culprit), culprit, || {
                    let error = because(format!(
                        "{name} cannot use this as its \"{}\" argument: {message}.",
                        param.name
                    ));
                    match call.arguments.as_slice() {
                        [_] if wants_expansion(function, call) => error.hint(expansion_hint(name)),
                        _ => error,
                    }
                })
            }
            CallError::Argument { message, .. } | CallError::Failed(message) => {
                self.fail("Error in function call", expr, || {
                    let error = because(format!("{name} failed: {message}."));
                    if wants_expansion(function, call) { error.hint(expansion_hint(name)) } else { error }
                })
            }
        })
    }

    /// Only the provider could compute it.
    fn provider_call(&mut self, call: &Call, expr: &Expr) -> Evaluated {
        Ok(self.arguments(None, call, expr)?.map_or_else(
            |unknown| unknown,
            |arguments| {
                let marks =
                    arguments.iter().fold(Marks::NONE, |marks, argument| marks | argument.deep_marks());
                let cause =
                    Cause::join([Cause::of(&arguments), origin(call, Reason::ProviderFunction, expr)]);
                untyped(cause).with_marks(marks)
            },
        ))
    }

    #[cold]
    fn no_such_function(&mut self, call: &Call, dialect: Dialect, expr: &Expr) -> Value {
        let name = &call.name;
        let title = match dialect {
            Dialect::Constant => "Function calls not allowed",
            _ if name.contains("::") => "Unknown provider function",
            _ => "Call to unknown function",
        };
        let is_missing_provider =
            provider_of(name).filter(|provider| !self.scope.requires_provider(provider));
        let no_context = Expr { kind: ExprKind::Tuple(Vec::new()), span: expr.span };
        self.fail_at(title, call.name_span, &no_context, || {
            let error = because(format!("There is no function named {name}."));
            let available = functions::all().filter(|function| exists_in(dialect, function));
            match (is_missing_provider, functions::find(name)) {
                _ if dialect == Dialect::Constant => because("Only literal values can be used here."),
                (Some(provider), _) => {
                    error.hint(format!("The module must list \"{provider}\" in required_providers."))
                }
                (None, Some(_)) => {
                    error.hint(format!("{name}() works at the tfsh prompt, but Terraform refuses it here."))
                }
                (None, None) => match nearest(name, available.map(|function| function.name)) {
                    Some(near) => error.hint(format!("Did you mean {near}?")),
                    None => error,
                },
            }
        })
    }
}

fn origin(call: &Call, reason: Reason, expr: &Expr) -> Cause {
    let owner = format!("{}()", call.name).into();
    Cause::origin(Origin { owner, attribute: Str::default(), reason, span: Some(expr.span) })
}

/// Whether one list was probably meant as all the arguments.
fn wants_expansion(function: &Function, call: &Call) -> bool {
    matches!(function.name, "merge" | "min" | "max" | "setproduct")
        && call.arguments.len() == 1
        && !call.expand_last
}

fn expansion_hint(name: &str) -> String {
    format!("To pass the elements of a list as the arguments, write {name}(list...).")
}

fn not_expandable(value: &Value) -> Diagnostic {
    let what = if value.is_null() { "null".into() } else { kind(value) };
    let error = because(format!("The argument before ... must be a list, set or tuple, and this is {what}."));
    if value.unmarked().as_dict().is_some() {
        error.hint("To pass its values, write values(x)...")
    } else {
        error
    }
}
