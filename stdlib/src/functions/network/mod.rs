//! Functions on IP networks.

mod prefix;

use dashu_int::IBig;
use dashu_int::ops::UnsignedAbs;

use super::Family;
use super::arguments::{RETURNS_STRING, RETURNS_STRINGS, number, number_param, string_param, text, whole};
use crate::{Call, CallError, Function, Param, Type, Value};
use prefix::{Address, Prefix, low_bits};

const PREFIX: Param = string_param("prefix");
const ADDRESSING: Function = Function { params: &[PREFIX], returns: RETURNS_STRING, ..Function::BASE };

pub const FAMILY: Family = Family {
    title: "Networks",
    functions: &[
        Function {
            name: "cidrhost",
            summary: "The address of a numbered host in a prefix. A negative number counts back from the end.",
            examples: &[
                (r#"cidrhost("10.0.1.0/24", 5)"#, r#""10.0.1.5""#),
                (r#"cidrhost("fd00::/120", -1)"#, r#""fd00::ff""#),
            ],
            params: &[PREFIX, number_param("hostnum")],
            body: cidrhost,
            ..ADDRESSING
        },
        Function {
            name: "cidrnetmask",
            summary: "The netmask of an IPv4 prefix.",
            examples: &[(r#"cidrnetmask("172.16.0.0/12")"#, r#""255.240.0.0""#)],
            body: cidrnetmask,
            ..ADDRESSING
        },
        Function {
            name: "cidrsubnet",
            summary: "Lengthens a prefix by `newbits` bits, and gives the subnet numbered `netnum`.",
            examples: &[
                (r#"cidrsubnet("10.0.0.0/16", 8, 3)"#, r#""10.0.3.0/24""#),
                (r#"cidrsubnet("fd00::/48", 16, 255)"#, r#""fd00:0:0:ff::/64""#),
            ],
            params: &[PREFIX, number_param("newbits"), number_param("netnum")],
            body: cidrsubnet,
            ..ADDRESSING
        },
        Function {
            name: "cidrsubnets",
            summary: "Consecutive subnets of a prefix, each longer by its own number of bits. Each starts at a \
                      multiple of its size, which can leave gaps.",
            examples: &[(
                r#"cidrsubnets("10.0.0.0/16", 8, 4)"#,
                r#"tolist(["10.0.0.0/24", "10.0.16.0/20"])"#,
            )],
            variadic: Some(number_param("newbits")),
            returns: RETURNS_STRINGS,
            body: cidrsubnets,
            ..ADDRESSING
        },
    ],
};

fn big_whole(argument: &Value) -> Result<IBig, CallError> {
    number(argument).to_big_integer().ok_or(CallError::failed("the host's or subnet's number must be whole"))
}

/// Terraform checks the range of a host's or subnet's number by these bits alone.
fn low_word(number: &IBig) -> u64 {
    number.unsigned_abs() & u64::MAX
}

fn cidrhost(_: &Call, args: &[Value]) -> Result<Value, CallError> {
    let host = big_whole(&args[1])?;
    let prefix = Prefix::parse(text(&args[0])).map_err(CallError::failed)?;
    let last = IBig::from(low_bits(prefix.host_bits()));
    let (fits, offset) = if host < IBig::ZERO {
        (-&host - 1 <= last, &last + 1 + &host)
    } else {
        (IBig::from(low_word(&host).cast_signed()) <= last, host.clone())
    };
    let end = if prefix.address.as_v4().is_some() { 32 } else { 128 };
    match prefix.address.with_number(offset, end) {
        Some(address) if fits => Ok(address.to_string().into()),
        _ => Err(CallError::failed(format!("{prefix} has hosts 0 to {last}, and so no host {host}"))),
    }
}

fn cidrnetmask(_: &Call, args: &[Value]) -> Result<Value, CallError> {
    let prefix = Prefix::parse(text(&args[0])).map_err(CallError::failed)?;
    prefix.address.as_v4().ok_or(CallError::failed("only an IPv4 prefix has a netmask"))?;
    let value = low_bits(prefix.address.bits) & !low_bits(prefix.host_bits());
    Ok(Address { value, ..prefix.address }.to_string().into())
}

fn check_room(prefix: Prefix, new_bits: i64) -> Result<(), String> {
    if new_bits <= prefix.host_bits().into() {
        return Ok(());
    }
    Err(format!("{prefix} can be lengthened by at most {} bits, not {new_bits}", prefix.host_bits()))
}

fn cidrsubnet(_: &Call, args: &[Value]) -> Result<Value, CallError> {
    let (new_bits, subnet) = (whole(&args[1]).map_err(CallError::Failed)?, big_whole(&args[2])?);
    let parent = Prefix::parse(text(&args[0])).map_err(CallError::failed)?;
    check_room(parent, new_bits).map_err(CallError::failed)?;
    let length = i64::from(parent.length) + new_bits;
    let fits = !(0..64).contains(&new_bits) || low_word(&subnet) >> new_bits == 0;
    let address = parent.address.with_number(subnet.clone(), length).filter(|_| fits);
    let address = address.ok_or_else(|| {
        CallError::failed(format!("{new_bits} new bits cannot hold the subnet number {subnet}"))
    })?;
    // Terraform prints Go's word for a missing mask where the length is negative.
    Ok(u32::try_from(length).map_or("<nil>".into(), |length| Prefix { address, length }.to_string().into()))
}

fn cidrsubnets(_: &Call, args: &[Value]) -> Result<Value, CallError> {
    let parent = Prefix::parse(text(&args[0])).map_err(|message| CallError::argument(0, message))?;
    let mut subnets = Vec::with_capacity(args.len());
    // Terraform steps on from the address before the prefix, so it finds no room in one that starts at zero.
    let mut used = parent.address.value.checked_sub(1);
    for (index, argument) in args.iter().enumerate().skip(1) {
        let new_bits = whole(argument).ok().filter(|bits| (1..=32).contains(bits));
        let new_bits =
            new_bits.ok_or(CallError::argument(index, "it must be a whole number from 1 to 32"))?;
        check_room(parent, new_bits).map_err(|message| CallError::argument(index, message))?;
        let length = parent.length + new_bits as u32;
        let start = used.and_then(|used| (used | low_bits(parent.address.bits - length)).checked_add(1));
        let is_mapped = parent.address.bits == 128 && parent.address.as_v4().is_some();
        let value = start.filter(|&start| start <= parent.last() && !is_mapped).ok_or_else(|| {
            CallError::argument(index, format!("{parent} has no room left for subnet {index}, a /{length}"))
        })?;
        let subnet = Prefix { address: Address { value, ..parent.address }, length };
        used = Some(subnet.last());
        subnets.push(subnet.to_string().into());
    }
    Ok(Value::list(Type::String, subnets))
}
