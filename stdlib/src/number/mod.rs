//! Terraform's numbers: binary floats whose precision belongs to each value.
//!
//! Whole numbers that fit an `i64` and short decimal fractions are stored inline. Both stand for
//! exactly the float that Terraform would hold, so the representation never shows in a result.

mod arithmetic;
mod digits;
pub(crate) mod double;
mod float;
mod parse;
mod text;

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::rc::Rc;

use dashu_int::{IBig, UBig};

use float::Float;
pub use text::Notation;

/// Bits of a number read from text.
const PARSED_PRECISION: u32 = 512;
/// Bits of a number that a function made from a machine integer.
const INTEGER_PRECISION: u32 = 64;
/// Bits of a number that a function made from an `f64`.
const DOUBLE_PRECISION: u32 = 53;
/// The most digits after the point that an inline fraction has.
const MAX_SCALE: u8 = 18;

/// A number of Terraform's language.
#[derive(Clone)]
pub struct Number(Repr);

#[derive(Clone)]
enum Repr {
    /// Never negative zero.
    Integer { value: i64, precision: u32 },
    /// The 512-bit float nearest to `digits / 10^scale`. The last digit is not zero, nor is `scale`.
    Fraction { digits: i64, scale: u8 },
    /// Never a value that `Integer` can hold.
    Big(Rc<Float>),
}

const _: () = assert!(size_of::<Option<Number>>() == 16);

/// Why a number could not be read or computed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NumberError {
    /// The text is not a number.
    Invalid,
    /// The magnitude is past the limit on exponents.
    OutOfRange,
    /// The operation has no numeric result, for the reason given.
    Undefined(&'static str),
}

impl fmt::Display for NumberError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Invalid => "a number is required",
            Self::OutOfRange => "the number is past tfsh's limit: magnitudes run from 1e-100000 to 1e100000",
            Self::Undefined(reason) => reason,
        })
    }
}

impl std::error::Error for NumberError {}

impl Number {
    const fn integer(value: i64, precision: u32) -> Self {
        Self(Repr::Integer { value, precision })
    }

    fn from_float(float: Float) -> Self {
        match float.to_i64() {
            Some(value) if value != 0 || !float.negative => Self::integer(value, float.precision),
            _ => Self(Repr::Big(Rc::new(float))),
        }
    }

    fn within_limit(float: Float) -> Result<Self, NumberError> {
        float.check_range()?;
        Ok(Self::from_float(float))
    }

    fn float(&self) -> Float {
        match &self.0 {
            &Repr::Integer { value, precision } => {
                Float::rounded(value < 0, value.unsigned_abs().into(), 0, precision)
            }
            &Repr::Fraction { digits, scale } => Float::ratio(
                digits < 0,
                &digits.unsigned_abs().into(),
                &5_u64.pow(scale.into()).into(),
                -i64::from(scale),
                PARSED_PRECISION,
            ),
            Repr::Big(float) => Float::clone(float),
        }
    }

    /// The value as `digits / 10^scale`, if it is stored inline.
    fn inline(&self) -> Option<(i64, u8)> {
        match self.0 {
            Repr::Integer { value, .. } => Some((value, 0)),
            Repr::Fraction { digits, scale } => Some((digits, scale)),
            Repr::Big(_) => None,
        }
    }

    /// A whole number with the precision that it would have if it were read from text.
    pub const fn literal(value: i64) -> Self {
        Self::integer(value, PARSED_PRECISION)
    }

    pub fn infinity(negative: bool) -> Self {
        Self::from_float(Float::infinity(negative, DOUBLE_PRECISION))
    }

    /// The same value with 53 bits of precision, or `None` for NaN.
    pub fn from_f64(value: f64) -> Option<Self> {
        (!value.is_nan()).then(|| Self::from_float(Float::from_f64(value)))
    }

    /// A whole number with as many bits as it needs, and at least 64.
    pub fn from_big_integer(value: IBig) -> Result<Self, NumberError> {
        Self::within_limit(Float::from_integer(value))
    }

    /// The nearest `f64`, which is infinite if the number is too large.
    pub fn to_f64(&self) -> f64 {
        match self.0 {
            Repr::Integer { value, .. } => value as f64,
            _ => self.float().to_f64(),
        }
    }

