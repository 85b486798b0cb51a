//! The sample scripts and configurations. Their transcripts are checked with the manual's.

use crate::support::{Folder, Run};

fn run(folder: &str, arguments: &[&str]) -> Run {
    let folder = format!("{}/samples/{folder}", env!("CARGO_MANIFEST_DIR"));
    Folder::new().run(&[&["-C", &folder], arguments].concat(), "")
}

#[test]
fn an_unknown_key_hides_the_map_and_a_known_key_does_not() {
    let out = run("scripts", &["unknown-keys.tfsh"]).ok();
    assert!(out.starts_with("(known after apply)\n"), "{out}");
    assert!(out.contains("google_service_account.sa"), "{out}");
    assert!(out.contains("\"ana roles/storage.admin\" = {\n    \"member\" = (known after apply)"), "{out}");
}

#[test]
fn shared_keys_lose_values_with_a_warning_and_unique_keys_do_not() {
    let Run { out, err, code } = run("scripts", &["-o", "json", "merge-shared-keys.tfsh"]);
    assert_eq!(out.lines().map(|map| map.matches("/16").count()).collect::<Vec<_>>(), [2, 4]);
    assert_eq!((code, err.matches("Warning: ").count()), (0, 1), "{err}");
}

#[test]
fn a_repeated_yaml_key_loses_a_value_with_a_warning_and_a_list_does_not() {
    let Run { out, err, code } = run("scripts", &["-o", "json", "repeated-yaml-key.tfsh"]);
    assert_eq!(out, "{\"member\":\"bo\"}\n{\"members\":[\"ana\",\"bo\"]}\n");
    assert!(code == 0 && err.contains("line 2") && err.contains("line 3"), "{err}");
}

#[test]
fn each_broken_configuration_is_caught_and_each_fixed_one_plans_cleanly() {
    for (problem, finding) in [
        ("policy-attachments", "Error: Invalid for_each argument"),
        ("account-roles", "Error: Invalid template interpolation value"),
        ("deferred-policy", "Error: Invalid count argument"),
        ("merged-rules", "Warning: Values lost in merge"),
        ("repeated-yaml-keys", "Warning: Repeated key drops a value"),
    ] {
        let broken = run(&format!("{problem}/broken"), &["plan", "--strict"]);
        assert!(broken.code == 1 && broken.err.contains(finding), "{broken:?}");
        run(&format!("{problem}/fixed"), &["plan", "--strict"]).ok();
    }
}
