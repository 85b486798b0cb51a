//! Bytes to text, for every file whose format is ours to define: UTF-8, or UTF-16 with its byte order mark.

use std::borrow::Cow;
use std::io::{self, BufRead};
use std::path::Path;

use encoding_rs::{Decoder, DecoderResult, UTF_8};
use tfsh_stdlib::Host;

use crate::syntax::Diagnostic;

/// Reads a script, lesson, mock, state, schema or input file. Its lines end in `\n`, however it was saved.
///
/// # Errors
/// If the file cannot be read, or is not text. `what` names its purpose, such as "state file".
pub fn read_text(host: &dyn Host, path: &Path, what: &str) -> Result<String, Diagnostic> {
    let name = path.display().to_string();
    let text = decode_text(host.read(path).map_err(|error| unreadable(what, &name, &error))?, &name)?;
    Ok(if text.contains('\r') { text.replace("\r\n", "\n") } else { text })
}

/// The text of the file called `name`, without its byte order mark. LF and CRLF are kept.
///
/// # Errors
/// If the bytes are not text.
pub fn decode_text<'a>(bytes: impl Into<Cow<'a, [u8]>>, name: &str) -> Result<String, Diagnostic> {
    // Plain UTF-8 is taken over as it is, which spares a second copy of a large state file.
    let text = match String::from_utf8(bytes.into().into_owned()) {
        Ok(text) => {
            if text.starts_with('\u{feff}') {
                text.replacen('\u{feff}', "", 1)
            } else {
                text
            }
        }
        Err(other) => {
            let mut text = String::new();
            let (_, is_valid) = decode(&mut UTF_8.new_decoder(), other.as_bytes(), true, &mut text);
            if !is_valid {
                return Err(not_text(name, text.matches('\n').count() + 1));
            }
            text
        }
    };
    Ok(if !text.contains('\n') && text.contains('\r') { text.replace('\r', "\n") } else { text })
}

/// The error for a file that could not be opened or read.
pub fn unreadable(what: &str, name: &str, error: &io::Error) -> Diagnostic {
    let detail = match error.kind() {
        io::ErrorKind::NotFound => format!("{name} does not exist."),
        _ => format!("{name} cannot be read: {error}."),
    };
    Diagnostic::error(format!("Failed to read {what}"), detail)
}

fn not_text(name: &str, line: usize) -> Diagnostic {
    Diagnostic::error("Invalid character encoding", format!("Line {line} of {name} is not valid text."))
        .hint("Save it as UTF-8. UTF-16 works too, if it starts with a byte order mark.")
}

/// Appends text up to the first invalid bytes. Tells how many bytes were used, and whether all were valid.
fn decode(decoder: &mut Decoder, bytes: &[u8], last: bool, text: &mut String) -> (usize, bool) {
    let mut used = 0;
    loop {
        text.reserve(bytes.len() - used + 16);
        let (result, read) = decoder.decode_to_string_without_replacement(&bytes[used..], text, last);
        used += read;
        if result != DecoderResult::OutputFull {
            return (used, result == DecoderResult::InputEmpty);
        }
    }
}

/// The lines of a stream, each available as soon as it has arrived.
pub struct Lines<'a> {
    reader: &'a mut dyn BufRead,
    name: &'a str,
    /// None once the stream has ended.
    decoder: Option<Decoder>,
    decoded: String,
    /// How much of `decoded` has been handed out.
    taken: usize,
    /// Whether invalid bytes follow `decoded`.
    invalid_next: bool,
    number: usize,
}

