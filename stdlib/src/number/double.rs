//! Logarithms and powers of doubles, to the same last bit as Terraform on x86-64.
//!
//! The platform's own functions are more accurate, and so give other digits.

use std::f64::consts::{FRAC_1_SQRT_2, LOG2_E};

use super::float::Float;

/// A fraction in `[0.5, 1)` with the sign of `x`, and the power of two that scales it to `x`.
fn split(x: f64) -> (f64, i64) {
    let exponent = Float::from_f64(x).magnitude();
    (scale(x, -exponent), exponent)
}

/// `x * 2^exponent`, rounded once.
fn scale(x: f64, exponent: i64) -> f64 {
    let float = Float::from_f64(x);
    Float { exponent: float.exponent + exponent.clamp(-4096, 4096), ..float }.to_f64()
}

/// The natural logarithm, by the polynomial of FreeBSD's libm.
pub(crate) fn log(x: f64) -> f64 {
    const LN_2: [f64; 2] = [0.693_147_180_369_123_8, 1.908_214_929_270_587_7e-10];
    const ODD: [f64; 4] =
        [0.666_666_666_666_673_5, 0.285_714_287_436_623_9, 0.181_835_721_616_180_5, 0.147_981_986_051_165_86];
    const EVEN: [f64; 3] = [0.399_999_999_994_094_2, 0.222_221_984_321_497_84, 0.153_138_376_992_093_73];
    if x <= 0.0 || !x.is_finite() {
        return x.ln();
    }
    let (f, k) = match split(x) {
        (fraction, exponent) if fraction < FRAC_1_SQRT_2 => (fraction * 2.0 - 1.0, (exponent - 1) as f64),
        (fraction, exponent) => (fraction - 1.0, exponent as f64),
    };
    let s = f / (2.0 + f);
    let square = s * s;
    let fourth = square * square;
    let series = |terms: &[f64]| terms.iter().rfold(0.0, |sum, term| term + fourth * sum);
    let rest = square * series(&ODD) + fourth * series(&EVEN);
    let half_square = 0.5 * f * f;
    k * LN_2[0] - ((half_square - (s * (half_square + rest) + k * LN_2[1])) - f)
}

/// `e^x` for a finite result: a Taylor series on a sixteenth of the reduced argument, squared four times.
fn exp(x: f64) -> f64 {
    const LN_2: [f64; 2] = [0.693_147_180_559_663, 2.823_529_056_303_157_7e-13];
    const FACTORIALS: [f64; 8] = [1.0, 2.0, 6.0, 24.0, 120.0, 720.0, 5040.0, 40320.0];
    let k = (x * LOG2_E).round_ties_even();
    let reduced = (-k).mul_add(LN_2[1], (-k).mul_add(LN_2[0], x)) / 16.0;
    let mut excess =
        reduced * FACTORIALS.iter().rfold(0.0, |sum: f64, factorial| sum.mul_add(reduced, 1.0 / factorial));
    for _ in 0..3 {
        excess *= excess + 2.0;
    }
    scale(excess.mul_add(excess + 2.0, 1.0), k as i64)
}

/// `x^y`, by repeated squaring for the whole part of `y`.
pub(crate) fn pow(x: f64, y: f64) -> f64 {
    let (mut whole, mut fraction) = (y.abs().trunc(), y.abs().fract());
    let is_special = x == 0.0 || !x.is_finite() || whole >= 2_f64.powi(63) || (x < 0.0 && fraction != 0.0);
    if is_special {
        return x.powf(y);
    }
    if y.abs() == 0.5 {
        return if y < 0.0 { 1.0 / x.sqrt() } else { x.sqrt() };
    }
    if fraction > 0.5 {
        (whole, fraction) = (whole + 1.0, fraction - 1.0);
    }
    let start = if fraction == 0.0 { 1.0 } else { exp(fraction * log(x)) };
    let (product, exponent) = multiply_by_power(start, x, whole as u64);
    if y < 0.0 { scale(1.0 / product, -exponent) } else { scale(product, exponent) }
}

/// `product * x^times`, with the power of two kept apart so that nothing overflows on the way.
fn multiply_by_power(mut product: f64, x: f64, mut times: u64) -> (f64, i64) {
    let (mut square, mut square_exponent) = split(x);
    let mut exponent = 0;
    while times != 0 {
        if square_exponent.abs() > 4096 {
            return (product, exponent + square_exponent);
        }
        if times & 1 == 1 {
            product *= square;
            exponent += square_exponent;
        }
        (square, square_exponent) = (square * square, square_exponent * 2);
        if square < 0.5 {
            (square, square_exponent) = (square * 2.0, square_exponent - 1);
        }
        times >>= 1;
    }
    (product, exponent)
}
