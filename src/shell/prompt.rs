//! Connects a session to whoever is at standard input.

use std::io::{self, IsTerminal};
use std::sync::atomic::Ordering;

use super::{OnError, Screen, Session, Status, editor};
use crate::host::Lines;
use crate::syntax::Diagnostic;

impl Session {
    /// Opens the prompt if standard input is a terminal, and otherwise runs what is piped in.
    pub fn converse(&mut self, on_error: OnError, screen: &mut Screen) -> Status {
        if io::stdin().is_terminal() {
            return self.prompt(screen);
        }
        self.run_script(Lines::new(&mut io::stdin().lock(), "<stdin>"), on_error, screen);
        self.status()
    }

    /// Runs entries as they are typed. Their errors are part of the conversation, and do not fail the program.
    pub fn prompt(&mut self, screen: &mut Screen) -> Status {
        screen.attended = screen.look().terminal && io::stderr().is_terminal();
        let interrupted = self.budget().interrupt_flag();
        let handled = ctrlc::set_handler(move || interrupted.store(true, Ordering::Relaxed));
        match handled.map_err(io::Error::other).and_then(|()| editor::run(self, screen)) {
            Ok(()) => Status::Success,
            Err(error) => {
                self.report(
                    &[Diagnostic::error("Failed to read from the terminal", format!("{error}."))],
                    screen,
                );
                Status::Failure
            }
        }
    }
}
