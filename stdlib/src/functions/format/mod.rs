//! `format` and `formatlist`.

mod verb;
mod write;

use super::Family;
use super::arguments::{RETURNS_STRING, RETURNS_STRINGS, string_param, text};
use crate::{Call, CallError, Function, Param, Range, Shape, Type, Value, graphemes};
use verb::Verb;

const FORMATTING: Function = Function {
    params: &[string_param("format")],
    variadic: Some(Param::new("args", Shape::Any).allow_null().allow_unknown().allow_dynamic()),
    ..Function::BASE
};

pub const FAMILY: Family = Family {
    title: "Formatting",
    functions: &[
        Function {
            name: "format",
            summary: "Fills a format string: `%s` takes a string, `%q` quotes it, `%d` takes a whole number, `%f` a \
                      fraction, `%t` a bool, `%v` anything and `%#v` gives JSON. A verb may have flags, a width, a \
                      precision and an argument's number, as in `%-8.2[1]f`.",
            examples: &[
                (r#"format("%s-%03d", "web", 7)"#, r#""web-007""#),
                (r#"format("%.1f%%", 99.96)"#, r#""100.0%""#),
                (r#"format("%[2]v %[1]x", 255, [1, 2])"#, r#""[1,2] ff""#),
            ],
            returns: RETURNS_STRING,
            body: format,
            ..FORMATTING
        },
        Function {
            name: "formatlist",
            summary: "Runs `format` once for each position of the list arguments, which must be of one length. \
                      Other arguments are repeated.",
            examples: &[(r#"formatlist("%s:%d", ["a", "b"], 80)"#, r#"tolist(["a:80", "b:80"])"#)],
            returns: RETURNS_STRINGS,
            body: formatlist,
            ..FORMATTING
        },
    ],
};

fn format(call: &Call, args: &[Value]) -> Result<Value, CallError> {
    let (template, values) = (text(&args[0]), &args[1..]);
    if !values.iter().all(Value::is_wholly_known) {
        let prefix = graphemes::safe_known_prefix(&template[..template.find('%').unwrap_or(0)]);
        let range = if prefix.is_empty() { Range::Any } else { Range::Prefix(prefix.into()) };
        return Ok(Value::unknown_in(Type::String, range));
    }
    let mut out = String::with_capacity(template.len() + 32);
    fill(call, &mut out, template, values)?;
    Ok(out.into())
}

fn fill(call: &Call, out: &mut String, template: &str, values: &[Value]) -> Result<(), CallError> {
    let (mut rest, mut last, mut highest) = (template, 0, 0);
    while let Some(start) = rest.bytes().position(|byte| byte == b'%') {
        out.push_str(&rest[..start]);
        if let Some(after) = rest[start..].strip_prefix("%%") {
            out.push('%');
            rest = after;
            continue;
        }
        let verb = Verb::parse(&rest[start..]).map_err(CallError::failed)?;
        last = verb.argument.unwrap_or(last + 1);
        highest = highest.max(last);
        let value = values.get(last.wrapping_sub(1)).ok_or_else(|| {
            CallError::failed(format!(
                "{} needs value number {last}, but the call gives {}",
                verb.text,
                values.len()
            ))
        })?;
        let whole_text = value.as_str().filter(|_| verb.precision.is_none()).map_or(0, |text| text.len());
        call.budget.allow(out.len().saturating_add(verb.width.max(whole_text)) as u64)?;
        write::write_value(call, out, &verb, value)?;
        rest = &rest[start + verb.text.len()..];
    }
    out.push_str(rest);
    if highest < values.len() {
        return Err(CallError::argument(highest + 1, "no verb in the format string uses this value"));
    }
    Ok(())
}

fn formatlist(call: &Call, args: &[Value]) -> Result<Value, CallError> {
    let (template, values) = (text(&args[0]), &args[1..]);
    let Some(rows) = row_count(values)? else { return Ok(Value::unknown(Type::list(Type::String))) };
    let (mut row, mut out, mut size) = (values.to_vec(), String::new(), 0);
    let mut results = Vec::with_capacity(rows);
    for position in 0..rows {
        for (cell, value) in row.iter_mut().zip(values) {
            if let Some(items) = value.as_seq() {
                *cell = items[position].clone();
            }
        }
        if !row.iter().all(Value::is_wholly_known) {
            results.push(Value::unknown_in(Type::String, Range::Any).caused_by(|| crate::Cause::of(&row)));
            continue;
        }
        out.clear();
        fill(call, &mut out, template, &row).map_err(|error| at_position(error, position))?;
        size += out.len() as u64;
        call.budget.allow(size)?;
        results.push(out.as_str().into());
    }
    Ok(Value::list(Type::String, results))
}

fn at_position(error: CallError, position: usize) -> CallError {
    match error {
        CallError::Argument { message, .. } | CallError::Failed(message) => {
            CallError::failed(format!("for element {position}, {message}"))
        }
        abort => abort,
    }
}

/// The length that the list arguments share, or `None` if one of them cannot be stepped through yet.
fn row_count(values: &[Value]) -> Result<Option<usize>, CallError> {
    let (mut rows, mut is_known) = (None, true);
    for (index, value) in values.iter().enumerate() {
        let (least, most) = match value.as_unknown().map(|unknown| unknown.ty()) {
            Some(Type::Tuple(types)) => (types.len(), types.len()),
            Some(Type::List(_) | Type::Set(_) | Type::Dynamic) => (0, usize::MAX),
            None if value.as_seq().is_some() => value.length_range(),
            _ => continue,
        };
        is_known &= value.is_known() && least == most;
        if least == most && *rows.get_or_insert(least) != least {
            let message = format!("its length is {least}, but an earlier list's is {}", rows.unwrap_or(0));
            return Err(CallError::argument(index + 1, message));
        }
    }
    Ok(is_known.then_some(rows.unwrap_or(1)))
}
