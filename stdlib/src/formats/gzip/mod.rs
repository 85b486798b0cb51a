//! Gzip with the bytes that Go's `compress/gzip` writes at its default level.
//!
//! `base64gzip` results are compared as strings (a changed `user_data` replaces a machine), and zlib and its ports
//! choose other matches and codes than Go does. So the compressor is ours.

mod block;
mod huffman;
mod matcher;

use block::BitWriter;

use crate::{Abort, Budget};

/// Deflate, no flags, no time, an unknown system.
const HEADER: [u8; 10] = [0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 0xff];

/// Compresses `input` as Terraform does: one write, a flush, then a close.
pub fn compress(input: &[u8], budget: &Budget) -> Result<Vec<u8>, Abort> {
    let mut writer = BitWriter::after(&HEADER);
    matcher::for_each_block(input, budget, |tokens, original| writer.block(tokens, original))?;
    writer.stored_block(&[], false);
    writer.stored_block(&[], true);
    let mut bytes = writer.into_bytes();
    bytes.extend(crc32fast::hash(input).to_le_bytes());
    bytes.extend((input.len() as u32).to_le_bytes());
    Ok(bytes)
}
