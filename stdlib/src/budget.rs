//! Limits on one entry's work, and Ctrl-C.

use std::cell::Cell;
use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::{Type, Value};

/// How deep expressions, values, types and documents may nest.
pub const MAX_DEPTH: usize = 512;

/// What one element of a collection counts for, in bytes.
pub const ELEMENT_SIZE: u64 = size_of::<Value>() as u64;

/// An entry may build several large values on the way to its result.
const WORK_PER_SIZE: u64 = 3;

/// What evaluating one expression counts for, so that a loop which keeps nothing ends too.
const STEP_COST: u64 = 16;

/// Roughly the bytes of a new unknown and its cause.
const UNKNOWN_COST: u64 = 192;

/// Why an evaluation was given up. Unlike an error, `try` cannot catch it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Abort {
    Interrupted,
    TooLarge { limit: u64 },
    TooMuchWork { limit: u64 },
    TooDeep,
}

impl Abort {
    pub fn title(self) -> &'static str {
        match self {
            Abort::Interrupted => "Interrupted",
            Abort::TooLarge { .. } | Abort::TooMuchWork { .. } => "Size limit exceeded",
            Abort::TooDeep => "Nesting limit exceeded",
        }
    }
}

impl fmt::Display for Abort {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Abort::Interrupted => f.write_str("The evaluation was cancelled."),
            Abort::TooLarge { limit } => write!(
                f,
                "Written out in full, a value would pass the limit of {} MiB. Raise it with --max-size.",
                limit >> 20
            ),
            Abort::TooMuchWork { limit } => write!(
                f,
                "The steps taken and the values built on the way add up to more than {WORK_PER_SIZE} times \
                 the limit of {} MiB. Raise it with --max-size.",
                limit >> 20
            ),
            Abort::TooDeep => write!(f, "The nesting passes the limit of {MAX_DEPTH} levels."),
        }
    }
}

/// Bounds the size of each value, and the total built since the last [`Budget::reset`].
#[derive(Debug)]
pub struct Budget {
    limit: u64,
    spent: Cell<u64>,
    interrupted: Arc<AtomicBool>,
}

impl Default for Budget {
    fn default() -> Self {
        Budget::new(Budget::DEFAULT_LIMIT)
    }
}

impl Budget {
    /// Small enough that a few such values, and the copies made on the way, fit in 2 GB.
    pub const DEFAULT_LIMIT: u64 = 128 << 20;

    pub fn new(limit: u64) -> Self {
        Budget { limit, spent: Cell::new(0), interrupted: Arc::default() }
    }

    pub fn limit(&self) -> u64 {
        self.limit
    }

    /// A flag that another thread sets to cancel the running evaluation.
    pub fn interrupt_flag(&self) -> Arc<AtomicBool> {
        self.interrupted.clone()
    }

    /// Starts a new entry.
    pub fn reset(&self) {
        self.spent.set(0);
        self.interrupted.store(false, Ordering::Relaxed);
    }

    /// Fails after Ctrl-C. Cheap enough for every turn of a loop.
    #[inline]
    pub fn poll(&self) -> Result<(), Abort> {
        if self.interrupted.load(Ordering::Relaxed) { Err(Abort::Interrupted) } else { Ok(()) }
    }

    /// Asks whether a value of this many bytes may be built. Call it before allocating.
    #[inline]
    pub fn allow(&self, bytes: u64) -> Result<(), Abort> {
        if bytes > self.limit { Err(Abort::TooLarge { limit: self.limit }) } else { self.poll() }
    }

    /// Checks a finished value's expanded size and depth.
    #[inline]
    pub fn admit(&self, value: &Value) -> Result<(), Abort> {
        let summary = value.summary();
        if summary.depth() > MAX_DEPTH { Err(Abort::TooDeep) } else { self.allow(summary.size()) }
    }

    /// Counts the evaluation of one expression, and checks what its result's summary leaves out.
    #[inline]
    pub fn step(&self, result: &Value) -> Result<(), Abort> {
        match result {
            Value::Bool(_) | Value::String(_) => self.spend(STEP_COST),
            Value::Number(number) => self.spend(STEP_COST + number.extra_size()),
            other => self.uncommon_step(other.unmarked()),
        }
    }

    fn uncommon_step(&self, result: &Value) -> Result<(), Abort> {
        match result {
            Value::Number(_) => return self.step(result),
            Value::Unknown(_) => self.spend(UNKNOWN_COST)?,
            _ => self.spend(STEP_COST)?,
        }
        if result.elements().is_empty() { self.admit_type(&result.ty()) } else { Ok(()) }
    }

    /// A null, an unknown or an empty collection is small whatever its type, which can grow by itself.
    fn admit_type(&self, ty: &Type) -> Result<(), Abort> {
        let extent = ty.extent();
        if usize::from(extent.depth) > MAX_DEPTH {
            return Err(Abort::TooDeep);
        }
        self.allow(u64::from(extent.parts) * ELEMENT_SIZE)
    }

    /// Counts bytes built. The evaluator does this for loops and for the results of calls.
    #[inline]
    pub fn spend(&self, bytes: u64) -> Result<(), Abort> {
        self.spent.set(self.spent.get().saturating_add(bytes));
        if self.spent.get() / WORK_PER_SIZE > self.limit {
            return Err(Abort::TooMuchWork { limit: self.limit });
        }
        self.poll()
    }
}
