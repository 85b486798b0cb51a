//! The embedded schemas: sorted lines of `KEY <tab> JSON`, searched in place.

use std::cmp::Ordering;

use memchr::{memchr, memrchr};

/// The schemas of one provider.
#[derive(Clone, Copy, Debug)]
pub struct Table {
    pub provider: &'static str,
    /// `None` for Terraform's own types, which no release of a provider changes.
    pub version: Option<&'static str>,
    text: &'static str,
}

macro_rules! tables {
    ($($provider:literal $version:expr),*) => {
        &[$(Table {
            provider: $provider,
            version: $version,
            text: include_str!(concat!("../../../data/schemas/", $provider, ".tsv")),
        }),*]
    };
}

pub const TABLES: &[Table] = tables![
    "aws" Some("6.46.0"),
    "azurerm" Some("4.74.0"),
    "google" Some("7.33.0"),
    "local" Some("2.9.0"),
    "null" Some("3.3.0"),
    "random" Some("3.9.0"),
    "terraform" None
];

impl Table {
    pub fn of(provider: &str) -> Option<Table> {
        TABLES.iter().copied().find(|table| table.provider == provider)
    }

    /// A binary search over bytes, which needs no index and touches about twenty lines.
    pub fn get(self, key: &str) -> Option<&'static str> {
        let mut rest = self.text;
        while !rest.is_empty() {
            let (bytes, middle) = (rest.as_bytes(), rest.len() / 2);
            let start = memrchr(b'\n', &bytes[..middle]).map_or(0, |newline| newline + 1);
            let end = middle + memchr(b'\n', &bytes[middle..])?;
            let (found, json) = rest[start..end].split_once('\t')?;
            match key.cmp(found) {
                Ordering::Equal => return Some(json),
                Ordering::Less => rest = &rest[..start],
                Ordering::Greater => rest = &rest[end + 1..],
            }
        }
        None
    }

    pub fn keys(self) -> impl Iterator<Item = &'static str> {
        self.text.lines().filter_map(|line| Some(line.split_once('\t')?.0))
    }
}
