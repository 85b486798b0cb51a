//! A world that is the same on every machine.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Component, Path, PathBuf};
use std::time::{Duration, SystemTime};

use tfsh_stdlib::{FileKind, Host};

use super::SeededRandom;

const WORKING_DIRECTORY: &str = "/project";
/// 2025-01-01T00:00:00Z.
const NOW: Duration = Duration::from_secs(1_735_689_600);

/// Files held in memory, in a working directory called `/project`, with a stopped clock and seeded randomness.
#[derive(Debug, Default)]
pub struct MemoryHost {
    files: RefCell<BTreeMap<PathBuf, Vec<u8>>>,
    environment: Vec<(String, String)>,
    random: SeededRandom,
}

impl MemoryHost {
    /// An empty folder and an empty environment.
    pub fn new() -> MemoryHost {
        MemoryHost::default()
    }

    /// Adds a file, for chaining.
    #[must_use]
    pub fn with_file(self, path: impl AsRef<Path>, contents: impl Into<Vec<u8>>) -> MemoryHost {
        self.write(path, contents);
        self
    }

    /// Sets an environment variable, for chaining.
    #[must_use]
    pub fn with_variable(mut self, name: &str, value: &str) -> MemoryHost {
        self.environment.push((name.to_owned(), value.to_owned()));
        self
    }

    /// Adds or replaces a file, and the folders above it.
    pub fn write(&self, path: impl AsRef<Path>, contents: impl Into<Vec<u8>>) {
        self.files.borrow_mut().insert(resolve(path.as_ref()), contents.into());
    }
}

impl Host for MemoryHost {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        match self.kind(path)? {
            FileKind::File => Ok(self.files.borrow()[&resolve(path)].clone()),
            _ => Err(io::ErrorKind::IsADirectory.into()),
        }
    }

    fn kind(&self, path: &Path) -> io::Result<FileKind> {
        let path = resolve(path);
        match self.files.borrow().range(path.clone()..).next() {
            Some((file, _)) if *file == path => Ok(FileKind::File),
            Some((file, _)) if file.starts_with(&path) => Ok(FileKind::Directory),
            _ if path == Path::new(WORKING_DIRECTORY) => Ok(FileKind::Directory),
            _ => Err(io::ErrorKind::NotFound.into()),
        }
    }

    fn list(&self, directory: &Path) -> io::Result<Vec<String>> {
        if self.kind(directory)? != FileKind::Directory {
            return Err(io::ErrorKind::NotADirectory.into());
        }
        let (files, directory) = (self.files.borrow(), resolve(directory));
        let names = files.keys().filter_map(|file| file.strip_prefix(&directory).ok()?.iter().next());
        let names: BTreeSet<_> = names.map(|name| name.to_string_lossy().into_owned()).collect();
        Ok(names.into_iter().collect())
    }

    fn working_directory(&self) -> PathBuf {
        WORKING_DIRECTORY.into()
    }

    fn home_directory(&self) -> Option<PathBuf> {
        Some("/home/user".into())
    }

    fn environment(&self) -> Vec<(String, String)> {
        self.environment.clone()
    }

    fn now(&self) -> SystemTime {
        SystemTime::UNIX_EPOCH + NOW
    }

    fn fill_random(&self, bytes: &mut [u8]) {
        self.random.fill(bytes);
    }
}

fn resolve(path: &Path) -> PathBuf {
    let mut resolved = PathBuf::from(WORKING_DIRECTORY);
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir => drop(resolved.pop()),
            other => resolved.push(other),
        }
    }
    resolved
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn folders_follow_from_files() {
        let host = MemoryHost::new().with_file("a/b/c.tf", "x").with_file("a/d", "").with_file("a.tf", "");
        assert_eq!(host.list(Path::new(".")).unwrap(), ["a", "a.tf"]);
        assert_eq!(host.list(Path::new("/project/a")).unwrap(), ["b", "d"]);
        assert_eq!(host.read(Path::new("./a/../a/b/c.tf")).unwrap(), b"x");
        assert_eq!(host.read(Path::new("a")).unwrap_err().kind(), io::ErrorKind::IsADirectory);
        assert_eq!(host.kind(Path::new("b")).unwrap_err().kind(), io::ErrorKind::NotFound);
    }
}