    /// The value, if it is a whole number in range.
    pub fn to_i64(&self) -> Option<i64> {
        match &self.0 {
            Repr::Integer { value, .. } => Some(*value),
            Repr::Fraction { .. } => None,
            Repr::Big(float) => float.to_i64(),
        }
    }

    /// The value, if it is a whole number.
    pub fn to_big_integer(&self) -> Option<IBig> {
        match self.0 {
            Repr::Integer { value, .. } => Some(value.into()),
            _ => self.is_integer().then(|| self.float().truncated()),
        }
    }

    pub fn is_integer(&self) -> bool {
        match &self.0 {
            Repr::Integer { .. } => true,
            Repr::Fraction { .. } => false,
            Repr::Big(float) => float.is_integer(),
        }
    }

    /// Whether the number is less than zero, which negative zero is not.
    pub fn is_negative(&self) -> bool {
        self.signum() < 0
    }

    pub fn is_zero(&self) -> bool {
        self.signum() == 0
    }

    pub fn is_infinite(&self) -> bool {
        matches!(&self.0, Repr::Big(float) if float.infinite)
    }

    /// About how many digits a number that is not stored inline prints, which also covers its memory.
    #[inline]
    pub(crate) fn extra_size(&self) -> u64 {
        match &self.0 {
            Repr::Big(float) => {
                std::hint::cold_path();
                (float.magnitude().unsigned_abs() + u64::from(PARSED_PRECISION)) * 3 / 10
            }
            _ => 0,
        }
    }

    /// -1, 0 or 1.
    pub fn signum(&self) -> i64 {
        match &self.0 {
            Repr::Integer { value, .. } | Repr::Fraction { digits: value, .. } => value.signum(),
            Repr::Big(float) => float.signum(),
        }
    }

    /// Orders by exact value. Two fractions of different precision can be `==` and still differ here.
    #[inline]
    pub fn compare(&self, other: &Self) -> Ordering {
        match (&self.0, &other.0) {
            (Repr::Integer { value: a, .. }, Repr::Integer { value: b, .. }) => a.cmp(b),
            _ => self.compare_mixed(other),
        }
    }

    fn compare_mixed(&self, other: &Self) -> Ordering {
        if let (Some((a, a_scale)), Some((b, b_scale))) = (self.inline(), other.inline()) {
            let widen = |digits: i64, scale: u8| i128::from(digits) * i128::from(10_i64.pow(scale.into()));
            return widen(a, b_scale).cmp(&widen(b, a_scale));
        }
        match (&self.0, &other.0) {
            (Repr::Big(a), Repr::Big(b)) => a.compare(b),
            _ => self.float().compare(&other.float()),
        }
    }
}

impl From<i64> for Number {
    /// A number of 64 bits, as functions such as `length` return.
    fn from(value: i64) -> Self {
        Self::integer(value, INTEGER_PRECISION)
    }
}

impl From<usize> for Number {
    fn from(value: usize) -> Self {
        match i64::try_from(value) {
            Ok(value) => value.into(),
            Err(_) => Self::from_float(Float::from_integer(UBig::from(value).into())),
        }
    }
}

/// Whole numbers are equal by value, and others when they print alike.
impl PartialEq for Number {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        if let (Some(a), Some(b)) = (self.inline(), other.inline()) {
            return a == b;
        }
        match (self.is_integer(), other.is_integer()) {
            (true, true) => self.compare(other).is_eq(),
            (false, false) => self.signum() == other.signum() && self.to_string() == other.to_string(),
            _ => false,
        }
    }
}

impl Eq for Number {}

impl Hash for Number {
    fn hash<H: Hasher>(&self, state: &mut H) {
        if let Some(inline) = self.inline().or_else(|| self.to_i64().map(|zero| (zero, 0))) {
            return inline.hash(state);
        }
        if let Some(whole) = self.to_big_integer() {
            return whole.hash(state);
        }
        let text = self.to_string();
        match parse::parse_inline(&text).and_then(|number| number.inline()) {
            Some(inline) => inline.hash(state),
            None => text.hash(state),
        }
    }
}

impl fmt::Debug for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
