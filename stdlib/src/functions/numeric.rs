//! Functions on numbers.

use std::cmp::Ordering;

use dashu_int::IBig;

use super::Family;
use super::arguments::{RETURNS_NUMBER, number, number_param, text, whole};
use crate::number::{NumberError, double};
use crate::{Call, CallError, Function, Number, Param, Returns, Shape, Type, Value};

const NUMERIC: Function =
    Function { params: &[number_param("num")], returns: RETURNS_NUMBER, ..Function::BASE };
const EXTREME: Function =
    Function { params: &[], variadic: Some(number_param("numbers").allow_dynamic()), ..NUMERIC };

pub const FAMILY: Family = Family {
    title: "Numbers",
    functions: &[
        Function {
            name: "abs",
            summary: "The number without its sign.",
            examples: &[("abs(-12.5)", "12.5")],
            params: &[number_param("num").allow_dynamic().allow_marked()],
            body: |_, args| Ok(Value::from(number(args[0].unmarked()).abs()).with_marks(args[0].marks())),
            ..NUMERIC
        },
        Function {
            name: "ceil",
            summary: "The nearest whole number that is not smaller.",
            examples: &[("ceil(4.1)", "5"), ("ceil(-4.9)", "-4")],
            body: |_, args| Ok(number(&args[0]).ceil().into()),
            ..NUMERIC
        },
        Function {
            name: "floor",
            summary: "The nearest whole number that is not larger.",
            examples: &[("floor(4.9)", "4"), ("floor(-4.1)", "-5")],
            body: |_, args| Ok(number(&args[0]).floor().into()),
            ..NUMERIC
        },
        Function {
            name: "log",
            summary: "The logarithm of a number in a base. It is computed with 53 bits, so it can miss a whole result.",
            examples: &[("log(1024, 2)", "10"), ("log(1000, 10)", "2.9999999999999996")],
            params: &[number_param("num"), number_param("base")],
            body: |_, args| with_doubles(args, |number, base| double::log(number) / double::log(base)),
            ..NUMERIC
        },
        Function {
            name: "max",
            summary: "The largest argument. Pass a list by writing `...` after it.",
            examples: &[("max(3, 12, 7)", "12"), ("max([3, 12, 7]...)", "12")],
            body: |_, args| extreme(args, Ordering::Greater),
            ..EXTREME
        },
        Function {
            name: "min",
            summary: "The smallest argument. Pass a list by writing `...` after it.",
            examples: &[("min(3, 12, 7)", "3"), ("min([3, 12, 7]...)", "3")],
            body: |_, args| extreme(args, Ordering::Less),
            ..EXTREME
        },
        Function {
            name: "parseint",
            summary: "Reads a string as a whole number in a base from 2 to 62. Above base 36, capital letters are \
                      the digits that follow `z`.",
            examples: &[(r#"parseint("ff", 16)"#, "255"), (r#"parseint("-101", 2)"#, "-5")],
            params: &[Param::new("number", Shape::Any), number_param("base")],
            returns: Returns::Computed(parseint_type),
            body: parseint,
            ..NUMERIC
        },
        Function {
            name: "pow",
            summary: "A number raised to a power, computed with 53 bits.",
            examples: &[("pow(2, 10)", "1024"), ("pow(9, 0.5)", "3")],
            params: &[number_param("num"), number_param("power")],
            body: |_, args| with_doubles(args, double::pow),
            ..NUMERIC
        },
        Function {
            name: "signum",
            summary: "-1, 0 or 1, as a whole number is negative, zero or positive.",
            examples: &[("signum(-13)", "-1"), ("signum(0)", "0")],
            body: |_, args| Ok(whole(&args[0]).map_err(CallError::Failed)?.signum().into()),
            ..NUMERIC
        },
    ],
};

fn extreme(args: &[Value], wanted: Ordering) -> Result<Value, CallError> {
    args.iter()
        .reduce(|best, next| if number(next).compare(number(best)) == wanted { next } else { best })
        .cloned()
        .ok_or(CallError::failed("at least one number is required"))
}

fn with_doubles(args: &[Value], operation: fn(f64, f64) -> f64) -> Result<Value, CallError> {
    let double = |argument: &Value| match number(argument).to_f64() {
        value if value.is_infinite() && !number(argument).is_infinite() => {
            Err(CallError::failed("each number must lie between -1.8e308 and 1.8e308"))
        }
        value => Ok(value),
    };
    Number::from_f64(operation(double(&args[0])?, double(&args[1])?))
        .map(Value::from)
        .ok_or(CallError::failed("the result is not a real number (Terraform panics here)"))
}

fn parseint_type(args: &[Value]) -> Result<Type, CallError> {
    if args[0].has_type(&Type::String) {
        Ok(Type::Number)
    } else {
        Err(CallError::argument(
            0,
            format!("a string is required, and this is of type {}", args[0].kind_name()),
        ))
    }
}

fn parseint(_: &Call, args: &[Value]) -> Result<Value, CallError> {
    parseint_type(args)?;
    let base = whole(&args[1]).ok().filter(|base| (2..=62).contains(base));
    let base = base.ok_or(CallError::argument(1, "the base must be a whole number from 2 to 62"))? as u32;
    let written = text(&args[0]);
    let digits = written.strip_prefix(['+', '-']).unwrap_or(written);
    let values = digits.chars().map(|c| digit_value(c, base)).collect::<Option<Vec<_>>>();
    let values = values.filter(|values| !values.is_empty());
    let values = values
        .ok_or_else(|| CallError::argument(0, format!("{written:?} is not a whole number in base {base}")))?;
    let magnitude = positional(&values[values.iter().take_while(|&&value| value == 0).count()..], base);
    magnitude
        .and_then(|magnitude| {
            Number::from_big_integer(if written.starts_with('-') { -magnitude } else { magnitude })
        })
        .map(Value::from)
        .map_err(|error| CallError::argument(0, error.to_string()))
}

fn digit_value(c: char, base: u32) -> Option<u32> {
    let offset = if base > 36 && c.is_ascii_uppercase() { 26 } else { 0 };
    c.to_digit(36).map(|value| value + offset).filter(|&value| value < base)
}

/// Halves the digits, so that a long run is not quadratic.
fn positional(digits: &[u32], base: u32) -> Result<IBig, NumberError> {
    const MOST_DIGITS: usize = 400_000;
    match digits.len() {
        0..=10 => Ok(digits.iter().fold(0, |sum, &digit| sum * u64::from(base) + u64::from(digit)).into()),
        length @ ..=MOST_DIGITS => {
            let (high, low) = digits.split_at(length / 2);
            Ok(positional(high, base)? * IBig::from(base).pow(low.len()) + positional(low, base)?)
        }
        _ => Err(NumberError::OutOfRange),
    }
}
