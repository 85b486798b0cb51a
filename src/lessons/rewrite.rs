//! Replacing lines of a file, and nothing else in it.

use std::fs;
use std::io::{self, Write};
use std::ops::Range;
use std::path::Path;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use tempfile::NamedTempFile;

/// New text for a range of lines, which count from 0.
pub struct Edit {
    pub lines: Range<usize>,
    pub replacement: Vec<String>,
}

/// `original` is the file's bytes, and `text` the same decoded. The edits are in order.
pub fn rewrite(path: &Path, original: &[u8], text: &str, edits: &[Edit]) -> io::Result<()> {
    let path = path.canonicalize()?;
    let permissions = fs::metadata(&path)?.permissions();
    if permissions.readonly() {
        return Err(io::ErrorKind::PermissionDenied.into());
    }
    if fs::read(&path)? != original {
        return Err(io::Error::other("it changed during the run"));
    }
    let mut file = NamedTempFile::new_in(path.parent().unwrap_or(&path))?;
    file.write_all(&encoded_like(original, &edited(text, edits)))?;
    file.as_file().set_permissions(permissions)?;
    file.persist(path)?;
    Ok(())
}

fn edited(text: &str, edits: &[Edit]) -> String {
    let lines: Vec<_> = text.split_inclusive('\n').collect();
    let (mut result, mut done) = (String::new(), 0);
    for edit in edits {
        result.extend(lines[done..edit.lines.start].iter().copied());
        let ending = if result.ends_with("\r\n") { "\r\n" } else { "\n" };
        result.extend(edit.replacement.iter().flat_map(|line| [line, ending]));
        done = edit.lines.end;
    }
    result + &lines[done..].concat()
}

fn encoded_like(original: &[u8], text: &str) -> Vec<u8> {
    let mark = Encoding::for_bom(original);
    let mut bytes = original[..mark.map_or(0, |(_, length)| length)].to_vec();
    match mark.map(|(encoding, _)| encoding) {
        Some(encoding) if encoding == UTF_16LE => {
            bytes.extend(text.encode_utf16().flat_map(u16::to_le_bytes))
        }
        Some(encoding) if encoding == UTF_16BE => {
            bytes.extend(text.encode_utf16().flat_map(u16::to_be_bytes))
        }
        _ => bytes.extend(text.bytes()),
    }
    bytes
}
