//! What was typed and printed, kept for `:transcript` within a bound on memory.

use tfsh_stdlib::FileId;

use super::screen::Log;

const ROOM_PER_ENTRY: usize = 64 << 10;
const ROOM: usize = 16 << 20;

/// One entry and what it printed on both streams.
#[derive(Clone, Debug)]
pub struct Exchange {
    /// Its text, in the session's sources.
    pub entry: FileId,
    /// Whole lines. Where the output was too long to keep, the last is `...`.
    pub printed: String,
}

#[derive(Default)]
pub(super) struct History {
    pub(super) exchanges: Vec<Exchange>,
    used: usize,
}

impl History {
    pub(super) fn new_log(&self) -> Log {
        Log { text: String::new(), room: Some(ROOM.saturating_sub(self.used).min(ROOM_PER_ENTRY)) }
    }

    pub(super) fn add(&mut self, entry: FileId, Log { text: mut printed, room }: Log) {
        if room.is_none() {
            printed.truncate(printed.rfind('\n').map_or(0, |last| last + 1));
            printed.push_str("...\n");
            printed.shrink_to_fit();
        }
        self.used += printed.len();
        self.exchanges.push(Exchange { entry, printed });
    }
}
