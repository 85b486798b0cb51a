//! What Tab offers.

use rustyline::completion::Pair;
use tfsh_stdlib::formats::quote;
use tfsh_stdlib::{Value, functions, is_identifier};

use super::cursor::Cursor;
use super::highlight::CONSTANTS;
use super::members::{members, mode_of, value_at};
use super::paths;
use crate::shell::{Argument, Invocation, Session};
use crate::syntax::{Token, TokenKind};

/// Each candidate replaces the text from `start` to the cursor.
#[derive(Default)]
pub(super) struct Completion {
    pub start: usize,
    pub candidates: Vec<Pair>,
}

pub(super) fn complete(session: &mut Session, text: &str, position: usize) -> Completion {
    let (before, after) = text.split_at(position);
    let mut completion = match Invocation::split(before) {
        _ if before.rsplit_once('\n').is_some_and(|(_, line)| line.trim().is_empty()) => {
            Completion { start: position, candidates: vec![pair("", "  ")] }
        }
        Some((name, rest)) => command(session, before, after, name, rest),
        None => expression(session, before, after),
    };
    let candidates = &mut completion.candidates;
    candidates.sort_by(|left, right| left.replacement.cmp(&right.replacement));
    candidates.dedup_by(|left, right| left.replacement == right.replacement);
    completion
}

fn pair(display: impl Into<String>, replacement: impl Into<String>) -> Pair {
    Pair { display: display.into(), replacement: replacement.into() }
}

/// The candidates that go on from `typed`, which ends `before`.
fn matching(before: &str, typed: &str, candidates: impl IntoIterator<Item = Pair>) -> Completion {
    let candidates = candidates.into_iter().filter(|candidate| candidate.replacement.starts_with(typed));
    Completion { start: before.len() - typed.len(), candidates: candidates.collect() }
}

fn command(session: &mut Session, before: &str, after: &str, name: &str, rest: &str) -> Completion {
    if rest.is_empty() {
        let names = session.commands().map(|command| {
            let space = if command.argument == Argument::None { "" } else { " " };
            pair(format!(":{}", command.name), format!("{}{space}", command.name))
        });
        return matching(before, name, names);
    }
    let argument = rest.trim_start_matches('!').trim_start();
    let kind = session.commands().find(|command| command.name == name).map(|command| command.argument);
    match kind {
        Some(Argument::Expression) => expression(session, before, after),
        Some(Argument::Address) => {
            let mut completion = expression(session, before, after);
            completion.candidates.retain(|candidate| !candidate.replacement.ends_with('('));
            completion
        }
        Some(Argument::Path) => {
            let (folder, typed) = paths::split(argument.trim_start_matches('"'));
            matching(before, typed, paths::names_in(session, folder, typed, |name, _| name.into()))
        }
        Some(Argument::Name) => {
            let (mode, typed) = mode_of(argument);
            let types = session.workspace().mock().type_names(mode);
            let functions = functions::all().filter(|_| typed == argument).map(|function| function.name);
            let names = functions.chain(types).filter(|name| name.starts_with(typed));
            matching(before, typed, names.map(|name| pair(name, name)))
        }
        _ => Completion::default(),
    }
}

fn expression(session: &mut Session, before: &str, after: &str) -> Completion {
    use TokenKind::*;
    let cursor = Cursor::after(before);
    let Some(frame) = cursor.frame(0) else { return Completion::default() };
    if let Some(quote) = frame.open.filter(|open| open.kind == OpenQuote) {
        return in_string(session, &cursor, quote, after).unwrap_or_default();
    }
    let last = cursor.tokens.last().filter(|token| token.end == before.len());
    let operand = &before[frame.operand..];
    match last.map(|token| (token.kind, *token)) {
        Some((Identifier | Dot | DoubleColon, _)) => word(session, &cursor, operand),
        Some((OpenBracket, open)) => {
            key(session, &cursor, 1, open, after).unwrap_or_else(|| word(session, &cursor, ""))
        }
        Some((Text | OpenHeredoc | Comment | UnclosedComment | Number, _)) => Completion::default(),
        Some((kind, _)) if kind.is_closer() => Completion::default(),
        _ => word(session, &cursor, ""),
    }
}

