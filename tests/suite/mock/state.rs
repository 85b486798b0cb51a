//! State files and `terraform show -json`. Those in `tests/states` are Terraform's, for the configuration there.

use super::{AFTER_APPLY, HIDDEN, OFFLINE, check, configured};
use crate::support::Folder;

const STATE: &str = include_str!("../../states/state.json");
const SHOWN: &str = include_str!("../../states/show.json");
const PLAN: &str = include_str!("../../states/plan.json");
const MAIN: &str = include_str!("../../states/main.tf");
const ID: &str = "\"53fffec8-3a2d-9cfb-7504-ede2faf707f1\"";

fn applied(main: &str) -> Folder {
    configured(main)
        .with("m/main.tf", include_str!("../../states/m/main.tf"))
        .with("terraform.tfstate", STATE)
}

#[test]
fn each_format_works_with_no_configuration() {
    for (text, id, secret) in [(STATE, ID, HIDDEN), (SHOWN, ID, HIDDEN), (PLAN, AFTER_APPLY, AFTER_APPLY)] {
        let cases = [
            ("terraform_data.i[\"a\"].id", id),
            ("terraform_data.i[\"a\"].input.b", HIDDEN),
            ("terraform_data.i[\"a\"].input.m.k", HIDDEN),
            ("terraform_data.i[\"a\"].input.a", "[ 1, ]"),
            ("random_password.p.result", secret),
            ("random_password.p.keepers", "tomap(null) /* of string */"),
            ("output.o", "toset([ 1, ])"),
            ("output.s", secret),
        ];
        check(&Folder::new().with("s.json", text), &["--state", "s.json"], &cases);
    }
}

#[test]
fn computed_attributes_come_from_the_state_until_they_would_change() {
    let (id, output) = ("terraform_data.i[\"a\"].id", "terraform_data.i[\"a\"].output.a");
    check(&applied(MAIN), &[], &[(id, ID), (output, "[ 1, ]"), ("random_password.p.id", "\"none\"")]);
    assert!(applied(MAIN).run(&["plan"], "").ok().contains("Plan: 0 to add, 3 in the state."));

    let changed =
        MAIN.replace("[1], b", "[2], b").replace("[\"a\"]", "[\"a\", \"new\"]").replace("= 4", "= 5");
    let new = "terraform_data.i[\"new\"].id";
    let cases = [(id, ID), (output, AFTER_APPLY), (new, AFTER_APPLY), ("random_password.p.id", AFTER_APPLY)];
    check(&applied(&changed), &[], &cases);

    let ignored = changed.replace("  for_each", "  lifecycle {\n ignore_changes = [input]\n }\n for_each");
    check(&applied(&ignored), &[], &[(output, "[ 1, ]")]);
    check(
        &applied(&MAIN.replace("  for_each", "  triggers_replace = 1\n for_each")),
        &[],
        &[(id, AFTER_APPLY)],
    );
}

#[test]
fn a_stored_data_source_answers_only_the_arguments_that_it_was_read_with() {
    let state = r#"{"version": 4, "resources": [{"mode": "data", "type": "aws_iam_role", "name": "a",
        "instances": [{"attributes": {"name": "old", "arn": "stored"}}]}]}"#;
    for (name, arn) in [("old", "\"stored\""), ("new", OFFLINE)] {
        let folder = configured(&format!("data \"aws_iam_role\" \"a\" {{ name = \"{name}\" }}"));
        check(&folder.with("terraform.tfstate", state), &[], &[("data.aws_iam_role.a.arn", arn)]);
    }
}

#[test]
fn a_state_that_cannot_be_used_is_named_with_its_fault() {
    let cases = [
        (&STATE[..STATE.len() / 2], "Invalid state file", "cut short"),
        (r#"{"version": 5, "resources": {}}"#, "Unsupported state file format", "newer"),
        (r#"{"version": 3, "modules": []}"#, "Unsupported state file format", "0.11"),
        (r#"{"format_version": "2.0"}"#, "Unsupported state file format", "2.0"),
        ("{}", "Invalid state file", "no version"),
        (r#"{"version": 4, "resources": "hunter2"}"#, "Invalid state file", "line 1"),
        ("resource", "Invalid state file", "not valid JSON"),
    ];
    for (text, title, fault) in cases {
        let run = Folder::new().with("terraform.tfstate", text).run(&["-e", "1"], "").fails(title);
        assert!(run.err.contains(fault) && !run.err.contains("hunter2"), "{}", run.err);
    }
    check(&Folder::new().with("terraform.tfstate", ""), &[], &[("1", "1")]);
}

#[test]
fn a_state_saved_by_powershell_reads_the_same() {
    let text = format!("\u{feff}{}", STATE.replace('\n', "\r\n"));
    let bytes: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    check(&Folder::new().with("terraform.tfstate", bytes), &[], &[("terraform_data.i[\"a\"].id", ID)]);
}
