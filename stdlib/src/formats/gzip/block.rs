//! Writes a deflate block (RFC 1951) in whichever of its three forms Go reckons smallest.

use super::huffman::Code;
use super::matcher::Token;

const END_OF_BLOCK: usize = 256;
const LENGTH_CODE_ORDER: [usize; 19] = [16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15];

/// A Huffman-coded symbol, and the plain bits that follow it.
#[derive(Clone, Copy)]
struct Symbol {
    index: usize,
    extra: usize,
    extra_bits: usize,
}

impl Symbol {
    fn bare(index: usize) -> Symbol {
        Symbol { index, extra: 0, extra_bits: 0 }
    }

    /// Lengths and distances are coded like floats: an exponent and `kept` more bits pick the symbol.
    fn ranged(value: usize, kept: u32, first: usize) -> Symbol {
        let extra_bits = value.max(1).ilog2().saturating_sub(kept) as usize;
        let index = first + (extra_bits << kept) + (value >> extra_bits);
        Symbol { index, extra: value & ((1 << extra_bits) - 1), extra_bits }
    }
}

/// A token's literal or length, and its distance if it has one.
fn symbols(token: Token) -> (Symbol, Option<Symbol>) {
    match token {
        Token::Byte(byte) => (Symbol::bare(byte.into()), None),
        Token::Repeat { length, distance } => {
            let length = if length == 258 {
                Symbol::bare(285)
            } else {
                Symbol::ranged(usize::from(length) - 3, 2, 257)
            };
            (length, Some(Symbol::ranged(usize::from(distance) - 1, 1, 0)))
        }
    }
}

/// How often a block uses each symbol.
struct Counts {
    literals: [usize; 286],
    distances: [usize; 30],
    extra_bits: usize,
}

impl Counts {
    fn of(tokens: &[Token]) -> Counts {
        let mut counts = Counts { literals: [0; 286], distances: [0; 30], extra_bits: 0 };
        counts.literals[END_OF_BLOCK] = 1;
        for (literal, distance) in tokens.iter().copied().map(symbols) {
            counts.literals[literal.index] += 1;
            if let Some(distance) = distance {
                counts.distances[distance.index] += 1;
                counts.extra_bits += literal.extra_bits + distance.extra_bits;
            }
        }
        if counts.distances == [0; 30] {
            counts.distances[0] = 1;
        }
        counts
    }

    fn cost(&self, codes: &Codes) -> usize {
        3 + codes.literals.cost(&self.literals) + codes.distances.cost(&self.distances) + self.extra_bits
    }
}

struct Codes {
    literals: Code,
    distances: Code,
}

impl Codes {
    fn fixed() -> Codes {
        let literals = [[8].repeat(144), [9].repeat(112), [7].repeat(24), [8].repeat(8)].concat();
        Codes { literals: Code::from_lengths(literals), distances: Code::from_lengths(vec![5; 30]) }
    }

    /// The header that declares these codes, as fields of (bits, width).
    fn header(&self) -> Vec<(usize, usize)> {
        let (literals, distances) = (trimmed(&self.literals.lengths), trimmed(&self.distances.lengths));
        let runs = run_lengths(&[literals, distances].concat());
        let mut counts = [0; 19];
        for run in &runs {
            counts[run.index] += 1;
        }
        let code = Code::for_counts(&counts, 7);
        let ordered = LENGTH_CODE_ORDER.map(|symbol| code.lengths[symbol]);
        let declared = &ordered[..trimmed(&ordered).len().max(4)];
        let mut fields = vec![(literals.len() - 257, 5), (distances.len() - 1, 5), (declared.len() - 4, 4)];
        fields.extend(declared.iter().map(|&length| (length.into(), 3)));
        fields.extend(runs.into_iter().map(|run| field(&code, run)));
        fields
    }
}

fn field(code: &Code, symbol: Symbol) -> (usize, usize) {
    let length = usize::from(code.lengths[symbol.index]);
    (usize::from(code.bits[symbol.index]) | symbol.extra << length, length + symbol.extra_bits)
}

fn trimmed(lengths: &[u8]) -> &[u8] {
    &lengths[..lengths.iter().rposition(|&length| length > 0).map_or(0, |last| last + 1)]
}

fn run_lengths(lengths: &[u8]) -> Vec<Symbol> {
    let mut symbols = Vec::new();
    for run in lengths.chunk_by(|a, b| a == b) {
        let (length, mut left) = (usize::from(run[0]), run.len());
        while left > 0 {
            let (index, fewest, most, extra_bits) = match (length, left) {
                (0, 11..) => (18, 11, 138, 7),
                (0, 3..) => (17, 3, 10, 3),
                (1.., 3..) if left < run.len() => (16, 3, 6, 2),
                _ => (length, 1, 1, 0),
            };
            symbols.push(Symbol { index, extra: left.min(most) - fewest, extra_bits });
            left -= left.min(most);
        }
    }
    symbols
}

/// Packs bits into bytes, lowest first.
pub(super) struct BitWriter {
    bytes: Vec<u8>,
    pending: u64,
    pending_bits: usize,
}

impl BitWriter {
    pub fn after(prefix: &[u8]) -> BitWriter {
        BitWriter { bytes: prefix.to_vec(), pending: 0, pending_bits: 0 }
    }

    /// The output, which is whole after a stored block.
    pub fn into_bytes(self) -> Vec<u8> {
        self.bytes
    }

    fn write(&mut self, (bits, width): (usize, usize)) {
        self.pending |= (bits as u64) << self.pending_bits;
        self.pending_bits += width;
        while self.pending_bits >= 8 {
            self.bytes.push(self.pending as u8);
            self.pending >>= 8;
            self.pending_bits -= 8;
        }
    }

    pub fn stored_block(&mut self, bytes: &[u8], last: bool) {
        self.write((last.into(), 3));
        self.write((0, (8 - self.pending_bits) % 8));
        self.write((bytes.len(), 16));
        self.write((!bytes.len() & 0xffff, 16));
        self.bytes.extend_from_slice(bytes);
    }

    pub fn block(&mut self, tokens: &[Token], original: Option<&[u8]>) {
        let counts = Counts::of(tokens);
        let fixed = Codes::fixed();
        let own = Codes {
            literals: Code::for_counts(&counts.literals, 15),
            distances: Code::for_counts(&counts.distances, 15),
        };
        let header = own.header();
        let fixed_cost = counts.cost(&fixed);
        let own_cost = counts.cost(&own) + header.iter().map(|(_, width)| width).sum::<usize>();
        match original {
            Some(bytes) if bytes.len() <= 0xffff && (bytes.len() + 5) * 8 < fixed_cost.min(own_cost) => {
                self.stored_block(bytes, false);
            }
            _ if own_cost < fixed_cost => {
                self.write((0b100, 3));
                header.into_iter().for_each(|field| self.write(field));
                self.tokens(tokens, &own);
            }
            _ => {
                self.write((0b010, 3));
                self.tokens(tokens, &fixed);
            }
        }
    }

    fn tokens(&mut self, tokens: &[Token], codes: &Codes) {
        for (literal, distance) in tokens.iter().copied().map(symbols) {
            self.write(field(&codes.literals, literal));
            if let Some(distance) = distance {
                self.write(field(&codes.distances, distance));
            }
        }
        self.write(field(&codes.literals, Symbol::bare(END_OF_BLOCK)));
    }
}
