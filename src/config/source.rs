//! Where a module call's `source` leads.

use std::io;
use std::path::{Component, Path, PathBuf};

use rustc_hash::FxHashMap;
use serde::Deserialize;
use tfsh_stdlib::Host;

use crate::syntax::Diagnostic;

const MANIFEST: &str = "modules/modules.json";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum SourceKind {
    Local,
    Registry,
    /// A URL, a repository or an absolute path, which `terraform init` copies.
    Package,
}

impl SourceKind {
    pub fn of(source: &str) -> Option<SourceKind> {
        if ["./", "../", ".\\", "..\\"].iter().any(|prefix| source.starts_with(prefix)) {
            return Some(SourceKind::Local);
        }
        let package = source.split_once("//").map_or(source, |(package, _)| package);
        let parts: Vec<_> = package.split('/').collect();
        if source.contains(':') || source.starts_with('/') || (parts.len() > 1 && parts[0].contains('.')) {
            return Some(SourceKind::Package);
        }
        (parts.len() == 3).then_some(SourceKind::Registry)
    }
}

/// `source` from the folder `caller`, without needless `.` and `..`.
pub(super) fn join(caller: &Path, source: &str) -> PathBuf {
    let mut joined = PathBuf::new();
    for component in caller.join(source.replace('\\', "/")).components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if joined.file_name().is_some() => drop(joined.pop()),
            other => joined.push(other),
        }
    }
    if joined.as_os_str().is_empty() { ".".into() } else { joined }
}

/// What `terraform init` installed, by the names of the calls that lead to it, joined with dots.
#[derive(Default)]
pub(super) struct Manifest(FxHashMap<String, Installed>);

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct ManifestFile {
    modules: Option<Vec<Installed>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Installed {
    key: String,
    source: String,
    dir: String,
}

impl Manifest {
    pub fn read(host: &dyn Host) -> Result<Manifest, Diagnostic> {
        let data =
            host.environment().into_iter().find(|(key, value)| key == "TF_DATA_DIR" && !value.is_empty());
        let path = Path::new(data.as_ref().map_or(".terraform", |(_, value)| value)).join(MANIFEST);
        let file = host.read(&path).and_then(|bytes| Ok(serde_json::from_slice::<ManifestFile>(&bytes)?));
        match file {
            Ok(file) => {
                let modules = file.modules.into_iter().flatten();
                Ok(Manifest(modules.map(|installed| (installed.key.clone(), installed)).collect()))
            }
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Manifest::default()),
            Err(error) => {
                let detail = format!("Cannot read {}: {error}.", path.display());
                Err(Diagnostic::error("Failed to read module manifest", detail).hint("Run terraform get."))
            }
        }
    }

    pub fn has(&self, key: &str) -> bool {
        self.0.contains_key(key)
    }

    /// The folder of an installed module, unless the call has since changed to another registry address.
    pub fn directory(&self, key: &str, source: &str, kind: SourceKind) -> Option<PathBuf> {
        let installed =
            self.0.get(key).filter(|found| SourceKind::of(&found.source) != Some(SourceKind::Local))?;
        let is_current =
            kind != SourceKind::Registry || installed.source.ends_with(source.trim_end_matches('/'));
        is_current.then(|| join(Path::new(""), &installed.dir))
    }
}
