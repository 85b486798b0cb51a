//! Which of several types is tried first as their common type.

use std::cmp::Ordering;
use std::mem::discriminant;

use super::Type;

/// Ordering types pair by pair is quadratic, so past this many they go by kind alone.
const PAIRWISE_LIMIT: usize = 256;

/// Lists each type after all that are more general, and otherwise keeps their order.
pub(super) fn most_general_first<'a>(types: &[&'a Type]) -> Vec<&'a Type> {
    if types.len() > PAIRWISE_LIMIT {
        let mut by_kind = types.to_vec();
        by_kind.sort_by_key(|ty| family_and_rank(ty));
        return by_kind;
    }
    let precedes = |a: usize, b: usize| generality(types[a], types[b]).is_lt();
    let all = 0..types.len();
    let mut waits: Vec<usize> =
        all.clone().map(|b| all.clone().filter(|&a| precedes(a, b)).count()).collect();
    let mut order: Vec<usize> = all.clone().filter(|&index| waits[index] == 0).collect();
    let mut done = 0;
    while let Some(&general) = order.get(done) {
        for specific in all.clone().filter(|&specific| precedes(general, specific)) {
            waits[specific] -= 1;
            if waits[specific] == 0 {
                order.push(specific);
            }
        }
        done += 1;
    }
    order.into_iter().map(|index| types[index]).collect()
}

/// Kinds compare only within a family, where the lower rank is the more general.
fn family_and_rank(ty: &Type) -> (u8, u8) {
    match ty {
        Type::String => (0, 0),
        Type::Number | Type::Bool => (0, 1),
        Type::List(_) => (1, 0),
        Type::Tuple(_) => (1, 1),
        Type::Set(_) => (1, 2),
        Type::Map(_) => (2, 0),
        Type::Object(_) => (2, 1),
        Type::Dynamic => (3, 0),
    }
}

/// `Less` if `a` is the more general, and `Equal` if neither is.
fn generality(a: &Type, b: &Type) -> Ordering {
    match (a, b) {
        (Type::Dynamic, _) | (_, Type::Dynamic) => a.is_dynamic().cmp(&b.is_dynamic()),
        (Type::Object(a), Type::Object(b)) if a.names() != b.names() => Ordering::Equal,
        _ if discriminant(a) != discriminant(b) => {
            let ((a_family, a_rank), (b_family, b_rank)) = (family_and_rank(a), family_and_rank(b));
            if a_family == b_family { a_rank.cmp(&b_rank) } else { Ordering::Equal }
        }
        _ if a.parts().len() != b.parts().len() => Ordering::Equal,
        _ => {
            let mut votes =
                a.parts().iter().zip(b.parts()).map(|(a, b)| generality(a, b)).filter(|vote| vote.is_ne());
            votes.next().filter(|&first| votes.all(|vote| vote == first)).unwrap_or(Ordering::Equal)
        }
    }
}
