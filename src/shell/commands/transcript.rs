//! `:transcript`: the session so far, as a block that `tfsh test` runs.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use clap::ValueEnum;
use rustc_hash::FxHashSet;
use tfsh_stdlib::Span;

use super::Invocation;
use crate::config::{Assignment, Declaration, Name};
use crate::render::Format;
use crate::shell::session::PROMPT;
use crate::shell::transcript::{self, WILDCARD};
use crate::shell::{Errors, Options, Screen, Session};

/// Commands that would write files or open an editor when the transcript is run.
const LEFT_OUT: [&str; 3] = ["transcript", "save", "edit"];

pub(super) fn save(
    session: &mut Session,
    invocation: &Invocation,
    screen: &mut Screen,
) -> Result<(), Errors> {
    let sources = session.sources();
    let shown = |file| sources.shown(Span { file, start: 0, end: sources.get(file).text.len() as u32 });
    let names = session.history().iter().map(|exchange| sources.get(exchange.entry).name.clone());
    let scripts: FxHashSet<_> = names.filter(|name| **name != *PROMPT).collect();
    let mut exchanges: Vec<_> = session
        .history()
        .iter()
        .map(|exchange| (shown(exchange.entry), repeatable(&exchange.printed, &scripts)))
        .collect();
    exchanges.retain(|(entry, _)| Invocation::split(entry).is_none_or(|(name, _)| !LEFT_OUT.contains(&name)));
    let path = session.host().working_directory().join(invocation.path(session));
    let folder = path.parent().and_then(|folder| folder.canonicalize().ok()).unwrap_or_default();
    let options = fence_options(session, &folder);
    invocation.write_file(session, &transcript::write(&options, &exchanges))?;
    screen.notice(&format!("Saved. tfsh test {} runs it again.", invocation.argument));
    Ok(())
}

/// The lines of `printed`, with a wildcard for what a test would print otherwise: the notice of a reload,
/// the end of a cut value, and places in the `scripts` that the entries came from.
fn repeatable(printed: &str, scripts: &FxHashSet<Rc<str>>) -> Vec<String> {
    let mut lines = transcript::output_lines(printed);
    if printed.lines().last().is_some_and(|last| last.starts_with(WILDCARD)) {
        // The line before the cut may be incomplete.
        lines.truncate(lines.len().saturating_sub(2));
        lines.push(WILDCARD.to_owned());
    }
    let mut is_in_excerpt = false;
    for line in &mut lines {
        let has_gutter =
            line.trim_start_matches(|c: char| c == ' ' || c.is_ascii_digit()).starts_with(['|', '=']);
        is_in_excerpt =
            (is_in_excerpt && has_gutter) || scripts.iter().any(|name| line.contains(&format!("{name}:")));
        if is_in_excerpt || line.starts_with("Reloaded ") {
            WILDCARD.clone_into(line);
        }
    }
    lines.dedup_by(|a, b| a == b && a == WILDCARD);
    lines
}

/// The options that start a like session from `folder`.
fn fence_options(session: &Session, folder: &Path) -> String {
    let Options { input, output, show_sensitive, setup } = &session.options;
    let mut words = Vec::new();
    let mut add = |name: &str, value: &str| {
        // A fence's opening line can hold neither.
        if let Some(value) = shlex::try_quote(value).ok().filter(|value| !value.contains(['\n', '`'])) {
            words.push(format!("--{name} {value}"));
        }
    };
    let chdir = setup.chdir.as_deref().map(|start| relative(start, folder)).filter(|path| path != "");
    let files = [("chdir", chdir.as_slice()), ("state", setup.state.as_slice())];
    for (name, paths) in files.into_iter().chain([("mock", &*setup.mock), ("schema", &*setup.schema)]) {
        paths.iter().for_each(|path| add(name, &path.to_string_lossy()));
    }
    for assignment in &setup.assignments.0 {
        match assignment {
            Assignment::File(path) => add("var-file", &path.to_string_lossy()),
            Assignment::Var(option) if *show_sensitive || is_public(session, option) => add("var", option),
            Assignment::Var(_) => {}
        }
    }
    for (name, path) in input.iter().filter_map(|input| Some((&input.name, input.path.as_ref()?))) {
        add("input", &format!("{name}={}", path.display()));
    }
    let format = output.to_possible_value().filter(|_| *output != Format::default());
    let values = [
        ("scope", setup.scope.clone()),
        ("now", setup.now.and_then(|now| Some(jiff::Timestamp::try_from(now).ok()?.to_string()))),
        ("seed", setup.seed.map(|seed| seed.to_string())),
        ("max-size", setup.max_size.map(|size| format!("{}M", size >> 20))),
        ("output", format.map(|format| format.get_name().to_owned())),
    ];
    for (name, value) in values {
        value.inspect(|value| add(name, value));
    }
    words.extend(show_sensitive.then(|| "--show-sensitive".to_owned()));
    words.join(" ")
}

fn is_public(session: &Session, option: &str) -> bool {
    let name = Name::Variable(option.split('=').next().unwrap_or_default().into());
    matches!(session.workspace.root().get(&name), Some(Declaration::Variable(found)) if found.marks.is_empty())
}

/// Both paths are absolute.
fn relative(path: &Path, from: &Path) -> PathBuf {
    let shared = path.iter().zip(from).take_while(|(a, b)| a == b).count();
    from.iter().skip(shared).map(|_| "..".as_ref()).chain(path.iter().skip(shared)).collect()
}
