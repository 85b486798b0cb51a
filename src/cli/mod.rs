//! The program: reads the command line, connects the standard streams, and runs what was asked for.

mod arguments;

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, BufReader, IsTerminal};
use std::mem::ManuallyDrop;
use std::path::Path;

use clap::error::ErrorKind;
use clap::{ColorChoice, CommandFactory, FromArgMatches};

use crate::eval::nearest;
use crate::host::{Lines, unreadable};
use crate::render::{Look, Sink};
use crate::shell::{OnError, Options, Outcome, Purpose, Screen, Session, Status, respell};
use arguments::{Action, Arguments, Shell};

/// Runs a command line, whose first word is the program's name. What it built is left for the exit to free.
pub fn run(words: impl IntoIterator<Item = OsString>) -> Status {
    let command = Arguments::command();
    let words = respell(&command, words.into_iter().skip(1));
    let colour =
        if words.iter().any(|word| word == "--no-color") { ColorChoice::Never } else { ColorChoice::Auto };
    let matches = command.color(colour).try_get_matches_from(["tfsh".into()].into_iter().chain(words));
    let arguments = match matches.and_then(|matches| Arguments::from_arg_matches(&matches)) {
        Ok(arguments) => arguments,
        Err(error) => return explain_usage(&error),
    };
    let screen = &mut standard_screen(arguments.no_color);
    let status = match arguments.action {
        None => shell(&arguments.shell, screen),
        Some(action) => perform(action, screen),
    };
    screen.flush();
    screen.failure().map_or(status, |error| after_failed_write(error, status))
}

fn perform(action: Action, screen: &mut Screen) -> Status {
    match action {
        Action::Console { plan, setup } => {
            let purpose = Purpose::Console { plan, attended: io::stdin().is_terminal() };
            let Some(mut session) = open(&setup.into(), purpose, screen) else { return Status::Failure };
            if io::stdin().is_terminal() {
                return session.prompt(screen);
            }
            session.run_console(Lines::new(&mut io::stdin().lock(), "<console-input>"), screen)
        }
        Action::Plan(arguments) => crate::shell::plan(arguments, screen),
        Action::Mock(setup) => crate::shell::mock(setup, screen),
        Action::Learn(arguments) => crate::lessons::learn(&arguments, screen),
        Action::Test(arguments) => crate::lessons::test(&arguments, screen),
        Action::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "tfsh", &mut script);
            screen.plain(&String::from_utf8_lossy(&script));
            Status::Success
        }
    }
}

fn shell(Shell { file, eval, keep_going, options }: &Shell, screen: &mut Screen) -> Status {
    let script = file.as_deref().filter(|&file| file != "-");
    let entries_are_piped = script.is_none() && (file.is_some() || eval.is_empty());
    let piped_inputs = options.input.iter().filter(|input| input.path.is_none()).count();
    if piped_inputs + usize::from(entries_are_piped) > 1 {
        let message = "standard input can be read only once: use one --input NAME=-, with -e or a FILE";
        return explain_usage(&Arguments::command().error(ErrorKind::ArgumentConflict, message));
    }
    let attended = file.is_none() && eval.is_empty() && io::stdin().is_terminal();
    let purpose = if attended { Purpose::Prompt } else { Purpose::Script };
    let Some(mut session) = open(options, purpose, screen) else { return Status::Failure };
    if attended {
        return session.prompt(screen);
    }
    let on_error = if *keep_going { OnError::KeepGoing } else { OnError::Stop };
    let mut outcome = match script {
        Some(path) => run_file(&mut session, path, on_error, screen),
        None if entries_are_piped => {
            session.run_script(Lines::new(&mut io::stdin().lock(), "<stdin>"), on_error, screen)
        }
        None => Outcome::Done,
    };
    for text in eval {
        if !on_error.ends_at(outcome) {
            outcome = session.run_script(Lines::new(&mut text.as_bytes(), "<expression>"), on_error, screen);
        }
    }
    session.status()
}

/// Streams the file, which may be a pipe that another program is still writing.
fn run_file(session: &mut Session, path: &Path, on_error: OnError, screen: &mut Screen) -> Outcome {
    let name = path.to_string_lossy();
    let path = session.host().working_directory().join(path);
    match if path.is_dir() { Err(io::ErrorKind::IsADirectory.into()) } else { File::open(&path) } {
        Ok(file) => session.run_script(Lines::new(&mut BufReader::new(file), &name), on_error, screen),
        Err(error) => {
            let command = Arguments::command();
            let hint = match nearest(&name, command.get_subcommands().map(clap::Command::get_name)) {
                _ if path.is_dir() => format!("To work in that folder: tfsh -C {name}"),
                Some(subcommand) => format!("Did you mean tfsh {subcommand}?"),
                None => "To evaluate an expression, put -e before it.".to_owned(),
            };
            session.report(&[unreadable("script", &name, &error).hint(hint)], screen);
            Outcome::Exit
        }
    }
}

fn open(options: &Options, purpose: Purpose, screen: &mut Screen) -> Option<ManuallyDrop<Session>> {
    Session::open(options, purpose, Path::new("."), screen).map(ManuallyDrop::new)
}

fn standard_screen(no_color: bool) -> Screen<'static> {
    let variable = |name| std::env::var_os(name).unwrap_or_default();
    let colour = !no_color && variable("NO_COLOR").is_empty() && variable("TERM") != "dumb";
    let look = |terminal| Look { colour: colour && terminal, terminal };
    Screen::new(
        (io::stdout(), look(io::stdout().is_terminal())),
        (io::stderr(), look(io::stderr().is_terminal())),
    )
}

/// Prints the help, the version or a mistake in the command line.
fn explain_usage(error: &clap::Error) -> Status {
    let status = if error.use_stderr() { Status::Usage } else { Status::Success };
    match error.print() {
        Err(failure) if status == Status::Success => after_failed_write(&failure, status),
        _ => status,
    }
}

/// A reader that has had enough, such as `head`, is no failure.
fn after_failed_write(error: &io::Error, status: Status) -> Status {
    if error.kind() == io::ErrorKind::BrokenPipe {
        return status;
    }
    let _ = io::Write::write_fmt(
        &mut io::stderr(),
        format_args!("Error: Failed to write the output\n  {error}.\n"),
    );
    Status::Failure
}
