//! Text that fits in three machine words. Nearly all keys do, so they compare with no call and no pointer.

const CAPACITY: usize = 23;

/// An enum, so that `Str` and `Value` can keep their tags in the unused values of this byte.
#[derive(Clone, Copy)]
#[repr(u8)]
#[rustfmt::skip]
enum Length {
    L0, L1, L2, L3, L4, L5, L6, L7, L8, L9, L10, L11, L12, L13, L14, L15, L16, L17, L18, L19, L20, L21, L22, L23,
}

#[rustfmt::skip]
const LENGTHS: [Length; CAPACITY + 1] = {
    use Length::*;
    [L0, L1, L2, L3, L4, L5, L6, L7, L8, L9, L10, L11, L12, L13, L14, L15, L16, L17, L18, L19, L20, L21, L22, L23]
};

#[derive(Clone, Copy)]
#[repr(C, align(8))]
pub(super) struct ShortText {
    /// Padded with zeros.
    bytes: [u8; CAPACITY],
    length: Length,
}

impl ShortText {
    #[inline]
    pub fn new(text: &str) -> Option<ShortText> {
        let length = *LENGTHS.get(text.len())?;
        let mut bytes = [0; CAPACITY];
        for (index, target) in bytes.chunks_mut(8).enumerate() {
            let word = padded_word(text.as_bytes().get(index * 8..).unwrap_or_default());
            target.copy_from_slice(&word.to_le_bytes()[..target.len()]);
        }
        Some(ShortText { bytes, length })
    }

    #[inline]
    pub fn as_str(&self) -> &str {
        // SAFETY: these bytes are a copy of a whole `str`, and nothing changes them.
        unsafe { str::from_utf8_unchecked(&self.bytes[..self.length as usize]) }
    }

    #[inline]
    pub fn is_ascii(&self) -> bool {
        let [first, second, third] = self.rank();
        (first | second | third) & 0x8080_8080_8080_8080 == 0
    }

    /// Orders as the text does. The length comes last, to tell a final NUL from the padding.
    #[inline]
    pub fn rank(&self) -> [u64; 3] {
        let word = |at: usize| u64::from_be_bytes(std::array::from_fn(|index| self.bytes[at + index]));
        [word(0), word(8), word(CAPACITY - 8) << 8 | self.length as u64]
    }
}

/// The first eight bytes, or all of fewer, in little-endian order. Overlapping reads avoid a loop.
#[inline]
fn padded_word(bytes: &[u8]) -> u64 {
    let last = bytes.len().wrapping_sub(1);
    if let Some(word) = bytes.first_chunk() {
        u64::from_le_bytes(*word)
    } else if let Some((low, high)) = bytes.first_chunk().zip(bytes.last_chunk()) {
        u64::from(u32::from_le_bytes(*low)) | u64::from(u32::from_le_bytes(*high)) << (8 * (last - 3))
    } else if bytes.is_empty() {
        0
    } else {
        [0, last / 2, last].into_iter().fold(0, |word, at| word | u64::from(bytes[at]) << (8 * at))
    }
}
