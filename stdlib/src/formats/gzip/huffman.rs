//! Canonical Huffman codes of limited length.

/// Each symbol's length in bits (zero if unused), and its bits in the order they are written.
pub(super) struct Code {
    pub lengths: Vec<u8>,
    pub bits: Vec<u16>,
}

impl Code {
    /// The canonical code of RFC 1951, section 3.2.2.
    pub fn from_lengths(lengths: Vec<u8>) -> Code {
        let mut next = [0u32; 17];
        for &length in lengths.iter().filter(|&&length| length > 0) {
            next[usize::from(length) + 1] += 1;
        }
        for length in 1..next.len() {
            next[length] = (next[length] + next[length - 1]) << 1;
        }
        let assign = |&length: &u8| {
            let code = &mut next[usize::from(length)];
            *code += 1;
            ((*code - 1).reverse_bits() >> 16 >> (16 - length)) as u16
        };
        Code { bits: lengths.iter().map(assign).collect(), lengths }
    }

    /// The best code for these counts, by package-merge, with ties broken as Go breaks them.
    pub fn for_counts(counts: &[usize], limit: usize) -> Code {
        let mut used: Vec<usize> = (0..counts.len()).filter(|&symbol| counts[symbol] > 0).collect();
        used.sort_by_key(|&symbol| counts[symbol]);
        let leaves: Vec<Item> =
            used.iter().map(|&symbol| Item { weight: counts[symbol], is_leaf: true }).collect();
        let levels: Vec<Vec<Item>> =
            std::iter::successors(Some(leaves.clone()), |below| Some(merge(below, &leaves)))
                .take(limit.min(used.len() - 1).max(1))
                .collect();
        let mut lengths = vec![0; counts.len()];
        let mut wanted = (2 * used.len() - 2).max(1);
        for level in levels.iter().rev() {
            let leaf_count = level[..wanted].iter().filter(|item| item.is_leaf).count();
            for &symbol in &used[..leaf_count] {
                lengths[symbol] += 1;
            }
            wanted = 2 * (wanted - leaf_count);
        }
        Code::from_lengths(lengths)
    }

    /// How many bits symbols with these counts take.
    pub fn cost(&self, counts: &[usize]) -> usize {
        counts.iter().zip(&self.lengths).map(|(count, &length)| count * usize::from(length)).sum()
    }
}

#[derive(Clone, Copy)]
struct Item {
    weight: usize,
    is_leaf: bool,
}

/// Pairs up the level below and merges the leaves in. A pair goes before a leaf of equal weight.
fn merge(below: &[Item], leaves: &[Item]) -> Vec<Item> {
    let pairs =
        below.chunks_exact(2).map(|pair| Item { weight: pair[0].weight + pair[1].weight, is_leaf: false });
    let mut level: Vec<Item> = pairs.chain(leaves.iter().copied()).collect();
    level.sort_by_key(|item| item.weight);
    level
}
