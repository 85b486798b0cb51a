//! What schemas and providers' predictions add to a block.

use serde_json::json;

use super::{AFTER_APPLY, HIDDEN, OFFLINE, check, configured};

#[test]
fn an_unset_argument_is_a_default_an_unknown_or_null() {
    let folder = configured(
        r#"
        resource "aws_security_group" "a" {
          description = null
          dynamic "ingress" {
            for_each = []
            content {}
          }
          egress {
            from_port = "1"
            to_port   = 1
            protocol  = "tcp"
          }
        }
        resource "azurerm_resource_group" "a" {
          name     = 1
          location = "x"
        }
        resource "aws_db_instance" "a" {
          instance_class = "x"
          password_wo    = "secret"
        }
        "#,
    );
    let cases = [
        ("aws_security_group.a.description", "\"Managed by Terraform\""),
        ("aws_security_group.a.arn", AFTER_APPLY),
        ("aws_security_group.a.ingress", AFTER_APPLY),
        ("aws_security_group.a.tags", "tomap(null) /* of string */"),
        ("aws_security_group.a.region", OFFLINE),
        ("one(aws_security_group.a.egress).from_port", "1"),
        ("azurerm_resource_group.a.name", "\"1\""),
        ("azurerm_resource_group.a.managed_by", OFFLINE),
        ("azurerm_resource_group.a.id", AFTER_APPLY),
        ("aws_db_instance.a.password", HIDDEN),
        ("nonsensitive(aws_db_instance.a.password_wo)", "tostring(null)"),
    ];
    check(&folder, &[], &cases);
}

