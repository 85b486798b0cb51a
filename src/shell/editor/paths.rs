//! Completion of file names.

use std::path::Path;

use rustyline::completion::Pair;

use crate::shell::Session;

/// The names in `folder` that start with `typed`, a folder's with a slash after it. `spell` makes each safe to insert.
pub(super) fn names_in(
    session: &Session,
    folder: &str,
    typed: &str,
    spell: impl Fn(&str, bool) -> String,
) -> Vec<Pair> {
    let host = session.host();
    let in_home = folder.strip_prefix("~/").and_then(|rest| Some(host.home_directory()?.join(rest)));
    // Not through the host, which would watch the folder for changes from now on.
    let entries = host.working_directory().join(in_home.as_deref().unwrap_or(Path::new(folder))).read_dir();
    let candidate = |entry: std::fs::DirEntry| {
        let name = entry.file_name().into_string().ok()?;
        let is_hidden = name.starts_with('.') && typed.is_empty();
        (name.starts_with(typed) && !is_hidden && !name.contains(char::is_control)).then(|| {
            let is_folder = entry.path().is_dir();
            let display = if is_folder { name + "/" } else { name };
            Pair { replacement: spell(&display, is_folder), display }
        })
    };
    entries.into_iter().flatten().flatten().filter_map(candidate).collect()
}

/// A path as its folder, with the last slash, and the start of a name.
pub(super) fn split(path: &str) -> (&str, &str) {
    path.split_at(path.rfind('/').map_or(0, |slash| slash + 1))
}
