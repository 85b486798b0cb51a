//! Hashes of strings and of files.

use md5::Md5;
use sha1::Sha1;
use sha2::{Digest, Sha256, Sha512};

use super::arguments::{RETURNS_STRING, string_param, text};
use super::{Family, file};
use crate::formats::base64;
use crate::{Call, CallError, Function, Value};

const OF_STRING: Function =
    Function { params: &[string_param("str")], returns: RETURNS_STRING, ..Function::BASE };
const OF_FILE: Function = Function { params: &[string_param("path")], ..OF_STRING };

pub const FAMILY: Family = Family {
    title: "Hashes",
    functions: &[
        Function {
            name: "base64sha256",
            summary: "The SHA-256 hash of a string, in Base64. It encodes the hash's bytes, so it differs from \
                      `base64encode(sha256(...))`.",
            examples: &[(r#"base64sha256("tfsh")"#, r#""PnKFTFHlFChzH3Ic84Ly9Fy24Ba/pkYiPh0EiaHBfRw=""#)],
            body: |call, args| in_base64::<Sha256>(call, text(&args[0]).as_bytes()),
            ..OF_STRING
        },
        Function {
            name: "base64sha512",
            summary: "The SHA-512 hash of a string, in Base64.",
            examples: &[(r#"substr(base64sha512("tfsh"), 0, 12)"#, r#""0Z81ryF4g3Cv""#)],
            body: |call, args| in_base64::<Sha512>(call, text(&args[0]).as_bytes()),
            ..OF_STRING
        },
        Function {
            name: "filebase64sha256",
            summary: "The SHA-256 hash of a file's bytes, in Base64.",
            examples: &[(
                r#"filebase64sha256("files/hello.txt") == base64sha256(file("files/hello.txt"))"#,
                "true",
            )],
            body: |call, args| in_base64::<Sha256>(call, &contents(call, args)?),
            ..OF_FILE
        },
        Function {
            name: "filebase64sha512",
            summary: "The SHA-512 hash of a file's bytes, in Base64.",
            examples: &[(
                r#"filebase64sha512("files/hello.txt") == base64sha512(file("files/hello.txt"))"#,
                "true",
            )],
            body: |call, args| in_base64::<Sha512>(call, &contents(call, args)?),
            ..OF_FILE
        },
        Function {
            name: "filemd5",
            summary: "The MD5 hash of a file's bytes, in hexadecimal. Unlike `md5(file(...))`, it takes binary files.",
            examples: &[(r#"filemd5("files/hello.txt") == md5(file("files/hello.txt"))"#, "true")],
            body: |call, args| in_hex::<Md5>(call, &contents(call, args)?),
            ..OF_FILE
        },
        Function {
            name: "filesha1",
            summary: "The SHA-1 hash of a file's bytes, in hexadecimal.",
            examples: &[(r#"filesha1("files/hello.txt") == sha1(file("files/hello.txt"))"#, "true")],
            body: |call, args| in_hex::<Sha1>(call, &contents(call, args)?),
            ..OF_FILE
        },
        Function {
            name: "filesha256",
            summary: "The SHA-256 hash of a file's bytes, in hexadecimal.",
            examples: &[(r#"filesha256("files/hello.txt") == sha256(file("files/hello.txt"))"#, "true")],
            body: |call, args| in_hex::<Sha256>(call, &contents(call, args)?),
            ..OF_FILE
        },
        Function {
            name: "filesha512",
            summary: "The SHA-512 hash of a file's bytes, in hexadecimal.",
            examples: &[(r#"filesha512("files/hello.txt") == sha512(file("files/hello.txt"))"#, "true")],
            body: |call, args| in_hex::<Sha512>(call, &contents(call, args)?),
            ..OF_FILE
        },
        Function {
            name: "md5",
            summary: "The MD5 hash of a string, in hexadecimal.",
            examples: &[(r#"md5("tfsh")"#, r#""1b54743a4d119e45d3e4b1092ff5d9a4""#)],
            body: |call, args| in_hex::<Md5>(call, text(&args[0]).as_bytes()),
            ..OF_STRING
        },
        Function {
            name: "sha1",
            summary: "The SHA-1 hash of a string, in hexadecimal.",
            examples: &[(r#"sha1("tfsh")"#, r#""c65bcab243e923d5d20123acda360308a0964598""#)],
            body: |call, args| in_hex::<Sha1>(call, text(&args[0]).as_bytes()),
            ..OF_STRING
        },
        Function {
            name: "sha256",
            summary: "The SHA-256 hash of a string, in hexadecimal.",
            examples: &[(r#"substr(sha256("tfsh"), 0, 8)"#, r#""3e72854c""#)],
            body: |call, args| in_hex::<Sha256>(call, text(&args[0]).as_bytes()),
            ..OF_STRING
        },
        Function {
            name: "sha512",
            summary: "The SHA-512 hash of a string, in hexadecimal.",
            examples: &[(r#"substr(sha512("tfsh"), 0, 8)"#, r#""d19f35af""#)],
            body: |call, args| in_hex::<Sha512>(call, text(&args[0]).as_bytes()),
            ..OF_STRING
        },
    ],
};

/// Unlike `file`, these functions do not blame their argument for a file that cannot be read.
fn contents(call: &Call, args: &[Value]) -> Result<Vec<u8>, CallError> {
    file::read_bytes(call, text(&args[0])).map_err(|error| match error {
        CallError::Argument { message, .. } => CallError::Failed(message),
        other => other,
    })
}

fn digest<D: Digest>(call: &Call, bytes: &[u8]) -> Result<impl AsRef<[u8]>, CallError> {
    const BYTES_BETWEEN_POLLS: usize = 1 << 20;
    let mut hasher = D::new();
    for chunk in bytes.chunks(BYTES_BETWEEN_POLLS) {
        call.budget.poll()?;
        hasher.update(chunk);
    }
    Ok(hasher.finalize())
}

fn in_hex<D: Digest>(call: &Call, bytes: &[u8]) -> Result<Value, CallError> {
    Ok(hex::encode(digest::<D>(call, bytes)?).into())
}

fn in_base64<D: Digest>(call: &Call, bytes: &[u8]) -> Result<Value, CallError> {
    Ok(base64::encode(digest::<D>(call, bytes)?).into())
}
