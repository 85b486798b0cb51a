//! The layout and the options of `tfsh plan`.

use serde_json::{Value, json};

use super::configured;
use crate::support::Folder;

const MAIN: &str = r#"
    resource "terraform_data" "a" {
      for_each = toset(["x"])
      input    = { list = [1], secret = sensitive({ hunter2 = "hunter2" }), text = "a\nb\n" }
    }
    data "aws_iam_policy_document" "later" {
      statement {
        resources = [terraform_data.a["x"].id]
      }
    }
    data "aws_caller_identity" "me" {}
    output "account" {
      value = data.aws_caller_identity.me.account_id
    }
"#;

#[test]
fn the_layout_is_terraforms() {
    let expected = r#"  # terraform_data.a["x"] will be created
  + resource "terraform_data" "a" {
      + id     = (known after apply)
      + input  = {
          + list   = [
              + 1,
            ]
          + secret = (sensitive value)
          + text   = <<-EOT
                a
                b
            EOT
        }
      + output = (known after apply)
    }

  # data.aws_iam_policy_document.later will be read during apply
 <= data "aws_iam_policy_document" "later" {
      + id            = (known after apply)
      + json          = (known after apply)
      + minified_json = (known after apply)

      + statement {
          + resources = [
              + (known after apply),
            ]
        }
    }

Plan: 1 to add, 1 to read during apply.

Outputs:
    account = (not known offline)

This previews what the configuration declares. It is not a diff against state.
"#;
    let folder = configured(MAIN);
    assert_eq!(folder.run(&["plan"], "").ok(), expected);
    assert_eq!(folder.run(&["-e", ":plan"], "").ok(), expected);
}

#[test]
fn an_address_narrows_the_list() {
    let folder = configured(MAIN);
    let plan = folder.run(&["plan", "terraform_data.a"], "").ok();
    assert!(plan.contains("Plan: 1 to add.") && !plan.contains("Outputs"), "{plan}");
    assert!(folder.run(&["plan", "terraform_data.a[\"y\"]"], "").err.contains("Nothing to list"));
}

#[test]
fn a_folder_with_no_configuration_is_an_error() {
    assert_eq!(Folder::new().run(&["plan"], "").fails("No configuration files").out, "");
}

#[test]
fn json_hides_secrets_and_tells_the_unknowns_apart() {
    let folder = configured(MAIN);
    let text = folder.run(&["plan", "-json"], "").ok();
    assert!(!text.contains("hunter2"));
    let plan: Value = serde_json::from_str(&text).unwrap();
    let change = &plan["resource_changes"][0]["change"];
    assert_eq!(change["after_sensitive"], json!({ "input": { "secret": true } }));
    assert_eq!(change["after_unknown"], json!({ "id": true, "output": true }));
    assert_eq!(change["after_offline"], json!({}));
    assert_eq!(plan["output_changes"]["account"]["after_offline"], true);
    for options in [&["plan", "-json", "-show-sensitive"][..], &["plan", "--show-sensitive"]] {
        assert!(folder.run(options, "").ok().contains("hunter2"));
    }
}

#[test]
fn json_reports_an_input_that_cannot_be_read() {
    let run = configured(MAIN).run(&["plan", "-json", "-state=missing"], "");
    let plan: Value = serde_json::from_str(&run.out).unwrap();
    assert_eq!((run.code, &plan["errored"]), (1, &json!(true)));
}

#[test]
fn a_warning_that_blocks_share_is_given_once() {
    let block = |name| format!("resource \"terraform_data\" \"{name}\" {{ count = data.acme.a.size }}\n");
    let folder = configured(&format!("data \"acme\" \"a\" {{}}\n{}{}", block("a"), block("b")));
    let run = folder.run(&["plan"], "");
    assert_eq!((run.code, run.err.matches("Warning:").count()), (0, 1));
    assert!(run.err.contains("Also at main.tf:3"), "{}", run.err);
    assert_eq!(folder.run(&["plan", "--strict"], "").code, 1);
}
