//! `tfsh learn`: opening a course in the shell, and starting a new one.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::SystemTime;

use clap::Args;
use tfsh_stdlib::{FileKind, Host};

use super::course::Course;
use super::progress::Store;
use super::tutor::Tutor;
use crate::host::{SystemHost, unreadable};
use crate::render::{Sink, Style};
use crate::shell::editor::state_folder;
use crate::shell::{Errors, OnError, Options, Purpose, Screen, Session, Status, print_diagnostics};
use crate::syntax::{Diagnostic, Sources};

const STARTER: (&str, &str) = ("01-first-lesson.md", include_str!("starter.md"));

/// The command line of `tfsh learn`.
#[derive(Args)]
pub struct LearnArguments {
    /// A folder of lessons [default: the built-in course]
    #[arg(value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    folder: Option<PathBuf>,

    /// Write a starter lesson in DIR
    #[arg(long, requires = "folder", conflicts_with = "reset")]
    new: bool,

    /// Forget your progress in this course, and start it again
    #[arg(long)]
    reset: bool,
}

/// Runs `tfsh learn`.
pub fn learn(arguments: &LearnArguments, screen: &mut Screen) -> Status {
    let sources = Sources::default();
    let result = match &arguments.folder {
        Some(folder) if arguments.new => write_starter(folder, screen).map_err(Errors::from),
        folder => take_course(folder.as_deref(), arguments.reset, screen),
    };
    result.unwrap_or_else(|errors| {
        print_diagnostics(&errors, &sources, screen);
        Status::Failure
    })
}

fn take_course(folder: Option<&Path>, restart: bool, screen: &mut Screen) -> Result<Status, Errors> {
    let here = SystemHost::new(".").map_err(|error| unreadable("folder", ".", &error))?;
    let here = Rc::new(Unconfigured(here));
    let purpose = if io::stdin().is_terminal() { Purpose::Prompt } else { Purpose::Script };
    let session = match folder {
        Some(folder) => Session::open(&Options::default(), purpose, folder, screen),
        None => Session::with_host(here.clone(), &Options::default(), purpose, screen),
    };
    let Some(mut session) = session else { return Ok(Status::Failure) };
    let (course, key) = match folder {
        Some(folder) => {
            let key = session.host().working_directory().display().to_string();
            (Course::read(&here.0, session.sources(), folder), key)
        }
        None => (Course::built_in(session.sources()), "built-in".to_owned()),
    };
    let store = Store::new(state_folder(), key);
    match course.and_then(|course| Tutor::start(course, store, restart, &mut session, screen)) {
        Ok(tutor) => session.extend(tutor),
        Err(errors) => {
            session.report(&errors, screen);
            return Ok(Status::Failure);
        }
    }
    Ok(session.converse(OnError::KeepGoing, screen))
}

fn write_starter(folder: &Path, screen: &mut Screen) -> Result<Status, Diagnostic> {
    let (path, text) = (folder.join(STARTER.0), STARTER.1);
    let file = fs::create_dir_all(folder).and_then(|()| File::create_new(&path));
    file.and_then(|mut file| file.write_all(text.as_bytes())).map_err(|error| {
        Diagnostic::error("Failed to write file", format!("{} cannot be created: {error}.", path.display()))
    })?;
    screen.line(Style::Plain, &format!("Wrote {}.", path.display()));
    for (purpose, command) in [("Take it: ", "learn"), ("Check it:", "test")] {
        screen.plain(&format!("{purpose} "));
        screen.line(Style::Code, &format!("tfsh {command} {}", folder.display()));
    }
    Ok(Status::Success)
}

/// A folder without its configuration and state, which are no part of the built-in course.
struct Unconfigured(SystemHost);

impl Unconfigured {
    fn visible<'a>(&self, path: &'a Path) -> io::Result<&'a Path> {
        let here = self.working_directory();
        if here.join(path) == here.join("terraform.tfstate") {
            Err(io::ErrorKind::NotFound.into())
        } else {
            Ok(path)
        }
    }
}

impl Host for Unconfigured {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.0.read(self.visible(path)?)
    }

    fn kind(&self, path: &Path) -> io::Result<FileKind> {
        self.0.kind(self.visible(path)?)
    }

    fn list(&self, directory: &Path) -> io::Result<Vec<String>> {
        let here = self.working_directory();
        if here.join(directory) == here { Ok(Vec::new()) } else { self.0.list(directory) }
    }

    fn working_directory(&self) -> PathBuf {
        self.0.working_directory()
    }

    fn home_directory(&self) -> Option<PathBuf> {
        self.0.home_directory()
    }

    fn environment(&self) -> Vec<(String, String)> {
        Vec::new()
    }

    fn now(&self) -> SystemTime {
        self.0.now()
    }

    fn fill_random(&self, bytes: &mut [u8]) {
        self.0.fill_random(bytes);
    }
}
