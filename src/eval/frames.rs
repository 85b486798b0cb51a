//! Loop variables, and the values that stay the same while they change.
//!
//! Each frame has a stamp that changes with its variables. An expression that read no variable of the
//! innermost frame is remembered for as long as the innermost frame that it did read keeps its stamp.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHashMap;
use tfsh_stdlib::{Span, Str, Value};

use crate::syntax::Diagnostic;

/// Identifies a node of a syntax tree. The span guards against an address being used again.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct NodeId(usize, Span);

impl NodeId {
    #[inline]
    pub fn new<T>(node: &T, span: Span) -> NodeId {
        NodeId(std::ptr::from_ref(node).addr(), span)
    }
}

impl Hash for NodeId {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_usize(self.0);
    }
}

/// One bit for each frame that was read. Frames past the last bit share it, and so do impure calls.
#[derive(Clone, Copy, Default)]
pub(super) struct Reads(u64);

const LAST_BIT: usize = 63;

struct Frame {
    key_name: Option<Str>,
    value_name: Str,
    key: Value,
    value: Value,
    stamp: u64,
    /// Whether this frame or an outer one goes over a marked collection, whose elements bear no mark.
    is_secret: bool,
}

pub(super) struct Memo {
    pub value: Value,
    pub warnings: Box<[Diagnostic]>,
    reads: Reads,
    stamp: u64,
}

#[derive(Default)]
pub(super) struct Frames {
    /// Frame `n` is at `n - 1`, after the instance's, which has no variables.
    loops: Vec<Frame>,
    instance_stamp: u64,
    clock: u64,
    reads: Reads,
    memos: FxHashMap<NodeId, Memo>,
}

impl Frames {
    /// The frame of the references that differ between the instances of a block.
    pub const INSTANCE: usize = 0;

    /// Starts an evaluation, for which every variable may have changed. Gives the depth to unwind to.
    pub fn begin(&mut self) -> usize {
        self.clock += 1;
        self.instance_stamp = self.clock;
        self.loops.iter_mut().for_each(|frame| frame.stamp = self.clock);
        self.loops.len()
    }

    pub fn unwind(&mut self, depth: usize) {
        self.loops.truncate(depth);
    }

    pub fn open(&mut self, key_name: Option<Str>, value_name: Str, is_secret: bool) {
        let is_secret = is_secret || self.is_secret();
        self.loops.push(Frame {
            key_name,
            value_name,
            key: Value::NULL,
            value: Value::NULL,
            stamp: 0,
            is_secret,
        });
    }

    /// Sets the variables of the innermost frame.
    #[inline]
    pub fn advance(&mut self, key: Value, value: Value) {
        self.clock += 1;
        if let Some(frame) = self.loops.last_mut() {
            (frame.key, frame.value, frame.stamp) = (key, value, self.clock);
        }
    }

    pub fn close(&mut self) {
        if self.loops.len() < LAST_BIT {
            self.reads.0 &= !(1 << self.loops.len());
        }
        self.loops.pop();
    }

    #[inline]
    pub fn find(&self, name: &Str) -> Option<(usize, &Value)> {
        self.loops.iter().enumerate().rev().find_map(|(position, frame)| {
            if frame.value_name == *name {
                Some((position + 1, &frame.value))
            } else {
                (frame.key_name.as_ref() == Some(name)).then_some((position + 1, &frame.key))
            }
        })
    }

    pub fn is_secret(&self) -> bool {
        self.loops.last().is_some_and(|frame| frame.is_secret)
    }

    /// Whether what is evaluated now may be evaluated again: in a loop, or for another instance.
    #[inline]
    pub fn is_repeating(&self) -> bool {
        !self.loops.is_empty() || self.instance_stamp > 1
    }

    #[inline]
    pub fn note_read(&mut self, frame: usize) {
        self.reads.0 |= 1 << frame.min(LAST_BIT);
    }

    pub fn note_impure_call(&mut self) {
        self.note_read(LAST_BIT);
    }

    pub fn was_impure(&self) -> bool {
        self.reads.0 >> LAST_BIT != 0
    }

    /// Starts collecting the reads of one expression. Gives those made before it.
    #[inline]
    pub fn watch(&mut self) -> Reads {
        std::mem::take(&mut self.reads)
    }

    /// Ends a [`Frames::watch`]. Gives the expression's reads if they leave out the innermost frame.
    #[inline]
    pub fn invariant_reads(&mut self, before: Reads) -> Option<Reads> {
        let own = self.reads;
        self.reads.0 |= before.0;
        (own.0 >> self.loops.len().min(LAST_BIT) == 0).then_some(own)
    }

    pub fn remember(&mut self, id: NodeId, reads: Reads, value: Value, warnings: Box<[Diagnostic]>) {
        if let Some(stamp) = self.stamp_for(reads) {
            self.memos.insert(id, Memo { value, warnings, reads, stamp });
        }
    }

    #[inline]
    pub fn recall(&mut self, id: NodeId) -> Option<&Memo> {
        let memo = self.memos.get(&id).filter(|memo| self.stamp_for(memo.reads) == Some(memo.stamp))?;
        self.reads.0 |= memo.reads.0;
        Some(memo)
    }

    fn stamp_for(&self, reads: Reads) -> Option<u64> {
        match reads.0.checked_ilog2() {
            None => Some(0),
            Some(0) => Some(self.instance_stamp),
            Some(frame) => self.loops.get(frame as usize - 1).map(|frame| frame.stamp),
        }
    }
}
