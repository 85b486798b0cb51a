//! Loading a folder: Terraform's recorded answers, and what stays usable when a part is broken.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::support::{Folder, Run};

/// A line of `tests/config/cases.jsonl`.
#[derive(Deserialize)]
struct Case {
    name: String,
    files: BTreeMap<String, String>,
    expr: String,
    #[serde(default)]
    args: Vec<String>,
    #[serde(default)]
    env: BTreeMap<String, String>,
    answer: Answer,
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Answer {
    Output(String),
    Error(String),
    Warnings(Vec<String>),
}

fn answer(case: &Case) -> Answer {
    let folder = case.files.iter().fold(Folder::new(), |folder, (name, text)| folder.with(name, text));
    let run =
        Run::of(folder.command(&["console"]).args(&case.args).envs(&case.env), format!("{}\n", case.expr));
    let titles = |kind| run.err.lines().filter_map(move |line| line.strip_prefix(kind)).map(str::to_owned);
    match titles("Error: ").next() {
        Some(title) => Answer::Error(title),
        None if run.err.is_empty() => Answer::Output(run.out),
        None => Answer::Warnings(titles("Warning: ").collect()),
    }
}

#[test]
fn folders_load_as_in_terraform() {
    let cases = include_str!("../config/cases.jsonl").lines().map(|line| serde_json::from_str(line).unwrap());
    let differences = cases.filter_map(|case: Case| {
        let ours = answer(&case);
        (ours != case.answer).then(|| format!("{}: {ours:?}, not {:?}\n", case.name, case.answer))
    });
    let differences: String = differences.collect();
    assert!(differences.is_empty(), "{differences}");
}

fn errors(run: &Run) -> Vec<&str> {
    run.err.lines().filter_map(|line| line.strip_prefix("Error: ")).collect()
}

#[test]
fn what_is_not_broken_stays_usable() {
    let folder = Folder::new()
        .with("a.tf", "locals {\n  bad = 1 +\n  good = 1\n}\nvariable \"typo\" {\n  defualt = 1\n}\n")
        .with("b.tf.json", "{")
        .with("c.tf", "variable \"fine\" {\n  default = 2\n}\nmodule \"gone\" {\n  source = \"./gone\"\n}\n");
    let load = folder.run(&["-e", "local.good + var.fine"], "");
    assert_eq!((&*load.out, errors(&load).len()), ("3\n", 4), "{}", load.err);
    for broken in ["local.bad", "var.typo", "module.gone.id"] {
        let run = folder.run(&["-e", &format!("try({broken}, 0)")], "");
        assert_eq!((&*run.out, errors(&run).len()), ("", 5), "{broken}: {}", run.err);
    }
}

#[test]
fn a_module_that_includes_itself_is_refused() {
    let folder = Folder::new()
        .with("main.tf", "module \"a\" {\n  source = \"./a\"\n}\n")
        .with("a/main.tf", "module \"b\" {\n  source = \"../b\"\n}\n")
        .with("b/main.tf", "module \"a\" {\n  source = \"../a\"\n}\n");
    let run = folder.run(&["-e", "1"], "").fails("Module includes itself");
    assert!(run.err.contains(". -> a -> b -> a"), "{}", run.err);
    assert_eq!(run.out, "1\n");
}

#[test]
fn installed_modules_come_from_the_manifest() {
    let call = |name: &str| format!("module \"{name}\" {{\n  source = \"acme/{name}/aws\"\n}}\n");
    let manifest = r#"{"Modules": [
        {"Key": "", "Source": "", "Dir": "."},
        {"Key": "net", "Source": "registry.terraform.io/acme/net/aws", "Dir": ".terraform/modules/net"},
        {"Key": "db", "Source": "registry.terraform.io/acme/old/aws", "Dir": ".terraform/modules/net"}
    ]}"#;
    let folder = Folder::new()
        .with("main.tf", call("net") + &call("db") + &call("app"))
        .with(".terraform/modules/modules.json", manifest)
        .with(".terraform/modules/net/main.tf", "output \"at\" {\n  value = path.module\n}\n");
    let run = folder.run(&[], "module.net.at\nmodule.db.at\nmodule.app.at\n");
    assert_eq!(
        run.out, "\".terraform/modules/net\"\n(not known offline)\n(not known offline)\n",
        "{}",
        run.err
    );
}

#[test]
fn blocks_of_every_kind_can_be_pasted() {
    let script = r#"
terraform {
  backend "s3" {}
}
moved {
  from = terraform_data.old
  to   = terraform_data.a
}
variable "n" {
  type    = object({ size = optional(number, 2) })
  default = {}
}
module "m" {
  source = "./m"
  given  = var.n.size
}
resource "terraform_data" "a" {
  count = module.m.doubled
}
output "total" {
  value = length(terraform_data.a)
}
output.total
"#;
    let child = "variable \"given\" {}\noutput \"doubled\" {\n  value = var.given * 2\n}\n";
    assert_eq!(Folder::new().with("m/main.tf", child).run(&[], script).ok(), "4\n");
}

#[test]
fn a_mistake_in_a_secret_input_does_not_quote_it() {
    let declaration = "variable \"key\" {\n  type = map(number)\n  sensitive = true\n}\n";
    for value in ["{ hunter2 = \"hunter2\" }", "{ a = hunter2 }", "{ a = \"hunter2 }"] {
        let folder = Folder::new().with("main.tf", declaration).with("f.tfvars", format!("key = {value}\n"));
        for option in [["-var", &format!("key={value}")], ["-var-file", "f.tfvars"]] {
            let run = folder.run(&[option[0], option[1], "-e", "var.key"], "");
            assert!(run.code == 1 && !run.err.contains("hunter2"), "{option:?}: {}", run.err);
        }
    }
}

#[test]
fn a_flood_of_problems_is_cut_short() {
    let run = Folder::new().with("main.tf", "variable \"a\" {}\n".repeat(1000)).run(&["-e", "1"], "");
    assert_eq!((errors(&run).len(), errors(&run)[200]), (201, "Too many problems"));
}

#[cfg(unix)]
#[test]
fn a_device_is_not_read_as_configuration() {
    let folder = Folder::new();
    std::os::unix::fs::symlink("/dev/null", folder.path().join("main.tf")).unwrap();
    folder.run(&["-e", "1"], "").fails("Failed to read file");
}
