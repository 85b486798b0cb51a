//! Go's durations, such as `1h30m` and `-1.5s`.

use jiff::SignedDuration;

const TOO_LONG: &str = "it is longer than 292 years";

pub(super) fn parse(text: &str) -> Result<SignedDuration, String> {
    nanoseconds(text)
        .map(SignedDuration::from_nanos)
        .map_err(|reason| format!("{text:?} is not a duration like \"1h30m\": {reason}"))
}

fn nanoseconds(text: &str) -> Result<i64, &'static str> {
    let is_numeric = |c: char| c.is_ascii_digit() || c == '.';
    let mut rest = text.strip_prefix(['+', '-']).unwrap_or(text);
    if rest == "0" {
        return Ok(0);
    }
    let mut total = 0;
    loop {
        let (amount, after) = rest.split_at(rest.find(|c| !is_numeric(c)).unwrap_or(rest.len()));
        let unit;
        (unit, rest) = after.split_at(after.find(is_numeric).unwrap_or(after.len()));
        total += term(amount, unit_length(unit)?)?;
        if rest.is_empty() {
            return i64::try_from(if text.starts_with('-') { -total } else { total }).map_err(|_| TOO_LONG);
        }
    }
}

fn unit_length(unit: &str) -> Result<u64, &'static str> {
    Ok(match unit {
        "ns" => 1,
        "us" | "\u{b5}s" | "\u{3bc}s" => 1_000,
        "ms" => 1_000_000,
        "s" => 1_000_000_000,
        "m" => 60_000_000_000,
        "h" => 3_600_000_000_000,
        _ => return Err("each number needs one of the units h, m, s, ms, us and ns; a day is 24h"),
    })
}

fn term(amount: &str, unit: u64) -> Result<i128, &'static str> {
    let (whole, fraction) = amount.split_once('.').unwrap_or((amount, ""));
    if matches!(amount, "" | ".") || fraction.contains('.') {
        return Err("each unit needs a number before it");
    }
    let whole: u64 = if whole.is_empty() { 0 } else { whole.parse().map_err(|_| TOO_LONG)? };
    // Go keeps the digits of a fraction that fit 63 bits, and scales them as a double.
    let (mut digits, mut scale) = (0_i64, 1.0);
    for digit in fraction.bytes() {
        let Some(longer) = digits.checked_mul(10).and_then(|tens| tens.checked_add((digit - b'0').into()))
        else {
            break;
        };
        (digits, scale) = (longer, scale * 10.0);
    }
    let nanoseconds = whole.checked_mul(unit).ok_or(TOO_LONG)?;
    Ok(i128::from(nanoseconds) + (digits as f64 * (unit as f64 / scale)) as i128)
}
