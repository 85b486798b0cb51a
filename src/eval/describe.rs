//! Short phrases about values and names, for messages.

use tfsh_stdlib::{Value, with_article};

const MAX_QUOTED_CHARS: usize = 60;
const MAX_LISTED_KEYS: usize = 12;

/// Completes "x is …". It gives away nothing but the kind of a marked value.
pub fn describe(value: &Value) -> String {
    let (value, marks) = value.unmark();
    if marks.is_type() {
        return "a type".into();
    }
    if !marks.is_empty() {
        return if marks.is_sensitive() { "a sensitive value" } else { "an ephemeral value" }.into();
    }
    let count = |noun: &str| {
        let length = value.elements().len();
        format!("{} with {length} {noun}{}", kind(value), if length == 1 { "" } else { "s" })
    };
    match value {
        Value::Null(_) => "null".into(),
        Value::Bool(flag) => flag.to_string(),
        Value::Number(number) => shorten(&number.to_string()),
        Value::String(text) => quote(text),
        Value::Unknown(unknown) => {
            let when =
                if unknown.cause().is_only_offline() { "not known offline" } else { "known after apply" };
            if value.is_untyped() { when.into() } else { format!("{}, {when}", kind(value)) }
        }
        Value::Object(_) => count("attribute"),
        _ => count("element"),
    }
}

/// Such as "a list of string" or "an object".
pub(super) fn kind(value: &Value) -> String {
    match value.unmarked() {
        Value::Tuple(_) => "a tuple".into(),
        Value::Object(_) => "an object".into(),
        other => with_article(&other.ty().to_string()),
    }
}

pub(super) fn quote(text: &str) -> String {
    format!("{:?}", shorten(text))
}

fn shorten(text: &str) -> String {
    match text.char_indices().nth(MAX_QUOTED_CHARS) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}

/// Such as `"a", "b" and 3 more`.
pub(super) fn list_keys<'a>(keys: impl ExactSizeIterator<Item = &'a str>) -> String {
    let left_out = keys.len().saturating_sub(MAX_LISTED_KEYS);
    let listed = keys.take(MAX_LISTED_KEYS).map(quote).collect::<Vec<_>>().join(", ");
    if left_out == 0 { listed } else { format!("{listed} and {left_out} more") }
}

/// The candidate that `name` is most likely a misspelling of.
pub fn nearest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    if name.len() > MAX_QUOTED_CHARS * 2 {
        return None;
    }
    let limit = (name.len() / 3).clamp(1, 3);
    let lower = name.to_lowercase();
    let close = candidates.into_iter().filter(|candidate| candidate.len().abs_diff(name.len()) <= limit);
    let scored = close.map(|candidate| (strsim::osa_distance(&lower, &candidate.to_lowercase()), candidate));
    let plausible = scored.filter(|&(distance, candidate)| {
        distance <= limit.min(name.len().saturating_sub(1)) && candidate != name
    });
    plausible.min().map(|(_, candidate)| candidate)
}
