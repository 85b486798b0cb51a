//! Terraform's way of writing a command line, turned into clap's.

use std::ffi::OsString;

use clap::{Arg, Command};

/// Options of `terraform plan` that scripts pass by habit. tfsh never asks, locks or refreshes.
const WITHOUT_EFFECT: &[&str] =
    &["-input=false", "-lock=false", "-lock=true", "-refresh=false", "-compact-warnings"];

/// Doubles the dash of `-var`, reads `-plan=true`, and moves a subcommand before the options that precede it.
pub fn respell(command: &Command, words: impl IntoIterator<Item = OsString>) -> Vec<OsString> {
    let options = || {
        let nested = command.get_subcommands().flat_map(Command::get_arguments);
        command.get_arguments().chain(nested)
    };
    let takes_value = |option: &Arg| option.get_action().takes_values();
    let mut respelt = Vec::new();
    let mut words = words.into_iter();
    let mut seen_operand = false;
    while let Some(word) = words.next() {
        let text = word.to_string_lossy();
        if text == "--" {
            respelt.push(word);
            break;
        }
        if WITHOUT_EFFECT.contains(&&*text) {
            continue;
        }
        if !text.starts_with('-') || text == "-" {
            let is_first = !std::mem::replace(&mut seen_operand, true);
            let is_subcommand = is_first && command.find_subcommand(&word).is_some();
            respelt.insert(if is_subcommand { 0 } else { respelt.len() }, word);
            continue;
        }
        let (name, value) = text.split_once('=').map_or((&*text, None), |(name, value)| (name, Some(value)));
        let name = name.trim_start_matches('-');
        let long = options().find(|option| option.get_long() == Some(name));
        let short =
            || options().find(|option| option.get_short().is_some_and(|short| name.chars().eq([short])));
        let value_follows = value.is_none() && long.or_else(short).is_some_and(takes_value);
        let is_flag = long.is_some_and(|option| !takes_value(option));
        let is_long = long.is_some() || matches!(name, "help" | "version");
        match value {
            Some("false") if is_flag => {}
            Some("true") if is_flag => respelt.push(format!("--{name}").into()),
            _ if is_long && !text.starts_with("--") => respelt.push(["-".into(), word].into_iter().collect()),
            _ => respelt.push(word),
        }
        if value_follows {
            respelt.extend(words.next());
        }
    }
    respelt.extend(words);
    respelt
}
