//! A sensitive value reaches no output, wherever it came from.

use crate::support::Folder;

/// Every secret below holds one of these, as a value, a key or a prefix.
const SECRETS: [&str; 2] = ["hunter", "73519"];

const CONFIGURATION: &str = r#"
variable "by_default" {
  default   = "hunter-default"
  sensitive = true
}
variable "by_file" { sensitive = true }
variable "by_json" { sensitive = true }
variable "by_option" { sensitive = true }
variable "by_input" { sensitive = true }
variable "fleeting" {
  default   = "hunter-ephemeral"
  ephemeral = true
}
variable "number" {
  type      = number
  sensitive = true
}
variable "map" {
  type      = map(string)
  sensitive = true
}
locals { by_function = sensitive("hunter-function") }
resource "aws_db_instance" "by_schema" {
  instance_class = "small"
  password       = "hunter-schema"
}
module "child" {
  source = "./child"
  given  = var.by_default
}
output "shown" {
  value     = "hunter-output"
  sensitive = true
}
"#;

const CHILD: &str = r#"
variable "given" {}
resource "terraform_data" "copy" { input = var.given }
output "own" {
  value     = "hunter-child"
  sensitive = true
}
"#;

const STATE: &str = r#"{"version": 4,
  "outputs": {"stored": {"value": "hunter-stored-output", "type": "string", "sensitive": true}},
  "resources": [
    {"mode": "managed", "type": "other_thing", "name": "x", "provider": "provider[\"registry.terraform.io/a/other\"]",
     "instances": [{"attributes": {"token": "hunter-state"}, "sensitive_attributes": [[{"type": "get_attr", "value": "token"}]]}]},
    {"mode": "managed", "type": "random_password", "name": "x", "provider": "provider[\"registry.terraform.io/hashicorp/random\"]",
     "instances": [{"attributes": {"length": 6, "result": "hunter-state-schema"}}]}]}"#;

const SOURCES: &[&str] = &[
    "var.by_default",
    "var.by_file",
    "var.by_json",
    "var.by_option",
    "var.by_input",
    "var.fleeting",
    "var.number",
    "var.map",
    "local.by_function",
    "sensitive(\"hunter-typed\")",
    "\"${var.by_default}${unknown(string)}\"",
    "aws_db_instance.by_schema.password",
    "module.child.own",
    "other_thing.x.token",
    "random_password.x.result",
];

/// Entries that print, fail, warn or explain, with `@` for the secret.
const USES: &[&str] = &[
    "@",
    "[@, { a = @ }, toset([@]), upper(@), jsonencode(@)]",
    "{ (@) = 1 }",
    "{ (@) = 1, (@) = 2 }",
    "{ for x in [@, @] : x => 1 }",
    "[for k, v in @ : k]",
    "[for k, v in @ : tonumber(k)]",
    "[for k, v in @ : v + 1]",
    "{ for k, v in @ : k => v.absent }",
    "{ for k, v in @ : k => unknown() }",
    "@ + []",
    "!@",
    "@.absent",
    "@[\"absent\"]",
    "@.huntre",
    "{ a = 1 }[@]",
    "[1][@]",
    "@ ? 1 : 2",
    "true ? @ : [1]",
    "true ? @ : { a = [] }",
    "\"a${[@]}\"",
    "tomap({ a = [], b = @ })",
    "convert(@, map(number))",
    "convert(@, object({ a = string }))",
    "tolist([@]) == [@]",
    "lookup({ a = 1 }, @)",
    "merge([for i in [1, 2] : { (@) = i }]...)",
    "merge([for i in [1, 2] : { for k, v in @ : k => i }]...)",
    "zipmap([@, @], [1, 2])",
    "yamldecode(\"${@}: 1\\n${@}: 2\")",
    "jsondecode(\"{\\\"${@}\\\": 1, \\\"${@}\\\": 2}\")",
    "csvdecode(\"${@},${@}\")",
    "regex(\"(${@}\", \"\")",
    "format(\"%d%${@}\", @)",
    "templatestring(@, {})",
    "templatefile(\"use.tftpl\", { x = @ })",
    "try(tonumber(@) + [], @.absent)",
    "type(@)",
    "type(sensitive({ (@) = 1 }))",
    ":type [@]",
    ":type { (@) = 1 }",
    ":full @",
    ":table @",
    ":table [@, { a = @ }]",
    ":table [{ (@) = 1 }]",
    ":why @",
    ":why { (@) = unknown() }",
    ":why { for k, v in @ : k => unknown() }",
    ":why unknown()[@]",
    ":for_each @",
    ":for_each toset([@])",
    ":for_each { for x in [{ a = @, b = unknown(string) }] : x.b => x }",
    ":count @",
    ":steps [for x in [@] : upper(x)]",
    ":steps [for k, v in @ : upper(k)]",
    "copy = [@]",
    "pinned_thing.x = { a = @ }",
];

