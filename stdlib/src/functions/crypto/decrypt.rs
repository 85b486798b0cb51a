//! RSA decryption.

use rsa::pkcs1::DecodeRsaPrivateKey;
use rsa::pkcs8::DecodePrivateKey;
use rsa::rand_core::CryptoRng;
use rsa::traits::PublicKeyParts;
use rsa::{BoxedUint, PrivateKey, hazmat};

use crate::CallError;
use crate::formats::base64;

/// No message quotes an argument: a key is a secret even when it is not marked as one.
pub(super) fn decrypt(ciphertext: &str, key: &str) -> Result<String, CallError> {
    let ciphertext =
        base64::decode(ciphertext).ok_or(CallError::argument(0, "the ciphertext must be in Base64"))?;
    let key = read_key(key).map_err(|reason| CallError::argument(1, reason))?;
    if key.n().bit_width() < 1024 {
        return Err(CallError::failed("Terraform refuses a key of fewer than 1024 bits"));
    }
    let message = open(&key, &ciphertext)
        .ok_or(CallError::failed("the text was not encrypted for this key, or is damaged"))?;
    String::from_utf8(message).map_err(|_| {
        CallError::failed("the decrypted bytes are not UTF-8, so tfsh cannot hold them in a string")
    })
}

/// The crate's own unpadding hides a failure behind a made-up message, where Terraform reports it.
fn open(key: &PrivateKey, ciphertext: &[u8]) -> Option<Vec<u8>> {
    const LEAST_PADDING: usize = 8;
    let number = BoxedUint::from_be_slice(ciphertext, key.n_bits_precision()).ok()?;
    let bytes = hazmat::rsa_decrypt(None::<&mut dyn CryptoRng>, key, &number).ok()?.to_be_bytes();
    let padded = bytes[bytes.len() - key.size()..].strip_prefix(&[0, 2])?;
    let end = padded.iter().position(|&byte| byte == 0).filter(|&end| end >= LEAST_PADDING)?;
    Some(padded[end + 1..].to_vec())
}

fn read_key(text: &str) -> Result<PrivateKey, &'static str> {
    let (label, body) = first_pem_block(text).ok_or(
        "the key must be in PEM form, from an unindented -----BEGIN line to an unindented -----END line",
    )?;
    if label.contains("ENCRYPTED") || body.contains("ENCRYPTED") {
        return Err("the key must not have a passphrase");
    }
    let bytes = base64::decode(&body).ok_or("the key's Base64 text is damaged")?;
    let key = match label {
        "RSA PRIVATE KEY" => PrivateKey::from_pkcs1_der(&bytes).ok(),
        "PRIVATE KEY" => PrivateKey::from_pkcs8_der(&bytes).ok(),
        "OPENSSH PRIVATE KEY" => read_openssh(&bytes),
        _ => None,
    };
    key.ok_or("the key must be an RSA private key, with no passphrase")
}

/// An OpenSSH key is a run of fields that each start with their length.
fn read_openssh(bytes: &[u8]) -> Option<PrivateKey> {
    let mut outer = bytes.strip_prefix(b"openssh-key-v1\0")?;
    let [b"none", _kdf, _kdf_options] = take_fields(&mut outer)? else { return None };
    let [_public, private] = take_fields(&mut outer.strip_prefix(&1_u32.to_be_bytes())?)?;
    // Two check words come first.
    let [b"ssh-rsa", numbers @ ..] = take_fields::<7>(&mut private.get(8..)?)? else { return None };
    let [n, e, d, _inverse, p, q] =
        numbers.map(|number| BoxedUint::from_be_slice_vartime(number.strip_prefix(&[0]).unwrap_or(number)));
    PrivateKey::from_components(n, e, d, vec![p, q]).ok()
}

fn take_fields<'a, const COUNT: usize>(rest: &mut &'a [u8]) -> Option<[&'a [u8]; COUNT]> {
    let mut fields = [&[][..]; COUNT];
    for field in &mut fields {
        let (length, after) = rest.split_first_chunk()?;
        (*field, *rest) = after.split_at_checked(u32::from_be_bytes(*length) as usize)?;
    }
    Some(fields)
}

