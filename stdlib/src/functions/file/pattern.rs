//! Matching one name against one part of a `fileset` pattern.
//!
//! Glob libraries read patterns otherwise than Terraform: here `[!a]` negates nothing, braces end at the first
//! `}`, and a mistake is an error only once a name gets that far with no `*` on the way.

use std::borrow::Cow;

use crate::{Budget, CallError, ELEMENT_SIZE};

/// The characters that make a part of a path a pattern.
pub(super) const SPECIAL: [char; 5] = ['*', '?', '[', '{', '\\'];

const MALFORMED: &str = "the pattern is malformed: each [ and { must be closed before the next /";

pub(super) fn matches(pattern: &str, name: &str, budget: &Budget) -> Result<bool, CallError> {
    // Each way still to try: the rest of the pattern, the rest of the name, and whether a `*` led there.
    let mut pending = vec![(Cow::from(pattern), name, false)];
    while let Some((pattern, name, after_star)) = pending.pop() {
        budget.spend(ELEMENT_SIZE + pattern.len() as u64)?;
        let Some((pattern, name)) = skip_single_characters(&pattern, name) else {
            if after_star { continue } else { return Err(CallError::failed(MALFORMED)) }
        };
        if pattern == Some("*") || (name.is_empty() && matches!(pattern, Some("" | "**"))) {
            return Ok(true);
        }
        let Some(pattern) = pattern.filter(|_| !name.is_empty()) else { continue };
        if let Some(rest) = pattern.strip_prefix('*') {
            let may_start =
                |tail: &&str| rest.starts_with(SPECIAL) || tail.chars().next() == rest.chars().next();
            let tails = name.char_indices().map(|(at, _)| &name[at..]).filter(may_start);
            pending.extend(tails.map(|tail| (rest.to_string().into(), tail, true)));
        } else if let Some(inside) = pattern.strip_prefix('{') {
            match split_unescaped(inside, '}') {
                Some((choices, rest)) => {
                    let ways = choices_of(choices).into_iter().rev().map(|choice| format!("{choice}{rest}"));
                    pending.extend(ways.map(|way| (way.into(), name, after_star)));
                }
                None if after_star => {}
                None => return Err(CallError::failed(MALFORMED)),
            }
        }
    }
    Ok(false)
}

/// Matches up to the next `*` or `{`, or the end of either text. The pattern comes back as `None` where a
/// character differs, and the whole is `None` where the pattern is malformed.
fn skip_single_characters<'p, 'n>(
    mut pattern: &'p str,
    mut name: &'n str,
) -> Option<(Option<&'p str>, &'n str)> {
    while let (Some(first), Some(character)) = (pattern.chars().next(), name.chars().next()) {
        let fits = match first {
            '*' | '{' => break,
            '[' => {
                let class;
                (class, pattern) = split_unescaped(&pattern[1..], ']')?;
                is_in_class(class, character)?
            }
            _ => take_character(&mut pattern)? == character || first == '?',
        };
        if !fits {
            return Some((None, name));
        }
        name = &name[character.len_utf8()..];
    }
    Some((Some(pattern), name))
}

fn is_in_class(class: &str, character: char) -> Option<bool> {
    let mut rest = class.strip_prefix('^').unwrap_or(class);
    let take_end = |rest: &mut &str| if rest.starts_with('-') { None } else { take_character(rest) };
    let mut found = false;
    while !rest.is_empty() {
        let low = take_end(&mut rest)?;
        let is_range = rest.strip_prefix('-').map(|after| rest = after).is_some();
        found |= (low..=if is_range { take_end(&mut rest)? } else { low }).contains(&character);
    }
    (!class.is_empty()).then_some(found != class.starts_with('^'))
}

/// Takes one character, which a backslash may come before.
fn take_character(text: &mut &str) -> Option<char> {
    let mut characters = text.strip_prefix('\\').unwrap_or(text).chars();
    let character = characters.next();
    *text = characters.as_str();
    character
}

fn split_unescaped(text: &str, separator: char) -> Option<(&str, &str)> {
    let (at, _) = text.match_indices(separator).find(|&(at, _)| !text[..at].ends_with('\\'))?;
    Some((&text[..at], &text[at + 1..]))
}

fn choices_of(mut text: &str) -> Vec<&str> {
    let mut choices = Vec::new();
    while let Some((choice, rest)) = split_unescaped(text, ',') {
        choices.push(choice);
        text = rest;
    }
    choices.push(text);
    choices
}