fn folder() -> Folder {
    Folder::new()
        .with("main.tf", CONFIGURATION)
        .with("child/main.tf", CHILD)
        .with("terraform.tfstate", STATE)
        .with(
            "terraform.tfvars",
            "by_file = \"hunter-file\"\nnumber = 73519\nmap = { hunter = \"hunter-element\" }\n",
        )
        .with("a.auto.tfvars.json", r#"{"by_json": "hunter-json"}"#)
        .with("input.json", r#""hunter-input""#)
        .with("use.tftpl", "${{ a = 1 }[x]}")
}

const GIVEN: [&str; 2] = ["-var=by_option=hunter-option", "--input=by_input=input.json"];

fn printed(folder: &Folder, options: &[&str], script: &str) -> String {
    let run = folder.run(options, script);
    assert!(run.code < 2, "{}", run.err);
    run.out + &run.err
}

fn session(folder: &Folder, options: &[&str], script: &str) -> String {
    let text = printed(folder, &[&GIVEN[..], &["--keep-going"], options].concat(), script);
    assert!(!text.contains("Unknown command") && !text.contains("undeclared"), "{text}");
    text
}

/// The lines that hold a secret, each with the line before it.
fn leaks(text: &str) -> Vec<String> {
    let lines: Vec<_> = [""].into_iter().chain(text.lines()).collect();
    let holds_secret = |line: &str| SECRETS.iter().any(|secret| line.to_lowercase().contains(secret));
    lines.windows(2).filter(|pair| holds_secret(pair[1])).map(|pair| pair.join("\n")).collect()
}

#[track_caller]
fn assert_hidden(text: &str) {
    assert!(leaks(text).is_empty(), "{}", leaks(text).join("\n\n"));
}

fn each_source(uses: &[&str]) -> String {
    SOURCES.iter().flat_map(|source| uses.iter().map(|entry| entry.replace('@', source) + "\n")).collect()
}

#[test]
fn each_source_does_hold_a_secret() {
    let folder = folder();
    for source in SOURCES.iter().filter(|source| !source.contains("unknown")) {
        assert!(!leaks(&session(&folder, &["--show-sensitive"], source)).is_empty(), "{source}");
    }
}

#[test]
fn no_value_error_warning_or_explanation_shows_one() {
    assert_hidden(&session(&folder(), &[], &each_source(USES)));
}

#[test]
fn no_function_shows_one() {
    let shapes =
        ["@", "@, @", "@, @, @", "[@], @", "\"a\", @", "@, 1, 1", "\"10.0.0.0/8\", @, @", "{ (@) = [@] }"];
    // That one exists to take the mark away.
    let functions = tfsh_stdlib::functions::all().filter(|function| function.name != "nonsensitive");
    let calls: Vec<_> =
        functions.flat_map(|function| shapes.map(|shape| format!("{}({shape})\n", function.name))).collect();
    let script =
        ["var.by_default", "var.number", "var.map"].map(|source| calls.concat().replace('@', source));
    assert_hidden(&session(&folder(), &[], &script.concat()));
}

#[test]
fn no_output_format_shows_one() {
    let folder = folder();
    for format in ["json", "raw", "hcl", "yaml", "json-typed"] {
        assert_hidden(&session(
            &folder,
            &["-o", format],
            &each_source(&["@", "{ a = [@] }", "{ (@) = unknown() }"]),
        ));
    }
}

#[test]
fn no_listing_plan_or_graph_shows_one() {
    let folder = folder();
    let script =
        ":list\n:plan\n:graph\n:graph dot\n:deps module.child\noutput.shown\n:scope module.child\n:list";
    assert_hidden(&session(&folder, &[], script));
    for arguments in [&["plan"][..], &["plan", "-json"], &["mock"], &["console"], &["console", "-plan"]] {
        let given = ["-var=by_option=hunter", "-var=by_input=hunter"];
        assert_hidden(&printed(&folder, &[arguments, &given].concat(), "[var.map, random_password.x]"));
    }
}

#[test]
fn no_saved_script_or_transcript_shows_one() {
    let folder = folder();
    let script = r#"
        var.by_file = "hunter-redefined"
        typed = { user = "ana", key = sensitive({ hunter = 73519 }) }
        var.map
        kept = _
        aws_db_instance.by_schema.password = "hunter-pinned"
        variable "pasted" {
          default   = "hunter-pasted"
          sensitive = true
        }
        resource "aws_db_instance" "pasted" {
          instance_class = "small"
          password       = "hunter-block"
        }
        :save saved.tfsh
        :transcript saved.md
    "#;
    assert!(!session(&folder, &[], script).contains("Error"));
    assert_hidden(&(folder.read("saved.tfsh") + &folder.read("saved.md")));
    assert_eq!(folder.run(&["saved.tfsh", "-e", "typed.user"], "").ok(), "\"ana\"\n");
}

#[test]
fn no_mistake_in_a_sensitive_input_shows_one() {
    for (name, text) in [("a.yaml", "hunter: 1\nhunter: 2\n"), ("a.csv", "hunter,hunter\n")] {
        let text = printed(&folder().with(name, text), &["--input", &format!("by_input={name}")], "");
        assert!(text.contains(name), "{text}");
        assert_hidden(&text);
    }
}

#[test]
fn no_mistake_in_a_file_shows_one() {
    for (name, text) in [
        ("terraform.tfvars", "by_file = \"hunter\nnumber = 1\n"),
        ("terraform.tfvars", "by_file = hunter\n"),
        ("terraform.tfvars", "by_file = “hunter”\n"),
        ("terraform.tfvars", "by_file = \"hunter\"\nby_file = \"hunter\"\n"),
        ("terraform.tfvars", "number = \"hunter\"\nmap = { hunter = [] }\nby_fiel = \"hunter\"\n"),
        ("a.auto.tfvars.json", r#"{"by_json": "hunter" "number": 73519}"#),
        ("terraform.tfstate", &STATE[..STATE.find("-state\"").unwrap()]),
        ("terraform.tfstate", &STATE.replace("\"length\": 6", "\"length\": \"hunter\"")),
        ("more.tf", "variable \"v\" {\n  type = number\n  default = \"hunter\"\n  sensitive = true\n}\n"),
        ("more.tf", "resource \"aws_db_instance\" \"v\" {\n  password = [\"hunter\"]\n}\n"),
        ("more.tf", "resource \"aws_db_instance\" \"v\" {\n  password = \"hunter\n}\n"),
        ("more.tf", "resource \"terraform_data\" \"v\" {\n  for_each = var.map\n}\n"),
        ("more.tf", "output \"v\" {\n  value = var.map\n}\n"),
        (
            "more.tf",
            "variable \"v\" {\n  default = \"hunter\"\n  sensitive = true\n  validation {\n    condition = var.v == \"\"\n    error_message = \"Not ${var.v}.\"\n  }\n}\n",
        ),
    ] {
        let text = printed(&folder().with(name, text), &["plan"], "");
        assert!(text.contains("Error: "), "{name}: {text}");
        assert_hidden(&text);
    }
}
