//! `tfsh test` and `:transcript`.

use std::fs;

use crate::support::{Folder, Run};

fn page(text: &str) -> Folder {
    Folder::new().with("page.md", text)
}

#[test]
fn the_manual_and_the_samples_are_true() {
    for path in ["README.md", "docs", "samples"] {
        let folder = Folder::new();
        let run = Run::of(folder.command(&["test", path]).current_dir(env!("CARGO_MANIFEST_DIR")), "");
        assert_eq!(run.code, 0, "{}{}", run.out, run.err);
    }
}

#[test]
fn blocks_share_a_session_until_one_has_options() {
    let text = "```tfsh\n> x = [\n  1,\n]\n```\n```tfsh\n> x\n[\n...\n\n> 2\n2\n```\n\
                ```tfsh -C sub -var 'v=a b'\n> var.v\n\"a b\"\n```\n```tfsh\n> x\nError: Invalid reference\n...\n```\n";
    let folder = Folder::new().with("docs/page.md", text).with("docs/sub/main.tf", "variable \"v\" {}\n");
    assert_eq!(folder.run(&["test", "."], "").ok(), "Passed. Files: 1, entries: 5.\n");
}

#[test]
fn a_mismatch_is_shown_with_its_place() {
    let run = page("Text.\n\n```tfsh\n> 1\n1\n> [1 + 1]\n[\n  3,\n]\n```\n").run(&["test", "page.md"], "");
    let expected = "Mismatch at page.md:6 (- expected, + printed)\n> [1 + 1]\n  [\n-   3,\n+   2,\n  ]\n\n\
                    Failed. Files: 1, entries: 2, failed: 1.\n";
    assert_eq!((run.code, &*run.out), (1, expected));
}

#[test]
fn what_cannot_run_fails() {
    for (text, title, place) in [
        ("No blocks.\n", "Nothing to test", ""),
        ("```tfsh\n```\n", "Nothing to test", ""),
        ("```tfsh\n\n1 + 1\n```\n", "Invalid transcript", "page.md:3"),
        ("```tfsh\n> 1\n1\n> [1,\n```\n", "Invalid transcript", "page.md:4"),
        ("\n```tfsh\n> 1\n1\n", "Invalid transcript", "page.md:2"),
        ("```tfsh --colour\n> 1\n1\n```\n", "Invalid transcript", "page.md:1"),
        ("```tfsh -C gone\n> 1\n1\n```\n", "Failed to read folder", "page.md"),
    ] {
        let folder = page(text);
        let run = folder.run(&["test", "--update", "page.md"], "").fails(title);
        assert!(run.err.contains(place), "{}", run.err);
        assert_eq!(folder.read("page.md"), text);
    }
    Folder::new().run(&["test", "gone.md"], "").fails("Failed to read file");
}

const STALE: &str = "# Título  \n\n- item\n\n  ```tfsh\n  > [1]\n  old\n\n  > [2]\n  [\n  ...\n  ```\n\n\
                     > ```tfsh\n> > \"> a\\n```\\n...\"\n> > x = 1\n> stale\n> ```\nNo last newline";
const FRESH: &str = "# Título  \n\n- item\n\n  ```tfsh\n  > [1]\n  [\n    1,\n  ]\n\n  > [2]\n  [\n  ...\n  ```\n\n\
                     > ```tfsh\n> > \"> a\\n```\\n...\"\n> <<EOT\n> \\> a\n> \\```\n> \\...\n> EOT\n> > x = 1\n> ```\n\
                     No last newline";

#[test]
fn update_rewrites_only_stale_output_however_the_file_was_saved() {
    let variants: [fn(&str) -> Vec<u8>; 3] = [
        |text| text.into(),
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ];
    for save in variants {
        let folder = Folder::new().with("page.md", save(STALE));
        assert!(folder.run(&["test", "--update", "page.md"], "").ok().ends_with("entries: 4, updated: 3.\n"));
        let updated = fs::read(folder.path().join("page.md")).unwrap();
        assert_eq!(String::from_utf8_lossy(&updated), String::from_utf8_lossy(&save(FRESH)));
        folder.run(&["test", "page.md"], "").ok();
    }
}

#[test]
fn the_clock_and_the_seed_can_be_fixed() {
    let folder = page("```tfsh\n> timestamp()\n> uuid()\n```\n");
    let test = |seed, more: &[&str]| {
        folder
            .run(&[&["test", "--now", "2030-01-02T03:04:05Z", "--seed", seed, "page.md"], more].concat(), "")
            .code
    };
    assert_eq!([test("1", &["--update"]), test("1", &[]), test("2", &[])], [0, 0, 1]);
    assert!(folder.read("page.md").contains("\"2030-01-02T03:04:05Z\""));
}

#[test]
fn a_saved_transcript_passes_as_a_test() {
    let folder = Folder::new().with("infra/main.tf", "variable \"v\" {}\n").with("docs/other.txt", "");
    let script = "x = [\n  var.v,\n]\n\nx\nx[1]\n:type x\n:transcript ../docs/t.md\n";
    folder.run(&["-C", "infra", "-var", "v=a b", "--keep-going"], script);
    let saved = folder.read("docs/t.md");
    assert!(saved.contains("> x\n[\n  \"a b\",\n]\n> x[1]\nError: Invalid index\n"), "{saved}");
    assert_eq!(folder.run(&["test", "docs"], "").ok(), "Passed. Files: 1, entries: 4.\n");
    folder.run(&[], "1\n:transcript docs/t.md\n").fails("Failed to write file");
    assert_eq!(folder.read("docs/t.md"), saved);
}

#[test]
fn a_saved_transcript_holds_no_secret() {
    let folder = Folder::new().with("main.tf", "variable \"key\" {\n  sensitive = true\n}\n");
    let script = "var.key\nx = sensitive(\"hunter2\")\nvar.key = \"hunter2\"\n:transcript t.md\n";
    assert_eq!(folder.run(&["-var", "key=hunter2"], script).code, 0);
    let saved = folder.read("t.md");
    assert!(saved.contains("> var.key\n(sensitive value)\n") && !saved.contains("hunter2"), "{saved}");
}
