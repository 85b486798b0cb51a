//! The outside world: real or in memory, and the way its bytes become text.

mod input;
mod memory;
mod system;
mod text;
mod watch;

use std::cell::Cell;

pub use input::decode_input;
pub use memory::MemoryHost;
pub use system::SystemHost;
pub use text::{Lines, decode_text, read_text, unreadable};

/// Repeatable random bytes (SplitMix64), so that a seed gives the same `uuid()` in every release.
#[derive(Debug, Default)]
struct SeededRandom(Cell<u64>);

impl SeededRandom {
    fn fill(&self, bytes: &mut [u8]) {
        for chunk in bytes.chunks_mut(8) {
            self.0.set(self.0.get().wrapping_add(0x9e37_79b9_7f4a_7c15));
            let mut mixed = self.0.get();
            mixed = (mixed ^ (mixed >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
            mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
            chunk.copy_from_slice(&(mixed ^ (mixed >> 31)).to_le_bytes()[..chunk.len()]);
        }
    }
}
