//! RFC 3339 timestamps.

use std::fmt;

use jiff::SignedDuration;
use jiff::civil::DateTime;

/// The calendar repeats every 400 years. Years are kept this much earlier, so that a sum can pass 9999.
const YEAR_SHIFT: i16 = 4000;

/// A time on a wall clock, and that clock's offset from UTC.
#[derive(Clone, Copy)]
pub(super) struct Moment {
    /// Its year is shifted: use [`Moment::year`].
    pub clock: DateTime,
    pub offset_minutes: i16,
}

/// `timecmp` accepts spellings that the other functions refuse.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Strictness {
    Strict,
    Lenient,
}

struct Reader<'a>(&'a str);

impl Reader<'_> {
    fn eat(&mut self, mark: char) -> bool {
        self.0.strip_prefix(mark).map(|rest| self.0 = rest).is_some()
    }

    /// Reads `count` digits, and then the mark if there is one.
    fn field(&mut self, count: usize, mark: &str) -> Option<i16> {
        let (digits, rest) = self.0.split_at_checked(count)?;
        self.0 = rest.strip_prefix(mark)?;
        digits.parse().ok().filter(|_| !digits.starts_with(['+', '-']))
    }

    fn nanoseconds(&mut self, is_lenient: bool) -> Option<i32> {
        if !(self.eat('.') || (is_lenient && self.eat(','))) {
            return Some(0);
        }
        let digits;
        (digits, self.0) = self.0.split_at(self.0.find(|c: char| !c.is_ascii_digit())?);
        let kept = &digits[..digits.len().min(9)];
        Some(kept.parse::<i32>().ok()? * 10_i32.pow(9 - kept.len() as u32))
    }

    fn offset_minutes(&mut self, is_lenient: bool) -> Option<i16> {
        if self.eat('Z') {
            return Some(0);
        }
        let sign = if self.eat('+') { 1 } else { self.eat('-').then_some(-1)? };
        let (hours, minutes, slack) = (self.field(2, ":")?, self.field(2, "")?, i16::from(is_lenient));
        (hours < 24 + slack && minutes < 60 + slack).then_some(sign * (hours * 60 + minutes))
    }

    fn moment(&mut self, is_lenient: bool) -> Result<Moment, &'static str> {
        let mut date = || Some((self.field(4, "-")?, self.field(2, "-")?, self.field(2, "T")?));
        let (year, month, day) = date().ok_or("it must start with YYYY-MM-DD and a T")?;
        let hour_digits = if is_lenient && self.0.find(':') == Some(1) { 1 } else { 2 };
        let mut time = || {
            Some((
                self.field(hour_digits, ":")?,
                self.field(2, ":")?,
                self.field(2, "")?,
                self.nanoseconds(is_lenient)?,
            ))
        };
        let (hour, minute, second, nanosecond) = time().ok_or("the time must be hh:mm:ss")?;
        let offset_minutes = self.offset_minutes(is_lenient).filter(|_| self.0.is_empty());
        let offset_minutes = offset_minutes.ok_or("it must end with Z, or an offset such as +01:00")?;
        DateTime::new(
            year - YEAR_SHIFT,
            month as i8,
            day as i8,
            hour as i8,
            minute as i8,
            second as i8,
            nanosecond,
        )
        .map(|clock| Moment { clock, offset_minutes })
        .map_err(|_| "there is no such date or time")
    }
}

impl Moment {
    const UNIX_EPOCH: Self =
        Self { clock: DateTime::constant(1970 - YEAR_SHIFT, 1, 1, 0, 0, 0, 0), offset_minutes: 0 };

    pub fn parse(text: &str, strictness: Strictness) -> Result<Self, String> {
        Reader(text).moment(strictness == Strictness::Lenient).map_err(|reason| {
            format!("{text:?} is not an RFC 3339 timestamp like 2024-05-17T09:30:00Z: {reason}")
        })
    }

    pub fn from_system(time: std::time::SystemTime) -> Self {
        Self::UNIX_EPOCH.after(SignedDuration::system_until(std::time::UNIX_EPOCH, time).unwrap_or_default())
    }

    pub fn after(self, duration: SignedDuration) -> Self {
        Self { clock: self.clock.saturating_add(duration), ..self }
    }

    pub fn since_epoch(self) -> SignedDuration {
        self.clock.duration_since(Self::UNIX_EPOCH.clock)
            - SignedDuration::from_mins(self.offset_minutes.into())
    }

    pub fn year(self) -> i16 {
        self.clock.year() + YEAR_SHIFT
    }

    /// The offset with `separator` between hours and minutes, or `for_utc` if it is zero and that is given.
    pub fn zone(self, separator: &str, for_utc: Option<&str>) -> String {
        let (sign, minutes) = (if self.offset_minutes < 0 { '-' } else { '+' }, self.offset_minutes.abs());
        match for_utc {
            Some(name) if minutes == 0 => name.into(),
            _ => format!("{sign}{:02}{separator}{:02}", minutes / 60, minutes % 60),
        }
    }
}

impl fmt::Display for Moment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (sign, year) = (if self.year() < 0 { "-" } else { "" }, self.year().abs());
        let (month, day, zone) = (self.clock.month(), self.clock.day(), self.zone(":", Some("Z")));
        write!(f, "{sign}{year:04}-{month:02}-{day:02}T{:.0}{zone}", self.clock.time())
    }
}
