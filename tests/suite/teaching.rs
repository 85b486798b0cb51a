//! Progress, and courses that teachers write.

use std::fs;

use crate::support::{Folder, Run};

const PROGRESS: &str = "state/tfsh/progress.json";
const FIRST_ANSWER: &str = ":check \"${var.app.name}-${var.env}\"\n";

fn learn(folder: &Folder, arguments: &[&str], input: &str) -> Run {
    Run::of(
        folder.command(&["learn"]).args(arguments).env("XDG_STATE_HOME", folder.path().join("state")),
        input,
    )
}

#[test]
fn progress_lasts_until_it_is_reset() {
    let folder = Folder::new();
    learn(&folder, &[], FIRST_ANSWER).ok();
    let resumed = learn(&folder, &[], ":lessons\n:goto flatten\n").ok();
    assert!(resumed.starts_with("1 of ") && resumed.contains("Exercise 1.2") && resumed.contains("[#..]"));
    assert!(learn(&folder, &[], "").ok().contains("Exercise 5.1"));
    let restarted = learn(&folder, &["--reset"], "").ok();
    assert!(restarted.starts_with("0 of ") && restarted.contains("Exercise 1.1"));
}

#[test]
fn a_damaged_progress_file_is_set_aside() {
    let folder = Folder::new()
        .with(PROGRESS, "{\"version\": 1, \"cour")
        .with("state/tfsh/progress.damaged.json", "older");
    assert!(learn(&folder, &[], FIRST_ANSWER).err.starts_with("Warning: Damaged progress file"));
    assert_eq!(folder.read("state/tfsh/progress.damaged.json"), "older");
    assert_eq!(folder.read("state/tfsh/progress.damaged-2.json"), "{\"version\": 1, \"cour");
    assert!(learn(&folder, &[], "").ok().starts_with("1 of "));
}

#[test]
fn the_course_works_where_progress_cannot_be_saved() {
    for (name, text) in [(PROGRESS, "{\"version\": 2}"), ("state", "a file, not a folder")] {
        let folder = Folder::new().with(name, text);
        let run = learn(&folder, &[], &format!("{FIRST_ANSWER}:next\n"));
        assert_eq!(
            (run.code, run.err.matches("Warning: Progress is not saved").count()),
            (0, 1),
            "{}",
            run.err
        );
        assert!(run.out.contains("Right. 1 of ") && run.out.contains("Exercise 1.2"));
        assert_eq!(folder.read(name), text);
    }
}

fn starter() -> (Folder, String) {
    let folder = Folder::new();
    learn(&folder, &["--new", "ours"], "").ok();
    let text = folder.read("ours/01-first-lesson.md");
    (folder, text)
}

#[test]
fn the_starter_is_a_working_course_with_its_own_progress() {
    let (folder, text) = starter();
    assert_eq!(folder.run(&["test", "ours"], "").ok(), "Passed. Files: 1, entries: 1, exercises: 2.\n");
    learn(&folder, &["--new", "ours"], "").fails("Failed to write file");
    let saved_on_windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let folder = folder.with("ours/01-first-lesson.md", saved_on_windows).with("ours/README.md", "About.");
    let answers = ":check [for p in var.people : p.name if p.admin]\n:next\nlocal.users = toset(var.people.*.name)\n:check\n";
    assert!(learn(&folder, &["ours"], answers).ok().contains("2 of 2 solved. You have finished the course."));
    assert!(learn(&folder, &[], "").ok().starts_with("0 of "));
    fs::rename(folder.path().join("ours/01-first-lesson.md"), folder.path().join("ours/7-first-lesson.md"))
        .unwrap();
    assert!(learn(&folder, &["ours"], "").ok().starts_with("2 of 2"));
}

#[test]
fn a_mistake_in_a_lesson_is_reported_with_its_line() {
    let (_, text) = starter();
    // What is replaced and by what, the text of the line to blame, and part of the message.
    for (old, new, blamed, message) in [
        ("title:", "titel:", "titel:", "unknown field `titel`"),
        ("```hcl setup", "```hcl setpu", "setpu", "Did you mean \"setup\"?"),
        ("any-order", "unordered", "unordered", "neither any-order nor exact"),
        ("exercise keys", "exercise admins", "exercise admins\nThe plan", "Two exercises"),
        ("```hcl solution", "```hcl", "exercise admins", "no solution"),
        ("```hcl hidden", "```hcl", "exercise admins", "no hidden data"),
        ("var.people = [{ name = \"ana\"", "var.people = [{ name = = \"ana\"", "= =", "Invalid expression"),
        ("if person.admin]", "if person.root]", "person.root", "Unsupported attribute"),
        (
            "[for person in var.people : person.name if person.admin]",
            "[\"ana\"]",
            "exercise admins",
            "typed-out",
        ),
        (
            "local.users = var.people[*].name",
            "local.users = toset(var.people[*].name)",
            "exercise keys",
            "nothing to repair",
        ),
    ] {
        let broken = text.replacen(old, new, 1);
        let line = broken[..broken.find(blamed).unwrap()].matches('\n').count() + 1;
        let run = Folder::new().with("a.md", broken).run(&["test", "a.md"], "");
        assert!(
            run.code == 1 && run.err.contains(&format!("a.md:{line}")) && run.err.contains(message),
            "{new}: {}",
            run.err
        );
    }
    learn(&Folder::new().with("c/a.md", "No front matter."), &["c"], "").fails("Invalid lesson");
    learn(&Folder::new(), &["."], "").fails("No lessons");
}
