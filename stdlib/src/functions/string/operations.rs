//! The string functions that take more than a line.

use std::iter;

use crate::functions::arguments::{text, whole};
use crate::functions::regex;
use crate::{Call, CallError, ELEMENT_SIZE, Type, Value, graphemes};

pub(super) fn indent(call: &Call, args: &[Value]) -> Result<Value, CallError> {
    let spaces = usize::try_from(whole(&args[0]).map_err(CallError::Failed)?).map_err(|_| {
        CallError::failed("the number of spaces must not be negative (Terraform panics here)")
    })?;
    call.budget.allow(spaces as u64)?;
    let indented: String = iter::once('\n').chain(iter::repeat_n(' ', spaces)).collect();
    replace_plain(call, &args[1], "\n", &indented)
}

pub(super) fn replace(call: &Call, args: &[Value]) -> Result<Value, CallError> {
    let (sought, replacement) = (text(&args[1]), text(&args[2]));
    match sought.strip_prefix('/').and_then(|rest| rest.strip_suffix('/')) {
        Some(pattern) => regex::replace(call, text(&args[0]), pattern, replacement),
        None => replace_plain(call, &args[0], sought, replacement),
    }
}

fn replace_plain(call: &Call, subject: &Value, sought: &str, replacement: &str) -> Result<Value, CallError> {
    let written = text(subject);
    let growth = replacement.len().saturating_sub(sought.len()) as u64;
    let size_with =
        |matches: usize| growth.saturating_mul(matches as u64).saturating_add(written.len() as u64);
    if size_with(written.len() + 1) > call.budget.limit() {
        call.budget.allow(size_with(written.matches(sought).count()))?;
    }
    Ok(written.replace(sought, replacement).into())
}

pub(super) fn join(call: &Call, args: &[Value]) -> Result<Value, CallError> {
    let (separator, lists) = (text(&args[0]), &args[1..]);
    if lists.is_empty() {
        return Err(CallError::failed("at least one list is required after the separator"));
    }
    if !lists.iter().all(Value::is_wholly_known) {
        return Ok(Value::unknown(Type::String));
    }
    let mut size = 0;
    for (index, list) in lists.iter().enumerate() {
        for (position, element) in list.elements().iter().enumerate() {
            let null = || {
                CallError::argument(index + 1, format!("element {position} is null; compact removes nulls"))
            };
            size += (element.as_str().ok_or_else(null)?.len() + separator.len()) as u64;
        }
    }
    call.budget.allow(size)?;
    let mut joined = String::with_capacity(size as usize);
    for element in lists.iter().flat_map(Value::elements) {
        joined.push_str(text(element));
        joined.push_str(separator);
    }
    Ok(joined[..joined.len().saturating_sub(separator.len())].into())
}

pub(super) fn split(call: &Call, args: &[Value]) -> Result<Value, CallError> {
    let (separator, written) = (text(&args[0]), text(&args[1]));
    if written.len() as u64 * ELEMENT_SIZE > call.budget.limit() {
        call.budget.allow(written.matches(separator).count() as u64 * ELEMENT_SIZE)?;
    }
    let pieces = match separator.as_bytes() {
        [] => written.split_inclusive(|_| true).map(Value::from).collect(),
        &[byte] => written.split(char::from(byte)).map(Value::from).collect(),
        _ => written.split(separator).map(Value::from).collect(),
    };
    Ok(Value::list(Type::String, pieces))
}

pub(super) fn startswith(_: &Call, args: &[Value]) -> Result<Value, CallError> {
    let prefix = text(&args[1]);
    let known = args[0].as_unknown().map_or_else(|| text(&args[0]), |unknown| unknown.refinements().prefix());
    let is_settled = args[0].is_known() || known.len() >= prefix.len();
    Ok(if is_settled { known.starts_with(prefix).into() } else { Value::unknown(Type::Bool) })
}

pub(super) fn strrev(_: &Call, args: &[Value]) -> Result<Value, CallError> {
    let written = text(&args[0]);
    let mut reversed = vec![0; written.len()];
    let mut end = written.len();
    for cluster in graphemes::split(written) {
        reversed[end - cluster.len()..end].copy_from_slice(cluster.as_bytes());
        end -= cluster.len();
    }
    Ok(String::from_utf8_lossy(&reversed).as_ref().into())
}

pub(super) fn substr(_: &Call, args: &[Value]) -> Result<Value, CallError> {
    let written = text(&args[0]);
    let offset = whole(&args[1]).map_err(CallError::Failed)?;
    let length = whole(&args[2]).map_err(CallError::Failed)?;
    let skipped = if offset < 0 { offset + graphemes::count(written) as i64 } else { offset };
    let rest = &written[graphemes::take(written, skipped.max(0) as usize).len()..];
    // With a negative offset, Terraform takes a length of zero to mean the rest.
    let takes_rest = length < 0 || (length == 0 && offset < 0);
    Ok(if takes_rest { rest } else { graphemes::take(rest, length as usize) }.into())
}

pub(super) fn trim(_: &Call, args: &[Value]) -> Result<Value, CallError> {
    let mut cutset: Vec<char> = text(&args[1]).chars().collect();
    cutset.sort_unstable();
    Ok(text(&args[0]).trim_matches(|c| cutset.binary_search(&c).is_ok()).into())
}
