//! Which versions of its providers a configuration uses.

use std::path::Path;

use rustc_hash::FxHashMap;
use tfsh_stdlib::Str;

use crate::eval::Runtime;
use crate::syntax::{Block, parse_config_file};

const LOCK_FILE: &str = ".terraform.lock.hcl";

/// By the provider's type, the version in the lock file, if there is one.
pub fn locked(runtime: &Runtime) -> FxHashMap<Str, Str> {
    let Ok(bytes) = runtime.host.read(Path::new(LOCK_FILE)) else { return FxHashMap::default() };
    let entry = |block: &Block| {
        let provider = block.labels.first()?.text.rsplit('/').next()?;
        Some((provider.into(), block.body.attribute("version")?.value.as_string()?.clone()))
    };
    parse_config_file(&runtime.sources, LOCK_FILE, bytes).0.blocks_of("provider").filter_map(entry).collect()
}

/// Whether a constraint rules out every release with the major number of `version`.
pub fn excludes_major(constraint: &str, version: &str) -> bool {
    let numbers =
        |text: &str| text.trim().split('.').map_while(|part| part.parse().ok()).collect::<Vec<u64>>();
    let Some(&major) = numbers(version).first() else { return false };
    constraint.split(',').any(|part| {
        let (operator, bound) = part.split_at(part.find(|found: char| found.is_ascii_digit()).unwrap_or(0));
        let [own, rest @ ..] = &numbers(bound)[..] else { return false };
        match operator.trim() {
            "" | "=" | "~>" => *own != major,
            "<" => *own < major || *own == major && rest.iter().all(|number| *number == 0),
            "<=" => *own < major,
            ">" | ">=" => *own > major,
            _ => false,
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_constraint_that_rules_out_the_whole_major_version_counts() {
        for other in ["~> 5.0", "5.100.0", ">= 4.0, < 6.0.0", "<= 5.9", ">= 7"] {
            assert!(excludes_major(other, "6.46.0"), "{other}");
        }
        for same in ["~> 6.0", "= 6.1.0", ">= 5.0", "< 6.1", "!= 5.0.0", "", "latest"] {
            assert!(!excludes_major(same, "6.46.0"), "{same}");
        }
    }
}
