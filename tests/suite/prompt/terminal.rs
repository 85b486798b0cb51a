//! The real binary on a pseudo-terminal, and the screen that a user would see.

use std::io::{Read, Write};
use std::process::{Child, Command};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use pty_process::blocking::Pty;
use vt100::Screen;

/// Only a test that has failed waits this long.
const PATIENCE: Duration = Duration::from_secs(60);
const ROWS: u16 = 200;
const COLUMNS: u16 = 100;

pub struct Terminal {
    child: Child,
    pty: Arc<Pty>,
    output: Receiver<Vec<u8>>,
    parser: vt100::Parser,
}

impl Terminal {
    /// Runs the command, and waits for its first prompt.
    pub fn start(command: Command) -> Terminal {
        let (pty, other_end) = pty_process::blocking::open().unwrap();
        pty.resize(pty_process::Size::new(ROWS, COLUMNS)).unwrap();
        let child = pty_process::blocking::Command::from(command).spawn(other_end).unwrap();
        let (pty, (sender, output)) = (Arc::new(pty), mpsc::channel());
        let reader = Arc::clone(&pty);
        std::thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(length @ 1..) = (&*reader).read(&mut buffer)
                && sender.send(buffer[..length].to_vec()).is_ok()
            {}
        });
        let size = |count: u16| count.try_into().unwrap();
        let mut terminal =
            Terminal { child, pty, output, parser: vt100::Parser::new(size(ROWS), size(COLUMNS), 0) };
        terminal.wait_for_prompt_below(0);
        terminal
    }

    pub fn screen(&self) -> &Screen {
        self.parser.screen()
    }

    pub fn press(&mut self, keys: impl AsRef<[u8]>) -> &mut Self {
        (&*self.pty).write_all(keys.as_ref()).unwrap();
        self
    }

    /// Presses the keys, and waits for a new, empty prompt. Returns the lines from the old prompt to it.
    pub fn submit(&mut self, keys: impl AsRef<[u8]>) -> String {
        let first = self.screen().cursor_position().0;
        self.press(keys).wait_for_prompt_below(first);
        let lines = self.screen().contents_between(first, 0, self.screen().cursor_position().0, 0);
        lines.lines().map(|line| line.trim_end().to_owned() + "\n").collect()
    }

    /// Waits until the cursor's line, up to the cursor, is `expected`.
    pub fn expect_line(&mut self, expected: &str) -> &mut Self {
        self.wait(expected, |screen| before_cursor(screen) == expected)
    }

    pub fn expect(&mut self, text: &str) -> &mut Self {
        self.wait(text, |screen| screen.contents().contains(text))
    }

    pub fn wait(&mut self, what: &str, is_done: impl Fn(&Screen) -> bool) -> &mut Self {
        while !is_done(self.screen()) {
            match self.output.recv_timeout(PATIENCE) {
                Ok(bytes) => self.parser.process(&bytes),
                Err(error) => panic!("{error} before {what:?} was shown:\n{}", self.screen().contents()),
            }
        }
        self
    }

    fn wait_for_prompt_below(&mut self, row: u16) {
        self.wait("a prompt", |screen| {
            screen.bracketed_paste()
                && screen.cursor_position().0 > row
                && before_cursor(screen).ends_with("> ")
        });
    }

    /// Presses the keys, and returns the exit code.
    pub fn leave(&mut self, keys: &str) -> Option<i32> {
        self.press(keys);
        while self.output.recv_timeout(PATIENCE).is_ok() {}
        self.child.wait().unwrap().code()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn before_cursor(screen: &Screen) -> String {
    let (row, column) = screen.cursor_position();
    let text = screen.rows(0, column).nth(row.into()).unwrap_or_default();
    format!("{text:width$}", width = column.into())
}
