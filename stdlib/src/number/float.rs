//! Binary floats of any precision, rounded to nearest even.

use std::cmp::Ordering;

use dashu_int::ops::{BitTest, DivRem};
use dashu_int::{IBig, Sign, UBig};

use super::{DOUBLE_PRECISION, INTEGER_PRECISION, NumberError};

/// 2 to this power is just over 1e100000. The limit keeps every operation, and printing, quick.
pub(super) const MAX_MAGNITUDE: i64 = 332_193;

/// `mantissa * 2^exponent`. The mantissa is odd, or zero for zeros and infinities.
#[derive(Clone)]
pub(super) struct Float {
    pub negative: bool,
    pub infinite: bool,
    pub mantissa: UBig,
    pub exponent: i64,
    pub precision: u32,
}

impl Float {
    pub fn zero(negative: bool, precision: u32) -> Self {
        Self { negative, infinite: false, mantissa: UBig::ZERO, exponent: 0, precision }
    }

    pub fn infinity(negative: bool, precision: u32) -> Self {
        Self { infinite: true, ..Self::zero(negative, precision) }
    }

    /// The float nearest to `mantissa * 2^exponent`.
    pub fn rounded(negative: bool, mut mantissa: UBig, mut exponent: i64, precision: u32) -> Self {
        let Some(mut zeros) = mantissa.trailing_zeros() else { return Self::zero(negative, precision) };
        let excess = mantissa.bit_len().saturating_sub(precision as usize);
        if excess > zeros {
            let round_up = mantissa.bit(excess - 1) && (zeros < excess - 1 || mantissa.bit(excess));
            mantissa >>= excess;
            exponent += excess as i64;
            if round_up {
                mantissa += 1_u8;
            }
            zeros = mantissa.trailing_zeros().unwrap_or(0);
        }
        mantissa >>= zeros;
        Self { negative, infinite: false, mantissa, exponent: exponent + zeros as i64, precision }
    }

    /// The float nearest to `top / bottom * 2^exponent`.
    pub fn ratio(negative: bool, top: &UBig, bottom: &UBig, exponent: i64, precision: u32) -> Self {
        let shift = (precision as usize + 3 + bottom.bit_len()).saturating_sub(top.bit_len());
        let (mut quotient, remainder) = (top << shift).div_rem(bottom);
        // The lowest bit lies below the rounding bit, so it can stand for all that was cut off.
        if !remainder.is_zero() {
            quotient.set_bit(0);
        }
        Self::rounded(negative, quotient, exponent - shift as i64, precision)
    }

    pub fn from_integer(value: IBig) -> Self {
        let (sign, magnitude) = value.into_parts();
        let precision = u32::try_from(magnitude.bit_len()).unwrap_or(u32::MAX).max(INTEGER_PRECISION);
        Self::rounded(sign == Sign::Negative, magnitude, 0, precision)
    }

    pub fn from_f64(value: f64) -> Self {
        let negative = value.is_sign_negative();
        if value.is_infinite() {
            return Self::infinity(negative, DOUBLE_PRECISION);
        }
        let fraction = value.to_bits() & ((1 << 52) - 1);
        let (mantissa, exponent) = match (value.to_bits() >> 52) as i64 & 0x7ff {
            0 => (fraction, -1074),
            biased => (fraction | 1 << 52, biased - 1075),
        };
        Self::rounded(negative, mantissa.into(), exponent, DOUBLE_PRECISION)
    }

    pub fn to_f64(&self) -> f64 {
        let magnitude = if self.infinite {
            f64::INFINITY
        } else if self.exponent >= 0 {
            (&self.mantissa << self.exponent as usize).to_f64().value()
        } else {
            self.fraction_to_f64()
        };
        if self.negative { -magnitude } else { magnitude }
    }

    fn fraction_to_f64(&self) -> f64 {
        // Subnormal doubles have fewer bits, down to none.
        let bits = (self.magnitude() + 1074).min(DOUBLE_PRECISION.into());
        if bits <= 0 {
            return f64::from_bits((bits == 0 && !self.mantissa.is_one()).into());
        }
        let near = self.clone().with_precision(bits as u32);
        let power = |exponent: i64| f64::from_bits(((exponent.clamp(-1022, 1024) + 1023) as u64) << 52);
        let half = near.exponent / 2;
        near.mantissa.to_f64().value() * power(half) * power(near.exponent - half)
    }

