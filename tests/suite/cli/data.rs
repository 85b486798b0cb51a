//! Tables, and the data formats at their edges.

use tfsh::Shell;
use tfsh::render::{ValueOptions, write_table};

use crate::support::Folder;

fn table(expression: &str, width: Option<usize>) -> String {
    let (value, mut text) = (Shell::new().evaluate(expression).unwrap(), String::new());
    write_table(&mut text, &value, width, ValueOptions::default()).unwrap();
    text
}

const SERVERS: &str = r#"{
  api = { id = unknown(string), note = "answers every public request", zones = ["a", "b"] }
  db  = { id = "i-1", password = sensitive("hunter2") }
}"#;

#[test]
fn a_table_in_a_pipe_is_whole() {
    let expected = r#"
(key)  id                   note                            password           zones
-----  -------------------  ------------------------------  -----------------  ----------
"api"  (known after apply)  "answers every public request"                     ["a", "b"]
"db"   "i-1"                                                (sensitive value)
"#;
    assert_eq!(table(SERVERS, None), expected[1..]);
}

#[test]
fn a_narrow_table_cuts_cells_and_names_the_columns_left_out() {
    let expected = r#"
(key)  id               note
-----  ---------------  ---------------
"api"  (known after a…  "answers ever…"
"db"   "i-1"
No room for 2 more: password, zones
"#;
    assert_eq!(table(SERVERS, Some(40)), expected[1..]);
    for width in 1..100 {
        assert!(table(SERVERS, Some(width)).lines().all(|line| line.chars().count() <= width), "{width}");
    }
}

#[test]
fn a_table_shows_no_key_of_a_sensitive_row() {
    let expected =
        "#  (value)            a\n-  -----------------  -\n0                     1\n1  (sensitive value)\n";
    assert_eq!(table("[{ a = 1 }, sensitive({ hunter2 = 1 })]", None), expected);
    Folder::new().run(&[], ":table sensitive([{ a = 1 }])").fails("Not a collection");
}

#[test]
fn data_formats_show_no_key_of_a_sensitive_object() {
    let value = "{ a = tolist([sensitive({ hunter2 = unknown(string) })]), b = sensitive({ hunter2 = 1 }) }";
    for format in ["text", "json", "raw", "hcl", "yaml", "json-typed"] {
        let run = Folder::new().run(&["-o", format], value);
        assert!(run.out.contains("sensitive") || run.err.contains(".a[0] is sensitive"), "{run:?}");
        assert!(!format!("{run:?}").contains("hunter2"), "{run:?}");
    }
}

#[test]
fn hcl_output_keeps_text_as_text() {
    let value = r#"{ for_ = -1, "for" = ["$$${a}", "%%%{b}", "$${c} %$${d}", "\u001b\u2028", 1 / 3], "1" = { "for" = -1 / 0 } }"#;
    let printed = Folder::new().run(&["-o", "hcl"], value).ok();
    assert_eq!(Shell::new().evaluate(&printed).unwrap(), Shell::new().evaluate(value).unwrap());
}

#[test]
fn standard_input_is_recognised_as_json_yaml_or_csv() {
    for text in ["[{\"a\": \"1\"}]", "# list\n- a: '1'\n", "\u{feff}a\r\n1"] {
        let run = Folder::new().run(&["--input", "x=-", "-o", "json", "-e", "var.x"], text);
        assert_eq!(run.ok(), "[{\"a\":\"1\"}]\n");
    }
    Folder::new().run(&["--input", "x=-", "-e", "1"], "{\"a\": 1").fails("Invalid input file");
}

#[test]
fn warnings_name_the_file_and_both_lines() {
    let folder = Folder::new()
        .with("rules.yaml", "ssh: 22\nweb: 80\nssh: 2222\n")
        .with("rules.json", "{\n\"a\": 1,\n\"a\": 2\n}")
        .with("users.csv", "\u{feff}name\nana\n");
    for (expression, words) in [
        (r#"yamldecode(file("${path.module}/rules.yaml"))"#, "on line 1 and again on line 3 of rules.yaml"),
        (r#"jsondecode(file("rules.json"))"#, "on line 2 and again on line 3 of rules.json"),
        (r#"csvdecode(file("users.csv"))"#, "users.csv starts with a byte order mark"),
        (r#"yamldecode("no: 1")"#, r#"the key "no" became "false""#),
    ] {
        let run = folder.run(&[], expression);
        let said = run.err.split_whitespace().collect::<Vec<_>>().join(" ");
        assert!(run.code == 0 && said.contains(words), "{run:?}");
    }
    let run = folder.run(&[], r#"yamldecode(sensitive(file("rules.yaml")))"#);
    assert!(run.err.starts_with("Warning: Repeated key") && !run.err.contains("ssh"), "{run:?}");
}

#[test]
fn a_conditional_in_a_loop_follows_its_results_when_they_change() {
    let script =
        "[for n in [100, 200] : [for i in range(4) : length(i % 2 == 0 ? [for k in range(n) : k] : [])]]";
    assert_eq!(Folder::new().run(&["-o", "json"], script).ok(), "[[100,0,100,0],[200,0,200,0]]\n");
}

#[cfg(unix)]
#[test]
fn fileset_gives_up_on_links_in_a_loop() {
    let folder = Folder::new();
    for name in ["a", "b"] {
        std::os::unix::fs::symlink(".", folder.path().join(name)).unwrap();
    }
    folder.run(&["--max-size", "1"], r#"fileset(".", "**")"#).fails("Size limit exceeded");
}

#[test]
fn indentation_counts_against_the_size_limit() {
    let deep = format!("{}range(1000){}", "{ a = ".repeat(400), " }".repeat(400));
    let three = format!("[for i in range(3) : {deep}]");
    for format in ["hcl", "yaml"] {
        Folder::new().run(&["--max-size", "1M", "-o", format], &three).fails("Size limit exceeded");
    }
}
