//! What the readers of JSON, YAML and CSV have in common.

use std::fmt;

use crate::{Abort, CallError, Keys, Message, Str, Value};

/// A decoded text.
#[derive(Debug)]
pub struct Document {
    pub value: Value,
    /// In no particular order.
    pub oddities: Vec<Oddity>,
}

/// Something that decoding lost or changed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Oddity {
    /// The value on `lost_line` gave way to the one on `line`.
    RepeatedKey { key: Str, lost_line: usize, line: usize, same_type: bool },
    /// A YAML key such as `on` was read as a bool.
    BooleanKey { written: Str, read: bool, line: usize },
    /// A JSON key was not in Unicode's composed form.
    UncomposedKey { line: usize },
    /// A stray closing bracket ended a JSON text early.
    IgnoredTail { line: usize },
    /// A byte order mark became part of the name of the first CSV column.
    MarkedColumn { name: Str },
    /// A CSV header was written by other rules than those it is read by. `sign` says what shows that.
    ForeignHeader { sign: &'static str },
}

/// Why a text could not be decoded.
#[derive(Debug)]
pub enum DecodeError {
    /// The message is a lower-case phrase. Lines and columns count from 1.
    Invalid {
        line: usize,
        column: usize,
        message: Message,
    },
    Abort(Abort),
}

impl DecodeError {
    /// A mistake at a byte of `text`.
    pub(super) fn at(text: &str, offset: usize, message: impl Into<Message>) -> DecodeError {
        let before = &text[..text.floor_char_boundary(offset)];
        let line_start = before.rfind('\n').map_or(0, |end| end + 1);
        DecodeError::Invalid {
            line: memchr::memchr_iter(b'\n', before.as_bytes()).count() + 1,
            column: before[line_start..].chars().count() + 1,
            message: message.into(),
        }
    }
}

impl fmt::Display for DecodeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            DecodeError::Invalid { line, column, message } => {
                write!(f, "line {line}, column {column}: {message}")
            }
            DecodeError::Abort(abort) => abort.fmt(f),
        }
    }
}

impl std::error::Error for DecodeError {}

impl From<Abort> for DecodeError {
    fn from(abort: Abort) -> DecodeError {
        DecodeError::Abort(abort)
    }
}

impl From<DecodeError> for CallError {
    fn from(error: DecodeError) -> CallError {
        match error {
            DecodeError::Abort(abort) => abort.into(),
            invalid => CallError::failed(invalid.to_string()),
        }
    }
}

/// One key of an object that is being read.
pub(super) struct Entry {
    pub key: Str,
    pub value: Value,
    /// None for a key that a YAML merge brought in: those are meant to be overridden.
    pub line: Option<usize>,
}

/// Makes an object of the entries from `start` on, and removes them. Of entries with one key, the last wins.
pub(super) fn take_object(entries: &mut Vec<Entry>, start: usize, oddities: &mut Vec<Oddity>) -> Value {
    let own = &mut entries[start..];
    if !own.is_sorted_by(|a, b| a.key < b.key) {
        own.sort_by(|a, b| a.key.cmp(&b.key));
        if own.windows(2).any(|pair| pair[0].key == pair[1].key) {
            let mut own = entries.split_off(start);
            own.dedup_by(|later, kept| {
                let repeated = later.key == kept.key;
                if repeated {
                    oddities.extend(repetition(kept, later));
                    std::mem::swap(later, kept);
                }
                repeated
            });
            entries.append(&mut own);
        }
    }
    let keys = Keys::shared(entries[start..].iter().map(|entry| &entry.key));
    Value::object_with_keys(keys, entries.drain(start..).map(|entry| entry.value).collect())
}

fn repetition(lost: &Entry, kept: &Entry) -> Option<Oddity> {
    Some(Oddity::RepeatedKey {
        key: kept.key.clone(),
        lost_line: lost.line?,
        line: kept.line?,
        same_type: lost.value.has_type(&kept.value.ty()),
    })
}
