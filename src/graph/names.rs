//! The names that can be typed in the scope.

use tfsh_stdlib::Value;

use super::Workspace;
use crate::config::Name;

const BUILT_IN: [&str; 4] = ["path.cwd", "path.module", "path.root", "terraform.workspace"];

impl Workspace {
    /// Sorted. A local that its bare name stands for is there under both names.
    pub fn names(&self) -> Vec<String> {
        let module = self.focus_module();
        let of_instance: &[&str] = match self.focus_key() {
            Some(Value::String(_)) => &["each.key", "each.value"],
            Some(_) => &["count.index"],
            None => &[],
        };
        let mut names: Vec<_> = BUILT_IN.iter().chain(of_instance).map(|name| (*name).to_owned()).collect();
        for name in self.nodes.names(module).chain(self.stored_names(module)) {
            match name {
                Name::Check(_) | Name::Provider(_) => continue,
                Name::Output(_) if self.settings.console => continue,
                Name::Local(alias) if self.is_alias(module, alias) => names.push(alias.to_string()),
                _ => {}
            }
            names.push(name.to_string());
        }
        names.sort();
        names.dedup();
        names
    }
}
