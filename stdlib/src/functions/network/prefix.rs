//! Address prefixes, read and written as Terraform does.

use std::fmt;
use std::net::{Ipv4Addr, Ipv6Addr};

use dashu_int::IBig;
use dashu_int::ops::{BitTest, UnsignedAbs};

#[derive(Clone, Copy)]
pub(super) struct Address {
    pub value: u128,
    /// 32 or 128.
    pub bits: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Prefix {
    pub address: Address,
    pub length: u32,
}

/// A number with its lowest `count` bits set.
pub(super) fn low_bits(count: u32) -> u128 {
    u128::MAX.checked_shr(128 - count).unwrap_or(0)
}

/// Leading zeros are allowed, and the number is still decimal.
fn decimal(digits: &str) -> Option<u8> {
    digits.parse().ok().filter(|_| !digits.starts_with('+'))
}

fn parse_v4(text: &str) -> Option<Ipv4Addr> {
    let mut octets = text.split(['.']).map(decimal);
    let address = Ipv4Addr::new(octets.next()??, octets.next()??, octets.next()??, octets.next()??);
    octets.next().is_none().then_some(address)
}

/// Terraform allows any number of leading zeros in each part, so they are removed first.
fn parse_v6(text: &str) -> Option<Ipv6Addr> {
    let plain = |part: &str| match part {
        "" => Some(String::new()),
        _ if part.contains('.') => parse_v4(part).map(|address| address.to_string()),
        _ => u16::from_str_radix(part, 16)
            .ok()
            .filter(|_| !part.starts_with('+'))
            .map(|group| format!("{group:x}")),
    };
    text.parse()
        .ok()
        .or_else(|| text.split(':').map(plain).collect::<Option<Vec<_>>>()?.join(":").parse().ok())
}

impl Address {
    fn parse(text: &str) -> Option<Self> {
        let v4 = parse_v4(text).map(|address| Self { value: address.to_bits().into(), bits: 32 });
        v4.or_else(|| parse_v6(text).map(|address| Self { value: address.to_bits(), bits: 128 }))
    }

    /// The IPv4 address that this is, or that it maps into IPv6.
    pub fn as_v4(self) -> Option<Ipv4Addr> {
        (self.bits == 32 || self.value >> 32 == 0xffff).then_some(Ipv4Addr::from_bits(self.value as u32))
    }

    /// Sets the bits of `number` so that they end at bit `end`, counted from the top.
    /// For a negative number Terraform keeps the magnitude of the result, and so does this.
    pub fn with_number(self, number: IBig, end: i64) -> Option<Self> {
        let shift =
            usize::try_from(i64::from(self.bits).checked_sub(end)?).ok().filter(|&shift| shift < 1024)?;
        let value = (IBig::from(self.value) | number << shift).unsigned_abs();
        (value.bit_len() <= self.bits as usize).then_some(Self { value: value.try_into().ok()?, ..self })
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.as_v4() {
            Some(address) => address.fmt(f),
            None => Ipv6Addr::from_bits(self.value).fmt(f),
        }
    }
}

impl Prefix {
    /// Bits of the address past the prefix are dropped.
    pub fn parse(text: &str) -> Result<Self, String> {
        let parts =
            text.split_once(['/']).and_then(|(address, length)| Address::parse(address).zip(decimal(length)));
        match parts {
            Some((address, length)) if u32::from(length) <= address.bits => {
                let value = address.value & !low_bits(address.bits - u32::from(length));
                Ok(Self { address: Address { value, ..address }, length: length.into() })
            }
            _ => Err(format!("{text:?} is not a prefix in CIDR notation, such as 10.0.0.0/16 or fd00::/48")),
        }
    }

    pub fn host_bits(self) -> u32 {
        self.address.bits - self.length
    }

    pub fn last(self) -> u128 {
        self.address.value | low_bits(self.host_bits())
    }
}

impl fmt::Display for Prefix {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let hidden_bits = if self.address.as_v4().is_some() { self.address.bits - 32 } else { 0 };
        write!(f, "{}/{}", self.address, self.length.saturating_sub(hidden_bits))
    }
}
