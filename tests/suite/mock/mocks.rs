//! `--mock` files and `tfsh mock`.

use super::{AFTER_APPLY, OFFLINE, check, configured};

const MAIN: &str = r#"
    data "aws_availability_zones" "all" {}
    data "aws_caller_identity" "me" {
      for_each = toset(["a.b", "c"])
    }
    module "remote" {
      source = "acme/net/aws"
    }
    resource "aws_subnet" "a" {
      count  = length(data.aws_availability_zones.all.names)
      vpc_id = module.remote.vpc_id
    }
    resource "aws_vpc" "a" {
      cidr_block = "10.0.0.0/16"
      tags       = { vpc = module.remote.vpc_id }
    }
"#;

#[test]
fn the_most_specific_mock_wins_and_the_configuration_wins_over_all() {
    let mocks = r#"
        mock_provider "aws" {
          mock_resource "aws_subnet" {
            defaults = { id = "any", arn = "arn" }
          }
        }
        mock_data "aws_availability_zones" {
          defaults = { names = [for zone in ["a", "b"] : upper(zone)], id = unknown(string) }
        }
        override_resource {
          target = aws_subnet.a[1]
          values = { id = "second", vpc_id = "ignored" }
        }
        override_resource {
          target          = aws_vpc.a
          override_during = apply
          values          = { id = "later" }
        }
        override_data {
          target = data.aws_caller_identity.me["a.b"]
          values = { account_id = 1 }
        }
        override_data {
          target = data.aws_caller_identity.me
          values = { account_id = 2 }
        }
        override_module {
          target  = module.remote
          outputs = { vpc_id = "vpc-1" }
        }
        run "skipped" {}
    "#;
    let cases = [
        ("data.aws_availability_zones.all.names", r#"tolist([ "A", "B", ])"#),
        ("data.aws_availability_zones.all.id", AFTER_APPLY),
        ("data.aws_availability_zones.all.zone_ids", OFFLINE),
        ("aws_subnet.a[*].id", r#"[ "any", "second", ]"#),
        ("[aws_subnet.a[1].arn, aws_subnet.a[1].vpc_id]", r#"[ "arn", "vpc-1", ]"#),
        ("aws_vpc.a.id", AFTER_APPLY),
        ("values(data.aws_caller_identity.me)[*].account_id", r#"[ "1", "2", ]"#),
    ];
    check(&configured(MAIN).with("m.hcl", mocks), &["--mock", "m.hcl"], &cases);
}

#[test]
fn the_skeleton_settles_what_it_lists() {
    let folder = configured(MAIN);
    assert!(folder.run(&["plan"], "").err.contains("Instances cannot be listed offline"));
    let skeleton = folder.run(&["mock"], "").ok();
    assert!(skeleton.contains("target = data.aws_caller_identity.me[\"a.b\"]"), "{skeleton}");
    let filled = skeleton.replace("names = []", "names = [\"a\"]").replace("vpc_id = null", "vpc_id = \"v\"");
    let plan = folder.with("m.hcl", filled).run(&["plan", "--mock", "m.hcl"], "").ok();
    assert!(plan.contains("Plan: 2 to add."), "{plan}");
}

#[test]
fn a_mistake_in_a_mock_is_an_error() {
    let cases = [
        ("mock_data \"aws_region\" { defaults = { nmae = 1 } }", "Invalid mock values"),
        ("mock_data \"aws_region\" { defaults = { name = [] } }", "Invalid mock values"),
        ("mock_data \"aws_region\" { defaults = var.x }", "Variables not allowed"),
        ("override_data { target = aws_vpc.a }", "Invalid override target"),
        ("override_date {}", "Unsupported block type"),
    ];
    for (mocks, title) in cases {
        configured(MAIN).with("m.hcl", mocks).run(&["--mock", "m.hcl", "-e", "1"], "").fails(title);
    }
}
