//! The built-in course, played through the binary.

use std::fs;
use std::path::Path;

use crate::support::Folder;

struct Exercise {
    number: String,
    solution: String,
    is_repair: bool,
}

fn exercises() -> Vec<Exercise> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("samples/course");
    let mut files: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    files.retain(|file| !file.ends_with("README.md"));
    files.sort();
    let mut exercises = Vec::new();
    for (lesson, file) in files.iter().enumerate() {
        let text = fs::read_to_string(file).unwrap().replace("\r\n", "\n");
        for (index, text) in text.split("```text exercise").skip(1).enumerate() {
            let solution =
                text.split("```hcl solution\n").nth(1).unwrap().split("```").next().unwrap().to_owned();
            let number = format!("{}.{}", lesson + 1, index + 1);
            exercises.push(Exercise { number, solution, is_repair: text.contains("```hcl goal") });
        }
    }
    assert!(files.len() >= 12 && exercises.len() >= 40);
    exercises
}

#[test]
fn the_solutions_finish_the_course() {
    let exercises = exercises();
    let answer = |Exercise { solution, is_repair, .. }: &Exercise| {
        if *is_repair { format!("{solution}:check\n:next\n") } else { format!(":check {solution}:next\n") }
    };
    // The learner's own folder is no part of the course.
    let folder = Folder::new().with("main.tf", "broken {").with("terraform.tfstate", "{");
    let out = folder.run(&["learn"], exercises.iter().map(answer).collect::<String>()).ok();
    assert_eq!(out.matches("Right.").count(), exercises.len());
    assert!(out.contains(&format!("{0} of {0} solved. You have finished the course.", exercises.len())));
}

#[test]
fn wrong_answers_and_missing_repairs_are_refused() {
    let exercises = exercises();
    let attempt = |Exercise { number, solution, is_repair }: &Exercise| {
        let answer = if *is_repair { String::new() } else { format!("[{solution}]") };
        format!(":goto {number}\n:check {answer}\n")
    };
    let run = Folder::new().run(&["learn"], exercises.iter().map(attempt).collect::<String>());
    assert!(run.code == 1 && !run.out.contains("Right."));
    let refusals = run.out.matches("Not yet.").count() + run.err.matches("Error: ").count();
    assert!(refusals >= exercises.len(), "{refusals}");
}

#[test]
fn typed_out_answers_are_refused() {
    let folder = Folder::new();
    for Exercise { number, solution, .. } in exercises().iter().filter(|exercise| !exercise.is_repair) {
        let out = folder.run(&["learn"], format!(":goto {number}\n\"value\"\n{solution}")).out;
        let printed = out.split_once("\n\"value\"\n").unwrap().1;
        let literal = printed.replace("(known after apply)", "unknown(string)");
        let run = folder.run(&["learn"], format!(":check {literal}"));
        let reason =
            if literal == printed { "Not yet. That is right for the data shown" } else { "Not yet." };
        assert!(run.code == 1 && run.out.contains(reason), "{number}: {}{}", run.out, run.err);
    }
}

/// What the entries print at this exercise, after its text.
fn at(place: &str, entries: &str) -> String {
    let run = Folder::new().run(&["learn"], format!(":goto {place}\n{entries}\n"));
    run.out.rsplit_once(":hint.\n").unwrap().1.to_owned() + &run.err
}

#[test]
fn any_right_answer_passes() {
    for (place, entries) in [
        ("values/name", ":check join(\"-\", [var.app.name, var.env])"),
        ("values/name", "parts = [var.app.name, var.env]\njoin(\"-\", parts)\n:check"),
        ("values/name", "var.env = \"changed\"\n:check \"${var.app.name}-${var.env}\""),
        ("unknown/known", ":check toset(reverse(values(aws_s3_bucket.all)[*].bucket))"),
        ("static-keys", ":check zipmap(keys(var.subnets), values(aws_subnet.all)[*].id)"),
        ("repairs/new-environment", "locals {\n  wanted = anytrue([for s in var.senders : true])\n}\n:check"),
    ] {
        let printed = at(place, entries);
        assert!(printed.contains("Right."), "{entries}: {printed}");
    }
}

#[test]
fn a_wrong_answer_is_explained_by_path() {
    for (place, entries, explanation) in [
        (
            "1.3",
            ":check { name = 1, size = 3 }",
            "result.name is the number 1, where the string \"billing\" is needed",
        ),
        ("1.3", ":check { size = 3 }", "result.replicas is missing\n  result.size should not be there"),
        ("1.3", ":check []", "result is a tuple, where an object is needed"),
        ("yaml/names", ":check [\"new\", \"web\", \"data\"]", "the right elements in the wrong order"),
        ("yaml/names", ":check [\"web\", \"data\"]", "result lacks the string \"new\""),
        ("sets/missing", ":check [\"bo\"]", "result is a tuple, where a set is needed"),
        (
            "unknown/partly",
            ":check { for b in aws_s3_bucket.all : b.arn => b.bucket }",
            "aws_s3_bucket.all[\"logs\"].arn",
        ),
        (
            "unknown/partly",
            ":check { for b in aws_s3_bucket.all : b.bucket => b.id }",
            "aws_s3_bucket.all[\"logs\"].id",
        ),
        ("1.1", ":check sensitive(\"hunter2\")", "result differs, and is sensitive"),
        ("1.1", "x = \"billing-prod\"\n:check x", "right for the data shown"),
        ("repairs/new-environment", "local.wanted = true\n:check", "right for the data shown"),
    ] {
        let printed = at(place, entries);
        assert!(printed.contains("Not yet.") && printed.contains(explanation), "{entries}: {printed}");
    }
}

#[test]
fn hints_come_one_at_a_time() {
    let printed = at("1.2", ":hint");
    assert!(printed.contains("Hint 1 of 2") && !printed.contains("- 1"), "{printed}");
    let printed = at("1.2", ":hint\n:hint\n:hint\n:solution");
    assert!(printed.contains("No more hints.") && printed.contains("var.app.ports[length("), "{printed}");
}

#[test]
fn reset_restores_the_exercise() {
    assert_eq!(at("1.1", "var.env = \"changed\"\n:reset\nvar.env"), "\"prod\"\n");
}
