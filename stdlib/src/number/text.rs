//! Writing numbers as text.

use std::fmt::{self, Write};

use super::digits::Digits;
use super::{INTEGER_PRECISION, Number, Repr};

/// The layouts of `%f`, `%e` and `%g`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Notation {
    Fixed,
    Scientific,
    General,
}

/// An inline fraction agrees with its float to more digits than this.
const TRUSTED_DIGITS: i64 = 140;

impl Notation {
    /// How many significant digits a precision asks for.
    fn kept(self, precision: i64, point: i64) -> i64 {
        match self {
            Self::Fixed => point + precision,
            Self::Scientific => precision + 1,
            Self::General => precision.max(1),
        }
    }
}

impl Number {
    /// Ten significant digits: the text by which Terraform orders the collections within a set.
    pub fn hash_text(&self) -> String {
        self.to_text(Notation::General, Some(10))
    }

    /// Text in the manner of `printf`. With no precision, it has the fewest digits that identify the number.
    pub fn to_text(&self, notation: Notation, precision: Option<u32>) -> String {
        let mut out = String::new();
        // Writing to a string cannot fail.
        let _ = self.write(&mut out, notation, precision.map(i64::from));
        out
    }

    fn write(&self, out: &mut impl Write, notation: Notation, precision: Option<i64>) -> fmt::Result {
        if self.is_infinite() {
            return out.write_str(if self.is_negative() { "-Inf" } else { "+Inf" });
        }
        if self.is_negative() || matches!(&self.0, Repr::Big(float) if float.negative) {
            out.write_char('-')?;
        }
        let digits = match precision {
            Some(precision) => self.rounded_digits(notation, precision),
            None => self.shortest_digits(),
        };
        let (all_fixed, all_scientific) = ((digits.len() - digits.point).max(0), digits.len() - 1);
        match notation {
            Notation::Fixed => write_fixed(out, &digits, precision.unwrap_or(all_fixed)),
            Notation::Scientific => write_scientific(out, &digits, precision.unwrap_or(all_scientific)),
            Notation::General if (-4..precision.unwrap_or(6).max(1)).contains(&(digits.point - 1)) => {
                write_fixed(out, &digits, all_fixed)
            }
            Notation::General => write_scientific(out, &digits, all_scientific),
        }
    }

    fn inline_digits(&self) -> Option<Digits> {
        let (digits, scale) = self.inline()?;
        Some(Digits::scaled(itoa::Buffer::new().format(digits.unsigned_abs()), scale.into()))
    }

    /// Whether the number is whole and has the precision to tell it from its neighbours.
    fn prints_every_digit(&self) -> bool {
        matches!(self.0, Repr::Integer { value, precision }
            if precision >= INTEGER_PRECISION || value.unsigned_abs() >> precision == 0)
    }

    fn shortest_digits(&self) -> Digits {
        self.inline_digits()
            .filter(|_| self.prints_every_digit() || !self.is_integer())
            .unwrap_or_else(|| Digits::shortest(&self.float()))
    }

    fn rounded_digits(&self, notation: Notation, precision: i64) -> Digits {
        // An inline fraction lies a little to one side of its digits, which decides a tie.
        let trusted = |digits: &Digits| {
            let kept = notation.kept(precision, digits.point);
            self.is_integer() || (kept < TRUSTED_DIGITS && !digits.is_tie(kept))
        };
        let mut digits = self.inline_digits().filter(trusted).unwrap_or_else(|| {
            let float = self.float();
            let most_whole_digits = float.magnitude().max(0) / 3 + 1;
            Digits::leading(&float.mantissa, float.exponent, notation.kept(precision, most_whole_digits) + 1)
        });
        digits.round(notation.kept(precision, digits.point));
        digits
    }
}

fn write_run(out: &mut impl Write, digits: &Digits, range: std::ops::Range<i64>) -> fmt::Result {
    range.into_iter().try_for_each(|index| out.write_char(digits.at(index).into()))
}

fn write_fixed(out: &mut impl Write, digits: &Digits, decimals: i64) -> fmt::Result {
    if digits.point > 0 {
        write_run(out, digits, 0..digits.point)?
    } else {
        out.write_char('0')?
    }
    if decimals > 0 {
        out.write_char('.')?;
    }
    write_run(out, digits, digits.point..digits.point + decimals)
}

fn write_scientific(out: &mut impl Write, digits: &Digits, decimals: i64) -> fmt::Result {
    out.write_char(digits.at(0).into())?;
    if decimals > 0 {
        out.write_char('.')?;
    }
    write_run(out, digits, 1..1 + decimals)?;
    write!(out, "e{:+03}", if digits.len() == 0 { 0 } else { digits.point - 1 })
}

/// The text that converting to a string gives: the shortest digits, and never an exponent.
impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_plainly(f)
    }
}

impl Number {
    /// Appends what `Display` gives, without the cost of a formatter.
    #[inline]
    pub fn append_to(&self, out: &mut String) {
        _ = self.write_plainly(out);
    }

    #[inline]
    fn write_plainly(&self, f: &mut impl Write) -> fmt::Result {
        match self.0 {
            Repr::Integer { value, .. } if self.prints_every_digit() => {
                f.write_str(itoa::Buffer::new().format(value))
            }
            _ => self.write(f, Notation::Fixed, None),
        }
    }
}
