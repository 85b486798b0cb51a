//! Compiled patterns, and the cache of them.

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use regex_automata::nfa::thompson::{self, pikevm};
use regex_automata::util::primitives::NonMaxUsize;
use regex_automata::{Input, meta};
use regex_syntax::hir::Hir;
use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use super::parser;
use crate::Str;

const CACHED_PATTERNS: usize = 256;
const MAX_SOURCE_BYTES: usize = 1 << 20;
const MAX_COMPILED_BYTES: usize = 16 << 20;
/// How much text a pattern searches before the fast engine repays the time it takes to build.
const WARM_UP_BYTES: usize = 1024;

pub(super) struct Pattern {
    /// The name of each capturing group, which is empty if it has none.
    pub groups: Vec<Str>,
    engine: RefCell<Engine>,
}

enum Engine {
    Simple { machine: pikevm::PikeVM, cache: Box<pikevm::Cache>, tree: Hir, searched: usize },
    Fast { machine: meta::Regex, cache: Box<meta::Cache> },
}

/// Where a pattern and its groups matched.
pub(super) struct Match(SmallVec<[Option<NonMaxUsize>; 16]>);

impl Match {
    /// Group 0 is the whole match.
    pub fn group(&self, index: usize) -> Option<Range<usize>> {
        let ends = self.0.chunks(2).nth(index)?;
        Some(ends[0]?.get()..ends[1]?.get())
    }
}

impl Pattern {
    pub fn get(source: &str) -> Result<Rc<Self>, String> {
        thread_local!(static CACHE: RefCell<FxHashMap<Box<str>, Rc<Pattern>>> = RefCell::default());
        CACHE.with_borrow_mut(|cache| {
            if let Some(pattern) = cache.get(source) {
                return Ok(pattern.clone());
            }
            if cache.len() == CACHED_PATTERNS {
                cache.clear();
            }
            let pattern = Rc::new(Self::compile(source)?);
            if pattern.is_small() {
                cache.insert(source.into(), pattern.clone());
            }
            Ok(pattern)
        })
    }

    fn compile(source: &str) -> Result<Self, String> {
        if source.len() > MAX_SOURCE_BYTES {
            return Err("the pattern passes tfsh's limit of 1 MiB".into());
        }
        let (tree, groups) = parser::parse(source).map_err(|(fault, read)| {
            let shown = &source[source.floor_char_boundary(read.saturating_sub(30))..read];
            format!("the pattern is invalid at the end of `{shown}`: {fault}")
        })?;
        let machine = thompson::Compiler::new()
            .configure(thompson::Config::new().nfa_size_limit(Some(MAX_COMPILED_BYTES)))
            .build_from_hir(&tree)
            .ok()
            .filter(|nfa| nfa.states().len().saturating_mul(groups.len()) < MAX_COMPILED_BYTES / 4)
            .and_then(|nfa| pikevm::PikeVM::new_from_nfa(nfa).ok())
            .ok_or("the compiled pattern passes tfsh's limit of 16 MiB")?;
        let engine = Engine::Simple { cache: Box::new(machine.create_cache()), machine, tree, searched: 0 };
        Ok(Self { groups: groups.into_iter().map(Str::new).collect(), engine: engine.into() })
    }

    /// Whether a cache full of such patterns would still be of modest size.
    fn is_small(&self) -> bool {
        matches!(&*self.engine.borrow(), Engine::Simple { machine, cache, .. }
            if machine.get_nfa().memory_usage() + cache.memory_usage() < MAX_COMPILED_BYTES / 8)
    }

    /// The first match that starts at or after `start`, and its whole extent.
    pub fn find(&self, text: &str, start: usize) -> Option<(Range<usize>, Match)> {
        let input = Input::new(text).range(start..);
        let mut found = Match(smallvec![None; 2 * (self.groups.len() + 1)]);
        let mut engine = self.engine.borrow_mut();
        engine.warm_up(text.len() - start);
        match &mut *engine {
            Engine::Simple { machine, cache, .. } => machine.search_slots(cache, &input, &mut found.0),
            Engine::Fast { machine, cache } => machine.search_slots_with(cache, &input, &mut found.0),
        }?;
        Some((found.group(0)?, found))
    }

    /// Every match, except an empty one that touches the match before it.
    pub fn find_all(&self, text: &str) -> impl Iterator<Item = (Range<usize>, Match)> {
        let (mut start, mut last_end) = (0, None);
        std::iter::from_fn(move || {
            while start <= text.len() {
                let (whole, found) = self.find(text, start)?;
                let step = text[whole.end..].chars().next().map_or(1, char::len_utf8);
                start = whole.end + if whole.is_empty() { step } else { 0 };
                if last_end.replace(whole.end) != Some(whole.end) {
                    return Some((whole, found));
                }
            }
            None
        })
    }
}

impl Engine {
    fn warm_up(&mut self, bytes: usize) {
        let Self::Simple { tree, searched, .. } = self else { return };
        let was_cold = *searched < WARM_UP_BYTES;
        *searched = searched.saturating_add(bytes + 1);
        if was_cold
            && *searched >= WARM_UP_BYTES
            && let Ok(machine) = meta::Builder::new().build_from_hir(tree)
        {
            *self = Self::Fast { cache: Box::new(machine.create_cache()), machine };
        }
    }
}
