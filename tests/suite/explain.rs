//! `:why`, `:for_each`, `:count`, `:deps` and `:graph`. The manual and the samples hold their layout.

use crate::graph::configured;
use crate::support::Folder;

#[track_caller]
fn assert_in_order(text: &str, parts: &[&str]) {
    let mut rest = text;
    for part in parts {
        rest = rest.split_once(part).unwrap_or_else(|| panic!("no {part} in its place in:\n{text}")).1;
    }
}

const SERVERS: &str =
    "s = { a = { id = unknown(string), zone = 1 }, b = { id = unknown(string), zone = 1 } }\n";

#[test]
fn a_path_leads_through_a_modules_input_and_output() {
    let main = r#"resource "terraform_data" "r" {};locals { ids = [terraform_data.r.id] };module "a" {;source = "./m";i = local.ids;}"#;
    let child = r#"variable "i" {};output "o" { value = distinct(var.i) }"#;
    // The cells are filled first with no steps in them.
    let out = configured(main, child).run(&[], "module.a.o\n:why module.a.o\n").ok();
    let path =
        ["terraform_data.r.id", "local.ids", "main.tf:2", "module.a.var.i", "main.tf:5", "distinct(var.i)"];
    assert_in_order(&out, &path);
    assert_in_order(&out, &["m/main.tf:2", "^ an unknown element", "module.a.output.o"]);
}

