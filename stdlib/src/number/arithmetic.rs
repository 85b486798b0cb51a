//! The operators, each with Terraform's rule for the precision of its result.

use std::rc::Rc;

use dashu_int::ops::BitTest;

use super::float::Float;
use super::{INTEGER_PRECISION, Number, NumberError, PARSED_PRECISION, Repr};

impl Number {
    /// The result of an operation on two small whole numbers, where it needs no rounding.
    #[inline]
    fn exactly(&self, other: &Self, operation: impl Fn(i64, i64) -> Option<i64>) -> Option<Self> {
        let (&Repr::Integer { value: a, precision: p }, &Repr::Integer { value: b, precision: q }) =
            (&self.0, &other.0)
        else {
            return None;
        };
        let (value, precision) = (operation(a, b)?, p.max(q));
        (precision >= INTEGER_PRECISION || value.unsigned_abs() >> precision == 0)
            .then_some(Self::integer(value, precision))
    }

    /// The result of an operation on floats, given the greater of their precisions.
    fn rounding(
        &self,
        other: &Self,
        operation: impl Fn(&Float, &Float, u32) -> Result<Float, NumberError>,
    ) -> Result<Self, NumberError> {
        let (a, b) = (self.float(), other.float());
        Self::within_limit(operation(&a, &b, a.precision.max(b.precision))?)
    }

    #[inline]
    pub fn add(&self, other: &Self) -> Result<Self, NumberError> {
        self.exactly(other, i64::checked_add).map_or_else(|| self.rounding(other, Float::add), Ok)
    }

    #[inline]
    pub fn subtract(&self, other: &Self) -> Result<Self, NumberError> {
        self.exactly(other, i64::checked_sub).map_or_else(|| self.add(&other.negate()), Ok)
    }

    /// A product keeps the bits it needs, up to 512, even if its factors have fewer.
    #[inline]
    pub fn multiply(&self, other: &Self) -> Result<Self, NumberError> {
        if let Some(product) = self.exactly(other, |a, b| a.checked_mul(b).filter(|_| !negative_zero(a, b))) {
            return Ok(product);
        }
        self.rounding(other, |a, b, precision| {
            let product = a.multiply(b, PARSED_PRECISION)?;
            Ok(Float { precision: precision.max(product.mantissa.bit_len() as u32), ..product })
        })
    }

    /// Dividing by zero gives an infinity.
    pub fn divide(&self, other: &Self) -> Result<Self, NumberError> {
        self.exactly(other, |a, b| (a.checked_rem(b)? == 0 && !negative_zero(a, b)).then(|| a / b))
            .map_or_else(|| self.rounding(other, Float::divide), Ok)
    }

    /// The remainder has the sign and precision of `self`. Modulo zero gives `self`.
    #[inline]
    pub fn modulo(&self, other: &Self) -> Result<Self, NumberError> {
        if let (&Repr::Integer { value, precision }, &Repr::Integer { value: divisor, .. }) =
            (&self.0, &other.0)
            && precision >= INTEGER_PRECISION
            && let Some(remainder) = value.checked_rem(divisor)
        {
            return Ok(Self::integer(remainder, precision));
        }
        if other.is_zero() {
            return Ok(self.clone());
        }
        self.rounding(other, |a, b, precision| {
            if a.infinite || b.infinite {
                return Err(NumberError::Undefined("a remainder with infinity has no value"));
            }
            let times = Float::from_integer(a.divide(b, precision)?.truncated()).with_precision(a.precision);
            a.add(&b.multiply(&times, a.precision)?.negated(), a.precision)
        })
    }

    pub fn negate(&self) -> Self {
        match &self.0 {
            &Repr::Integer { value, precision } if value != 0 && value != i64::MIN => {
                Self::integer(-value, precision)
            }
            &Repr::Fraction { digits, scale } => Self(Repr::Fraction { digits: -digits, scale }),
            Repr::Integer { .. } => Self(Repr::Big(Rc::new(self.float().negated()))),
            Repr::Big(_) => Self::from_float(self.float().negated()),
        }
    }

    pub fn abs(&self) -> Self {
        match &self.0 {
            Repr::Big(float) if float.negative => self.negate(),
            _ if self.is_negative() => self.negate(),
            _ => self.clone(),
        }
    }

    pub fn floor(&self) -> Self {
        self.to_whole(if self.is_negative() { -1 } else { 0 })
    }

    pub fn ceil(&self) -> Self {
        self.to_whole(if self.is_negative() { 0 } else { 1 })
    }

    /// The whole part, plus `step` if there was a fraction.
    fn to_whole(&self, step: i64) -> Self {
        match &self.0 {
            &Repr::Fraction { digits, scale } => Self::literal(digits / 10_i64.pow(scale.into()) + step),
            Repr::Big(float) if !float.infinite => {
                let whole = float.truncated() + if float.is_integer() { 0 } else { step };
                Self::from_float(Float::from_integer(whole).with_precision(float.precision))
            }
            _ => self.clone(),
        }
    }
}

/// Whether the product or quotient of two whole numbers is a zero with a minus sign.
fn negative_zero(a: i64, b: i64) -> bool {
    (a == 0 || b == 0) && (a < 0 || b < 0)
}
