//! Finding the files for `fileset`.

use std::path::{Path, PathBuf};

use super::{contents, path, pattern};
use crate::{Call, CallError, FileKind, Type, Value};

/// What one look at the disk counts for against the budget, so that links in a loop cannot keep a walk going.
fn visit_cost(place: &Path) -> u64 {
    128 * place.components().count() as u64
}

pub(super) fn matching_files(call: &Call, base: &str, pattern: &str) -> Result<Value, CallError> {
    let base = path::clean(Path::new(base));
    // Terraform reads the base as part of the pattern.
    let whole = path::join(&base, pattern);
    let parts: Vec<_> = whole.iter().map(|part| part.to_string_lossy()).collect();
    let mut found = Vec::new();
    let mut pending = vec![(PathBuf::from("."), &parts[..])];
    let mut add_if_file = |place: &Path, kind| {
        if kind == FileKind::File {
            found.push(path::with_slashes(&path::relative(&base, &path::clean(place))).into());
        }
    };
    while let Some((place, parts)) = pending.pop() {
        call.budget.spend(visit_cost(&place))?;
        let Some((part, rest)) = parts.split_first() else {
            call.host.kind(&place).into_iter().for_each(|kind| add_if_file(&place, kind));
            continue;
        };
        if !part.contains(pattern::SPECIAL) || Path::new(&**part).has_root() {
            pending.push((place.join(&**part), rest));
            continue;
        }
        for name in call.host.list(&place).unwrap_or_default() {
            let child = place.join(&name);
            if part == "**" {
                call.budget.spend(visit_cost(&child))?;
                match call.host.kind(&child) {
                    Ok(FileKind::Directory) => pending.push((child, parts)),
                    Ok(kind) if rest.is_empty() => add_if_file(&child, kind),
                    _ => {}
                }
            } else if !pattern::matches(part, &name, call.budget)? {
                continue;
            } else if rest.is_empty() {
                let broken =
                    |error| CallError::failed(contents::unreadable(&child.to_string_lossy(), &error));
                add_if_file(&child, call.host.kind(&child).map_err(broken)?);
            } else {
                pending.push((child, rest));
            }
        }
        if part == "**" && !rest.is_empty() {
            pending.push((place, rest));
        }
    }
    Ok(Value::set(Type::String, found))
}
