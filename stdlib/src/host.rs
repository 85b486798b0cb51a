//! The one way to the outside world.

use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// What a path names, after following links.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    File,
    Directory,
    /// A device, pipe or socket.
    Other,
}

/// Read-only files, the clock, randomness and the environment.
///
/// Relative paths start at [`Host::working_directory`].
pub trait Host {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>>;
    fn kind(&self, path: &Path) -> io::Result<FileKind>;
    /// The names in a directory, sorted.
    fn list(&self, directory: &Path) -> io::Result<Vec<String>>;
    /// An absolute path.
    fn working_directory(&self) -> PathBuf;
    fn home_directory(&self) -> Option<PathBuf>;
    fn environment(&self) -> Vec<(String, String)>;
    fn now(&self) -> SystemTime;
    fn fill_random(&self, bytes: &mut [u8]);
}
