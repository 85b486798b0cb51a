//! Piped input as `terraform console` takes it.

use tfsh_stdlib::Value;

use super::{Errors, Screen, Session, Status};
use crate::host::Lines;
use crate::render::Sink;
use crate::syntax::parse_expression;

const HELP: &str = "Pipe in one Terraform expression a line, and the value of the last is printed.\n\
                    For definitions, commands and entries of several lines, leave out \"console\".";

enum Answer {
    Text(&'static str),
    Value(Value),
    Exit,
}

impl Session {
    /// Evaluates each line, and prints only the answer to the last. After an error or `exit` it prints none.
    pub fn run_console(&mut self, mut lines: Lines, screen: &mut Screen) -> Status {
        let printed = self.last_answer(&mut lines).and_then(|answer| {
            match answer {
                Answer::Text(text) => screen.plain(&format!("{text}\n")),
                Answer::Value(value) => {
                    self.print(&value, false, screen)?;
                    // The exit frees it faster.
                    self.last = Some(value);
                }
                Answer::Exit => {}
            }
            Ok(())
        });
        self.has_failed |= printed.is_err();
        self.report(&printed.err().unwrap_or_default(), screen);
        self.status()
    }

    fn last_answer(&mut self, lines: &mut Lines) -> Result<Answer, Errors> {
        let mut answer = Answer::Text("");
        loop {
            let mut line = String::new();
            if !lines.read_into(&mut line, self.line_limit())? {
                return Ok(answer);
            }
            answer = match line.trim() {
                "" => Answer::Text(""),
                "help" => Answer::Text(HELP),
                "exit" => return Ok(Answer::Exit),
                text => {
                    self.budget().reset();
                    let file = self.sources().add_excerpt(lines.name(), text, lines.number());
                    Answer::Value(self.workspace.evaluate(&parse_expression(self.sources(), file)?)?)
                }
            };
        }
    }
}
