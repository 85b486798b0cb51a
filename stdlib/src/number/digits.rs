//! The decimal digits of a number, and rounding them.

use std::f64::consts::LOG10_2;

use dashu_int::UBig;
use dashu_int::ops::{BitTest, DivRem};
use smallvec::SmallVec;

use super::float::Float;

/// `0.DIGITS * 10^point`, as ASCII with no zero at either end. Zero has no digits.
#[derive(Default)]
pub(super) struct Digits {
    pub digits: SmallVec<[u8; 24]>,
    pub point: i64,
}

impl Digits {
    /// The digits of `whole / 10^scale`, where `whole` is written in decimal.
    pub fn scaled(whole: &str, scale: i64) -> Self {
        match whole.trim_end_matches('0') {
            "" => Self::default(),
            digits => {
                Self { digits: SmallVec::from_slice(digits.as_bytes()), point: whole.len() as i64 - scale }
            }
        }
    }

    /// At least the first `count` digits of `mantissa * 2^exponent`. If more follow, a final 1 stands
    /// for them, so that rounding is as exact as if all were there.
    pub fn leading(mantissa: &UBig, exponent: i64, count: i64) -> Self {
        let point = ((mantissa.bit_len() as i64 + exponent) as f64 * LOG10_2) as i64;
        let scale = (count.saturating_add(3) - point).min((-exponent).max(0));
        let fives = UBig::from(5_u8).pow(scale.unsigned_abs() as usize);
        let twos = exponent + scale;
        let shift = twos.unsigned_abs() as usize;
        let scaled = if scale > 0 { mantissa * &fives } else { mantissa.clone() };
        let mut inexact = twos < 0 && scaled.trailing_zeros().is_some_and(|zeros| zeros < shift);
        let mut whole = if twos < 0 { scaled >> shift } else { scaled << shift };
        if scale < 0 {
            let remainder;
            (whole, remainder) = whole.div_rem(fives);
            inexact |= !remainder.is_zero();
        }
        let mut text = whole.to_string();
        text.push(if inexact { '1' } else { '0' });
        Self::scaled(&text, scale + 1)
    }

    /// The fewest digits that read back as the same float at its own precision.
    pub fn shortest(float: &Float) -> Self {
        if float.is_zero() {
            return Self::default();
        }
        // With one bit more than the precision, the neighbours are the ends of the rounding interval.
        let shift = float.precision as usize + 1 - float.mantissa.bit_len();
        let middle = &float.mantissa << shift;
        let count = (f64::from(float.precision) * LOG10_2) as i64 + 3;
        let digits = |mantissa: &UBig| Self::leading(mantissa, float.exponent - shift as i64, count);
        let (lower, upper) = (digits(&(&middle - 1_u8)), digits(&(&middle + 1_u8)));
        let mut exact = digits(&middle);
        exact.shorten_between(&lower, &upper, !middle.bit(1));
        exact
    }

    fn shorten_between(&mut self, lower: &Self, upper: &Self, inclusive: bool) {
        for kept in 1..=self.len() {
            let (low, digit, high) = (lower.at(kept - 1), self.at(kept - 1), upper.at(kept - 1));
            let may_lower = low != digit || (inclusive && kept == lower.len());
            let may_raise = high != digit && (inclusive || digit + 1 < high || kept < upper.len());
            match (may_lower, may_raise) {
                (true, true) => return self.round(kept),
                (false, false) => {}
                _ => return self.cut(kept as usize, may_raise),
            }
        }
    }

    pub fn len(&self) -> i64 {
        self.digits.len() as i64
    }

    pub fn at(&self, index: i64) -> u8 {
        usize::try_from(index).ok().and_then(|index| self.digits.get(index)).copied().unwrap_or(b'0')
    }

    /// Whether keeping `kept` digits drops exactly one half.
    pub fn is_tie(&self, kept: i64) -> bool {
        kept + 1 == self.len() && self.at(kept) == b'5'
    }

    /// Keeps `kept` digits, rounding half to even.
    pub fn round(&mut self, kept: i64) {
        if let Ok(length) = usize::try_from(kept) {
            let up = if self.is_tie(kept) { self.at(kept - 1) % 2 == 1 } else { self.at(kept) >= b'5' };
            self.cut(length, up);
        }
    }

    fn cut(&mut self, kept: usize, up: bool) {
        if kept >= self.digits.len() {
            return;
        }
        let dropped = if up { b'9' } else { b'0' };
        let end = self.digits[..kept].iter().rposition(|&digit| digit != dropped).map_or(0, |last| last + 1);
        self.digits.truncate(end);
        match self.digits.last_mut() {
            Some(last) => *last += u8::from(up),
            None if up => {
                self.digits.push(b'1');
                self.point += 1;
            }
            None => self.point = 0,
        }
    }
}
