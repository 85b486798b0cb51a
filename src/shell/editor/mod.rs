//! The line editor.

use std::io;

use rustyline::error::ReadlineError;

use super::{Outcome, Screen, Session};

/// Runs entries as they are typed, until `exit` or Ctrl-D.
pub fn run(session: &mut Session, screen: &mut Screen) -> io::Result<()> {
    let mut editor = rustyline::DefaultEditor::new().map_err(io::Error::other)?;
    loop {
        match editor.readline("> ") {
            Ok(text) if session.run_text(&text, screen) == Outcome::Exit => return Ok(()),
            Ok(_) | Err(ReadlineError::Interrupted) => {}
            Err(ReadlineError::Eof) => return Ok(()),
            Err(error) => return Err(io::Error::other(error)),
        }
    }
}
