//! Reading a file, and remembering which file a text came from.

use std::cell::RefCell;
use std::hash::BuildHasher;
use std::io::{self, ErrorKind};

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::path;
use crate::formats::quote;
use crate::{Call, CallError, Str};

thread_local! {
    /// The paths that `file` has read, by the hash of their text, so that strings need not carry an origin.
    static NAMES: RefCell<FxHashMap<u64, String>> = RefCell::default();
}

/// The file that `file` last read this very text from.
pub fn name_of_contents(text: &str) -> Option<String> {
    NAMES.with_borrow(|names| names.get(&FxBuildHasher.hash_one(text)).cloned())
}

pub(super) fn read_named(call: &Call, name: &str) -> Result<Str, CallError> {
    let text = read_text(call, name)?;
    if !call.has_secrets {
        let name = name.strip_prefix("./").unwrap_or(name).into();
        NAMES.with_borrow_mut(|names| names.insert(FxBuildHasher.hash_one(text.as_str()), name));
    }
    Ok(text)
}

pub fn read_text(call: &Call, name: &str) -> Result<Str, CallError> {
    let bytes = read_bytes(call, name)?;
    String::from_utf8(bytes).map(Str::from).map_err(|error| {
        CallError::failed(match *error.as_bytes() {
            [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => {
                "the file is UTF-16, as PowerShell's > writes; save it as UTF-8"
            }
            _ => "the file is not UTF-8 text; filebase64 and filesha256 take any bytes",
        })
    })
}

/// Failures blame the first argument.
pub fn read_bytes(call: &Call, name: &str) -> Result<Vec<u8>, CallError> {
    let path = path::locate(call.host, name).map_err(|message| CallError::argument(0, message))?;
    let bytes = call.host.read(&path).map_err(|error| CallError::argument(0, unreadable(name, &error)))?;
    call.budget.allow(bytes.len() as u64)?;
    Ok(bytes)
}

pub(super) fn unreadable(name: &str, error: &io::Error) -> String {
    let name = quote::hcl(name);
    match error.kind() {
        ErrorKind::NotFound => format!(
            "there is no file at {name}; a relative path starts at the root module's directory, so a child module \
             needs path.module"
        ),
        _ => format!("{name} cannot be read: {error}"),
    }
}
