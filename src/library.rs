//! The library's public face.

use std::fmt;
use std::path::Path;
use std::rc::Rc;

use tfsh_stdlib::Value;

use crate::host::{Lines, MemoryHost};
use crate::render::Look;
use crate::shell::{OnError, Options, Outcome, Purpose, Screen, Session, Status};

/// A thread's stack of this many bytes holds the deepest nesting that tfsh accepts, in a debug build too.
///
/// Ordinary input needs no more than a thread's default stack.
pub const STACK_SIZE: usize = 256 << 20;

/// A configuration, and the definitions made on top of it. An entry that fails changes nothing.
pub struct Shell {
    session: Session,
    warnings: String,
}

/// What went wrong. It displays as the program prints it, with the source and the hints.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(String);

impl Shell {
    /// A shell with no files and no environment, whose clock and randomness are the same on every run.
    pub fn new() -> Shell {
        let host = Rc::new(MemoryHost::new());
        Shell::start(|screen| Session::with_host(host, &Options::default(), Purpose::Script, screen))
            .expect("an empty folder has nothing wrong with it")
    }

    /// A shell on the configuration in `folder`, with options as on the command line: `["--var", "a=1"]`.
    ///
    /// # Errors
    /// If an option is wrong, or a file is missing or has a mistake.
    pub fn open(folder: impl AsRef<Path>, options: &[&str]) -> Result<Shell, Error> {
        let options =
            Options::from_words(options).map_err(|why| Error(format!("Error: Invalid option\n  {why}\n")))?;
        Shell::start(|screen| Session::open(&options, Purpose::Script, folder.as_ref(), screen))
    }

    fn start(open: impl FnOnce(&mut Screen) -> Option<Session>) -> Result<Shell, Error> {
        match collect(open) {
            (Some(session), _, warnings) if session.status() == Status::Success => {
                Ok(Shell { session, warnings })
            }
            (_, _, messages) => Err(Error(messages)),
        }
    }

    /// Runs expressions, definitions, blocks and commands, and returns what they print on standard output.
    ///
    /// # Errors
    /// That of the first entry to fail. The entries before it stay in effect.
    pub fn run(&mut self, script: &str) -> Result<String, Error> {
        let (outcome, output, messages) = collect(|screen| {
            self.session.run_script(Lines::new(&mut script.as_bytes(), "<script>"), OnError::Stop, screen)
        });
        self.conclude((outcome != Outcome::Failed).then_some(output), messages)
    }

    /// The value of one expression.
    ///
    /// # Errors
    /// If Terraform would refuse the expression, or it passes a limit.
    pub fn evaluate(&mut self, expression: &str) -> Result<Value, Error> {
        let value = self.session.evaluate(expression);
        let errors = value.as_ref().err().map_or(&[][..], Vec::as_slice);
        let (_, _, messages) = collect(|screen| self.session.report(errors, screen));
        self.conclude(value.ok(), messages)
    }

    /// The warnings since the last call, as the program prints them.
    pub fn take_warnings(&mut self) -> String {
        std::mem::take(&mut self.warnings)
    }

    fn conclude<T>(&mut self, result: Option<T>, messages: String) -> Result<T, Error> {
        let Some(result) = result else { return Err(Error(messages)) };
        self.warnings.push_str(&messages);
        Ok(result)
    }
}

impl Default for Shell {
    fn default() -> Shell {
        Shell::new()
    }
}

/// What `print` returns, and what it wrote to standard output and to standard error.
fn collect<T>(print: impl FnOnce(&mut Screen) -> T) -> (T, String, String) {
    let (mut output, mut messages) = (Vec::new(), Vec::new());
    let result = print(&mut Screen::new((&mut output, Look::default()), (&mut messages, Look::default())));
    let text = |bytes: Vec<u8>| String::from_utf8_lossy(&bytes).into_owned();
    (result, text(output), text(messages))
}

impl Error {
    /// The title of the first error, which is Terraform's where it has one, such as `Invalid index`.
    pub fn title(&self) -> &str {
        let title = |prefix| self.0.lines().find_map(|line| line.strip_prefix(prefix));
        title("Error: ").or_else(|| title("Warning: ")).unwrap_or_default()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.0.trim_end())
    }
}

impl std::error::Error for Error {}
