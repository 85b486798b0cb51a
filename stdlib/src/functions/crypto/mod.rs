//! UUIDs, password hashes and decryption.

mod decrypt;

use uuid::Uuid;

use super::Family;
use super::arguments::{RETURNS_STRING, number_param, string_param, text, whole};
use crate::{Call, CallError, Function, Value};

const CRYPTIC: Function = Function { returns: RETURNS_STRING, ..Function::BASE };

pub const FAMILY: Family = Family {
    title: "Identifiers and secrets",
    functions: &[
        Function {
            name: "bcrypt",
            summary: "A salted password hash, at cost 10 unless one is given. The salt is random, so a plan leaves \
                      the result unknown.",
            examples: &[(r#"substr(bcrypt("hunter2", 4), 0, 7)"#, r#""$2a$04$""#)],
            params: &[string_param("str")],
            variadic: Some(number_param("cost")),
            impure: true,
            body: password_hash,
            ..CRYPTIC
        },
        Function {
            name: "rsadecrypt",
            summary: "Decrypts Base64 text that was encrypted with RSA and PKCS #1 v1.5 padding. The private key \
                      is in PKCS #1, PKCS #8 or OpenSSH form, with no passphrase.",
            examples: &[(r#"try(rsadecrypt("aGk=", file("id_rsa")), "no key")"#, r#""no key""#)],
            params: &[string_param("ciphertext"), string_param("privatekey")],
            body: |_, args| decrypt::decrypt(text(&args[0]), text(&args[1])).map(Value::from),
            ..CRYPTIC
        },
        Function {
            name: "uuid",
            summary: "128 random bits in the form of a UUID. A plan leaves it unknown.",
            examples: &[("length(uuid())", "36")],
            impure: true,
            body: |call, _| Ok(Uuid::from_bytes(random_bytes(call)).to_string().into()),
            ..CRYPTIC
        },
        Function {
            name: "uuidv5",
            summary: "The UUID that a name always has in a namespace: `dns`, `url`, `oid`, `x500` or another UUID.",
            examples: &[(r#"uuidv5("dns", "example.org")"#, r#""aad03681-8b63-5304-89e0-8ca8f49461b5""#)],
            params: &[string_param("namespace"), string_param("name")],
            body: |_, args| {
                let namespace = namespace(text(&args[0]))
                    .ok_or(CallError::failed("the namespace must be dns, url, oid, x500 or a UUID"))?;
                Ok(Uuid::new_v5(&namespace, text(&args[1]).as_bytes()).to_string().into())
            },
            ..CRYPTIC
        },
    ],
};

fn random_bytes(call: &Call) -> [u8; 16] {
    let mut bytes = [0; 16];
    call.host.fill_random(&mut bytes);
    bytes
}

fn namespace(name: &str) -> Option<Uuid> {
    match name {
        "dns" => Some(Uuid::NAMESPACE_DNS),
        "url" => Some(Uuid::NAMESPACE_URL),
        "oid" => Some(Uuid::NAMESPACE_OID),
        "x500" => Some(Uuid::NAMESPACE_X500),
        // Terraform takes any two characters for the braces around a UUID.
        _ if name.len() == 38 => Uuid::try_parse(name.get(1..37)?).ok(),
        _ => Uuid::try_parse(&name.to_ascii_lowercase()).ok(),
    }
}

fn password_hash(call: &Call, args: &[Value]) -> Result<Value, CallError> {
    const DEFAULT_COST: u32 = 10;
    const MAX_PASSWORD_BYTES: usize = 72;
    if args.len() > 2 {
        return Err(CallError::failed("it takes a string and at most one cost"));
    }
    let cost = match args.get(1).map(whole).transpose().map_err(CallError::Failed)? {
        None | Some(..4) => DEFAULT_COST,
        Some(cost @ 4..=16) => cost as u32,
        Some(17..=31) => {
            return Err(CallError::failed("the cost passes tfsh's limit of 16; each step doubles the time"));
        }
        Some(32..) => return Err(CallError::failed("the cost must be from 4 to 31")),
    };
    let password = text(&args[0]);
    if password.len() > MAX_PASSWORD_BYTES {
        return Err(CallError::failed("the string must be at most 72 bytes long"));
    }
    let hash = bcrypt::hash_with_salt(password, cost, random_bytes(call));
    Ok(hash
        .map_err(|error| CallError::failed(error.to_string()))?
        .format_for_version(bcrypt::Version::TwoA)
        .into())
}
