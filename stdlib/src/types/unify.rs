//! Finding the one type that several types all convert to.

use std::borrow::Borrow;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::hash::Hash;
use std::mem::discriminant;

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::{ObjectType, Type, check_convertible, preference};
use crate::{Keys, Str, Value};

/// Up to this many distinct types, a scan finds a repeat sooner than hashing does.
const SCAN_LIMIT: usize = 8;

/// How many unified pairs are remembered, and how large one of the two types must be.
const REMEMBERED_PAIRS: usize = 8;
const REMEMBERED_PARTS: u32 = 64;

type Unified = ([Type; 2], Option<Type>);

thread_local! {
    static RECENT: RefCell<Vec<Unified>> = RefCell::default();
}

/// Terraform's common type of `types`, or `None` if there is none or no types are given.
pub fn unify<'a>(types: impl IntoIterator<Item = &'a Type>) -> Option<Type> {
    let types = distinct(types, |seen: &&Type, ty| seen == ty, |ty| ty);
    match types[..] {
        [] => None,
        [only] => Some(only.clone()),
        [a, b] if a.extent().parts.max(b.extent().parts) >= REMEMBERED_PARTS => unify_large_pair([a, b]),
        _ => unify_distinct(&types),
    }
}

/// A conditional in a loop unifies the same two types on every turn.
fn unify_large_pair(pair: [&Type; 2]) -> Option<Type> {
    let is_same = |known: &&Unified| known.0.each_ref() == pair;
    RECENT.with_borrow(|recent| recent.iter().find(is_same).map(|known| known.1.clone())).unwrap_or_else(
        || {
            let common = unify_distinct(&pair);
            RECENT.with_borrow_mut(|recent| {
                recent.truncate(REMEMBERED_PAIRS - 1);
                recent.insert(0, (pair.map(Type::clone), common.clone()));
            });
            common
        },
    )
}

/// The common type of values. Values of one shape have their type worked out only once.
pub fn unify_values<'a>(values: impl IntoIterator<Item = &'a Value>) -> Option<Type> {
    unify(&distinct_types(values))
}

pub(super) fn distinct_types<'a>(values: impl IntoIterator<Item = &'a Value>) -> SmallVec<[Type; 4]> {
    distinct(values, |seen, value| value.has_type(seen), Value::ty)
}

/// The distinct results of `make`, in order. `is` spares making one that is there already.
fn distinct<Item, Made: Borrow<Type> + Clone + Eq + Hash>(
    items: impl IntoIterator<Item = Item>,
    is: impl Fn(&Made, &Item) -> bool,
    make: impl Fn(Item) -> Made,
) -> SmallVec<[Made; 4]> {
    let mut found: SmallVec<[Made; 4]> = SmallVec::new();
    let mut later = FxHashSet::default();
    for item in items {
        if !found.iter().take(SCAN_LIMIT).any(|seen| is(seen, &item)) {
            let made = make(item);
            if found.len() < SCAN_LIMIT || later.insert(made.clone()) {
                found.push(made);
            }
        }
    }
    found
}

/// Open objects have every attribute, so those that only some of them list are no obstacle.
fn unify_open(types: &[&Type]) -> Option<Type> {
    let mut attributes: BTreeMap<&Str, Vec<&Type>> = BTreeMap::new();
    for ty in types {
        if let Type::Object(object) = ty {
            object.iter().for_each(|(name, ty)| attributes.entry(name).or_default().push(ty));
        }
    }
    let unified = attributes.values().map(|listed| {
        // A tuple or object type would claim to know the length or keys of an attribute that is not listed.
        let loosened = match listed[0] {
            _ if listed.len() == types.len() => None,
            Type::Tuple(_) => collection_of_parts(listed, Type::list),
            Type::Object(object) if !object.is_open() => collection_of_parts(listed, Type::map),
            _ => None,
        };
        loosened.or_else(|| unify(listed.iter().copied()))
    });
    let names = Keys::shared(attributes.keys().copied());
    Some(ObjectType::new(names, unified.collect::<Option<_>>()?).open_if(true).into())
}

fn unify_distinct(types: &[&Type]) -> Option<Type> {
    let mut typed = types.iter().copied().filter(|ty| !ty.is_dynamic());
    let first = typed.next()?;
    if !first.is_primitive() && typed.all(|ty| discriminant(ty) == discriminant(first)) {
        let has_dynamic = types.iter().any(|ty| ty.is_dynamic());
        return if has_dynamic { Some(Type::Dynamic) } else { unify_one_kind(types) };
    }
    let all = |test: fn(&Type) -> bool| types.iter().all(|ty| ty.is_dynamic() || test(ty));
    let any = |test: fn(&Type) -> bool| types.iter().any(|ty| test(ty));
    let as_collection = if all(|ty| matches!(ty, Type::Map(_) | Type::Object(_))) {
        unify_with_collections(types, Type::map)
    } else if all(|ty| matches!(ty, Type::List(_) | Type::Tuple(_))) {
        unify_with_collections(types, Type::list)
    } else if any(|ty| matches!(ty, Type::Object(_))) && any(|ty| matches!(ty, Type::Tuple(_))) {
        return None;
    } else {
        None
    };
    as_collection.or_else(|| {
        let mut candidates = preference::most_general_first(types).into_iter();
        candidates.find(|candidate| accepts_all(candidate, types)).cloned()
    })
}

fn unify_one_kind(types: &[&Type]) -> Option<Type> {
    let first = types[0];
    let by_position = || -> Option<Vec<Type>> {
        (0..first.parts().len()).map(|position| unify(types.iter().map(|ty| &ty.parts()[position]))).collect()
    };
    let (aligned, collection): (Option<Type>, fn(Type) -> Type) = match first {
        Type::Tuple(elements) if types.iter().all(|ty| ty.parts().len() == elements.len()) => {
            (Some(Type::tuple(by_position()?)), Type::list)
        }
        Type::Object(_) if types.iter().all(|ty| ty.is_open()) => return unify_open(types),
        Type::Object(object)
            if types.iter().all(
                |ty| matches!(ty, Type::Object(other) if other.names() == object.names() && !other.is_open()),
            ) =>
        {
            (Some(ObjectType::new(object.names().clone(), by_position()?).into()), Type::map)
        }
        Type::Object(_) | Type::Map(_) => (None, Type::map),
        Type::Set(_) => (None, Type::set),
        _ => (None, Type::list),
    };
    aligned.filter(|ty| accepts_all(ty, types)).or_else(|| collection_of_parts(types, collection))
}

fn collection_of_parts(types: &[&Type], collection: fn(Type) -> Type) -> Option<Type> {
    let element = unify(types.iter().flat_map(|ty| ty.parts()))?;
    Some(collection(element)).filter(|ty| accepts_all(ty, types))
}

/// Turns the tuples or objects into one collection type, then unifies that with the other collections.
fn unify_with_collections(types: &[&Type], collection: fn(Type) -> Type) -> Option<Type> {
    let is_structural = |ty: &Type| matches!(ty, Type::Tuple(_) | Type::Object(_));
    let structural: Vec<&Type> = types.iter().copied().filter(|ty| is_structural(ty)).collect();
    let collected = collection_of_parts(&structural, collection)?;
    unify(types.iter().map(|&ty| if is_structural(ty) { &collected } else { ty }))
        .filter(|ty| !ty.is_dynamic())
}

fn accepts_all(target: &Type, types: &[&Type]) -> bool {
    types.iter().all(|ty| check_convertible(ty, target).is_ok())
}