/// The label and the Base64 text. Like Terraform, it skips other text, and spaces within the lines.
fn first_pem_block(text: &str) -> Option<(&str, String)> {
    let mut lines = text.lines().map(str::trim_end);
    let label = lines.find_map(|line| line.strip_prefix("-----BEGIN ")?.strip_suffix("-----"))?;
    let (end, mut body) = (format!("-----END {label}-----"), String::new());
    for line in lines {
        if line == end {
            return Some((label, body));
        }
        body.extend(line.split_ascii_whitespace());
    }
    None
}

#[cfg(test)]
mod tests {
    use rsa::pkcs1::{EncodeRsaPrivateKey, LineEnding};
    use rsa::pkcs8::EncodePrivateKey;
    use rsa::traits::PrivateKeyParts;

    use super::*;

    fn encrypt(key: &PrivateKey, block_type: u8, message: &[u8]) -> String {
        let padded = [&[0, block_type], &*vec![7; key.size() - message.len() - 3], &[0], message].concat();
        let number = BoxedUint::from_be_slice(&padded, key.n_bits_precision()).unwrap();
        base64::encode(hazmat::rsa_encrypt(key, &number).unwrap().to_be_bytes())
    }

    fn in_openssh_form(key: &PrivateKey) -> String {
        let field = |bytes: &[u8]| [&(bytes.len() as u32).to_be_bytes(), bytes].concat();
        let numbers: [&BoxedUint; 6] =
            [key.n(), key.e(), key.d(), key.d(), &key.primes()[0], &key.primes()[1]];
        let numbers = numbers.map(|number| field(&[&[0], &*number.to_be_bytes()].concat()));
        let private = [vec![0; 8], field(b"ssh-rsa"), numbers.concat()].concat();
        let header =
            [b"openssh-key-v1\0".to_vec(), field(b"none"), field(b"none"), field(b""), vec![0, 0, 0, 1]];
        let body = base64::encode([header.concat(), field(b""), field(&private)].concat());
        let label = "OPENSSH PRIVATE KEY";
        format!("-----BEGIN {label}-----\n{body}\n-----END {label}-----\n")
    }

    #[test]
    fn decrypts_with_a_key_in_each_form_and_reports_each_failure() {
        let key = PrivateKey::new(&mut getrandom::SysRng, 1024).unwrap();
        let pkcs1 = key.to_pkcs1_pem(LineEnding::LF).unwrap().to_string();
        let pkcs8 = key.to_pkcs8_pem(LineEnding::CRLF).unwrap().to_string();
        let openssh = in_openssh_form(&key);
        let untidy = format!("a note\n{}another", pkcs1.replace('\n', " \r\n"));
        let secret = encrypt(&key, 2, "pässword".as_bytes());
        for form in [&pkcs1, &pkcs8, &openssh, &untidy] {
            assert_eq!(decrypt(&secret, form).unwrap(), "pässword");
        }
        for undecryptable in [&encrypt(&key, 1, b"text"), &encrypt(&key, 2, b"\xff"), "YQ==", ""] {
            assert!(matches!(decrypt(undecryptable, &pkcs1), Err(CallError::Failed(_))));
        }
        for unreadable in [&format!("  {pkcs1}"), &pkcs1[..200], "no key"] {
            assert!(matches!(decrypt(&secret, unreadable), Err(CallError::Argument { index: 1, .. })));
        }
        let weak = PrivateKey::new_unchecked(&mut getrandom::SysRng, 512).unwrap();
        let refusal = decrypt(&encrypt(&weak, 2, b"text"), &weak.to_pkcs1_pem(LineEnding::LF).unwrap());
        assert!(matches!(refusal, Err(CallError::Failed(reason)) if reason.contains("1024 bits")));
        assert!(matches!(decrypt("?", &pkcs1), Err(CallError::Argument { index: 0, .. })));
    }
}
