//! `:load` and `:save`.

use std::path::Path;

use tfsh_stdlib::FileKind;

use super::Invocation;
use crate::config::Assignment;
use crate::graph::Settings;
use crate::host::{Lines, unreadable};
use crate::shell::{Errors, OnError, Outcome, Screen, Session};
use crate::syntax::{Diagnostic, parse_config_file};

/// Scripts that load scripts in turn share one stack.
const MAX_NESTED_LOADS: usize = 32;

pub(super) fn load(
    session: &mut Session,
    invocation: &Invocation,
    screen: &mut Screen,
) -> Result<(), Errors> {
    let path = invocation.path(session);
    let name = path.to_string_lossy().into_owned();
    let missing = |error| unreadable("file", &name, &error).at(invocation.span);
    if session.host().kind(&path).map_err(missing)? == FileKind::Directory {
        return load_folder(session, &path, screen);
    }
    let ends_in = |endings: &[&str]| endings.iter().any(|ending| name.ends_with(ending));
    let mut settings = session.settings.clone();
    if ends_in(&[".tfvars", ".tfvars.json"]) {
        settings.assignments.push(Assignment::File(path));
    } else if ends_in(&[".tfmock.hcl", ".tftest.hcl"]) {
        settings.mock.mocks.retain(|other| *other != path);
        settings.mock.mocks.push(path);
    } else if ends_in(&[".tf", ".tf.json"]) {
        let bytes = session.host().read(&path).map_err(missing)?;
        let (body, errors) = parse_config_file(session.sources(), &name, bytes);
        return if errors.is_empty() { session.workspace.declare(&body) } else { Err(errors) };
    } else if ends_in(&[".tfstate", ".json"]) {
        settings.mock.state = Some(path);
    } else {
        return load_script(session, &session.host().read(&path).map_err(missing)?, invocation, screen);
    }
    apply(session, settings, screen)
}

fn load_script(
    session: &mut Session,
    mut script: &[u8],
    invocation: &Invocation,
    screen: &mut Screen,
) -> Result<(), Errors> {
    let path = invocation.path(session);
    let name = path.to_string_lossy().into_owned();
    let path = session.host().working_directory().join(path);
    if session.loading.contains(&path) || session.loading.len() == MAX_NESTED_LOADS {
        let detail = format!("{name} loads itself, or scripts nest more than {MAX_NESTED_LOADS} deep.");
        return Err(Diagnostic::error("Nesting limit exceeded", detail).at(invocation.span).into());
    }
    session.loading.push(path);
    let outcome = session.run_script(Lines::new(&mut script, &name), OnError::Stop, screen);
    session.loading.pop();
    if outcome == Outcome::Failed { Err(Errors::new()) } else { Ok(()) }
}

/// The variables, state and mocks that were chosen for the old folder are left behind.
fn load_folder(session: &mut Session, path: &Path, screen: &mut Screen) -> Result<(), Errors> {
    let previous = session.host().working_directory();
    let mut settings = Settings { assignments: Vec::new(), ..session.settings.clone() };
    settings.mock.state = None;
    settings.mock.mocks.clear();
    settings.mock.schemas.iter_mut().for_each(|schema| *schema = previous.join(&schema));
    session.folder.enter(path);
    apply(session, settings, screen).inspect_err(|_| session.folder.enter(&previous))
}

fn apply(session: &mut Session, settings: Settings, screen: &mut Screen) -> Result<(), Errors> {
    session.workspace.reload_with(settings.clone())?;
    session.settings = settings;
    let problems = session.workspace.problems().to_vec();
    session.report(&problems, screen);
    Ok(())
}

pub(super) fn save(
    session: &mut Session,
    invocation: &Invocation,
    screen: &mut Screen,
) -> Result<(), Errors> {
    let script = session.definition_script(|_| true);
    invocation.write_file(session, &script.text)?;
    screen.notice(&format!("Saved {}.", invocation.path(session).display()));
    if script.omits_secrets {
        screen.notice("Sensitive values were saved as unknowns. Only --show-sensitive writes them.");
    }
    Ok(())
}
