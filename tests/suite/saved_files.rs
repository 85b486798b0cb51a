//! Files with a byte order mark, CRLF, UTF-16 or no last line break.

use crate::support::{Folder, Run};

const CONFIGURATION: &str =
    "variable \"a\" {\n  default = 1\n}\ndata \"aws_ami\" \"x\" {}\nresource \"my_thing\" \"x\" {}\n";

const STATE: &str = r#"{
  "version": 4,
  "resources": [{"mode": "managed", "type": "other_thing", "name": "x",
    "provider": "provider[\"registry.terraform.io/a/other\"]", "instances": [{"attributes": {"id": "é"}}]}]
}
"#;

const SCHEMA: &str = r#"{
  "format_version": "1.0",
  "provider_schemas": {"registry.terraform.io/hashicorp/my": {"resource_schemas": {"my_thing":
    {"block": {"attributes": {"é": {"type": "string", "computed": true}}}}}}}
}
"#;

const MOCK: &str = "mock_data \"aws_ami\" {\n  defaults = {\n    id = trimspace(<<E\né\nE\n    )\n  }\n}\n";

fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{}", text.replace('\n', "\r\n")).encode_utf16().flat_map(to_bytes).collect()
}

fn in_utf8(text: &str) -> [Vec<u8>; 3] {
    [format!("\u{feff}{text}"), text.replace('\n', "\r\n"), text.trim_end().to_owned()]
        .map(String::into_bytes)
}

fn in_every_form(text: &str) -> impl Iterator<Item = Vec<u8>> {
    in_utf8(text).into_iter().chain([utf16(text, u16::to_le_bytes), utf16(text, u16::to_be_bytes)])
}

/// The file is also standard input.
fn run(name: &str, bytes: &[u8], arguments: &str) -> Run {
    let folder = Folder::new().with("main.tf", CONFIGURATION).with(name, bytes);
    folder.run(&arguments.split_whitespace().collect::<Vec<_>>(), bytes)
}

#[test]
fn our_own_files_give_the_clean_files_result() {
    let script = "#!/usr/bin/env tfsh\nx = <<E\né\nE\n:type x\n[\n  x,\n]\n";
    for (name, text, arguments) in [
        ("a.tfsh", script, "a.tfsh"),
        ("a.tfsh", script, ""),
        ("a.tfsh", "\"é\"\n", "console"),
        ("terraform.tfstate", STATE, "-e other_thing.x.id"),
        ("schema.json", SCHEMA, "--schema schema.json -e my_thing.x"),
        ("a.tfmock.hcl", MOCK, "--mock a.tfmock.hcl -e data.aws_ami.x.id"),
        ("a.json", "{\n  \"é\": 1\n}\n", "--input d=a.json -e var.d"),
        ("a.yaml", "a: |-\n  é\n  b\nc: 1\n", "--input d=a.yaml -e var.d"),
        ("a.csv", "é,b\n\"1\n2\",3\n", "--input d=a.csv -e var.d"),
        ("a.csv", "é,b\n1,2\n", "--input d=- -e var.d"),
    ] {
        let clean = run(name, text.as_bytes(), arguments).ok();
        assert!(clean.contains('é'), "{clean}");
        for bytes in in_every_form(text) {
            assert_eq!(run(name, &bytes, arguments).ok(), clean, "{arguments}");
        }
    }
}

#[test]
fn a_loaded_script_and_a_transcript_give_the_clean_files_result() {
    for bytes in in_every_form("x = [\n\"é\"]\n") {
        assert_eq!(Folder::new().with("a.tfsh", bytes).run(&[], ":load a.tfsh\nx[0]").ok(), "\"é\"\n");
    }
    for (printed, code) in [("é", 0), ("e", 1)] {
        for bytes in in_every_form(&format!("```tfsh\n> lower(\"É\")\n\"{printed}\"\n```\n")) {
            assert_eq!(run("a.md", &bytes, "test a.md").code, code);
        }
    }
}

#[test]
fn terraforms_files_may_have_a_mark_or_crlf_but_not_utf16() {
    for (name, text) in [("main.tf", "variable \"a\" {\n  default = 2\n}\n"), ("terraform.tfvars", "a = 2\n")]
    {
        for bytes in in_utf8(text) {
            assert_eq!(run(name, &bytes, "-e var.a").ok(), "2\n");
        }
        let refused =
            run(name, &utf16(text, u16::to_le_bytes), "console").fails("Invalid character encoding");
        assert!(
            refused.err.contains("UTF-16") && refused.err.matches("Error: ").count() == 1,
            "{}",
            refused.err
        );
    }
}

#[test]
fn functions_treat_such_bytes_as_terraform_does_and_name_them() {
    assert_eq!(
        run("a", "\u{feff}a\r\n".as_bytes(), "-e urlencode(file(\"a\"))").ok(),
        "\"%EF%BB%BFa%0D%0A\"\n"
    );
    for (bytes, entry, code, cause) in [
        (utf16("a", u16::to_le_bytes), "file(\"a\")", 1, "UTF-16"),
        ("\u{feff}{}".into(), "jsondecode(file(\"a\"))", 1, "byte order mark"),
        ("\u{feff}a\n1\n".into(), "csvdecode(file(\"a\"))", 0, "byte order mark"),
    ] {
        let run = run("a", &bytes, &format!("-e {entry}"));
        assert!(run.code == code && run.err.contains(cause), "{run:?}");
    }
}

#[test]
fn other_separators_and_line_endings_are_never_misread_in_silence() {
    assert_eq!(run("a.csv", b"a,b\r1,2\r", "--input d=a.csv -e var.d[0].b").ok(), "\"2\"\n");
    assert!(
        run("a.tfsh", b"# one\r1\r", "a.tfsh").fails("Invalid character").err.contains("carriage return")
    );
    for (text, cause) in [
        ("a;b\n1;2\n", "semicolons"),
        ("a\tb\n1\t2\n", "tabs"),
        ("a, b\n1, 2\n", "space"),
        ("a,b\r1,2", "CR alone"),
    ] {
        let run = run("a.csv", text.as_bytes(), "-e csvdecode(file(\"a.csv\"))");
        assert!(run.code == 0 && run.err.contains(cause), "{run:?}");
    }
}

#[test]
fn characters_pasted_from_a_forum_get_one_error_that_says_what_to_type() {
    for (entry, advice) in [("upper(“a”)", "\""), ("1 +\u{a0}2", "space"), ("merge([{}]…)", "...")] {
        let run = Folder::new().run(&["--keep-going"], entry).fails("Invalid character");
        let advises = |line: &str| line.contains("Hint: ") && line.contains(advice);
        assert!(run.err.matches("Error: ").count() == 1 && run.err.lines().any(advises), "{}", run.err);
    }
}
