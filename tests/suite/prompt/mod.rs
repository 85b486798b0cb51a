//! The interactive prompt, driven through a pseudo-terminal.

mod completion;
mod editing;
mod history;
mod picture;
mod terminal;

use std::process::Command;

use terminal::Terminal;

use crate::support::Folder;

const UP: &str = "\x1b[A";
const RIGHT: &str = "\x1b[C";
const CTRL_C: &str = "\x03";
const CTRL_D: &str = "\x04";

impl Folder {
    /// The prompt, opened in this folder, which is also the user's home.
    fn shell(&self) -> Terminal {
        self.shell_with("TERM", "xterm")
    }

    fn shell_with(&self, variable: &str, value: &str) -> Terminal {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tfsh"));
        command.current_dir(self.path()).env_clear().env("HOME", self.path()).env(variable, value);
        command.envs(std::env::var_os("PATH").map(|path| ("PATH", path)));
        Terminal::start(command)
    }
}

/// What a terminal sends when `text` is pasted and Enter is pressed.
fn pasted(text: &str) -> String {
    format!("\x1b[200~{}\x1b[201~\r", text.replace('\n', "\r"))
}
