//! Functions that encode and decode text and data.

use std::fmt::Write;

use super::arguments::{RETURNS_STRING, string_param, text};
use super::{Family, file};
use crate::formats::charset::Charset;
use crate::formats::{Document, Oddity, base64, csv, gzip, json, quote, yaml};
use crate::{Call, CallError, Function, Param, Range, Returns, Shape, Type, Value};

const TEXTUAL: Function =
    Function { params: &[string_param("str")], returns: RETURNS_STRING, ..Function::BASE };
const DECODER: Function = Function { params: &[string_param("str")], never_null: false, ..Function::BASE };
const ANY_VALUE: Param = Param::new("value", Shape::Any).allow_null().allow_dynamic();

pub const FAMILY: Family = Family {
    title: "Encoding",
    functions: &[
        Function {
            name: "base64decode",
            summary: "Decodes Base64. The bytes must be UTF-8 text.",
            examples: &[(r#"base64decode("dGZzaA==")"#, r#""tfsh""#)],
            body: |_, args| {
                let bytes = base64::decode(text(&args[0])).ok_or(CallError::failed(NOT_BASE64))?;
                let not_text =
                    "the decoded bytes are not UTF-8; for text in another encoding, use textdecodebase64";
                Ok(String::from_utf8(bytes).map_err(|_| CallError::failed(not_text))?.into())
            },
            ..TEXTUAL
        },
        Function {
            name: "base64encode",
            summary: "Encodes a string's UTF-8 bytes in Base64.",
            examples: &[(r#"base64encode("tfsh")"#, r#""dGZzaA==""#)],
            body: |call, args| in_base64(call, text(&args[0]).as_bytes()),
            ..TEXTUAL
        },
        Function {
            name: "base64gzip",
            summary: "Compresses a string with gzip and encodes the result in Base64.",
            examples: &[(r#"base64gzip("a")"#, r#""H4sIAAAAAAAA/0oEAAAA//8BAAD//0O+t+gBAAAA""#)],
            body: |call, args| in_base64(call, &gzip::compress(text(&args[0]).as_bytes(), call.budget)?),
            ..TEXTUAL
        },
        Function {
            name: "csvdecode",
            summary: "Reads CSV into a list of objects. The first line names the attributes, and every cell is a string.",
            examples: &[(r#"csvdecode("name,port\nweb,80")"#, r#"tolist([{ name = "web", port = "80" }])"#)],
            body: |call, args| Ok(with_warnings(call, &args[0], csv::read(text(&args[0]), call.budget)?)),
            ..DECODER
        },
        Function {
            name: "jsondecode",
            summary: "Reads JSON. Arrays become tuples, and numbers keep every digit.",
            examples: &[(r#"jsondecode("{\"ports\": [80, null]}")"#, "{ ports = [80, null] }")],
            returns: Returns::Computed(json_type),
            body: decode_json,
            ..DECODER
        },
        Function {
            name: "jsonencode",
            summary: "Writes a value as JSON on one line, with sorted keys. `<`, `>` and `&` are escaped.",
            examples: &[(r#"jsonencode({ b = toset([1]), a = "<" })"#, r#""{\"a\":\"\\u003c\",\"b\":[1]}""#)],
            params: &[ANY_VALUE.allow_unknown()],
            body: |call, args| match &args[0] {
                value if value.is_wholly_known() => Ok(json::encode(value, call.budget)?.into()),
                value => Ok(unknown_encoding(value)),
            },
            ..TEXTUAL
        },
        Function {
            name: "textdecodebase64",
            summary: "Decodes Base64 whose bytes are text in the character set with this IANA name.",
            examples: &[(r#"textdecodebase64("SABpAA==", "UTF-16LE")"#, r#""Hi""#)],
            params: &[string_param("source"), string_param("encoding")],
            body: |_, args| {
                let charset = charset(&args[1])?;
                let bytes = base64::decode(text(&args[0])).ok_or(CallError::argument(0, NOT_BASE64))?;
                let decoded =
                    charset.decode(&bytes).filter(|text| !text.contains(char::REPLACEMENT_CHARACTER));
                Ok(decoded.ok_or(CallError::argument(0, "its bytes are not valid in this encoding"))?.into())
            },
            ..TEXTUAL
        },
        Function {
            name: "textencodebase64",
            summary: "Writes a string in the character set with this IANA name, and encodes the bytes in Base64.",
            examples: &[(r#"textencodebase64("Hi", "UTF-16LE")"#, r#""SABpAA==""#)],
            params: &[string_param("string"), string_param("encoding")],
            body: |call, args| {
                let bytes = charset(&args[1])?.encode(text(&args[0]));
                in_base64(
                    call,
                    &bytes.ok_or(CallError::argument(0, "it has a character that this encoding lacks"))?,
                )
            },
            ..TEXTUAL
        },
        Function {
            name: "urlencode",
            summary: "Escapes a string for a URL's query. A space becomes `+`.",
            examples: &[(r#"urlencode("a b/é")"#, r#""a+b%2F%C3%A9""#)],
            body: encode_url,
            ..TEXTUAL
        },
        Function {
            name: "yamldecode",
            summary: "Reads one YAML document. Unquoted `yes`, `no`, `on`, `off`, `y` and `n` are bools, even as \
                      keys, and of repeated keys the last wins.",
            examples: &[(
                r#"yamldecode("ports: [80, 443]\npublic: no")"#,
                "{ ports = [80, 443], public = false }",
            )],
            params: &[string_param("src")],
            body: |call, args| Ok(with_warnings(call, &args[0], yaml::read(text(&args[0]), call.budget)?)),
            ..DECODER
        },
        Function {
            name: "yamlencode",
            summary: "Writes a value as block-style YAML, with sorted keys and quoted strings.",
            examples: &[(r#"yamlencode({ ports = [80] })"#, r#""\"ports\":\n- 80\n""#)],
            params: &[ANY_VALUE],
            never_null: false,
            body: |call, args| match &args[0] {
                value if value.is_wholly_known() => Ok(yaml::encode(value, call.budget)?.into()),
                _ => Ok(Value::unknown(Type::String)),
            },
            ..TEXTUAL
        },
    ],
};

const NOT_BASE64: &str = "the text is not standard Base64 with padding";

pub(super) fn in_base64(call: &Call, bytes: &[u8]) -> Result<Value, CallError> {
    call.budget.allow(bytes.len() as u64 / 3 * 4)?;
    Ok(base64::encode(bytes).into())
}

/// What is known of the JSON or HCL for a value that holds an unknown: its first character.
pub(super) fn unknown_encoding(value: &Value) -> Value {
    let first = match value.ty() {
        _ if !value.is_definitely_not_null() => return Value::unknown(Type::String),
        Type::String => "\"",
        Type::Map(_) | Type::Object(_) => "{",
        Type::List(_) | Type::Set(_) | Type::Tuple(_) => "[",
        _ => return Value::unknown(Type::String),
    };
    Value::unknown_in(Type::String, Range::Prefix(first.into()))
}

fn charset(name: &Value) -> Result<&'static Charset, CallError> {
    Charset::find(text(name)).ok_or_else(|| {
        let name = quote::hcl(text(name));
        CallError::argument(1, format!("{name} is not a supported IANA name, such as UTF-16LE or ISO-8859-1"))
    })
}

fn with_warnings(call: &Call, source: &Value, document: Document) -> Value {
    if !document.oddities.is_empty() {
        let name = file::name_of_contents(text(source));
        for warning in document.warnings(name.as_deref().unwrap_or("the text")) {
            call.warn(warning);
        }
    }
    document.value
}

fn decode_json(call: &Call, args: &[Value]) -> Result<Value, CallError> {
    let document = json::read(text(&args[0]), call.budget)?;
    let refusal = document.oddities.iter().find_map(|oddity| match oddity {
        Oddity::RepeatedKey { key, lost_line, line, same_type: false } => Some(format!(
            "line {line}: the key {} is also on line {lost_line}, with a value of another type",
            quote::hcl(key)
        )),
        Oddity::UncomposedKey { line } => {
            Some(format!("line {line}: a key is not in Unicode's composed form (NFC)"))
        }
        _ => None,
    });
    match refusal {
        Some(message) => Err(CallError::failed(message)),
        None => Ok(with_warnings(call, &args[0], document)),
    }
}

/// The known start of an unknown text may settle the type.
fn json_type(args: &[Value]) -> Result<Type, CallError> {
    let prefix = args[0].as_unknown().map_or("", |unknown| unknown.refinements().prefix());
    match prefix.trim_start().chars().next() {
        None | Some('{' | '[' | 'n') => Ok(Type::Dynamic),
        Some('"') => Ok(Type::String),
        Some('t' | 'f') => Ok(Type::Bool),
        Some('-' | '.' | '0'..='9') => Ok(Type::Number),
        Some(other) => Err(CallError::argument(0, format!("JSON cannot start with {other:?}"))),
    }
}

fn encode_url(call: &Call, args: &[Value]) -> Result<Value, CallError> {
    let mut out = String::with_capacity(text(&args[0]).len());
    for byte in text(&args[0]).bytes() {
        match byte {
            b' ' => out.push('+'),
            _ if byte.is_ascii_alphanumeric() || b"-_.~".contains(&byte) => out.push(byte.into()),
            _ => _ = write!(out, "%{byte:02X}"),
        }
        call.budget.allow(out.len() as u64)?;
    }
    Ok(out.into())
}
