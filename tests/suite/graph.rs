//! References, modules, expansion, conditions and the prompt's definitions.
//! What a plan reports was confirmed with Terraform 1.15.5.

use serde_json::Value;

use crate::support::{Folder, Run};

/// `;` stands for a line break.
pub fn configured(main: &str, child: &str) -> Folder {
    Folder::new().with("main.tf", main.replace(';', "\n")).with("m/main.tf", child.replace(';', "\n"))
}

fn script(text: &str) -> Run {
    Folder::new().run(&[], text)
}

fn plan(folder: &Folder) -> Value {
    serde_json::from_str(&folder.run(&["plan", "-json"], "").out).unwrap()
}

fn listed(plan: &Value, list: &str, field: &str) -> Vec<String> {
    plan[list].as_array().unwrap().iter().map(|item| item[field].as_str().unwrap().to_owned()).collect()
}

fn titles(main: &str, child: &str) -> Vec<String> {
    listed(&plan(&configured(main, child)), "diagnostics", "summary")
}

const PASS_ON: &str = r#"variable "i" { default = 0 };resource "terraform_data" "r" { input = var.i };
    output "o" { value = 1 };output "i" { value = var.i }"#;

#[test]
fn malformed_references_have_terraforms_titles() {
    let folder = configured(
        r#"resource "terraform_data" "one" {};resource "terraform_data" "many" { count = 2 }"#,
        "",
    );
    for (reference, title) in [
        ("data.x", "Invalid reference"),
        ("module", "Invalid reference"),
        ("count.x", "Invalid \"count\" attribute"),
        ("terraform.env", "Invalid \"terraform\" attribute"),
        ("self.id", "Invalid \"self\" reference"),
        ("lazy.x", "Reserved symbol name"),
        ("output.x", "Reference to undeclared resource"),
        ("terraform_data.one[0]", "Unexpected resource instance key"),
        ("terraform_data.many.id", "Missing resource instance key"),
        ("try(terraform_data.one.nope, 1)", "Unsupported attribute"),
    ] {
        folder.run(&["console"], reference).fails(title);
    }
}

