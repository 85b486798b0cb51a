//! The declarations of the functions: their examples, their completeness, and the reference made from them.

use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

use tfsh_stdlib::Function;
use tfsh_stdlib::functions::{all, families, find};

use crate::support::fixture_session;

/// What `terraform metadata functions -json` lists in Terraform 1.15.5.
const TERRAFORM_NAMES: &str = "\
    abs abspath alltrue anytrue base64decode base64encode base64gzip base64sha256 base64sha512 basename \
    bcrypt can ceil chomp chunklist cidrhost cidrnetmask cidrsubnet cidrsubnets coalesce coalescelist \
    compact concat contains convert csvdecode dirname distinct element endswith ephemeralasnull file \
    filebase64 filebase64sha256 filebase64sha512 fileexists filemd5 fileset filesha1 filesha256 \
    filesha512 flatten floor format formatdate formatlist indent index issensitive join jsondecode \
    jsonencode keys length log lookup lower matchkeys max md5 merge min nonsensitive one parseint \
    pathexpand plantimestamp pow range regex regexall replace reverse rsadecrypt sensitive \
    setintersection setproduct setsubtract setunion sha1 sha256 sha512 signum slice sort split \
    startswith strcontains strrev substr sum templatefile templatestring textdecodebase64 \
    textencodebase64 timeadd timecmp timestamp title tobool tolist tomap tonumber toset tostring \
    transpose trim trimprefix trimspace trimsuffix try upper urlencode uuid uuidv5 values yamldecode \
    yamlencode zipmap";

const INTRODUCTION: &str = "\
# Functions

<!-- Generated from the declarations in stdlib/src/functions by `UPDATE_DOCS=1 cargo test function_reference`. -->

tfsh has every function of Terraform 1.15.5, also under its `core::` name. `:doc NAME` shows an entry at the prompt.

In a signature, `...` marks a parameter that takes any number of arguments, and a result type is left out where it
depends on them. In an example, the comment is an expression for exactly the same value. Examples that read files
run in `tests/fixture`.
";

#[test]
fn every_function_of_terraform_is_declared() {
    let names: Vec<_> = TERRAFORM_NAMES.split_whitespace().collect();
    assert_eq!(names.len(), 119);
    let is_missing = |name: &&&str| find(name).is_none() || find(&format!("core::{name}")).is_none();
    assert_eq!(names.iter().filter(is_missing).collect::<Vec<_>>(), [&""; 0]);
}

#[test]
fn every_function_has_its_own_name_a_summary_and_an_example_that_calls_it() {
    for function in all() {
        let name = function.name;
        assert_eq!(all().filter(|other| other.name == name).count(), 1, "{name} is declared twice");
        assert!(function.summary.ends_with('.'), "{name} needs a summary of whole sentences");
        let call = format!("{name}(");
        assert!(function.examples.iter().any(|example| example.0.contains(&call)), "{name} needs an example");
    }
}

#[test]
fn every_example_gives_its_result() {
    let mut session = fixture_session();
    let mut wrong = Vec::new();
    for (example, result) in all().flat_map(|function| function.examples) {
        match (session.evaluate(example), session.evaluate(result)) {
            (Ok(given), Ok(wanted)) if given == wanted => {}
            (given, wanted) => wrong.push(format!("{example}\n  gives {given:?}\n  wants {wanted:?}")),
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn the_function_reference_is_up_to_date() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/functions.md");
    if env::var_os("UPDATE_DOCS").is_some() {
        fs::write(&path, reference()).unwrap();
    }
    let written = fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    assert!(
        written == reference(),
        "docs/functions.md is stale: run `UPDATE_DOCS=1 cargo test function_reference`"
    );
}

fn reference() -> String {
    let mut index = String::from("\n| Family | Functions |\n| --- | --- |\n");
    let mut entries = String::new();
    for family in families() {
        let link =
            |function: &Function| format!("[`{}`](#{})", function.name, function.name.replace(':', ""));
        let links: Vec<_> = family.functions.iter().map(link).collect();
        writeln!(index, "| {} | {} |", family.title, links.join(" ")).unwrap();
        writeln!(entries, "\n## {}", family.title).unwrap();
        entries.extend(family.functions.iter().map(entry));
    }
    [INTRODUCTION, &index, &entries].concat()
}

fn entry(function: &Function) -> String {
    let Function { name, summary, examples, .. } = function;
    let examples: String =
        examples.iter().map(|(example, result)| format!("{example}  # {result}\n")).collect();
    format!("\n### {name}\n\n`{function}`\n\n{summary}\n\n```hcl\n{examples}```\n")
}