    pub fn to_i64(&self) -> Option<i64> {
        if !self.is_integer() || self.magnitude() > 64 {
            return None;
        }
        let magnitude = i128::try_from(&self.mantissa).ok()? << self.exponent;
        i64::try_from(if self.negative { -magnitude } else { magnitude }).ok()
    }

    /// The whole part of a finite float.
    pub fn truncated(&self) -> IBig {
        let shift = self.exponent.unsigned_abs() as usize;
        let whole = if self.exponent < 0 { &self.mantissa >> shift } else { &self.mantissa << shift };
        IBig::from_parts(if self.negative { Sign::Negative } else { Sign::Positive }, whole)
    }

    pub fn with_precision(self, precision: u32) -> Self {
        if self.infinite {
            return Self { precision, ..self };
        }
        Self::rounded(self.negative, self.mantissa, self.exponent, precision)
    }

    pub fn negated(self) -> Self {
        Self { negative: !self.negative, ..self }
    }

    pub fn is_zero(&self) -> bool {
        !self.infinite && self.mantissa.is_zero()
    }

    pub fn is_integer(&self) -> bool {
        !self.infinite && self.exponent >= 0
    }

    pub fn signum(&self) -> i64 {
        match (self.is_zero(), self.negative) {
            (true, _) => 0,
            (false, true) => -1,
            (false, false) => 1,
        }
    }

    /// The least power of two above the absolute value.
    pub fn magnitude(&self) -> i64 {
        self.exponent + self.mantissa.bit_len() as i64
    }

    pub fn check_range(&self) -> Result<(), NumberError> {
        if self.magnitude().abs() > MAX_MAGNITUDE { Err(NumberError::OutOfRange) } else { Ok(()) }
    }

    pub fn compare(&self, other: &Self) -> Ordering {
        self.signum().cmp(&other.signum()).then_with(|| {
            let order = (self.infinite, self.magnitude()).cmp(&(other.infinite, other.magnitude()));
            let order = order.then_with(|| {
                let (a, b, _) = self.aligned(other);
                a.cmp(&b)
            });
            if self.negative { order.reverse() } else { order }
        })
    }

    /// Both mantissas over one exponent.
    fn aligned(&self, other: &Self) -> (UBig, UBig, i64) {
        let exponent = self.exponent.min(other.exponent);
        let shifted = |float: &Self| &float.mantissa << (float.exponent - exponent) as usize;
        (shifted(self), shifted(other), exponent)
    }

    pub fn add(&self, other: &Self, precision: u32) -> Result<Self, NumberError> {
        if self.infinite && other.infinite && self.negative != other.negative {
            return Err(NumberError::Undefined("infinity minus infinity has no value"));
        }
        if self.infinite || other.infinite {
            return Ok(Self::infinity(if self.infinite { self.negative } else { other.negative }, precision));
        }
        let (a, b, exponent) = self.aligned(other);
        let (negative, sum) = match (self.negative == other.negative, a.cmp(&b)) {
            (true, _) => (self.negative, a + b),
            (false, Ordering::Greater) => (self.negative, a - b),
            (false, Ordering::Less) => (other.negative, b - a),
            (false, Ordering::Equal) => (false, UBig::ZERO),
        };
        Ok(Self::rounded(negative, sum, exponent, precision))
    }

    pub fn multiply(&self, other: &Self, precision: u32) -> Result<Self, NumberError> {
        let negative = self.negative != other.negative;
        if !self.infinite && !other.infinite {
            let product = &self.mantissa * &other.mantissa;
            Ok(Self::rounded(negative, product, self.exponent + other.exponent, precision))
        } else if self.is_zero() || other.is_zero() {
            Err(NumberError::Undefined("zero times infinity has no value"))
        } else {
            Ok(Self::infinity(negative, precision))
        }
    }

    pub fn divide(&self, other: &Self, precision: u32) -> Result<Self, NumberError> {
        let negative = self.negative != other.negative;
        if self.is_zero() && other.is_zero() {
            Err(NumberError::Undefined("zero divided by zero has no value"))
        } else if self.infinite && other.infinite {
            Err(NumberError::Undefined("infinity divided by infinity has no value"))
        } else if self.infinite || other.is_zero() {
            Ok(Self::infinity(negative, precision))
        } else if other.infinite {
            Ok(Self::zero(negative, precision))
        } else {
            Ok(Self::ratio(
                negative,
                &self.mantissa,
                &other.mantissa,
                self.exponent - other.exponent,
                precision,
            ))
        }
    }
}
