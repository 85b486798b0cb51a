//! Arithmetic, comparison and logic.

use std::cmp::Ordering;

use tfsh_stdlib::number::NumberError;
use tfsh_stdlib::{Bound, Cause, Marks, Number, Refinements, Span, StepKind, Type, Value, convert};

use super::describe::kind;
use super::report::{Checkpoint, because};
use super::walk::{Evaluated, Walk};
use crate::syntax::BinaryOperator::{self, *};
use crate::syntax::{Binary, Expr, UnaryOperator};

/// One operator of a chain, and where it and its operands are written.
#[derive(Clone, Copy)]
struct Operation<'e> {
    operator: BinaryOperator,
    left: Span,
    right: &'e Expr,
    whole: &'e Expr,
    /// From before the left operand was evaluated.
    start: Checkpoint,
}

impl Operation<'_> {
    fn span(&self) -> Span {
        self.left.to(self.right.span)
    }

    fn result_type(&self) -> Type {
        if matches!(self.operator, Add | Subtract | Multiply | Divide | Modulo) {
            Type::Number
        } else {
            Type::Bool
        }
    }

    fn unknown(&self, operands: [&Value; 2]) -> Value {
        let cause = Cause::of(operands).then(StepKind::Operator, self.span());
        Value::refined_unknown(self.result_type(), Refinements::NOT_NULL, cause)
    }
}

impl Walk<'_> {
    #[inline(never)]
    pub fn unary(&mut self, operator: UnaryOperator, operand: &Expr, whole: &Expr) -> Evaluated {
        let ty = if operator == UnaryOperator::Not { Type::Bool } else { Type::Number };
        let start = self.state.report.checkpoint();
        let value = self.value(operand)?;
        let value = self.operand(&value, &ty, operator.symbol(), operand.span, whole);
        let Some(value) = value.filter(|_| !self.state.report.failed_since(start)) else {
            return Ok(Value::unknown(ty));
        };
        Ok(match value.unmark() {
            (Value::Bool(flag), marks) => Value::Bool(!flag).with_marks(marks),
            (Value::Number(number), marks) => Value::Number(number.negate()).with_marks(marks),
            // Terraform drops the marks of an unknown operand.
            (Value::Unknown(unknown), _) => {
                let cause = unknown.cause().clone().then(StepKind::Operator, whole.span);
                Value::refined_unknown(ty, Refinements::NOT_NULL, cause)
            }
            _ => {
                self.fail("Operation failed", whole, || null_operand(operator.symbol()));
                Value::unknown(ty)
            }
        })
    }

    #[inline(never)]
    pub fn binary(&mut self, binary: &Binary, whole: &Expr) -> Evaluated {
        let start = self.state.report.checkpoint();
        let mut value = self.value(&binary.first)?;
        let mut left = binary.first.span;
        for (operator, right) in &binary.rest {
            let operation = Operation { operator: *operator, left, right, whole, start };
            value = match operator {
                Or | And => self.logic(&value, operation)?,
                Equal | NotEqual => self.equality(&value, operation)?,
                _ => self.numeric(&value, operation)?,
            };
            left = operation.span();
        }
        Ok(value)
    }

    fn operand(&mut self, value: &Value, ty: &Type, symbol: &str, span: Span, whole: &Expr) -> Option<Value> {
        let report = |error| {
            self.fail_at("Invalid operand", span, whole, || {
                let error = because(format!("The operator {symbol} cannot use this operand: {error}."));
                match (symbol, value.kind_name()) {
                    ("+", "string") => error.hint(r#"Join strings with a template: "${a}${b}"."#),
                    ("+", "list" | "tuple") => error.hint("Join lists with concat(a, b)."),
                    ("+", "map" | "object") => error.hint("Join maps with merge(a, b)."),
                    ("&&" | "||" | "!", _) => {
                        error.hint(format!("Compare {} with something to get a bool.", kind(value)))
                    }
                    _ => error,
                }
            });
        };
        convert(value, ty).map_err(report).ok()
    }

    /// Both operands converted and unmarked, with their marks.
    fn operands(
        &mut self,
        left: &Value,
        right: &Value,
        ty: &Type,
        at: Operation,
    ) -> Option<(Value, Value, Marks)> {
        let left = self.operand(left, ty, at.operator.symbol(), at.left, at.whole);
        let right = self.operand(right, ty, at.operator.symbol(), at.right.span, at.whole);
        let ((left, left_marks), (right, right_marks)) = (left?.into_unmarked(), right?.into_unmarked());
        Some((left, right, left_marks | right_marks))
    }

    fn failed_operation(&mut self, at: Operation, error: Option<NumberError>) -> Value {
        self.fail_at("Operation failed", at.span(), at.whole, || match error {
            Some(error) => because(format!("The operation has no result: {error}.")),
            None => null_operand(at.operator.symbol()),
        });
        Value::unknown(at.result_type())
    }

    /// Either side may settle the result, and then the other side's errors do not count.
    fn logic(&mut self, left: &Value, at: Operation) -> Evaluated {
        let decisive = at.operator == Or;
        // A null counts as false here, though it is an error where nothing is settled.
        let settles = |side: &Value| side.is_known() && (side.as_bool() == Some(true)) == decisive;
        let middle = self.state.report.checkpoint();
        let right =
            if left.as_bool() == Some(decisive) { self.muted(at.right)? } else { self.value(at.right)? };
        let operands = match (left, &right) {
            (Value::Bool(_), Value::Bool(_)) => Some((left.clone(), right, Marks::NONE)),
            _ => self.operands(left, &right, &Type::Bool, at),
        };
        let Some((left, right, marks)) = operands else { return Ok(Value::unknown(Type::Bool)) };
        let report = &mut self.state.report;
        let left_failed = middle.errors > at.start.errors;
        let result = if settles(&left) {
            report.roll_back(middle);
            Value::Bool(decisive)
        } else if settles(&right) {
            report.discard(at.start, middle);
            Value::Bool(decisive)
        } else if !left.is_known() && (right.is_known() || !left_failed) {
            report.roll_back(middle);
            at.unknown([&left, &right])
        } else if left.is_known() && !right.is_known() {
            report.discard(at.start, middle);
            at.unknown([&left, &right])
        } else if report.failed_since(at.start) {
            Value::unknown(Type::Bool)
        } else if left.is_null() || right.is_null() {
            return Ok(self.failed_operation(at, None));
        } else {
            Value::Bool(!decisive)
        };
        Ok(result.with_marks(marks))
    }

    fn equality(&mut self, left: &Value, at: Operation) -> Evaluated {
        let right = self.value(at.right)?;
        if self.state.report.failed_since(at.start) {
            return Ok(Value::unknown(Type::Bool).with_marks(left.marks() | right.marks()));
        }
        let marks = left.deep_marks() | right.deep_marks();
        let is_equal = if marks.is_empty() {
            left.decide_equal(&right)
        } else {
            left.unmark_deep().0.decide_equal(&right.unmark_deep().0)
        };
        if is_equal == Some(false) && marks.is_empty() {
            self.warn_of_lookalikes(left, &right, at.operator, at.span());
        }
        let result = match is_equal {
            Some(is_equal) => Value::Bool(is_equal == (at.operator == Equal)),
            None => at.unknown([left, &right]),
        };
        Ok(result.with_marks(marks))
    }

    fn numeric(&mut self, left: &Value, at: Operation) -> Evaluated {
        let right = self.value(at.right)?;
        if let (Value::Number(left), Value::Number(right)) = (left, &right)
            && !self.state.report.failed_since(at.start)
        {
            return Ok(calculate(at.operator, left, right)
                .unwrap_or_else(|error| self.failed_operation(at, Some(error))));
        }
        let Some((left, right, marks)) = self.operands(left, &right, &Type::Number, at) else {
            return Ok(Value::unknown(at.result_type()));
        };
        let result = match (&left, &right) {
            _ if self.state.report.failed_since(at.start) => Value::unknown(at.result_type()),
            (Value::Null(_), _) | (_, Value::Null(_)) => return Ok(self.failed_operation(at, None)),
            (Value::Number(left), Value::Number(right)) => match calculate(at.operator, left, right) {
                Ok(result) => result,
                Err(error) => return Ok(self.failed_operation(at, Some(error))),
            },
            _ => compare_ranges(at.operator, &left, &right)
                .map_or_else(|| at.unknown([&left, &right]), Value::Bool),
        };
        Ok(result.with_marks(marks))
    }
}

