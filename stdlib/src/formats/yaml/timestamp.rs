//! The dates and times that `yamldecode` rewrites in RFC 3339.

use std::ops::RangeInclusive;

use jiff::civil::DateTime;

use crate::Value;

/// Reads `2001-1-2`, `2001-1-2 3:4:5` and `2001-1-2T3:4:5+06:00`. A fraction of a second is dropped.
pub(super) fn read(text: &str) -> Option<Value> {
    let mut rest = Cursor(text);
    let (year, month, day) = (rest.digits(4..=4)?, rest.field('-')?, rest.field('-')?);
    let (mut hour, mut minute, mut second, mut offset) = (0, 0, 0, 0);
    if !rest.0.is_empty() {
        let has_zone = rest.eat(&['T', 't']);
        if !has_zone {
            rest.0 = rest.0.strip_prefix(' ')?.trim_start_matches(' ');
        }
        (hour, minute, second) = (rest.digits(1..=2)? as i8, rest.field(':')?, rest.field(':')?);
        if rest.eat(&['.', ',']) {
            rest.0 = rest.0.strip_prefix(is_digit)?.trim_start_matches(is_digit);
        }
        offset = if has_zone { rest.zone()? } else { 0 };
    }
    let time = DateTime::new(year, month, day, hour, minute, second, 0).ok().filter(|_| rest.0.is_empty())?;
    let sign = if offset < 0 { '-' } else { '+' };
    Some(Value::from(match offset.abs() {
        0 => format!("{time}Z"),
        minutes => format!("{time}{sign}{:02}:{:02}", minutes / 60, minutes % 60),
    }))
}

fn is_digit(character: char) -> bool {
    character.is_ascii_digit()
}

struct Cursor<'a>(&'a str);

impl Cursor<'_> {
    fn eat(&mut self, characters: &[char]) -> bool {
        self.0.strip_prefix(characters).map(|rest| self.0 = rest).is_some()
    }

    fn digits(&mut self, count: RangeInclusive<usize>) -> Option<i16> {
        let (digits, rest) = self.0.split_at(self.0.bytes().take_while(u8::is_ascii_digit).count());
        self.0 = rest;
        count.contains(&digits.len()).then(|| digits.parse().ok())?
    }

    fn field(&mut self, separator: char) -> Option<i8> {
        self.0 = self.0.strip_prefix(separator)?;
        Some(self.digits(1..=2)? as i8)
    }

    /// Minutes east of UTC.
    fn zone(&mut self) -> Option<i16> {
        if self.eat(&['Z']) {
            return Some(0);
        }
        let sign = if self.eat(&['-']) { -1 } else { self.eat(&['+']).then_some(1)? };
        let hours = self.digits(2..=2).filter(|&hours| hours <= 24)?;
        self.0 = self.0.strip_prefix(':')?;
        Some(sign * (hours * 60 + self.digits(2..=2).filter(|&minutes| minutes <= 60)?))
    }
}
