//! `ignore_changes`, which keeps parts of a stored object whatever the configuration says.

use tfsh_stdlib::Value;

use super::values::{rebuild, with_marks_of};
use crate::config::IgnoreChanges;
use crate::syntax::{Step, StepKind};

/// The arguments, with the stored values of those whose changes are ignored.
pub fn ignoring(ignored: &IgnoreChanges, arguments: Value, stored: &Value) -> Value {
    match ignored {
        IgnoreChanges::Nothing => arguments,
        IgnoreChanges::All => {
            let names = arguments.as_dict().map(|dict| dict.keys().to_vec()).unwrap_or_default();
            names.into_iter().fold(arguments, |arguments, name| restore(&arguments, stored, &[name.into()]))
        }
        IgnoreChanges::Paths(paths) => paths.iter().fold(arguments, |arguments, path| {
            let key = |step: &Step| match &step.kind {
                StepKind::Attribute(name) => name.clone().into(),
                StepKind::Index(key) => key.clone(),
            };
            let keys: Vec<_> =
                [path.root.clone().into()].into_iter().chain(path.steps.iter().map(key)).collect();
            restore(&arguments, stored, &keys)
        }),
    }
}

/// `set`, with the part at `path` taken from `stored`.
fn restore(set: &Value, stored: &Value, path: &[Value]) -> Value {
    let [key, rest @ ..] = path else { return with_marks_of(stored, set) };
    let ((plain, marks), (stored, stored_marks)) = (set.unmark(), stored.unmark());
    let position = |container: &Value| match (container, key) {
        (Value::Map(dict) | Value::Object(dict), Value::String(key)) => dict.keys().position(key),
        (Value::List(items) | Value::Tuple(items), Value::Number(index)) => {
            usize::try_from(index.to_i64()?).ok().filter(|index| *index < items.len())
        }
        _ => None,
    };
    let kept = position(stored).map(|position| stored.elements()[position].clone().with_marks(stored_marks));
    match (plain, key, kept) {
        (Value::Map(dict), Value::String(key), kept) if rest.is_empty() => {
            let others = dict.iter().filter(|(name, _)| *name != key).map(|(a, b)| (a.clone(), b.clone()));
            Value::map(
                dict.element_type().clone(),
                others.chain(kept.map(|kept| (key.clone(), kept))).collect(),
            )
        }
        (_, _, Some(kept)) => {
            let at = position(plain);
            rebuild(
                plain,
                |position, item| if at == Some(position) { restore(item, &kept, rest) } else { item.clone() },
            )
        }
        _ => plain.clone(),
    }
    .with_marks(marks)
}
