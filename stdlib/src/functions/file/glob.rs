//! Finding the files for `fileset`.

use std::path::{Path, PathBuf};

use super::{contents, path, pattern};
use crate::{Call, CallError, FileKind, Type, Value};

/// What one look at the disk counts for against the budget, so that links in a loop cannot keep a walk going.
const VISIT_COST: u64 = 1024;

pub(super) fn matching_files(call: &Call, base: &str, pattern: &str) -> Result<Value, CallError> {
    let base = path::clean(Path::new(base));
    // Terraform reads the base as part of the pattern.
    let whole = path::join(&base, pattern);
    let parts: Vec<_> = whole.iter().map(|part| part.to_string_lossy()).collect();
    let mut found = Vec::new();
    let mut pending = vec![(PathBuf::from("."), &parts[..])];
    while let Some((place, parts)) = pending.pop() {
        call.budget.spend(VISIT_COST)?;
        let Some((part, rest)) = parts.split_first() else {
            if call.host.kind(&place).is_ok_and(|kind| kind == FileKind::File) {
                found.push(path::with_slashes(&path::relative(&base, &path::clean(&place))).into());
            }
            continue;
        };
        if !part.contains(pattern::SPECIAL) || Path::new(&**part).has_root() {
            pending.push((place.join(&**part), rest));
            continue;
        }
        for name in call.host.list(&place).unwrap_or_default() {
            let child = place.join(&name);
            if part == "**" {
                match call.host.kind(&child) {
                    Ok(FileKind::Directory) => pending.push((child, parts)),
                    Ok(_) if rest.is_empty() => pending.push((child, rest)),
                    _ => {}
                }
            } else if pattern::matches(part, &name, call.budget)? {
                if let (true, Err(error)) = (rest.is_empty(), call.host.kind(&child)) {
                    return Err(CallError::failed(contents::unreadable(&child.to_string_lossy(), &error)));
                }
                pending.push((child, rest));
            }
        }
        if part == "**" && !rest.is_empty() {
            pending.push((place, rest));
        }
    }
    Ok(Value::set(Type::String, found))
}
