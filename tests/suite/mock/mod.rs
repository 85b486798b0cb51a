//! Resources as a plan sees them.

mod mocks;
mod plan;
mod scenarios;
mod schemas;
mod state;

use crate::support::Folder;

fn configured(text: &str) -> Folder {
    Folder::new().with("main.tf", text)
}

/// Checks what each expression prints in a run with these options, with its lines joined.
#[track_caller]
fn check(folder: &Folder, options: &[&str], cases: &[(&str, &str)]) {
    for (expression, expected) in cases {
        let printed = folder.run(&[options, &["-e", expression]].concat(), "").ok();
        assert_eq!(printed.split_whitespace().collect::<Vec<_>>().join(" "), *expected, "{expression}");
    }
}

const AFTER_APPLY: &str = "(known after apply)";
const OFFLINE: &str = "(not known offline)";
const HIDDEN: &str = "(sensitive value)";