impl<'a> Lines<'a> {
    pub fn new(reader: &'a mut dyn BufRead, name: &'a str) -> Lines<'a> {
        let decoder = Some(UTF_8.new_decoder());
        Lines { reader, name, decoder, decoded: String::new(), taken: 0, invalid_next: false, number: 0 }
    }

    pub fn name(&self) -> &'a str {
        self.name
    }

    /// The number of the line read last.
    pub fn number(&self) -> usize {
        self.number
    }

    /// Appends the next line to `text`, ending it in `\n`. Returns false at the end of the stream.
    ///
    /// # Errors
    /// If the line is longer than `limit` bytes or cannot be read, which ends the stream; or if it is not
    /// text, in which case what could be read of it is appended.
    pub fn read_into(&mut self, text: &mut String, limit: usize) -> Result<bool, Diagnostic> {
        let start = text.len();
        let mut valid = true;
        self.number += 1;
        loop {
            let rest = &self.decoded[self.taken..];
            let line_break = memchr::memchr(b'\n', rest.as_bytes());
            text.push_str(&rest[..line_break.unwrap_or(rest.len())]);
            self.taken += line_break.map_or(rest.len(), |at| at + 1);
            if line_break.is_some() {
                break;
            }
            valid &= !std::mem::take(&mut self.invalid_next);
            if text.len() > limit {
                self.decoder = None;
                let detail =
                    format!("Line {} of {} passes the limit of {} MiB.", self.number, self.name, limit >> 20);
                return Err(
                    Diagnostic::error("Size limit exceeded", detail).hint("Raise it with --max-size.")
                );
            }
            if !self.refill()? {
                if text.len() == start && valid {
                    return Ok(false);
                }
                break;
            }
        }
        if text[start..].ends_with('\r') {
            text.pop();
        }
        text.push('\n');
        // A comment would swallow the lines after it unnoticed.
        if valid && self.decoder.is_none() && text[start..].contains('\r') && self.number == 1 {
            let detail = format!("The lines of {} end in a carriage return alone.", self.name);
            return Err(
                Diagnostic::error("Invalid character", detail).hint("Save it with LF or CRLF line endings.")
            );
        }
        if valid { Ok(true) } else { Err(not_text(self.name, self.number)) }
    }

    fn refill(&mut self) -> Result<bool, Diagnostic> {
        let Some(mut decoder) = self.decoder.take() else { return Ok(false) };
        self.decoded.clear();
        self.taken = 0;
        let bytes = self.reader.fill_buf().map_err(|error| unreadable("input", self.name, &error))?;
        let ended = bytes.is_empty();
        let (used, valid) = decode(&mut decoder, bytes, ended, &mut self.decoded);
        self.reader.consume(used);
        self.invalid_next = !valid;
        self.decoder = (!ended).then_some(decoder);
        Ok(true)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::host::MemoryHost;

    const CLEAN: &str = "a = \"é日本\"\nb\n";

    fn as_people_save_it() -> [Vec<u8>; 4] {
        let windows = format!("\u{feff}{}", CLEAN.replace('\n', "\r\n"));
        let utf16 = |bytes: fn(u16) -> [u8; 2]| windows.encode_utf16().flat_map(bytes).collect();
        [CLEAN.into(), windows.clone().into(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)]
    }

    /// Each line, or its error's detail, when the stream arrives `chunk` bytes at a time.
    fn lines(bytes: &[u8], chunk: usize) -> Vec<String> {
        let mut reader = io::BufReader::with_capacity(chunk, bytes);
        let mut lines = Lines::new(&mut reader, "x");
        let next = || {
            let mut line = String::new();
            lines
                .read_into(&mut line, 1 << 20)
                .map_or_else(|error| Some(error.detail.clone()), |more| more.then_some(line))
        };
        std::iter::from_fn(next).collect()
    }

    #[test]
    fn marks_and_line_endings_make_no_difference() {
        for bytes in as_people_save_it() {
            for chunk in [1, 2, 3, 100] {
                assert_eq!(lines(&bytes, chunk).concat(), CLEAN);
            }
            let host = MemoryHost::new().with_file("x", bytes);
            assert_eq!(read_text(&host, Path::new("x"), "script").unwrap(), CLEAN);
        }
    }

    #[test]
    fn invalid_bytes_are_blamed_on_their_line() {
        let bytes = b"1\n\"caf\xe9\"\n3\n\xc3";
        assert_eq!(decode_text(bytes, "x").unwrap_err().detail, "Line 2 of x is not valid text.");
        for chunk in [1, 100] {
            let expected = ["1\n", "Line 2 of x is not valid text.", "3\n", "Line 4 of x is not valid text."];
            assert_eq!(lines(bytes, chunk), expected);
        }
    }

    #[test]
    fn the_last_line_needs_no_line_break() {
        assert_eq!(lines(b"1\n2", 100), ["1\n", "2\n"]);
        assert!(lines(b"", 100).is_empty());
    }

    #[test]
    fn an_overlong_line_ends_the_stream() {
        assert_eq!(lines(&vec![b' '; 3 << 20], 4096), ["Line 1 of x passes the limit of 1 MiB."]);
    }
}
