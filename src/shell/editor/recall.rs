//! The history that lasts between runs.

use std::io::ErrorKind;
use std::path::PathBuf;

use etcetera::BaseStrategy;
use rustyline::Config;
use rustyline::error::ReadlineError;
use rustyline::history::{FileHistory, History};

use crate::shell::Screen;

pub(super) const MAX_ENTRIES: usize = 1000;

/// The file is read at each start, so a huge paste stays out of it.
const MAX_ENTRY_SIZE: usize = 16 << 10;

/// Where tfsh keeps what it remembers for the user. The folder may not exist yet.
pub fn state_folder() -> Option<PathBuf> {
    let folders = etcetera::choose_base_strategy().ok()?;
    Some(folders.state_dir().unwrap_or_else(|| folders.data_dir()).join("tfsh"))
}

/// Entries that hold no secret. The file is private, and locked while it is read or written.
pub(super) struct SavedHistory {
    entries: FileHistory,
    /// None once the file has proved unusable.
    path: Option<PathBuf>,
}

impl SavedHistory {
    pub fn load(config: &Config, screen: &mut Screen) -> SavedHistory {
        let path = state_folder().map(|folder| folder.join("history"));
        let mut saved = SavedHistory { entries: FileHistory::with_config(config), path };
        match saved.path.as_ref().map(|path| saved.entries.load(path)) {
            Some(Err(ReadlineError::Io(error))) if error.kind() == ErrorKind::NotFound => {}
            Some(Err(error)) => saved.give_up(&error, screen),
            _ => {}
        }
        saved
    }

    pub fn entries(&self) -> impl DoubleEndedIterator<Item = &String> {
        self.entries.iter()
    }

    pub fn add(&mut self, text: &str, screen: &mut Screen) {
        if text.len() <= MAX_ENTRY_SIZE
            && let Err(error) = self.append(text)
        {
            self.give_up(&error, screen);
        }
    }

    fn append(&mut self, text: &str) -> rustyline::Result<()> {
        let (true, Some(path)) = (self.entries.add(text)?, &self.path) else { return Ok(()) };
        path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
        self.entries.append(path)
    }

    fn give_up(&mut self, error: &ReadlineError, screen: &mut Screen) {
        if let Some(path) = self.path.take() {
            screen.notice(&format!("History will not be saved in {}: {error}.", path.display()));
        }
    }
}
