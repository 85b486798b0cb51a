//! Which exercises a learner has solved, kept between runs.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use tempfile::NamedTempFile;

use crate::host::decode_text;
use crate::syntax::Diagnostic;

const VERSION: u64 = 1;
const FILE: &str = "progress.json";

/// An exercise is written `LESSON/EXERCISE`.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    pub current: Option<String>,
    pub solved: BTreeSet<String>,
}

#[derive(Serialize, Deserialize)]
struct Saved {
    version: u64,
    courses: BTreeMap<String, Progress>,
}

#[derive(Deserialize)]
struct Versioned {
    version: u64,
}

pub struct Store {
    /// `None` once saving has failed, and the learner has been told.
    folder: Option<PathBuf>,
    course: String,
    pub progress: Progress,
}

impl Store {
    pub fn new(folder: Option<PathBuf>, course: String) -> Store {
        Store { folder, course, progress: Progress::default() }
    }

    /// Applies `change` to what is on disk now, so that two shells lose none of each other's work.
    /// Returns warnings.
    pub fn update(&mut self, change: impl Fn(&mut Progress)) -> Vec<Diagnostic> {
        let mut warnings = Vec::new();
        change(&mut self.progress);
        if let Some(folder) = self.folder.clone()
            && let Err(error) = self.update_file(&folder, change, &mut warnings)
        {
            let detail = format!("Cannot use {}: {error}.", folder.join(FILE).display());
            let hint = "The course works all the same. Next time, find your place with :goto.";
            warnings.push(Diagnostic::warning("Progress is not saved", detail).hint(hint));
            self.folder = None;
        }
        warnings
    }

    fn update_file(
        &mut self,
        folder: &Path,
        change: impl Fn(&mut Progress),
        warnings: &mut Vec<Diagnostic>,
    ) -> io::Result<()> {
        fs::create_dir_all(folder)?;
        let lock = File::create(folder.join("progress.lock"))?;
        lock.lock()?;
        let path = folder.join(FILE);
        let mut courses = read(&path, warnings)?;
        let progress = courses.entry(self.course.clone()).or_default();
        let before = progress.clone();
        change(progress);
        self.progress = progress.clone();
        if self.progress == before {
            return Ok(());
        }
        let mut file = NamedTempFile::new_in(folder)?;
        writeln!(file, "{}", serde_json::to_string_pretty(&Saved { version: VERSION, courses })?)?;
        file.as_file().sync_all()?;
        file.persist(path)?;
        Ok(())
    }
}

fn read(path: &Path, warnings: &mut Vec<Diagnostic>) -> io::Result<BTreeMap<String, Progress>> {
    let bytes = match fs::read(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(BTreeMap::new()),
        other => other?,
    };
    let text = decode_text(&bytes, FILE).unwrap_or_default();
    if serde_json::from_str(&text).is_ok_and(|Versioned { version }| version > VERSION) {
        return Err(io::Error::other("a newer tfsh wrote it, so it is left as it is"));
    }
    serde_json::from_str::<Saved>(&text).map(|saved| saved.courses).or_else(|error| {
        let mut aside = path.with_extension("damaged.json");
        let mut number = 1;
        while aside.try_exists()? {
            number += 1;
            aside = path.with_extension(format!("damaged-{number}.json"));
        }
        fs::rename(path, &aside)?;
        let detail = format!("It cannot be read: {error}. It is now {}.", aside.display());
        let hint = "The course starts again. Find your place with :lessons and :goto.";
        warnings.push(Diagnostic::warning("Damaged progress file", detail).hint(hint));
        Ok(BTreeMap::new())
    })
}
