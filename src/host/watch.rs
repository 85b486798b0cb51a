//! Notices edits to the files that a session has read.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::system::sorted_names;

/// A file's time and length; none where there is no file.
type Stamp = Option<(Option<SystemTime>, u64)>;

#[derive(Debug, Default)]
pub(super) struct Watch {
    files: RefCell<BTreeMap<PathBuf, Stamp>>,
    listings: RefCell<BTreeMap<PathBuf, Vec<String>>>,
}

impl Watch {
    pub(super) fn add_file(&self, path: &Path) {
        self.files.borrow_mut().entry(path.to_owned()).or_insert_with(|| stamp(path));
    }

    pub(super) fn add_listing(&self, directory: PathBuf, names: Vec<String>) {
        self.listings.borrow_mut().entry(directory).or_insert(names);
    }

    /// Calls `reload` after a change. A new file is named only if reloading looked at it, which
    /// leaves out an editor's swap files.
    pub(super) fn on_change(&self, reload: impl FnOnce()) -> BTreeSet<PathBuf> {
        let mut edited = BTreeSet::new();
        for (path, known) in self.files.borrow_mut().iter_mut() {
            let current = stamp(path);
            if std::mem::replace(known, current) != current {
                edited.insert(path.clone());
            }
        }
        let mut added = Vec::new();
        let mut relisted = false;
        for (directory, known) in self.listings.borrow_mut().iter_mut() {
            let names = sorted_names(directory).unwrap_or_default();
            let new_names = names.iter().filter(|name| known.binary_search(name).is_err());
            added.extend(new_names.map(|name| directory.join(name)));
            relisted |= *known != names;
            *known = names;
        }
        if relisted || !edited.is_empty() {
            reload();
        }
        edited.extend(added.into_iter().filter(|path| self.files.borrow().contains_key(path)));
        edited
    }
}

fn stamp(path: &Path) -> Stamp {
    let metadata = fs::metadata(path).ok().filter(fs::Metadata::is_file)?;
    Some((metadata.modified().ok(), metadata.len()))
}

#[cfg(test)]
mod tests {
    use tfsh_stdlib::Host;

    use super::*;
    use crate::host::SystemHost;

    #[test]
    fn names_edited_added_and_removed_files_once() {
        let folder = tempfile::tempdir().unwrap();
        let write = |name: &str, text: &str| fs::write(folder.path().join(name), text).unwrap();
        let host = SystemHost::new(folder.path()).unwrap().watching();
        let load = || {
            for name in host.list(Path::new(".")).unwrap().iter().filter(|name| name.ends_with(".tf")) {
                host.read(Path::new(name)).unwrap();
            }
        };
        write("edited.tf", "");
        write("removed.tf", "");
        write("same.tf", "");
        load();

        write("edited.tf", "locals {}");
        write("added.tf", "");
        write(".edited.tf.swp", "");
        fs::remove_file(folder.path().join("removed.tf")).unwrap();
        assert_eq!(host.on_change(load), ["added.tf", "edited.tf", "removed.tf"].map(PathBuf::from));
        assert!(host.on_change(|| panic!("nothing has changed")).is_empty());
    }
}
