//! Writing one value for one verb.

use std::borrow::Cow;
use std::fmt::Write;
use std::iter;

use dashu_int::ops::UnsignedAbs;

use super::verb::Verb;
use crate::formats::json;
use crate::functions::arguments::{number, text};
use crate::number::Notation;
use crate::{Call, CallError, Number, Type, Value, convert, graphemes};

/// Go gives up on a numeric verb whose width or precision is larger, and prints a complaint instead.
const MAX_NUMERIC_WIDTH: usize = 10_000_009;

pub(super) fn write_value(
    call: &Call,
    out: &mut String,
    verb: &Verb,
    value: &Value,
) -> Result<(), CallError> {
    if value.is_null() && verb.letter != 'v' {
        return Err(unsuitable(verb, "it is null, which only %v accepts"));
    }
    match verb.letter {
        'v' => match value {
            Value::String(string) if !verb.has('#') => write_padded(out, verb, string),
            Value::Number(number) if !verb.has('#') => {
                write_padded(out, verb, &number.to_text(Notation::General, None))
            }
            _ => write_padded(out, verb, &json::encode(value, call.budget)?),
        },
        't' => out.push_str(if converted(verb, value, Type::Bool)?.as_bool() == Some(true) {
            "true"
        } else {
            "false"
        }),
        's' | 'q' => {
            let string = converted(verb, value, Type::String)?;
            let kept = verb.precision.filter(|&kept| kept > 0);
            let kept = kept.map_or(text(&string), |kept| graphemes::take(text(&string), kept));
            match verb.letter {
                's' => write_padded(out, verb, kept),
                _ => write_padded(out, verb, &json::encode(&kept.into(), call.budget)?),
            }
        }
        'b' | 'd' | 'o' | 'x' | 'X' => {
            write_integer(out, verb, number(&*converted(verb, value, Type::Number)?))?
        }
        'e' | 'E' | 'f' | 'g' | 'G' => {
            write_float(out, verb, number(&*converted(verb, value, Type::Number)?))
        }
        _ => {
            return Err(CallError::failed(format!(
                "{} is not a verb; the verbs are v t s q b d o x X e E f g G",
                verb.text
            )));
        }
    }
    Ok(())
}

fn unsuitable(verb: &Verb, reason: &str) -> CallError {
    CallError::failed(format!("{} cannot format its argument: {reason}", verb.text))
}

fn converted<'a>(verb: &Verb, value: &'a Value, ty: Type) -> Result<Cow<'a, Value>, CallError> {
    if value.has_type(&ty) {
        return Ok(Cow::Borrowed(value));
    }
    convert(value, &ty).map(Cow::Owned).map_err(|error| unsuitable(verb, &error.to_string()))
}

fn repeat(out: &mut String, filler: char, count: usize) {
    out.extend(iter::repeat_n(filler, count));
}

fn write_padded(out: &mut String, verb: &Verb, text: &str) {
    let missing = if verb.width == 0 { 0 } else { verb.width.saturating_sub(graphemes::count(text)) };
    write_aligned(out, verb, if verb.has('0') { '0' } else { ' ' }, missing, |out| out.push_str(text));
}

fn write_aligned(
    out: &mut String,
    verb: &Verb,
    filler: char,
    missing: usize,
    write: impl FnOnce(&mut String),
) {
    let (before, after) = if verb.has('-') { (0, missing) } else { (missing, 0) };
    repeat(out, filler, before);
    write(out);
    repeat(out, filler, after);
}

/// Writes the marks that lead a number, then zeros up to `least_digits`, then its digits.
fn write_number(out: &mut String, verb: &Verb, lead: [&str; 2], least_digits: usize, digits: &str) {
    let length = lead[0].len() + lead[1].len() + least_digits.max(digits.len());
    write_aligned(out, verb, ' ', verb.width.saturating_sub(length), |out| {
        out.extend(lead);
        repeat(out, '0', least_digits.saturating_sub(digits.len()));
        out.push_str(digits);
    });
}

fn positive_sign(verb: &Verb) -> &'static str {
    ["+", " "].into_iter().find(|sign| verb.flags.contains(sign)).unwrap_or("")
}

fn is_too_wide(verb: &Verb) -> bool {
    verb.width.max(verb.precision.unwrap_or(0)) > MAX_NUMERIC_WIDTH
}

fn write_complaint(out: &mut String, kind: &str, number: impl std::fmt::Display) {
    // Writing to a string cannot fail.
    let _ = write!(out, "%!(NOVERB)%!(EXTRA *big.{kind}={number})");
}

fn write_integer(out: &mut String, verb: &Verb, number: &Number) -> Result<(), CallError> {
    let whole = number.to_big_integer().ok_or_else(|| unsuitable(verb, "it is not a whole number"))?;
    if is_too_wide(verb) {
        write_complaint(out, "Int", whole);
        return Ok(());
    }
    if verb.precision == Some(0) && number.is_zero() {
        return Ok(());
    }
    let mut buffer = itoa::Buffer::new();
    let (base_mark, digits): (_, Cow<str>) = match (verb.letter, whole.unsigned_abs()) {
        ('b', magnitude) => ("0b", format!("{magnitude:b}").into()),
        ('o', magnitude) => ("0", format!("{magnitude:o}").into()),
        ('x', magnitude) => ("0x", format!("{magnitude:x}").into()),
        ('X', magnitude) => ("0X", format!("{magnitude:X}").into()),
        (_, magnitude) => (
            "",
            u64::try_from(&magnitude)
                .map_or_else(|_| magnitude.to_string().into(), |small| buffer.format(small).into()),
        ),
    };
    let lead = [
        if number.is_negative() { "-" } else { positive_sign(verb) },
        if verb.has('#') { base_mark } else { "" },
    ];
    let filled = if verb.has('0') && !verb.has('-') {
        verb.width.saturating_sub(lead[0].len() + lead[1].len())
    } else {
        0
    };
    write_number(out, verb, lead, verb.precision.unwrap_or(filled), &digits);
    Ok(())
}

fn write_float(out: &mut String, verb: &Verb, number: &Number) {
    if is_too_wide(verb) {
        return write_complaint(out, "Float", number.to_text(Notation::General, None));
    }
    let precision = verb.precision.map(|precision| precision as u32);
    let mut written = match verb.letter {
        'f' => number.to_text(Notation::Fixed, precision.or(Some(6))),
        'e' | 'E' => number.to_text(Notation::Scientific, precision.or(Some(6))),
        _ => number.to_text(Notation::General, precision),
    };
    if verb.letter.is_ascii_uppercase() && !number.is_infinite() {
        written.make_ascii_uppercase();
    }
    let (sign, digits) = match written.split_at(1) {
        ("+", digits) if verb.has(' ') => (" ", digits),
        signed @ ("+" | "-", _) => signed,
        _ => (positive_sign(verb), written.as_str()),
    };
    let filled =
        if verb.has('0') && !number.is_infinite() { verb.width.saturating_sub(sign.len()) } else { 0 };
    write_number(out, verb, [sign, ""], filled, digits);
}
