//! Whether a YAML scalar is a string, number, bool or null.

use super::timestamp;
use crate::formats::{base64, quote};
use crate::number::NumberError;
use crate::{Number, Value};

/// What `!!` stands for.
pub(super) const CORE_TAGS: &str = "tag:yaml.org,2002:";

#[derive(Clone, Copy)]
pub(super) struct Scalar<'a> {
    pub text: &'a str,
    pub style: Style,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Style {
    Plain,
    Quoted,
    Block,
}

/// The value of a scalar, or a phrase that says why it has none.
#[inline]
pub(super) fn resolve(tag: Option<&str>, scalar: Scalar) -> Result<Value, String> {
    match tag {
        Some(tag) => resolve_tagged(tag, scalar),
        None if scalar.style == Style::Quoted || !may_be_special(scalar.text) => Ok(scalar.text.into()),
        None if matches!(scalar.text, ".nan" | ".NaN" | ".NAN") => Err("NaN is not a Terraform value".into()),
        None => Ok(by_spelling(scalar.text)?
            .or_else(|| timestamp::read(scalar.text))
            .unwrap_or_else(|| scalar.text.into())),
    }
}

/// Quotes and spelling count for more than a tag, so `!!int "5"` is a string and `!!bool 1` a number.
fn resolve_tagged(tag: &str, Scalar { text, style }: Scalar) -> Result<Value, String> {
    let name = tag.strip_prefix(CORE_TAGS).unwrap_or_default();
    let value = match name {
        "str" => Some(text.into()),
        "binary" => base64::decode(text).map(|_| text.into()),
        "bool" | "int" | "float" | "null" | "timestamp" if style == Style::Quoted && may_be_special(text) => {
            Some(text.into())
        }
        "bool" => by_spelling(text)?,
        "int" | "float" => by_spelling(text)?.or_else(|| number(&text.replace('_', "")).ok()),
        "null" => by_spelling(text)?.or(Some(Value::NULL)),
        "timestamp" => by_spelling(text)?.or_else(|| timestamp::read(text)),
        _ => return Err(unsupported_tag(tag)),
    };
    value.ok_or_else(|| format!("{} does not fit its tag !!{name}", quote::hcl(text)))
}

pub(super) fn unsupported_tag(tag: &str) -> String {
    format!("the tag {} is not supported here", tag.replacen(CORE_TAGS, "!!", 1))
}

#[inline]
fn may_be_special(text: &str) -> bool {
    text.bytes().next().is_none_or(|first| {
        matches!(
            first.to_ascii_lowercase(),
            b'0'..=b'9' | b'+' | b'-' | b'.' | b'~' | b'y' | b'n' | b't' | b'f' | b'o'
        )
    })
}

fn by_spelling(text: &str) -> Result<Option<Value>, String> {
    Ok(Some(match text {
        "y" | "Y" | "yes" | "Yes" | "YES" | "on" | "On" | "ON" | "true" | "True" | "TRUE" => true.into(),
        "n" | "N" | "no" | "No" | "NO" | "off" | "Off" | "OFF" | "false" | "False" | "FALSE" => false.into(),
        "" | "~" | "null" | "Null" | "NULL" => Value::NULL,
        ".inf" | ".Inf" | ".INF" | "+.inf" | "+.Inf" | "+.INF" => Number::infinity(false).into(),
        "-.inf" | "-.Inf" | "-.INF" => Number::infinity(true).into(),
        _ if text.starts_with('.') => match Number::parse(text) {
            Err(NumberError::Invalid) => return Ok(None),
            parsed => parsed.map_err(|error| error.to_string())?.into(),
        },
        _ if is_numeral(text) => number(text).map_err(|error| match error {
            NumberError::Invalid => format!("the number {text} is too large"),
            other => other.to_string(),
        })?,
        _ => return Ok(None),
    }))
}

/// A number of YAML 1.2's core schema.
fn is_numeral(text: &str) -> bool {
    let all = |digits: &str, radix| !digits.is_empty() && digits.chars().all(|digit| digit.is_digit(radix));
    let unsigned = |text| str::strip_prefix(text, ['+', '-']).unwrap_or(text);
    match text.split_at_checked(2) {
        Some(("0x", digits)) => all(digits, 16),
        Some(("0o", digits)) => all(digits, 8),
        _ if all(text, 10) => true,
        _ => {
            let (mantissa, exponent) = unsigned(text).split_once(['e', 'E']).unwrap_or((unsigned(text), "0"));
            all(unsigned(exponent), 10)
                && match mantissa.split_once(['.']) {
                    Some(("", digits) | (digits, "")) => all(digits, 10),
                    Some((whole, fraction)) => all(whole, 10) && all(fraction, 10),
                    None => all(mantissa, 10),
                }
        }
    }
}

/// A decimal of any size, or a binary, octal or hexadecimal integer of 64 bits.
fn number(text: &str) -> Result<Value, NumberError> {
    let with_radix = || {
        let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
        let (prefix, digits) = unsigned.split_at_checked(2)?;
        let radix =
            [("0b", 2), ("0o", 8), ("0x", 16)].iter().find(|radix| prefix.eq_ignore_ascii_case(radix.0))?.1;
        let magnitude =
            i128::from(u64::from_str_radix(digits, radix).ok().filter(|_| !digits.starts_with('+'))?);
        let whole = if text.starts_with('-') { -magnitude } else { magnitude };
        let fits = unsigned == text || i64::try_from(whole).is_ok();
        Number::from_big_integer(whole.into()).ok().filter(|_| fits)
    };
    Number::parse(text).or_else(|error| with_radix().ok_or(error)).map(Value::from)
}
