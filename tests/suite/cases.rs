//! The answers recorded from `terraform console`, checked in process.

use std::path::Path;
use std::rc::Rc;
use std::{fs, thread};

use serde::Deserialize;
use tfsh::host::{Lines, MemoryHost};
use tfsh::render::Look;
use tfsh::shell::{Options, Purpose, Screen, Session, Status};

use crate::support::fixture_folder;

#[derive(Deserialize)]
struct Case {
    expr: String,
    #[serde(flatten)]
    answer: Answer,
}

#[derive(Debug, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
enum Answer {
    Out(String),
    Error(String),
}

fn add_files(mut host: MemoryHost, root: &Path, folder: &Path) -> MemoryHost {
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        host = if path.is_dir() {
            add_files(host, root, &path)
        } else {
            host.with_file(path.strip_prefix(root).unwrap(), fs::read(&path).unwrap())
        };
    }
    host
}

/// An expression with a line break was recorded as a local value, since the console takes single lines.
fn answer(expr: &str, fixture: &Rc<MemoryHost>, root: &Path) -> Answer {
    let (host, line) = if expr.contains('\n') {
        let host = add_files(MemoryHost::new(), root, root);
        (Rc::new(host.with_file("case.tf", format!("locals {{\n  case = {expr}\n}}\n"))), "local.case")
    } else {
        (fixture.clone(), expr)
    };
    let (mut out, mut err) = (Vec::new(), Vec::new());
    let mut screen = Screen::new((&mut out, Look::default()), (&mut err, Look::default()));
    let purpose = Purpose::Console { plan: false, attended: false };
    let status = Session::with_host(host, &Options::default(), purpose, &mut screen)
        .map(|mut session| session.run_console(Lines::new(&mut line.as_bytes(), "case"), &mut screen));
    screen.flush();
    drop(screen);
    let (out, err) = (String::from_utf8(out).unwrap(), String::from_utf8(err).unwrap());
    match status {
        Some(Status::Success) => Answer::Out(out.strip_suffix('\n').unwrap().to_owned()),
        _ => Answer::Error(
            err.lines().find_map(|line| line.strip_prefix("Error: ")).unwrap_or(&err).to_owned(),
        ),
    }
}

/// Every case, with the name of its file.
fn recorded_cases() -> Vec<(String, Case)> {
    let mut cases = Vec::new();
    for file in fs::read_dir(fixture_folder().with_file_name("cases")).unwrap().map(Result::unwrap) {
        for line in fs::read_to_string(file.path()).unwrap().lines() {
            cases.push((file.file_name().display().to_string(), serde_json::from_str(line).unwrap()));
        }
    }
    cases
}

pub fn recorded_expressions() -> Vec<String> {
    recorded_cases().into_iter().map(|(_, case)| case.expr).collect()
}

fn check_all() {
    let root = fixture_folder();
    let fixture = Rc::new(add_files(MemoryHost::new(), &root, &root));
    let (cases, mut wrong) = (recorded_cases(), Vec::new());
    for (file, Case { expr, answer: recorded }) in &cases {
        let given = answer(expr, &fixture, &root);
        if given != *recorded {
            wrong.push(format!("{file}: {expr}\n  want {recorded:?}\n  got  {given:?}"));
        }
    }
    let count = cases.len();
    assert!(count > 2500, "only {count} cases were found");
    assert!(wrong.is_empty(), "{}\n{} of {count} cases differ", wrong.join("\n"), wrong.len());
}

#[test]
fn every_recorded_case_gets_terraforms_answer() {
    thread::Builder::new().stack_size(tfsh::STACK_SIZE).spawn(check_all).unwrap().join().unwrap();
}
