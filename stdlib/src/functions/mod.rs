//! The functions of the language, one file for each family.

mod arguments;
mod collections;
mod conversion;
mod crypto;
mod encoding;
mod expression;
mod file;
mod format;
mod hash;
mod network;
mod numeric;
mod regex;
mod sensitivity;
mod string;
mod template;
mod terraform_provider;
mod time;

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::Function;

const FAMILIES: &[Family] = &[
    collections::LISTS,
    collections::MAPS,
    collections::SETS,
    conversion::FAMILY,
    sensitivity::FAMILY,
    string::FAMILY,
    format::FAMILY,
    regex::FAMILY,
    numeric::FAMILY,
    encoding::FAMILY,
    file::FAMILY,
    template::FAMILY,
    network::FAMILY,
    time::FAMILY,
    hash::FAMILY,
    crypto::FAMILY,
    expression::FAMILY,
    terraform_provider::FAMILY,
];

/// Functions that belong together in the reference.
pub struct Family {
    pub title: &'static str,
    pub functions: &'static [Function],
}

pub fn families() -> &'static [Family] {
    FAMILIES
}

pub fn all() -> impl Iterator<Item = &'static Function> {
    FAMILIES.iter().flat_map(|family| family.functions)
}

/// Finds a function by its plain name, its `core::` name, or its `provider::terraform::` name.
pub fn find(name: &str) -> Option<&'static Function> {
    static BY_NAME: LazyLock<FxHashMap<&str, &Function>> = LazyLock::new(|| {
        all().chain(collections::REMOVED).map(|function| (function.name, function)).collect()
    });
    let plain = name.strip_prefix("core::").filter(|plain| !plain.contains(':'));
    BY_NAME.get(plain.unwrap_or(name)).copied()
}
