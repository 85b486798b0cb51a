//! The interactive prompt: line editing on top of a [`Session`].

mod complete;
mod cursor;
mod external;
mod helper;
pub(crate) mod highlight;
mod members;
mod menu;
mod paths;
mod recall;
mod signature;

use std::cell::RefCell;
use std::io;
use std::rc::Rc;

use rustyline::error::ReadlineError;
use rustyline::history::MemHistory;
use rustyline::{Behavior, Cmd, ColorMode, CompletionType, Config, Editor, KeyCode, KeyEvent, Modifiers};

pub use recall::state_folder;

use super::{Outcome, Screen, Session};
use crate::render::{Markup, Sink, Style};
use external::{Draft, ExternalEditor};
use helper::Helper;
use recall::SavedHistory;

const GREETING: &str =
    concat!("tfsh ", env!("CARGO_PKG_VERSION"), ". Tab completes, :help lists the commands, Ctrl-D leaves.");

/// Reads and runs entries until the user leaves.
///
/// # Errors
/// If the terminal cannot be used.
pub fn run(session: &mut Session, screen: &mut Screen) -> io::Result<()> {
    screen.notice(GREETING);
    converse(session, screen).map_err(io::Error::other)
}

fn converse(session: &mut Session, screen: &mut Screen) -> rustyline::Result<()> {
    let look = screen.look();
    let config = Config::builder()
        .max_history_size(recall::MAX_ENTRIES)?
        .history_ignore_space(true)
        .completion_type(CompletionType::List)
        .bell_style(rustyline::config::BellStyle::None)
        // The helper always draws the entry, and `look` decides whether in colour.
        .color_mode(ColorMode::Forced)
        .behavior(if look.terminal { Behavior::Stdio } else { Behavior::PreferTerm })
        .build();
    let saved = SavedHistory::load(&config, screen);
    let mut editor = Editor::with_history(config.clone(), MemHistory::with_config(&config))?;
    for entry in saved.entries() {
        editor.add_history_entry(entry.as_str())?;
    }
    editor.bind_sequence(KeyEvent(KeyCode::Enter, Modifiers::ALT), Cmd::Newline);

    let draft = Rc::new(RefCell::new(Draft::default()));
    session.extend(ExternalEditor(Rc::clone(&draft)));
    let (session, saved) = (RefCell::new(session), RefCell::new(saved));
    editor.set_helper(Some(Helper::new(&session, &saved, look)));
    loop {
        let prompt = prompt(&session.borrow());
        let edited = draft.borrow_mut().edited.take();
        let text = match edited {
            Some(text) => {
                screen.message(&highlight::echo(prompt, &text));
                text
            }
            None => match editor.readline(&(prompt.text(), look.render(&prompt))) {
                Ok(text) => text,
                Err(ReadlineError::Interrupted) => continue,
                Err(ReadlineError::Eof) => return Ok(()),
                Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                    screen.notice(
                        "That entry was dropped, because it is not UTF-8. Check the terminal's encoding.",
                    );
                    continue;
                }
                Err(error) => return Err(error),
            },
        };
        editor.add_history_entry(text.as_str())?;
        let mut session = session.borrow_mut();
        if session.run_text(&text, screen) == Outcome::Exit {
            return Ok(());
        }
        if session.sources().secrets(session.sources().add("<history>", text.as_str())).is_empty() {
            saved.borrow_mut().add(&text, screen);
        }
        draft.borrow_mut().remember(text);
    }
}

fn prompt(session: &Session) -> Markup {
    let mut prompt = Markup::new().with(Style::Code, session.workspace().scope());
    prompt.push(Style::Heading, "> ");
    prompt
}
