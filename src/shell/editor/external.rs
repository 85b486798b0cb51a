//! `:edit`, which hands an entry to the user's own editor.

use std::cell::RefCell;
use std::io::{self, Write};
use std::process;
use std::rc::Rc;

use crate::host::decode_text;
use crate::shell::{Argument, Command, Errors, Extension, Invocation, Screen, Session};
use crate::syntax::Diagnostic;

const EDIT: Command = Command::new(
    "edit",
    Argument::Address,
    "[ADDRESS]",
    "Change the last entry, or a definition, in $EDITOR",
);

/// What passes between the prompt and the editor.
#[derive(Default)]
pub(super) struct Draft {
    last: String,
    /// To be run next, as if it were typed.
    pub edited: Option<String>,
}

impl Draft {
    pub fn remember(&mut self, text: String) {
        if !text.trim().is_empty() && Invocation::split(&text).is_none_or(|(name, _)| name != EDIT.name) {
            self.last = text;
        }
    }
}

pub(super) struct ExternalEditor(pub Rc<RefCell<Draft>>);

impl Extension for ExternalEditor {
    fn commands(&self) -> &'static [Command] {
        &[EDIT]
    }

    fn run(
        &mut self,
        session: &mut Session,
        invocation: &Invocation,
        screen: &mut Screen,
    ) -> Result<(), Errors> {
        let mut draft = self.0.borrow_mut();
        let text =
            if invocation.is_bare() { draft.last.clone() } else { definition(session, invocation.argument) };
        screen.flush();
        let program = editor_program();
        let bytes = edit(&program, &text).map_err(|error| {
            Diagnostic::error("Failed to run the editor", format!("{program}: {error}. Nothing was run."))
                .hint("VISUAL or EDITOR names the program.")
        })?;
        let edited = decode_text(&bytes, "the edited file")?.replace("\r\n", "\n");
        draft.edited = Some(edited.trim().to_owned()).filter(|text| !text.is_empty());
        Ok(())
    }
}

/// The entry that defined `address`, or else the start of one.
fn definition(session: &Session, address: &str) -> String {
    let (workspace, local) = (session.workspace(), format!("local.{address}"));
    let found = workspace.definitions().into_iter().rfind(|definition| {
        definition.scope == workspace.scope() && [address, &local].contains(&definition.address.as_str())
    });
    found
        .and_then(|found| found.span)
        .map_or_else(|| format!("{address} = "), |span| session.sources().snippet(span))
}

fn editor_program() -> String {
    let chosen = ["VISUAL", "EDITOR"].into_iter().filter_map(|name| std::env::var(name).ok());
    let fallback = if cfg!(windows) { "notepad" } else { "vi" };
    { chosen }.find(|program| !program.trim().is_empty()).unwrap_or_else(|| fallback.into())
}

fn edit(program: &str, text: &str) -> io::Result<Vec<u8>> {
    let words = shlex::split(program).unwrap_or_default();
    let (name, arguments) = words.split_first().ok_or_else(|| io::Error::other("its quotes do not match"))?;
    let mut file = tempfile::Builder::new().prefix("tfsh-").suffix(".hcl").tempfile()?;
    writeln!(file, "{text}")?;
    let path = file.into_temp_path();
    let status = process::Command::new(name).args(arguments).arg(&path).status()?;
    if status.success() { std::fs::read(&path) } else { Err(io::Error::other(status.to_string())) }
}
