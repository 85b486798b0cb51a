//! The handling of null, unknown, untyped and marked arguments that every function shares.

use super::{Call, CallError, Function, Param, Returns, Shape};
use crate::{Cause, Dict, Marks, StepKind, Type, Value};

impl Function {
    /// Calls the function, converting `args` in place. Their number must fit the signature.
    #[inline]
    pub fn call(&self, call: Call, args: &mut [Value]) -> Result<Value, CallError> {
        if !call.has_secrets && self.params_for_args().zip(&*args).all(|(param, arg)| is_plain(param, arg)) {
            let result = (self.body)(&call, args)?;
            return self.finish(result, &call, args);
        }
        self.call_with_care(call, args)
    }

    #[inline(never)]
    fn call_with_care(&self, call: Call, args: &mut [Value]) -> Result<Value, CallError> {
        self.convert_arguments(args, call.has_secrets)?;
        let mut has_secrets = call.has_secrets;
        let mut moved_marks = Marks::NONE;
        for (param, arg) in self.params_for_args().zip(args.iter_mut()) {
            if !param.marked && !arg.deep_marks().is_empty() {
                let (plain, marks) = arg.unmark_deep();
                moved_marks |= marks;
                *arg = plain;
            }
            has_secrets |= !(moved_marks | arg.marks()).is_empty();
        }
        match self.apply(&Call { has_secrets, ..call }, args) {
            Ok(result) => Ok(self.finish(result, &call, args)?.with_marks(moved_marks)),
            Err(error) if has_secrets => Err(error.without_secrets()),
            Err(error) => Err(error),
        }
    }

    /// Converts each argument to its parameter's type. With `are_secret`, an error names no key.
    #[inline]
    pub fn convert_arguments(&self, args: &mut [Value], are_secret: bool) -> Result<(), CallError> {
        for (index, (param, arg)) in self.params_for_args().zip(args).enumerate() {
            convert_argument(param, arg, are_secret)
                .map_err(|message| CallError::argument(index, message))?;
        }
        Ok(())
    }

    fn params_for_args(&self) -> impl Iterator<Item = &Param> {
        (0..).map_while(|index| self.param(index))
    }

    fn apply(&self, call: &Call, args: &[Value]) -> Result<Value, CallError> {
        let mut body_can_run = true;
        for (index, (param, arg)) in self.params_for_args().zip(args).enumerate() {
            if !param.null && arg.is_null() {
                return Err(CallError::argument(index, "it must not be null"));
            }
            if !param.untyped && arg.is_untyped() {
                return Ok(Value::unknown(Type::Dynamic));
            }
            body_can_run &= param.unknown || (arg.is_known() && !arg.is_open());
        }
        Ok(match self.returns {
            _ if body_can_run => (self.body)(call, args)?,
            Returns::Fixed(shape) => Value::unknown(shape.to_type()),
            // An open object's type lists only some of its attributes.
            Returns::Computed(_) if args.iter().any(Value::has_open_type) => Value::unknown(Type::Dynamic),
            Returns::Computed(rule) => Value::unknown(rule(args)?),
        })
    }

    #[inline]
    fn finish(&self, result: Value, call: &Call, args: &[Value]) -> Result<Value, CallError> {
        call.budget.admit(&result)?;
        Ok(if result.is_wholly_known() { result } else { self.explain_unknowns(result, call, args) })
    }

    fn explain_unknowns(&self, result: Value, call: &Call, args: &[Value]) -> Value {
        let result = if self.never_null { result.refine_not_null() } else { result };
        let is_known = result.is_known();
        result.caused_by(|| {
            let widened = !is_known && args.iter().all(Value::is_known);
            let step = if widened { StepKind::WideningCall(self.name) } else { StepKind::Call(self.name) };
            let causes = self.params_for_args().zip(args).map(|(param, arg)| match arg.unmarked() {
                _ if is_known || !param.moves_elements || !arg.is_known() => arg.cause(),
                known => known.as_dict().and_then(Dict::open).cloned().unwrap_or_default(),
            });
            let cause = Cause::join(causes);
            if cause.is_none() { Cause::of(args) } else { cause }.then(step, call.span)
        })
    }
}

/// Whether the argument needs none of the common handling.
#[inline]
fn is_plain(param: &Param, arg: &Value) -> bool {
    fits(param.shape, arg) && !arg.is_null() && arg.is_wholly_known() && arg.deep_marks().is_empty()
}

#[inline]
fn fits(shape: Shape, arg: &Value) -> bool {
    matches!(
        (shape, arg),
        (Shape::Any, _)
            | (Shape::String, Value::String(_))
            | (Shape::Number, Value::Number(_))
            | (Shape::Bool, Value::Bool(_))
    )
}

fn convert_argument(param: &Param, arg: &mut Value, is_secret: bool) -> Result<(), String> {
    if fits(param.shape, arg) {
        return Ok(());
    }
    let ty = param.shape.to_type();
    *arg = crate::convert(arg, &ty)
        .map_err(|error| if is_secret { error.without_path() } else { error }.to_string())?;
    // A set with unknown elements becomes a list of its own element type, whatever was asked for.
    if !arg.is_known() && !arg.ty().conforms_to(&ty) {
        return Err(format!("a {ty} is required, but this converts only to a {}", arg.ty()));
    }
    Ok(())
}