#[test]
fn like_origins_fold_into_one_line() {
    let folder = configured(r#"resource "terraform_data" "r" { count = 1000 }"#, "");
    let out = folder.run(&["-e", ":why terraform_data.r[*].id"], "").ok();
    assert!(
        out.contains("terraform_data.r[0].id and others like it (1000 in all)") && out.lines().count() < 6,
        "{out}"
    );
}

#[test]
fn a_deferred_data_source_names_what_deferred_it() {
    let main = r#"resource "terraform_data" "r" {};data "x_y" "a" { name = terraform_data.r.id };data "x_y" "b" { depends_on = [terraform_data.r] }"#;
    let why = |expr: &str| configured(main, "").run(&["-e", &format!(":why {expr}")], "").ok();
    assert_in_order(&why("data.x_y.a.id"), &["data.x_y.a.id", "argument \"name\"", "terraform_data.r.id"]);
    assert_in_order(&why("data.x_y.b.id"), &["data.x_y.b.id", "waits for terraform_data.r"]);
}

#[test]
fn each_offered_expression_passes_when_it_is_typed() {
    for (wrong, offered) in [
        ("{ for v in s : v.id => v }", "{ for key, v in s : key => v }"),
        ("toset(values(s)[*].id)", "{ for key, item in s : key => item.id }"),
        ("toset([for k, v in s : v.id if k != \"c\"])", "{ for k, v in s : k => v.id if k != \"c\" }"),
        (
            "merge([for k, v in s : { for r in [\"x\", \"y\"] : \"${v.id}-${r}\" => r }]...)",
            "merge([for k, v in s : { for r in [\"x\", \"y\"] : \"${k}-${r}\" => r }]...)",
        ),
        ("keys(s)", "toset(keys(s))"),
        ("values(s)[*].id", "{ for key, item in s : key => item.id }"),
        (
            "toset(flatten([for k, v in s : [for r in [1, 2] : \"${v.id}/${r}\"]]))",
            "merge([for k, v in s : { for r in [1, 2] : \"${k}/${r}\" => \"${v.id}/${r}\" }]...)",
        ),
        (
            "toset(flatten([for v in s : [for q in [1, 2] : [for r in [3, 4] : \"${v.id}${q}${r}\"]]]))",
            "merge(flatten([for key, v",
        ),
        ("[{ n = 1, m = \"a\" }, { n = 2, m = \"a\" }]", ": item.n => item }"),
        ("setproduct([1, 2], [3, 4])", "\"${item[0]}/${item[1]}\" => item }"),
        ("[{ a = { n = 1 } }, { b = { n = 1 } }]", "merge([{ a = { n = 1 } }, { b = { n = 1 } }]...)"),
        ("[for u in keys(s) : { x = { u = u }, y = { u = u } }]", "\"${item.u}/${name}\" => item }]...)"),
        ("[[{ n = 1 }], [{ n = 2 }, { n = 3 }]]", "{ for item in flatten("),
        // With the old separator, a-b-c would come twice.
        (
            "{ for p in [[\"a-b\", \"c\"], [\"a\", \"b-c\"], [\"a\", \"c\"]] : \"${s.a.id}-${p[1]}\" => p }",
            "\"${p[0]}/${p[1]}\" => p }",
        ),
    ] {
        let run = |expr: &str| Folder::new().run(&[], format!("{SERVERS}:for_each {expr}\n"));
        let error = run(wrong).fails("Invalid for_each argument").err;
        let hints = error.split_once("Hint:").unwrap_or_else(|| panic!("{error}")).1;
        let line =
            hints.lines().skip(1).find(|line| line.contains(offered)).unwrap_or_else(|| panic!("{error}"));
        assert!(run(line).ok().contains(" instances:"), "{line}");
    }
}

#[test]
fn a_key_is_repaired_where_it_is_made_and_the_trial_leaves_no_trace() {
    let main = r#"resource "terraform_data" "r" { for_each = { a = 1, b = 2 } }
module "a" {;source = "./m";i = { for r in terraform_data.r : r.id => r };}"#;
    let child = r#"variable "i" {};resource "terraform_data" "r" { for_each = var.i }"#;
    let run = configured(main, child).run(&["--keep-going"], ":scope module.a\nterraform_data.r\nvar.i\n");
    assert_in_order(
        &run.err,
        &["{ for key, r in terraform_data.r : key => r }", "module.a.var.i (main.tf:4)"],
    );
    assert_eq!(run.out, "(known after apply)\n");
}

#[test]
fn a_list_of_ids_should_become_a_map() {
    let main = r#"resource "terraform_data" "r" { count = 2 };locals { ids = terraform_data.r[*].id };module "a" {;source = "./m";ids = local.ids;}"#;
    let child =
        r#"variable "ids" {};resource "terraform_data" "r" { for_each = { for id in var.ids : id => id } }"#;
    let error = configured(main, child).run(&["plan"], "").fails("Invalid for_each argument").err;
    assert_in_order(
        &error,
        &["terraform_data.r[0].id", "Make module.a.var.ids", "static keys", "changes the addresses"],
    );
}

#[test]
fn a_count_is_listed_or_repaired() {
    let run = |expr: &str| Folder::new().run(&[], format!("{SERVERS}:count {expr}\n"));
    assert_eq!(run("\"2\"").ok(), "2 instances: [0] and [1]\n");
    assert_eq!(run("50").ok(), "50 instances: [0] to [49]\n");
    for call in ["compact", "toset"] {
        let error = run(&format!("length({call}(values(s)[*].id))")).fails("Invalid count argument").err;
        assert_in_order(
            &error,
            &["s[\"a\"].id and local.s[\"b\"].id", "leave it out", "length(values(s)[*].id)"],
        );
    }
}

#[test]
fn no_explanation_shows_a_secret() {
    let main = r#"variable "s" {;default = { hunter2 = "hunter3" };sensitive = true;};resource "x_y" "r" {}"#;
    let entries = ":why { for k, v in var.s : k => x_y.r.id }\n:for_each var.s\n:why x_y.r[keys(var.s)[0]]\n\
        :for_each [{ n = var.s.a }]\n:for_each [for n in [1, 2] : { n = \"${n}${values(var.s)[0]}\" }]\n\
        :for_each { for k, v in var.s : x_y.r.id => v }\n:for_each { a = var.s, b = { c = values(var.s) } }\n\
        :count length(values(var.s)[0]) * 111\n:deps var.s\n:why [for k, v in var.s : x_y.r[k]]\n\
        :why lookup(x_y.r, keys(var.s)[0], 1)\n:why merge(var.s, x_y.r)\n";
    let run = configured(main, "").run(&["--keep-going"], entries);
    let all = run.out + &run.err;
    assert!(!all.contains("hunter") && !all.contains("777") && all.contains("2 instances"), "{all}");
}

#[test]
fn edges_cross_modules_and_a_cycle_is_a_path() {
    let main = r#"resource "terraform_data" "gate" { input = module.a.o }
module "a" {;source = "./m";depends_on = ["terraform_data.gate"];};resource "terraform_data" "alone" {}"#;
    let folder =
        configured(main, r#"resource "terraform_data" "r" {};output "o" { value = terraform_data.r.id }"#);
    let run = |entry: &str| folder.run(&["-e", entry], "");
    assert_in_order(
        &run(":deps module.a.terraform_data.r terraform_data.gate").out,
        &["Yes", "depends_on", "main.tf:4"],
    );
    assert_in_order(
        &run(":deps terraform_data.gate.id").out,
        &["module.a.output.o", "is a cycle", "-> terraform_data.gate"],
    );
    assert!(run(":deps terraform_data.alone module.a").out.starts_with("No"));
    run(":deps module.a.nope").fails("Invalid address");
    let dot = run(":graph dot").out;
    assert!(
        dot.contains("\"module.a (instances)\" -> \"terraform_data.gate\" [label = \"depends_on\"]"),
        "{dot}"
    );
}

#[test]
fn an_origin_has_the_address_that_would_pin_it() {
    let main = r#"variable "n" {};resource "x_y" "r" {};resource "x_y" "many" { count = var.n }"#;
    let why = |expr: &str| configured(main, "").run(&["-e", &format!(":why {expr}")], "").out;
    assert!(why("x_y.r.a[0].b[\"k\"].c").contains("\nx_y.r.a[0].b[\"k\"].c  "));
    assert_in_order(&why("x_y.many[0].id"), &["\nvar.n  ", "has no value", "-> count"]);
}
