//! Finds repeats, making the choices of Go's level 6: hash chains over four bytes, and lazy matching.

use crate::{Abort, Budget};

const WINDOW: usize = 1 << 15;
const HASH_BITS: u32 = 17;
const SHORTEST: usize = 4;
const LONGEST: usize = 258;
/// A match this long is taken without looking one byte further on.
const LAZY_LIMIT: usize = 16;
/// A match this long ends the search.
const LONG_ENOUGH: usize = 128;
const CANDIDATES: usize = 128;
/// The shortest match pays for itself only this close.
const NEAR: usize = 4096;
const BLOCK_TOKENS: usize = 1 << 14;

#[derive(Clone, Copy)]
pub(super) enum Token {
    Byte(u8),
    Repeat { length: u16, distance: u16 },
}

#[derive(Clone, Copy)]
struct Match {
    length: usize,
    distance: usize,
}

/// Earlier positions by the hash of their four bytes. Each is stored plus one, so that zero is none.
struct Chains<'a> {
    input: &'a [u8],
    newest: Vec<u32>,
    older: Vec<u32>,
}

impl Chains<'_> {
    /// Records a position, and returns the last one with the same hash.
    fn insert(&mut self, position: usize) -> Option<usize> {
        let word = u32::from_be_bytes(*self.input[position..].first_chunk()?);
        let hash = (word.wrapping_mul(0x1e35_a7bd) >> (32 - HASH_BITS)) as usize;
        let previous = std::mem::replace(&mut self.newest[hash], position as u32 + 1);
        self.older[position % WINDOW] = previous;
        (previous as usize).checked_sub(1)
    }

    fn longest(&self, position: usize, first: usize, oldest: usize) -> Option<Match> {
        let ahead = &self.input[position..self.input.len().min(position + LONGEST)];
        let next = |&candidate: &usize| {
            let overwritten = candidate + WINDOW == position;
            (self.older[candidate % WINDOW] as usize).checked_sub(1).filter(|_| !overwritten)
        };
        let mut best = Match { length: SHORTEST - 1, distance: 0 };
        for candidate in
            std::iter::successors(Some(first), next).take_while(|&at| at >= oldest).take(CANDIDATES)
        {
            if self.input[candidate + best.length] != ahead[best.length] {
                continue;
            }
            let length = ahead.iter().zip(&self.input[candidate..]).take_while(|(a, b)| a == b).count();
            let distance = position - candidate;
            if length > best.length && (length > SHORTEST || distance <= NEAR) {
                best = Match { length, distance };
                if length >= LONG_ENOUGH.min(ahead.len()) {
                    break;
                }
            }
        }
        (best.distance > 0).then_some(best)
    }
}

/// Calls `emit` with each block's tokens, and with its bytes if Go would still have them in its buffer.
pub(super) fn for_each_block(
    input: &[u8],
    budget: &Budget,
    mut emit: impl FnMut(&[Token], Option<&[u8]>),
) -> Result<(), Abort> {
    let mut chains =
        Chains { input, newest: vec![0; 1 << HASH_BITS], older: vec![0; WINDOW.min(input.len())] };
    let mut tokens = Vec::new();
    let (mut position, mut tokenised, mut block_start, mut buffer_start) = (0, 0, 0, 0);
    let mut waiting: Option<Match> = None;
    while tokenised < input.len() {
        // Go reads through a buffer of two windows, and forgets the first when it nears the end of the second.
        let buffer_end = buffer_start + 2 * WINDOW;
        if input.len() > buffer_end && position + SHORTEST + LONGEST > buffer_end {
            buffer_start += WINDOW;
        }
        let to_beat = waiting.map_or(SHORTEST - 1, |found| found.length);
        let found = chains
            .insert(position)
            .filter(|_| to_beat < LAZY_LIMIT && input.len() - position > to_beat)
            .and_then(|first| {
                chains.longest(position, first, position.saturating_sub(WINDOW).max(buffer_start))
            })
            .filter(|found| found.length > to_beat);
        if let (Some(Match { length, distance }), None) = (std::mem::replace(&mut waiting, found), found) {
            tokens.push(Token::Repeat { length: length as u16, distance: distance as u16 });
            tokenised += length;
            for inside in position + 1..tokenised {
                chains.insert(inside);
            }
            position = tokenised;
        } else {
            if tokenised < position {
                tokens.push(Token::Byte(input[tokenised]));
                tokenised += 1;
            }
            position += 1;
        }
        if tokens.len() == BLOCK_TOKENS || tokenised == input.len() {
            emit(&tokens, (block_start >= buffer_start).then(|| &input[block_start..tokenised]));
            tokens.clear();
            block_start = tokenised;
            budget.poll()?;
        }
    }
    Ok(())
}