#[test]
fn a_wrong_name_suggests_the_right_one() {
    let folder = configured(r#"variable "admins" {};locals { pairs = 1 };data "aws_region" "here" {}"#, "");
    for (wrong, right) in [
        ("var.admns", "var.admins"),
        ("local.admins", "var.admins"),
        ("pairs", "local.pairs"),
        ("locals.pairs", "local.pairs"),
        ("aws_region.here", "data.aws_region.here"),
    ] {
        let error = folder.run(&["-e", wrong], "").err;
        assert!(error.contains(&format!("Did you mean {right}?")), "{error}");
    }
}

#[test]
fn one_output_waits_for_less_than_the_whole_module() {
    let call = |reference: &str| format!(r#"module "a" {{;source = "./m";count = 1;i = {reference};}}"#);
    assert!(titles(&call("module.a[0].o"), PASS_ON).is_empty());
    for cyclic in ["module.a[*].o", "module.a[0].i"] {
        assert!(titles(&call(cyclic), PASS_ON)[0].starts_with("Cycle: "), "{cyclic}");
    }
}

#[test]
fn modules_that_are_not_installed_may_feed_each_other() {
    let main = r#"module "a" {;source = "x/y/aws";i = module.b.o;};module "b" {;source = "x/y/aws";i = [module.a.o, var.no];}"#;
    assert_eq!(titles(main, ""), ["Reference to undeclared input variable"]);
}

#[test]
fn a_block_may_not_refer_to_itself_except_in_depends_on() {
    let block = |argument| format!(r#"resource "terraform_data" "a" {{ {argument} }}"#);
    assert_eq!(titles(&block("input = terraform_data.a.id"), ""), ["Self-referential block"]);
    assert!(titles(&block("depends_on = [terraform_data.a]"), "").is_empty());
    assert_eq!(titles("locals { x = local.x }", ""), ["Self-referencing local value"]);
}

#[test]
fn a_block_with_no_instances_is_still_checked() {
    let resource = r#"resource "terraform_data" "a" {;count = 0;input = [uper("a"), var.none[0]];};variable "none" { default = [] }"#;
    assert_eq!(titles(resource, ""), ["Call to unknown function"]);
    let call = r#"module "a" {;source = "./m";count = 0;}"#;
    assert_eq!(titles(call, "locals { x = [][0] }"), ["Invalid index"]);
}

#[test]
fn a_data_source_waits_only_for_what_it_names() {
    let main = r#"resource "terraform_data" "new" { input = "a" };resource "terraform_data" "none" { count = 0 }
        locals { known = terraform_data.new.input }
        data "x_y" "direct" { a = terraform_data.new.input }
        data "x_y" "through_local" { a = local.known }
        data "x_y" "explicit" { depends_on = [local.known] }
        data "x_y" "on_data" { depends_on = [data.x_y.direct] }
        data "x_y" "on_nothing" { depends_on = [terraform_data.none] }
        data "x_y" "checked" {;a = local.known;lifecycle {;postcondition {;condition = self.a != "";error_message = "m";};};}"#;
    let mut addresses = listed(&plan(&configured(main, "")), "resource_changes", "address");
    addresses.sort();
    assert_eq!(addresses, ["data.x_y.checked", "data.x_y.direct", "data.x_y.explicit", "terraform_data.new"]);
}

#[test]
fn what_is_only_not_known_offline_is_a_warning_with_its_mock() {
    let main = r#"data "aws_availability_zones" "all" {}
        resource "terraform_data" "a" { for_each = toset(data.aws_availability_zones.all.names) }"#;
    let mock = "override_data {\ntarget = data.aws_availability_zones.all\nvalues = { names = [\"z\"] }\n}";
    let folder = configured(main, "").with("zones.tfmock.hcl", mock);
    let run = folder.run(&["-e", "terraform_data.a"], "");
    assert_eq!((run.code, &*run.out), (0, "(not known offline)\n"));
    assert!(run.err.contains("target = data.aws_availability_zones.all"), "{}", run.err);
    let run = folder.run(&["--mock", "zones.tfmock.hcl", "-e", "keys(terraform_data.a)[0]"], "");
    assert_eq!(run.ok(), "\"z\"\n");
}

#[test]
fn ephemeral_values_need_ephemeral_inputs_and_outputs() {
    let main = r#"variable "e" {;default = 1;ephemeral = true;};module "a" {;source = "./m";i = var.e;};output "e" { value = var.e }"#;
    assert_eq!(titles(main, PASS_ON), ["Ephemeral value not allowed"; 2]);
}

#[test]
fn a_redefinition_reaches_what_depends_on_it_and_nothing_else() {
    let out = script("a = 1\nb = a + 1\nid = uuid()\nid\na = 5\nb\nid\n").ok();
    let lines: Vec<_> = out.lines().collect();
    assert_eq!((lines[1], lines[2]), ("6", lines[0]));
}

#[test]
fn a_failed_definition_changes_nothing() {
    for (bad, title) in [
        ("a = 1 + \"x\"", "Invalid operand"),
        ("a = b", "Cycle: local.a, local.b"),
        ("a = a + 1", "Self-referencing local value"),
        ("a = var.none", "Reference to undeclared input variable"),
        ("a.x = 1", "Invalid index"),
    ] {
        let run = Folder::new().run(&["--keep-going"], format!("a = 1\nb = a\n{bad}\nb\n"));
        assert_eq!(run.fails(title).out, "1\n");
    }
}

#[test]
fn a_new_name_may_refer_ahead() {
    let run = script("a = b.x + var.c\nb = { x = 1 }\nvar.c = 2\na\n");
    assert_eq!((run.code, &*run.out), (0, "3\n"));
    assert!(run.err.starts_with("Warning: "), "{}", run.err);
}

#[test]
fn the_last_value_is_captured() {
    assert_eq!(script("1\nx = _ + 1\n7\nx\n").ok(), "1\n7\n2\n");
}

#[test]
fn a_defined_variable_keeps_its_type_and_validation() {
    let main =
        r#"variable "n" {;type = number;validation {;condition = var.n > 0;error_message = "Too low.";};}"#;
    let folder = configured(main, "");
    assert_eq!(folder.run(&[], "var.n = \"2\"\nvar.n\n").ok(), "2\n");
    assert!(folder.run(&[], "var.n = 0\n").fails("Invalid value for variable").err.contains("Too low."));
}

#[test]
fn pins_follow_the_schema_and_can_be_unset() {
    let folder = configured(r#"resource "terraform_data" "a" { count = 2 }"#, "");
    let entries = "terraform_data.a[0].id = 1\nterraform_data.a[1].id = \"${terraform_data.a[0].id}b\"\n\
        terraform_data.a[0].id = 2\nterraform_data.a[1].id\n:unset terraform_data.a\nterraform_data.a[1].id\n";
    assert_eq!(folder.run(&[], entries).ok(), "\"2b\"\n(known after apply)\n");
    folder.run(&[], "terraform_data.a[0].idd = 1").fails("Unsupported attribute");
    folder.run(&[], "terraform_data.a[2].id = 1").fails("Invalid index");
}

#[test]
fn a_definition_inside_a_module_reaches_one_instance() {
    let child = format!("{PASS_ON};output \"id\" {{ value = terraform_data.r.id }}");
    let folder = configured(r#"module "a" {;source = "./m";count = 2;i = count.index;}"#, &child);
    let entries = "module.a[0].terraform_data.r.id = \"x\"\nmodule.a[1].id = \"y\"\n\
        :scope module.a[1]\nvar.i = 7\n:scope\njsonencode(module.a[*].i)\njoin(\"\", module.a[*].id)\n";
    assert_eq!(folder.run(&[], entries).ok(), "\"[0,7]\"\n\"xy\"\n");
    folder.run(&[], "module.a[2].id = 1").fails("Invalid definition");
}

#[test]
fn a_resource_whose_arguments_fail_can_be_entered() {
    let folder =
        configured(r#"resource "terraform_data" "a" {;for_each = { k = 1 };input = each.value.x;}"#, "");
    assert_eq!(folder.run(&["--scope", "terraform_data.a[\"k\"]", "-e", "each.value"], "").ok(), "1\n");
    assert!(folder.run(&[], ":scope terraform_data.a").fails("Invalid scope").err.contains("[\"k\"]"));
}

#[test]
fn what_only_the_state_holds_can_be_typed_but_not_configured() {
    let resource = |module| {
        format!(
            r#"{{{module}"mode":"managed","type":"x_y","name":"a","provider":"provider[\"a/b/x\"]","instances":[{{"attributes":{{"id":"i"}}}}]}}"#
        )
    };
    let state = format!(
        r#"{{"version":4,"resources":[{},{}]}}"#,
        resource(""),
        resource(r#""module":"module.m[\"k\"]","#)
    );
    let folder = configured("locals { id = x_y.a.id }", "").with("terraform.tfstate", state);
    let entries = "x_y.a.id\nmodule.m[\"k\"].x_y.a.id\n:scope module.m[\"k\"]\nx_y.a.id\n";
    assert_eq!(folder.run(&[], entries).ok(), "\"i\"\n".repeat(3));
    folder.run(&[], "local.id").fails("Reference to undeclared resource");
}

#[test]
fn a_long_chain_or_cycle_needs_no_stack() {
    let chain: String = (1..=100_000).map(|at| format!("l{at} = local.l{}\n", at - 1)).collect();
    let folder = Folder::new().with("main.tf", format!("locals {{\nl0 = var.start\n{chain}}}"));
    let run = folder.run(&[], "var.start = 1\nlocal.l100000\nvar.start = local.l100000\n");
    assert_eq!((run.code, &*run.out), (1, "1\n"));
    assert!(
        run.err.starts_with("Error: Cycle: var.start, local.l100000") && run.err.len() < 2000,
        "{}",
        run.err
    );
}

#[test]
fn too_many_instances_fail_their_own_block_only() {
    let main = r#"resource "terraform_data" "a" { count = 1e12 };resource "terraform_data" "b" {}"#;
    let plan = plan(&configured(main, ""));
    assert_eq!(listed(&plan, "diagnostics", "summary"), ["Size limit exceeded"]);
    assert_eq!(plan["diagnostics"][0]["range"]["start"]["line"], 1);
    assert_eq!(listed(&plan, "resource_changes", "address"), ["terraform_data.b"]);
}
