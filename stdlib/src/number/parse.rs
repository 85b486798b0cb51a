//! Reading numbers from text.

use dashu_int::UBig;

use super::float::{Float, MAX_MAGNITUDE};
use super::{MAX_SCALE, Number, NumberError, PARSED_PRECISION, Repr};

/// Longer runs of digits are refused before any work is done on them.
const MAX_DIGITS: usize = 200_002;

impl Number {
    /// Reads a number as `tonumber` does: an optional sign, then `Inf` or decimal digits with an
    /// optional point and an optional exponent of ten (`e`) or two (`p`).
    #[inline]
    pub fn parse(text: &str) -> Result<Self, NumberError> {
        parse_inline(text).map_or_else(|| Self::within_limit(parse_float(text)?), Ok)
    }
}

/// Reads the plain spellings of the numbers that are stored inline.
pub(super) fn parse_inline(text: &str) -> Option<Number> {
    let (negative, body) = split_sign(text);
    let (mut digits, mut point) = (0_i64, None);
    for (index, byte) in body.bytes().enumerate() {
        match byte {
            b'0'..=b'9' => digits = digits.checked_mul(10)?.checked_add((byte - b'0').into())?,
            b'.' if point.is_none() => point = Some(index),
            _ => return None,
        }
    }
    let scale = point.map_or(0, |point| body.len() - point - 1);
    let mut scale = u8::try_from(scale).ok().filter(|&scale| scale <= MAX_SCALE)?;
    if digits == 0 && (negative || matches!(body, "" | ".")) {
        return None;
    }
    while scale > 0 && digits % 10 == 0 {
        digits /= 10;
        scale -= 1;
    }
    let digits = if negative { -digits } else { digits };
    Some(if scale == 0 { Number::literal(digits) } else { Number(Repr::Fraction { digits, scale }) })
}

fn split_sign(text: &str) -> (bool, &str) {
    match text.strip_prefix('-') {
        Some(rest) => (true, rest),
        None => (false, text.strip_prefix('+').unwrap_or(text)),
    }
}

fn parse_float(text: &str) -> Result<Float, NumberError> {
    let (negative, body) = split_sign(text);
    if matches!(body, "Inf" | "inf") {
        return Ok(Float::infinity(negative, PARSED_PRECISION));
    }
    let (mantissa, suffix) = body.split_at(body.find(['e', 'E', 'p', 'P']).unwrap_or(body.len()));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let digits = [whole, fraction].concat();
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(NumberError::Invalid);
    }
    let exponent: i64 = suffix.get(1..).map_or(Ok(0), str::parse).map_err(|_| NumberError::Invalid)?;
    let digits = digits.trim_start_matches('0');
    if digits.is_empty() {
        return Ok(Float::zero(negative, PARSED_PRECISION));
    }
    let twos = exponent.saturating_sub(fraction.len() as i64);
    let fives = if suffix.starts_with(['p', 'P']) { -(fraction.len() as i64) } else { twos };
    if digits.len() > MAX_DIGITS || twos.unsigned_abs() > 4 * MAX_MAGNITUDE.unsigned_abs() {
        return Err(NumberError::OutOfRange);
    }
    let mantissa = UBig::from_str_radix(digits, 10).map_err(|_| NumberError::Invalid)?;
    let power = power_of_five(fives.unsigned_abs())?;
    Ok(if fives < 0 {
        Float::ratio(negative, &mantissa, &power.mantissa, twos - power.exponent, PARSED_PRECISION)
    } else {
        Float::rounded(negative, mantissa * power.mantissa, twos + power.exponent, PARSED_PRECISION)
    })
}

/// Go rounds a large power at each step, and the last bit of a parsed number depends on how.
fn power_of_five(exponent: u64) -> Result<Float, NumberError> {
    const IN_A_WORD: u64 = 27;
    let precision = PARSED_PRECISION + 64;
    let mut power = Float::rounded(false, 5_u64.pow(exponent.min(IN_A_WORD) as u32).into(), 0, precision);
    let mut square = Float::rounded(false, 5_u8.into(), 0, precision + 64);
    let mut rest = exponent.saturating_sub(IN_A_WORD);
    while rest > 0 {
        if rest & 1 == 1 {
            power = power.multiply(&square, precision)?;
        }
        square = square.multiply(&square, square.precision)?;
        rest >>= 1;
    }
    Ok(power)
}
