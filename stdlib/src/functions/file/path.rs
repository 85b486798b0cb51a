//! Paths as text. Like Terraform, these resolve `..` without asking the disk.

use std::path::{Component, MAIN_SEPARATOR, Path, PathBuf, is_separator};

use crate::Host;

/// The shortest path with the same meaning; `.` for an empty one.
pub(super) fn clean(path: &Path) -> PathBuf {
    let mut cleaned = PathBuf::new();
    for component in path.components() {
        match (component, cleaned.components().next_back()) {
            (Component::CurDir, _) | (Component::ParentDir, Some(Component::RootDir)) => {}
            (Component::ParentDir, Some(Component::Normal(_))) => _ = cleaned.pop(),
            _ => cleaned.push(component),
        }
    }
    if cleaned.as_os_str().is_empty() { ".".into() } else { cleaned }
}

/// Appends `rest` even where it starts with a separator.
pub(super) fn join(base: &Path, rest: &str) -> PathBuf {
    clean(&base.join(rest.trim_start_matches(is_separator)))
}

/// The way from the directory `base` to `path`. Both must be clean.
pub(super) fn relative(base: &Path, path: &Path) -> PathBuf {
    let parts = |path| Path::components(path).filter(|part| *part != Component::CurDir);
    let common = parts(base).zip(parts(path)).take_while(|(a, b)| a == b).count();
    let up = parts(base).skip(common).map(|_| Component::ParentDir);
    clean(&up.chain(parts(path).skip(common)).collect::<PathBuf>())
}

pub(super) fn with_slashes(path: &Path) -> String {
    path.to_string_lossy().replace(MAIN_SEPARATOR, "/")
}

pub(super) fn last_part(path: &str) -> &str {
    match path.rsplit(is_separator).find(|part| !part.is_empty()) {
        Some(part) => part,
        None => path.get(..1).unwrap_or("."),
    }
}

pub(super) fn expand_home(host: &dyn Host, path: &str) -> Result<PathBuf, &'static str> {
    match path.strip_prefix('~') {
        None => Ok(path.into()),
        Some(rest) if rest.is_empty() || rest.starts_with(['/', '\\']) => {
            Ok(join(&host.home_directory().ok_or("the home directory is not known")?, rest))
        }
        Some(_) => Err("~ can stand only for your own home directory"),
    }
}

/// The path that a function's argument names.
pub(super) fn locate(host: &dyn Host, path: &str) -> Result<PathBuf, &'static str> {
    Ok(clean(&expand_home(host, path)?))
}
