//! The machine that tfsh runs on.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{env, fs, io};

use tfsh_stdlib::{FileKind, Host};

use super::SeededRandom;
use super::watch::Watch;

/// A device such as `/dev/zero` has no end.
const LARGEST_FILE: u64 = 1000 << 20;

/// Real files, seen from one folder. The process's own working directory is never changed.
#[derive(Debug)]
pub struct SystemHost {
    directory: PathBuf,
    now: Option<SystemTime>,
    random: Option<SeededRandom>,
    watch: Option<Watch>,
    /// What came from pipes, as in `--state <(terraform show -json)`, which a reload cannot read again.
    streams: RefCell<BTreeMap<PathBuf, Vec<u8>>>,
}

impl SystemHost {
    /// A host whose relative paths start at `directory`.
    ///
    /// # Errors
    /// If that is not a folder.
    pub fn new(directory: impl AsRef<Path>) -> io::Result<SystemHost> {
        let directory = directory.as_ref();
        if !fs::metadata(directory)?.is_dir() {
            return Err(io::ErrorKind::NotADirectory.into());
        }
        // On Windows a canonical path has a `\\?\` prefix, which would show in `abspath`.
        let directory =
            if cfg!(windows) { std::path::absolute(directory)? } else { directory.canonicalize()? };
        Ok(SystemHost { directory, now: None, random: None, watch: None, streams: RefCell::default() })
    }

    /// Stops the clock at `now`, if given.
    #[must_use]
    pub fn with_time(self, now: Option<SystemTime>) -> SystemHost {
        SystemHost { now, ..self }
    }

    /// Makes randomness repeatable, if a seed is given.
    #[must_use]
    pub fn with_seed(self, seed: Option<u64>) -> SystemHost {
        SystemHost { random: seed.map(|seed| SeededRandom(Cell::new(seed))), ..self }
    }

    /// Remembers what is read, so that the prompt can notice edits.
    #[must_use]
    pub(crate) fn watching(self) -> SystemHost {
        SystemHost { watch: Some(Watch::default()), ..self }
    }

    /// Calls `reload` if anything read so far has changed, and then names the changed files that matter.
    pub(crate) fn on_change(&self, reload: impl FnOnce()) -> Vec<PathBuf> {
        let changed = self.watch.as_ref().map(|watch| watch.on_change(reload)).unwrap_or_default();
        changed.iter().map(|path| path.strip_prefix(&self.directory).unwrap_or(path).to_owned()).collect()
    }

    /// Where `path` is, noting that the session now depends on it.
    fn consult(&self, path: &Path) -> PathBuf {
        let path = self.directory.join(path);
        if let Some(watch) = &self.watch {
            watch.add_file(&path);
        }
        path
    }
}

impl Host for SystemHost {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let path = self.consult(path);
        if let Some(bytes) = self.streams.borrow().get(&path) {
            return Ok(bytes.clone());
        }
        let file = fs::File::open(&path)?;
        let metadata = file.metadata()?;
        let size = metadata.len();
        let mut bytes = Vec::new();
        if size <= LARGEST_FILE {
            bytes.try_reserve_exact(size as usize)?;
            file.take(LARGEST_FILE + 1).read_to_end(&mut bytes)?;
        }
        if size.max(bytes.len() as u64) > LARGEST_FILE {
            let message = format!("it is larger than the limit of {} MiB", LARGEST_FILE >> 20);
            return Err(io::Error::new(io::ErrorKind::FileTooLarge, message));
        }
        if !metadata.is_file() {
            self.streams.borrow_mut().insert(path, bytes.clone());
        }
        Ok(bytes)
    }

    fn kind(&self, path: &Path) -> io::Result<FileKind> {
        let metadata = fs::metadata(self.consult(path))?;
        Ok(match metadata.file_type() {
            kind if kind.is_file() => FileKind::File,
            kind if kind.is_dir() => FileKind::Directory,
            _ => FileKind::Other,
        })
    }

    fn list(&self, directory: &Path) -> io::Result<Vec<String>> {
        let directory = self.directory.join(directory);
        let names = sorted_names(&directory)?;
        if let Some(watch) = &self.watch {
            watch.add_listing(directory, names.clone());
        }
        Ok(names)
    }

    fn working_directory(&self) -> PathBuf {
        self.directory.clone()
    }

    fn home_directory(&self) -> Option<PathBuf> {
        env::home_dir()
    }

    fn environment(&self) -> Vec<(String, String)> {
        let text = |part: std::ffi::OsString| part.to_string_lossy().into_owned();
        env::vars_os().map(|(name, value)| (text(name), text(value))).collect()
    }

    fn now(&self) -> SystemTime {
        self.now.unwrap_or_else(SystemTime::now)
    }

    fn fill_random(&self, bytes: &mut [u8]) {
        match &self.random {
            Some(seeded) => seeded.fill(bytes),
            None => getrandom::fill(bytes).expect("the operating system provides random bytes"),
        }
    }
}

pub(super) fn sorted_names(directory: &Path) -> io::Result<Vec<String>> {
    let name = |entry: io::Result<fs::DirEntry>| Ok(entry?.file_name().to_string_lossy().into_owned());
    let mut names = fs::read_dir(directory)?.map(name).collect::<io::Result<Vec<_>>>()?;
    names.sort_unstable();
    Ok(names)
}