fn null_operand(symbol: &str) -> crate::syntax::Diagnostic {
    because(format!("An operand of {symbol} is null."))
        .hint("Give it a default with coalesce(), or test it with != null.")
}

#[inline]
fn calculate(operator: BinaryOperator, left: &Number, right: &Number) -> Result<Value, NumberError> {
    Ok(match operator {
        Add => left.add(right)?.into(),
        Subtract => left.subtract(right)?.into(),
        Multiply => left.multiply(right)?.into(),
        Divide => left.divide(right)?.into(),
        Modulo => left.modulo(right)?.into(),
        // Numbers that print alike are equal, even where one has more bits than the other.
        LessOrEqual => (left.compare(right).is_lt() || left == right).into(),
        GreaterOrEqual => (left.compare(right).is_gt() || left == right).into(),
        Less => left.compare(right).is_lt().into(),
        _ => left.compare(right).is_gt().into(),
    })
}

/// Settles a comparison with an unknown where the ranges of the two sides are apart.
fn compare_ranges(operator: BinaryOperator, left: &Value, right: &Value) -> Option<bool> {
    let ((left_low, left_high), (right_low, right_high)) = (left.number_range(), right.number_range());
    let is_below = |high: Option<Bound>, low: Option<Bound>| {
        high.zip(low).is_some_and(|(high, low)| high.number.compare(&low.number).is_lt())
    };
    let order = match (is_below(left_high, right_low), is_below(right_high, left_low)) {
        (true, _) => Ordering::Less,
        (_, true) => Ordering::Greater,
        _ => return None,
    };
    match (operator, order) {
        (Less | LessOrEqual, Ordering::Less) | (Greater | GreaterOrEqual, Ordering::Greater) => Some(true),
        (Less | Greater, _) => Some(false),
        (LessOrEqual | GreaterOrEqual, _) => left.decide_equal(right),
        _ => None,
    }
}
