//! `tfsh plan -json` against plans recorded from Terraform, in `tests/scenarios`.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use serde_json::{Map, Value, json};

use super::AFTER_APPLY;
use crate::support::{Folder, Run};

#[test]
fn every_plan_is_terraforms() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/scenarios");
    let folders = fs::read_dir(root).unwrap().map(|entry| entry.unwrap().path());
    let folders: Vec<_> = folders.filter(|path| path.is_dir()).collect();
    assert!(folders.len() >= 50);
    for folder in folders {
        let expected = serde_json::from_slice(&fs::read(folder.join("expected.json")).unwrap()).unwrap();
        let home = Folder::new();
        let mut command = home.command(&["plan", "-json", "-show-sensitive"]);
        let run = Run::of(command.current_dir(&folder).env("AWS_REGION", "us-east-1"), "");
        let plan: Value = serde_json::from_str(&run.out).unwrap();
        assert_eq!((plan["errored"] == true, &*run.err), (run.code == 1, ""));
        let found = digest(&plan);
        assert!(matches(&expected, &found), "{}\nexpected {expected}\nfound {found}", folder.display());
    }
}

/// A plan in the shape of `expected.json`.
fn digest(plan: &Value) -> Value {
    if plan["errored"] == true {
        return json!({ "errors": problems(plan, |found| found["severity"] == "error") });
    }
    let after = |change: &Value| with_unknowns(&change["after"], &change["after_unknown"]);
    let instance = |instance: &Value| {
        let mut values = after(&instance["change"]);
        values["$actions"] = instance["change"]["actions"].clone();
        (instance["address"].as_str().unwrap().to_owned(), values)
    };
    let resources: Map<_, _> = plan["resource_changes"].as_array().unwrap().iter().map(instance).collect();
    let outputs = plan["output_changes"].as_object().unwrap().iter();
    let outputs: Map<_, _> = outputs.map(|(name, change)| (name.clone(), after(change))).collect();
    let failed = problems(plan, |found| found["summary"] == "Check block assertion failed");
    json!({ "errors": [], "failed_checks": failed, "outputs": outputs, "resources": resources })
}

fn problems(plan: &Value, is_wanted: fn(&Value) -> bool) -> BTreeSet<String> {
    let describe = |found: &Value| match (found["summary"].as_str().unwrap(), &found["range"]) {
        (title, _) if title.starts_with("Cycle") => "Cycle".to_owned(),
        (title, Value::Null) => title.to_owned(),
        (title, range) => {
            format!("{}:{}: {title}", range["filename"].as_str().unwrap(), range["start"]["line"])
        }
    };
    plan["diagnostics"].as_array().unwrap().iter().filter(|found| is_wanted(found)).map(describe).collect()
}

fn with_unknowns(value: &Value, mask: &Value) -> Value {
    match (value, mask) {
        (_, Value::Bool(true)) => AFTER_APPLY.into(),
        (Value::Object(known), Value::Object(unknown)) => {
            let keys = known.keys().chain(unknown.keys());
            keys.map(|key| (key, with_unknowns(&value[key], &mask[key]))).collect()
        }
        (Value::Array(items), _) => {
            items.iter().enumerate().map(|(index, item)| with_unknowns(item, &mask[index])).collect()
        }
        _ => value.clone(),
    }
}

fn matches(pattern: &Value, value: &Value) -> bool {
    match (pattern, value) {
        (_, Value::Array(items)) if pattern.get("$set").is_some() => {
            matches_in_any_order(pattern["$set"].as_array().unwrap(), items)
        }
        (Value::Object(exact), Value::Object(members)) => {
            let partial = pattern.get("$has").and_then(Value::as_object);
            let has = |(key, inner)| members.get::<String>(key).is_some_and(|member| matches(inner, member));
            (partial.is_some() || exact.len() == members.len()) && partial.unwrap_or(exact).iter().all(has)
        }
        (Value::Array(patterns), Value::Array(items)) => {
            patterns.len() == items.len() && patterns.iter().zip(items).all(|(a, b)| matches(a, b))
        }
        _ => pattern == value,
    }
}

fn matches_in_any_order(patterns: &[Value], items: &[Value]) -> bool {
    let Some((first, rest)) = patterns.split_first() else { return items.is_empty() };
    let others = |taken| [&items[..taken], &items[taken + 1..]].concat();
    (0..items.len()).any(|taken| matches(first, &items[taken]) && matches_in_any_order(rest, &others(taken)))
}
