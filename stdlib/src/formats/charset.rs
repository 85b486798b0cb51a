//! Character sets by their IANA names, which differ in meaning from the labels of the web.

use std::sync::{LazyLock, OnceLock};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use rustc_hash::FxHashMap;

/// After each `=` comes `unicode`; `multibyte` or `bytewise` for a set that `encoding_rs` knows by the first
/// name; or the code points of the bytes in order, in hexadecimal ranges.
const CHARSETS: &str = include_str!("charsets.txt");

/// A way to write text as bytes.
pub enum Charset {
    /// Big-endian after a byte order mark when written; the mark decides when read.
    Utf16,
    Library(&'static Encoding),
    /// The character of each byte.
    Bytewise(Vec<Option<char>>),
}

impl Charset {
    pub fn find(name: &str) -> Option<&'static Charset> {
        type Slot = (&'static str, OnceLock<Option<Charset>>);
        static BY_NAME: LazyLock<FxHashMap<&str, Slot>> = LazyLock::new(|| {
            let names = |line: &'static str| line.split(' ').take_while(|word| *word != "=");
            let lines = CHARSETS.lines().filter(|line| !line.starts_with('#'));
            lines.flat_map(|line| names(line).map(move |name| (name, (line, OnceLock::new())))).collect()
        });
        let (line, charset) = BY_NAME.get(name.trim().to_ascii_lowercase().as_str())?;
        charset.get_or_init(|| Charset::from_line(line)).as_ref()
    }

    fn from_line(line: &str) -> Option<Charset> {
        let ((label, _), (_, coding)) = line.split_once(' ').zip(line.split_once(" = "))?;
        let library = || Encoding::for_label(label.as_bytes());
        Some(match coding {
            "unicode" if label == "utf-16" => Charset::Utf16,
            "unicode" | "multibyte" => Charset::Library(library()?),
            "bytewise" => Charset::Bytewise(library_table(library()?)),
            ranges => Charset::Bytewise(
                ranges.split(' ').filter_map(code_points).flatten().map(char::from_u32).collect(),
            ),
        })
    }

    /// `None` if the set lacks one of the characters.
    pub fn encode(&self, text: &str) -> Option<Vec<u8>> {
        let utf16 = |order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order);
        match *self {
            Charset::Utf16 => Some([0xfe, 0xff].into_iter().chain(utf16(u16::to_be_bytes)).collect()),
            Charset::Library(encoding) if encoding == UTF_16BE => Some(utf16(u16::to_be_bytes).collect()),
            Charset::Library(encoding) if encoding == UTF_16LE => Some(utf16(u16::to_le_bytes).collect()),
            Charset::Library(encoding) => {
                // The library writes a look-alike for a few characters, which reading back shows.
                let bytes = encoding.encode(text).0.into_owned();
                (self.decode(&bytes).as_deref() == Some(text)).then_some(bytes)
            }
            Charset::Bytewise(ref table) => {
                let bytes: FxHashMap<Option<char>, u8> = table.iter().copied().zip(0..=u8::MAX).collect();
                text.chars().map(|character| bytes.get(&Some(character)).copied()).collect()
            }
        }
    }

    /// `None` if the bytes are not valid in the set.
    pub fn decode(&self, bytes: &[u8]) -> Option<String> {
        let (encoding, bytes) = match (self, bytes) {
            (Charset::Bytewise(table), _) => {
                return bytes.iter().map(|&byte| *table.get(usize::from(byte))?).collect();
            }
            (Charset::Library(encoding), _) => (*encoding, bytes),
            (Charset::Utf16, [0xff, 0xfe, rest @ ..]) => (UTF_16LE, rest),
            (Charset::Utf16, [0xfe, 0xff, rest @ ..] | rest) => (UTF_16BE, rest),
        };
        let text = encoding.decode_without_bom_handling_and_without_replacement(bytes)?;
        (encoding != encoding_rs::GBK || !text.contains(is_missing_from_gbk)).then(|| text.into())
    }
}

/// Terraform's GBK lacks the private-use codes, and the few that were later given characters.
fn is_missing_from_gbk(character: char) -> bool {
    matches!(character, '\u{e000}'..='\u{f8ff}' | '\u{1e3f}' | '\u{9fb4}'..='\u{9fbb}' | '\u{fe10}'..='\u{fe19}')
}

/// The web fills the gaps of a code page with control characters; Terraform leaves them undefined.
fn library_table(encoding: &'static Encoding) -> Vec<Option<char>> {
    let bytes: Vec<u8> = (0..=u8::MAX).collect();
    let is_defined =
        |character: &char| !matches!(*character, '\u{80}'..='\u{9f}' | char::REPLACEMENT_CHARACTER);
    let (characters, _) = encoding.decode_without_bom_handling(&bytes);
    characters.chars().map(|character| Some(character).filter(is_defined)).collect()
}

fn code_points(range: &str) -> Option<std::ops::RangeInclusive<u32>> {
    let (first, last) = range.split_once('-').unwrap_or((range, range));
    Some(u32::from_str_radix(first, 16).ok()?..=u32::from_str_radix(last, 16).ok()?)
}
