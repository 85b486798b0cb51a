//! Standard Base64 with padding.

use base64::engine::{GeneralPurpose, GeneralPurposeConfig};
use base64::{Engine, alphabet};

const ENGINE: GeneralPurpose = GeneralPurpose::new(
    &alphabet::STANDARD,
    GeneralPurposeConfig::new().with_decode_allow_trailing_bits(true),
);

pub fn encode(bytes: impl AsRef<[u8]>) -> String {
    ENGINE.encode(bytes)
}

/// Line breaks are skipped. `None` if the rest is not Base64.
pub fn decode(text: &str) -> Option<Vec<u8>> {
    match memchr::memchr2(b'\r', b'\n', text.as_bytes()) {
        None => ENGINE.decode(text).ok(),
        Some(_) => ENGINE.decode(text.replace(['\r', '\n'], "")).ok(),
    }
}
