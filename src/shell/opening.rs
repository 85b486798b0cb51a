//! From options to a session that is ready for its first entry.

use std::io::{self, Read};
use std::path::Path;
use std::rc::Rc;

use tfsh_stdlib::{Budget, Host, Span};

use super::folder::Folder;
use super::options::Input;
use super::session::print_diagnostics;
use super::{Errors, Options, Screen, Session, Setup};
use crate::config::Assignment;
use crate::eval::Runtime;
use crate::graph::{Plan, Settings, Workspace};
use crate::host::{SystemHost, decode_input, unreadable};
use crate::mock::MockOptions;
use crate::render::{Output, ValueOptions, write_plan_json};
use crate::syntax::{Diagnostic, Sources};

/// What a session is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// Entries that are written already. Files are read once.
    Script,
    /// Entries as they are typed. Edited files are picked up.
    Prompt,
    /// To stand in for `terraform console`, with its `-plan` or without, on a terminal or piped.
    Console { plan: bool, attended: bool },
    /// To print one plan, which holds the problems of the configuration too.
    Plan { json: bool },
}

impl Purpose {
    /// Whether there is more than Terraform's language: commands, definitions and `unknown()`.
    pub(super) fn has_commands(self) -> bool {
        !matches!(self, Purpose::Console { attended: false, .. })
    }
}

impl Session {
    /// Opens the folder `from`, or the one that `--chdir` names from there. If that fails, prints why.
    pub fn open(options: &Options, purpose: Purpose, from: &Path, screen: &mut Screen) -> Option<Session> {
        let Setup { chdir, now, seed, .. } = &options.setup;
        let host = SystemHost::new(chdir.as_ref().map_or(from.to_owned(), |chdir| from.join(chdir)));
        let explain = |error: &io::Error| {
            let error = unreadable("folder", &chdir.as_deref().unwrap_or(from).to_string_lossy(), error);
            print_diagnostics([&error], &Sources::default(), screen);
        };
        let host = host.inspect_err(explain).ok()?.with_time(*now).with_seed(*seed);
        let watches = matches!(purpose, Purpose::Prompt | Purpose::Console { attended: true, .. });
        let host = Rc::new(if watches { host.watching() } else { host });
        let session = Session::with_host(host.clone(), options, purpose, screen)?;
        Some(Session { watched: watches.then_some(host), ..session })
    }

    /// Like [`Session::open`], in the host's working directory and with its clock and randomness.
    pub fn with_host(
        host: Rc<dyn Host>,
        options: &Options,
        purpose: Purpose,
        screen: &mut Screen,
    ) -> Option<Session> {
        let sources = Sources::default();
        let loaded = Session::load(host, sources.clone(), options, purpose);
        let explain = |diagnostics: Errors| match purpose {
            Purpose::Plan { json: true } => {
                write_plan_json(
                    screen,
                    &Plan { diagnostics, ..Plan::default() },
                    &sources,
                    ValueOptions::default(),
                );
            }
            _ => print_diagnostics(&diagnostics, &sources, screen),
        };
        let mut session = loaded.map_err(explain).ok()?;
        screen.interrupted = session.budget().interrupt_flag();
        if let Purpose::Plan { .. } = purpose {
            return Some(session);
        }
        let problems = session.workspace.problems().to_vec();
        session.report(&problems, screen);
        if !purpose.has_commands() && problems.iter().any(Diagnostic::is_error) {
            return None;
        }
        let prepared = session.prepare(options, screen);
        session.report(prepared.as_ref().err().map_or(&[], Vec::as_slice), screen);
        prepared.is_ok().then_some(session)
    }

    fn load(
        host: Rc<dyn Host>,
        sources: Sources,
        options: &Options,
        purpose: Purpose,
    ) -> Result<Session, Errors> {
        let setup = &options.setup;
        let folder = Rc::new(Folder::new(host));
        // Going on without a file of values would print wrong answers.
        for assignment in &setup.assignments.0 {
            if let Assignment::File(path) = assignment {
                folder
                    .kind(path)
                    .map_err(|error| unreadable("variables file", &path.to_string_lossy(), &error))?;
            }
        }
        let mock = MockOptions {
            schemas: setup.schema.clone(),
            mocks: setup.mock.clone(),
            state: setup.state.clone(),
            stored: matches!(purpose, Purpose::Console { plan: false, .. }),
        };
        let settings =
            Settings { assignments: setup.assignments.0.clone(), mock, console: !purpose.has_commands() };
        let budget = Budget::new(setup.max_size.unwrap_or(Budget::DEFAULT_LIMIT));
        let runtime = Rc::new(Runtime::new(folder.clone(), budget, sources));
        let console = matches!(purpose, Purpose::Console { .. });
        let value_options = ValueOptions { console, show_sensitive: options.show_sensitive };
        Ok(Session {
            workspace: Workspace::load(runtime.clone(), settings.clone())?.advised_by(crate::explain::advise),
            runtime,
            settings,
            options: Options {
                setup: Setup { chdir: Some(folder.working_directory()), ..setup.clone() },
                ..options.clone()
            },
            folder,
            watched: None,
            purpose,
            output: Output::new(options.output, value_options),
            value_options,
            strict: setup.strict,
            has_failed: false,
            last: None,
            history: Default::default(),
            extensions: Vec::new(),
            loading: Vec::new(),
        })
    }

    fn prepare(&mut self, options: &Options, screen: &mut Screen) -> Result<(), Errors> {
        for input in &options.input {
            self.bind(input, screen)?;
        }
        match &options.setup.scope {
            Some(address) => self.enter_scope(self.option_span("--scope", address)),
            None => Ok(()),
        }
    }

    fn bind(&mut self, Input { name, path }: &Input, screen: &mut Screen) -> Result<(), Errors> {
        let file = path.as_deref().map_or("-".into(), Path::to_string_lossy);
        let bytes = match path {
            Some(path) => self.host().read(path),
            None => {
                let (mut bytes, most) = (Vec::new(), self.budget().limit().saturating_add(1));
                io::stdin().take(most).read_to_end(&mut bytes).map(|_| bytes)
            }
        };
        let bytes = bytes.map_err(|error| unreadable("input file", &file, &error))?;
        self.budget().allow(bytes.len() as u64).map_err(Diagnostic::from)?;
        let is_secret =
            self.peek_address(&format!("var.{name}")).is_some_and(|value| !value.marks().is_empty());
        let discreet = |mut diagnostic: Diagnostic| {
            if is_secret {
                diagnostic.detail =
                    format!("The cause is in {file}, which is not quoted since var.{name} is sensitive.");
            }
            diagnostic
        };
        let (value, warnings) = decode_input(&file, &bytes, self.budget()).map_err(discreet)?;
        self.report(&warnings.into_iter().map(discreet).collect::<Vec<_>>(), screen);
        let span = self.option_span("--input", &format!("{name}={file}"));
        self.workspace.define_value(name, value, span)
    }

    /// Lets a message point at an option's value.
    fn option_span(&self, option: &str, value: &str) -> Span {
        Span { file: self.sources().add(format!("<{option}>"), value), start: 0, end: value.len() as u32 }
    }
}
