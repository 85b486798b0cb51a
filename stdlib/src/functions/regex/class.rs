//! Characters, escapes and classes in Go's regular expressions.

use regex_syntax::hir::{Class, ClassUnicode, ClassUnicodeRange, HirKind};

use super::parser::{Fault, Parser};

/// Each class as the first and last characters of its ranges.
const POSIX_CLASSES: [(&str, &str); 14] = [
    ("alnum", "09AZaz"),
    ("alpha", "AZaz"),
    ("ascii", "\0\x7f"),
    ("blank", "\t\t  "),
    ("cntrl", "\0\x1f\x7f\x7f"),
    ("digit", "09"),
    ("graph", "!~"),
    ("lower", "az"),
    ("print", " ~"),
    ("punct", "!/:@[`{~"),
    ("space", "\t\r  "),
    ("upper", "AZ"),
    ("word", WORD),
    ("xdigit", "09AFaf"),
];
const WORD: &str = "09AZ__az";

/// The scripts whose whole name has four letters. Go knows no script by its four-letter code.
const SHORT_SCRIPTS: [&str; 9] = ["ahom", "cham", "kawi", "lisu", "miao", "modi", "newa", "thai", "toto"];

/// The characters from `low` to `high`, without the surrogates, which no string holds.
pub(super) fn range(low: u32, high: u32) -> ClassUnicode {
    let (low, high) = (char::from_u32(low).unwrap_or('\u{E000}'), char::from_u32(high).unwrap_or('\u{D7FF}'));
    ClassUnicode::new((low <= high).then(|| ClassUnicodeRange::new(low, high)))
}

fn ascii_class(ends: &str) -> ClassUnicode {
    ClassUnicode::new(
        ends.as_bytes().chunks(2).map(|pair| ClassUnicodeRange::new(pair[0].into(), pair[1].into())),
    )
}

/// A general category, or a script with a one-word name.
fn unicode_class(name: &str) -> Option<ClassUnicode> {
    let plain = name.replace(['_', '-', ' '], "").to_ascii_lowercase();
    let look_up =
        |property: &str| match regex_syntax::parse(&format!(r"\p{{{property}={plain}}}")).ok()?.into_kind() {
            HirKind::Class(Class::Unicode(class)) => Some(class),
            HirKind::Literal(one) => {
                let code = str::from_utf8(&one.0).ok()?.chars().next()?.into();
                Some(range(code, code))
            }
            _ => None,
        };
    let is_script = !name.contains('_') && (plain.len() != 4 || SHORT_SCRIPTS.contains(&plain.as_str()));
    match plain.as_str() {
        "cs" | "surrogate" => Some(ClassUnicode::empty()),
        _ => look_up("gc").or_else(|| look_up("sc").filter(|_| is_script)),
    }
}

impl Parser<'_> {
    /// Reads what follows `[`.
    pub fn bracketed_class(&mut self) -> Result<ClassUnicode, Fault> {
        let negated = self.eat("^");
        let mut ranges = Vec::new();
        loop {
            if self.rest.is_empty() {
                return Err("a [ has no ]");
            }
            ranges.extend(self.class_member()?.iter());
            if self.eat("]") {
                return Ok(self.finish_class(ClassUnicode::new(ranges), negated));
            }
        }
    }

    fn class_member(&mut self) -> Result<ClassUnicode, Fault> {
        if self.rest.strip_prefix("[:").is_some_and(|rest| rest.contains(":]")) && self.eat("[:") {
            let negated = self.eat("^");
            let name = self.until(":]");
            let known = POSIX_CLASSES.iter().find(|(known, _)| Some(*known) == name);
            return Ok(self.finish_class(ascii_class(known.ok_or("no class has this name")?.1), negated));
        }
        if let Some(class) = self.escaped_class()? {
            return Ok(class);
        }
        let low = self.character()?;
        let is_range = self.rest.len() > 1 && !self.rest.starts_with("-]") && self.eat("-");
        let high = if is_range { self.character()? } else { low };
        if low <= high { Ok(range(low, high)) } else { Err("a range runs backwards") }
    }

    /// Reads `\d`, `\s`, `\w`, `\p` or their negations.
    pub fn escaped_class(&mut self) -> Result<Option<ClassUnicode>, Fault> {
        let &[b'\\', letter @ (b'd' | b'D' | b's' | b'S' | b'w' | b'W' | b'p' | b'P'), ..] =
            self.rest.as_bytes()
        else {
            return Ok(None);
        };
        self.rest = &self.rest[2..];
        let mut negated = letter.is_ascii_uppercase();
        let class = match letter.to_ascii_lowercase() {
            b'd' => ascii_class("09"),
            b's' => ascii_class("\t\n\x0c\r  "),
            b'w' => ascii_class(WORD),
            _ => {
                let class = if self.eat("{") {
                    negated ^= self.eat("^");
                    self.until("}").and_then(unicode_class)
                } else {
                    self.next_char().and_then(|c| unicode_class(&c.to_string()))
                };
                class.ok_or("no Unicode category or script has this name")?
            }
        };
        Ok(Some(self.finish_class(class, negated)))
    }

    /// Reads one plain or escaped character, and gives its code.
    pub fn character(&mut self) -> Result<u32, Fault> {
        let is_escaped = self.eat("\\");
        let c = self.next_char().ok_or("the pattern ends in a backslash")?;
        let has_octal_next = self.rest.starts_with(|next: char| next.is_digit(8));
        Ok(match c {
            _ if !is_escaped => c.into(),
            '0'..='7' if c == '0' || has_octal_next => self.octal(c as u32 - '0' as u32),
            '1'..='9' => return Err("back-references are not supported"),
            'x' => self.hexadecimal().ok_or(r"a character's code is written \x41 or \x{1F600}")?,
            'a' => 0x07,
            't' => 0x09,
            'n' => 0x0a,
            'v' => 0x0b,
            'f' => 0x0c,
            'r' => 0x0d,
            _ if c.is_ascii() && !c.is_ascii_alphabetic() => c.into(),
            _ => return Err("this escape is not supported"),
        })
    }

    fn octal(&mut self, mut code: u32) -> u32 {
        for digit in self.rest.chars().take(2).map_while(|c| c.to_digit(8)) {
            code = code * 8 + digit;
            self.rest = &self.rest[1..];
        }
        code
    }

    fn hexadecimal(&mut self) -> Option<u32> {
        let digits;
        if self.eat("{") {
            digits = self.until("}")?;
        } else {
            (digits, self.rest) = self.rest.split_at_checked(2)?;
        }
        u32::from_str_radix(digits, 16)
            .ok()
            .filter(|&code| code <= char::MAX.into() && !digits.starts_with('+'))
    }
}
