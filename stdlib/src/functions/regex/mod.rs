//! Regular expressions, in the RE2 syntax of Go.

mod class;
mod parser;
mod pattern;

use std::rc::Rc;

use super::Family;
use super::arguments::{string_param, text};
use crate::{Call, CallError, Function, Returns, Type, Value};
use pattern::{Match, Pattern};

const MATCHING: Function =
    Function { params: &[string_param("pattern"), string_param("string")], ..Function::BASE };

pub const FAMILY: Family = Family {
    title: "Regular expressions",
    functions: &[
        Function {
            name: "regex",
            summary: "The first match of an RE2 pattern: a string if it has no groups, a tuple for unnamed groups, \
                      an object for named ones. No match is an error.",
            examples: &[
                (r#"regex("[0-9]+", "web-12")"#, r#""12""#),
                (r#"regex("(\\w+)-(\\d+)", "web-12")"#, r#"["web", "12"]"#),
                (r#"regex("(?P<role>\\w+)-", "web-12")"#, r#"{ role = "web" }"#),
            ],
            returns: Returns::Computed(match_type),
            body: regex,
            ..MATCHING
        },
        Function {
            name: "regexall",
            summary: "A list of every match, each in the form that `regex` gives. It is empty if nothing matches.",
            examples: &[(r#"regexall("[a-z]+", "eu-west-1")"#, r#"tolist(["eu", "west"])"#)],
            returns: Returns::Computed(|args| match_type(args).map(Type::list)),
            body: regexall,
            ..MATCHING
        },
    ],
};

fn pattern_argument(argument: &Value) -> Result<Rc<Pattern>, CallError> {
    let pattern = Pattern::get(text(argument)).map_err(|message| CallError::argument(0, message))?;
    if pattern.groups.iter().any(|name| name.is_empty() != pattern.groups[0].is_empty()) {
        return Err(CallError::argument(
            0,
            "named and unnamed groups cannot be mixed; (?:...) groups without capturing",
        ));
    }
    Ok(pattern)
}

fn match_type(args: &[Value]) -> Result<Type, CallError> {
    if !args[0].is_known() {
        return Ok(Type::Dynamic);
    }
    Ok(shaped(&*pattern_argument(&args[0])?, |_| Value::Null(Type::String)).ty())
}

/// The string, tuple or object that the pattern's groups call for.
fn shaped(pattern: &Pattern, group: impl Fn(usize) -> Value) -> Value {
    let values = (1..=pattern.groups.len()).map(&group);
    match pattern.groups.first() {
        None => group(0),
        Some(name) if name.is_empty() => Value::tuple(values.collect()),
        Some(_) => Value::object(pattern.groups.iter().cloned().zip(values).collect()),
    }
}

fn match_value(pattern: &Pattern, subject: &str, found: &Match) -> Value {
    shaped(pattern, |index| {
        found.group(index).map_or(Value::Null(Type::String), |range| subject[range].into())
    })
}

fn regex(_: &Call, args: &[Value]) -> Result<Value, CallError> {
    let (pattern, subject) = (pattern_argument(&args[0])?, text(&args[1]));
    let (_, found) =
        pattern.find(subject, 0).ok_or(CallError::failed("the pattern matches no part of the string"))?;
    Ok(match_value(&pattern, subject, &found))
}

fn regexall(call: &Call, args: &[Value]) -> Result<Value, CallError> {
    let (pattern, subject) = (pattern_argument(&args[0])?, text(&args[1]));
    let (mut matches, mut size) = (Vec::new(), 0);
    for (_, found) in pattern.find_all(subject) {
        let value = match_value(&pattern, subject, &found);
        size += value.summary().size();
        call.budget.allow(size)?;
        matches.push(value);
    }
    Ok(Value::list(matches.first().map_or_else(|| match_type(args), |first| Ok(first.ty()))?, matches))
}

/// Replaces every match, expanding the references to groups in `replacement`.
pub(super) fn replace(
    call: &Call,
    subject: &str,
    pattern: &str,
    replacement: &str,
) -> Result<Value, CallError> {
    let pattern = Pattern::get(pattern).map_err(CallError::failed)?;
    let (mut out, mut copied) = (String::with_capacity(subject.len()), 0);
    for (whole, found) in pattern.find_all(subject) {
        out.push_str(&subject[copied..whole.start]);
        let mut rest = replacement;
        while let Some((plain, after)) = rest.split_once('$') {
            out.push_str(plain);
            let (inserted, after) = match split_reference(after) {
                Some((name, after)) => {
                    (referenced(&pattern, &found, name).map_or("", |range| &subject[range]), after)
                }
                None => ("$", after.strip_prefix('$').unwrap_or(after)),
            };
            call.budget.allow((out.len() + inserted.len()) as u64)?;
            out.push_str(inserted);
            rest = after;
        }
        call.budget.allow((out.len() + rest.len()) as u64)?;
        out.push_str(rest);
        copied = whole.end;
    }
    out.push_str(&subject[copied..]);
    Ok(out.into())
}

/// The name in `name` or `{name}`, which is as long as it can be, and the text after it.
fn split_reference(text: &str) -> Option<(&str, &str)> {
    let braced = text.strip_prefix('{');
    let start = braced.unwrap_or(text);
    let (name, after) =
        start.split_at(start.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(start.len()));
    let after = if braced.is_some() { after.strip_prefix('}')? } else { after };
    (!name.is_empty()).then_some((name, after))
}

fn referenced(pattern: &Pattern, found: &Match, name: &str) -> Option<std::ops::Range<usize>> {
    match name.parse() {
        Ok(index) if name == "0" || !name.starts_with('0') => found.group(index),
        _ => (1..)
            .zip(&pattern.groups)
            .filter(|(_, group)| **group == name)
            .find_map(|(index, _)| found.group(index)),
    }
}