#[test]
fn providers_predict_from_their_blocks() {
    let folder = configured(
        r#"
        provider "aws" {
          region = "cn-north-1"
          default_tags {
            tags = { a = "1", b = "2" }
          }
        }
        provider "aws" {
          alias = "bare"
        }
        provider "google" {
          project = "proj"
        }
        resource "aws_vpc" "tagged" {
          tags = { a = "x" }
        }
        resource "aws_vpc" "secret" {
          tags = { a = sensitive("x") }
        }
        resource "aws_vpc" "bare" {
          provider = aws.bare
        }
        data "aws_partition" "here" {}
        resource "google_service_account" "a" {
          account_id = "abcdefg"
        }
        "#,
    );
    let cases = [
        ("aws_vpc.tagged.region", "\"cn-north-1\""),
        ("aws_vpc.tagged.tags_all", r#"tomap({ "a" = "x" "b" = "2" })"#),
        ("aws_vpc.secret.tags_all.a", HIDDEN),
        ("aws_vpc.bare.tags_all", AFTER_APPLY),
        ("data.aws_partition.here.reverse_dns_prefix", "\"cn.com.amazonaws\""),
        ("google_service_account.a.member", "\"serviceAccount:abcdefg@proj.iam.gserviceaccount.com\""),
    ];
    check(&folder, &[], &cases);
}

#[test]
fn a_provider_block_in_json_gives_and_ignores_tags() {
    let settings = json!({ "default_tags": { "tags": { "a": "1", "xb": "2" } }, "ignore_tags": { "key_prefixes": ["x"] } });
    let folder = configured("resource \"aws_vpc\" \"a\" { id = null }");
    let folder = folder.with("p.tf.json", json!({ "provider": { "aws": settings } }).to_string());
    check(&folder, &[], &[("aws_vpc.a.tags_all", r#"tomap({ "a" = "1" })"#)]);
}

#[test]
fn an_argument_that_is_not_known_offline_defers_nothing() {
    let folder = configured(
        r#"
        data "aws_caller_identity" "me" {}
        data "aws_iam_policy_document" "a" {
          statement {
            resources = [data.aws_caller_identity.me.arn]
          }
        }
        "#,
    );
    check(&folder, &[], &[("data.aws_iam_policy_document.a.json", OFFLINE)]);
}

#[test]
fn a_type_with_no_schema_is_open() {
    let folder = configured(
        r#"
        resource "kubernetes_namespace" "a" {
          count = 2
          wait  = count.index == 0 ? null : true
          dynamic "metadata" {
            for_each = range(count.index + 1)
            content {
              name = "n${metadata.value}"
            }
          }
        }
        resource "google_compute_network" "beta" {
          provider = google-beta
          name     = "a"
        }
        "#,
    );
    let cases = [
        ("kubernetes_namespace.a[1].metadata[1].name", "\"n1\""),
        ("kubernetes_namespace.a[1].metadata[1].uid", AFTER_APPLY),
        ("kubernetes_namespace.a[0].wait", OFFLINE),
        ("try(kubernetes_namespace.a[0].id, 1)", AFTER_APPLY),
        ("length(false ? [] : kubernetes_namespace.a)", "2"),
        ("google_compute_network.beta.auto_create_subnetworks", "true"),
        ("google_compute_network.beta.only_in_beta", AFTER_APPLY),
    ];
    check(&folder, &[], &cases);
}

#[test]
fn another_major_version_makes_a_misfit_a_warning() {
    let main = "resource \"aws_eip\" \"a\" { vpc = true }\nresource \"aws_security_group\" \"a\" {}\n";
    let required = |version| {
        format!("terraform {{\n required_providers {{ aws = {{ version = \"{version}\" }} }}\n}}\n")
    };
    let lock = "provider \"example.com/hashicorp/aws\" { version = \"5.100.0\" }";
    configured(main).with("v.tf", required(">= 5.0")).run(&["plan"], "").fails("Unsupported argument");
    for folder in [
        configured(main).with("v.tf", required("~> 5.0")),
        configured(main).with(".terraform.lock.hcl", lock),
    ] {
        let run = folder.run(&["plan"], "");
        assert_eq!((run.code, run.err.matches("Warning: Block does not fit").count()), (0, 1), "{}", run.err);
        assert!(run.out.contains("+ vpc = true") && run.out.contains("Managed by Terraform"), "{}", run.out);
    }
}

#[test]
fn a_block_that_does_not_fit_keeps_its_secrets() {
    let main =
        "resource \"google_sql_user\" \"a\" {\n provider = google-beta\n password = \"x\"\n beta = 1\n}";
    check(&configured(main), &[], &[("google_sql_user.a.password", HIDDEN), ("google_sql_user.a.beta", "1")]);
}

#[test]
fn a_schema_file_adds_a_provider_and_keeps_measured_defaults() {
    let inner = json!({
        "port": { "type": "number", "required": true },
        "token": { "type": "string", "optional": true, "sensitive": true },
        "uid": { "type": "string", "computed": true },
    });
    let thing = json!({
        "attributes": { "rules": { "optional": true, "nested_type": { "nesting_mode": "list", "attributes": inner } } },
        "block_types": { "route": { "nesting_mode": "map", "block": { "attributes": inner } } },
    });
    let eip = json!({ "attributes": {
        "vpc": { "type": "bool", "optional": true },
        "description": { "type": "string", "optional": true },
    } });
    let schemas = json!({ "format_version": "1.0", "provider_schemas": {
        "example.com/acme/acme": { "resource_schemas": { "acme_thing": { "block": thing } } },
        "example.com/hashicorp/aws": { "resource_schemas": { "aws_security_group": { "block": eip } } },
    } });
    let folder = configured(
        r#"
        resource "acme_thing" "a" {
          rules = [{ port = "80", token = "t" }, { port = 81 }]
          route "x" {
            port = 1
          }
        }
        resource "aws_security_group" "a" {
          vpc = true
        }
        "#,
    )
    .with("schemas.json", schemas.to_string());
    let cases = [
        ("acme_thing.a.rules[*].port", "tolist([ 80, 81, ])"),
        ("acme_thing.a.rules[0].token", HIDDEN),
        ("acme_thing.a.route.x.uid", AFTER_APPLY),
        ("aws_security_group.a.description", "\"Managed by Terraform\""),
    ];
    check(&folder, &["--schema", "schemas.json"], &cases);
    folder.run(&["--schema", "schemas.json", "-e", "acme_thing.a.rulez"], "").fails("Unsupported attribute");
    assert!(folder.run(&["plan"], "").fails("Unsupported argument").err.contains("--schema"));
    folder.run(&["--schema", "main.tf", "-e", "1"], "").fails("Invalid schema file");
}

/// The values are those of a real plan.
#[test]
fn only_the_older_sdk_loses_the_known_elements_of_a_collection() {
    let folder = configured(
        r#"
        resource "terraform_data" "source" {}
        locals { tags = { a = "x", b = terraform_data.source.id } }
        resource "aws_vpc" "older" { tags = local.tags }
        resource "aws_security_group" "older" {
          ingress {
            from_port   = 1
            to_port     = 1
            protocol    = "tcp"
            cidr_blocks = values(local.tags)
          }
        }
        resource "null_resource" "newer" { triggers = local.tags }
        data "aws_subnets" "deferred" { tags = local.tags }
        "#,
    );
    let cases = [
        ("aws_vpc.older.tags", AFTER_APPLY),
        ("one(aws_security_group.older.ingress).cidr_blocks", AFTER_APPLY),
        ("null_resource.newer.triggers.a", "\"x\""),
        ("data.aws_subnets.deferred.tags.a", "\"x\""),
    ];
    check(&folder, &[], &cases);
    let refusal = folder.run(&["-e", ":for_each aws_vpc.older.tags"], "").fails("Invalid for_each argument");
    assert!(refusal.err.contains("the provider makes a whole collection unknown"), "{}", refusal.err);
}