/// A name, an address, or an attribute of what comes before the last dot.
fn word(session: &mut Session, cursor: &Cursor, typed: &str) -> Completion {
    let variables: Vec<&str> = cursor.loops().flat_map(|each| &each.names).copied().collect();
    let Some((receiver, name)) = typed.rsplit_once('.') else {
        let words = variables.into_iter().chain(CONSTANTS.into_iter().filter(|_| !typed.is_empty()));
        let mut candidates = addresses(session, typed);
        candidates.extend(words.map(|word| pair(word, word)));
        // With nothing typed, the functions would bury the user's own names.
        let calls = functions::all().filter(|function| !typed.is_empty() && function.name.starts_with(typed));
        candidates
            .extend(calls.map(|function| format!("{}(", function.name)).map(|call| pair(call.clone(), call)));
        return matching(cursor.text, typed, candidates);
    };
    let candidates = if variables.contains(&receiver) { Vec::new() } else { addresses(session, typed) };
    if !candidates.is_empty() {
        return matching(cursor.text, typed, candidates);
    }
    let names = members(session, cursor, receiver).into_iter().filter(|member| member.starts_with(name));
    let candidates = names.map(|member| {
        let access =
            if is_identifier(&member) { format!(".{member}") } else { format!("[{}]", quote::hcl(&member)) };
        pair(access.trim_start_matches('.'), access.as_str())
    });
    Completion { start: cursor.text.len() - name.len() - 1, candidates: candidates.collect() }
}

/// The addresses that start with `typed`, each up to its next dot.
fn addresses(session: &Session, typed: &str) -> Vec<Pair> {
    let shown_from = typed.rfind('.').map_or(0, |dot| dot + 1);
    let candidate = |address: String| {
        let end = address.strip_prefix(typed)?.find('.').map_or(address.len(), |dot| typed.len() + dot + 1);
        Some(pair(&address[shown_from..end], &address[..end]))
    };
    session.workspace().names().into_iter().filter_map(candidate).collect()
}

fn in_string(session: &mut Session, cursor: &Cursor, quote: Token, after: &str) -> Option<Completion> {
    let outer = cursor.frame(1)?;
    if let Some(open) = outer.open.filter(|open| open.kind == TokenKind::OpenBracket) {
        return key(session, cursor, 2, open, after);
    }
    let takes_path = functions::find(outer.callee)?.param(outer.commas)?.name == "path";
    let (folder, typed) = paths::split(&cursor.text[quote.end..]);
    // The folder may be a template, such as "${path.module}/".
    let Value::String(folder) = value_at(session, cursor, &format!("\"{folder}\"")).filter(|_| takes_path)?
    else {
        return None;
    };
    let spell = |name: &str, is_folder: bool| {
        let quoted = quote::hcl(name);
        quoted[1..quoted.len() - usize::from(is_folder || after.starts_with('"'))].to_owned()
    };
    Some(matching(cursor.text, typed, paths::names_in(session, &folder, typed, spell)))
}

/// The keys for the index that `open` starts. The indexed value is in the frame `outward` levels out.
fn key(
    session: &mut Session,
    cursor: &Cursor,
    outward: usize,
    open: Token,
    after: &str,
) -> Option<Completion> {
    let receiver =
        Some(&cursor.text[cursor.frame(outward)?.operand..open.start]).filter(|code| !code.is_empty())?;
    let keys = members(session, cursor, receiver);
    let candidates = keys.iter().map(|key| {
        let quoted = quote::hcl(key);
        let replacement = match after.chars().next() {
            Some('"') => quoted[..quoted.len() - 1].to_owned(),
            Some(']') => quoted.clone(),
            _ => format!("{quoted}]"),
        };
        pair(quoted, replacement)
    });
    let typed = cursor.text[open.end..].trim_start();
    (!keys.is_empty()).then(|| matching(cursor.text, typed, candidates))
}
