use crate::support::{Folder, Run};

fn printed(format: &str, script: &str) -> Run {
    Folder::new().run(&["-o", format], script)
}

const TWO_VALUES: &str = "{ a = [1, \"x\"], \"b c\" = null }\n\"line\"\n";

#[test]
fn text_is_what_the_console_prints() {
    let expected = "{\n  \"a\" = [\n    1,\n    \"x\",\n  ]\n  \"b c\" = null\n}\n\"line\"\n";
    assert_eq!(printed("text", TWO_VALUES).ok(), expected);
}

#[test]
fn json_is_one_document_a_line_with_every_digit() {
    assert_eq!(printed("json", TWO_VALUES).ok(), "{\"a\":[1,\"x\"],\"b c\":null}\n\"line\"\n");
    assert_eq!(
        printed("json", "123456789012345678901234567890.5").ok(),
        "123456789012345678901234567890.5\n"
    );
}

#[test]
fn raw_is_a_string_without_quotes() {
    assert_eq!(printed("raw", "\"a\\t\\\"b\"\n12\ntrue").ok(), "a\t\"b\n12\ntrue\n");
}

#[test]
fn yaml_is_one_document_a_value() {
    assert_eq!(printed("yaml", TWO_VALUES).ok(), "\"a\":\n- 1\n- \"x\"\n\"b c\": null\n---\n\"line\"\n");
}

#[test]
fn hcl_can_be_pasted_into_tfvars() {
    let value = r#"{ "a b" = ["$${x}", "%%{y}\n", 0.1, 1e30], for = null }"#;
    let tfvars = format!("v = {}", printed("hcl", value).ok());
    let folder = Folder::new().with("main.tf", "variable \"v\" {}\n").with("terraform.tfvars", tfvars);
    assert_eq!(folder.run(&[], format!("var.v == {value}")).ok(), "true\n");
}

#[test]
fn json_typed_has_the_type_and_the_masks() {
    let line = printed("json-typed", "{ a = 1, b = unknown(string), c = sensitive(\"s\") }").ok();
    let document: serde_json::Value = serde_json::from_str(&line).unwrap();
    assert_eq!(document["value"], serde_json::json!({"a": 1, "b": null, "c": null}));
    assert_eq!(
        document["type"],
        serde_json::json!(["object", {"a": "number", "b": "string", "c": "string"}])
    );
    assert_eq!((&document["unknown"]["b"], &document["sensitive"]["c"]), (&true.into(), &true.into()));
}

#[test]
fn data_formats_refuse_an_unknown_or_a_secret_and_name_its_path() {
    for format in ["json", "raw", "hcl", "yaml"] {
        for part in ["unknown(string)", "sensitive(\"s\")"] {
            let run = printed(format, &format!("x = {{ list = [1, {part}] }}\nx"));
            assert_eq!((run.code, &*run.out), (1, ""), "{format}");
            assert!(run.err.contains("list[1]"), "{}", run.err);
        }
        assert!(
            Folder::new().run(&["-o", format, "--show-sensitive"], "sensitive(12)").ok().starts_with("12\n")
        );
    }
}

#[test]
fn input_binds_each_kind_of_data_file() {
    let folder =
        Folder::new().with("a.json", r#"[{"n": "j"}]"#).with("b.yaml", "- n2: y2\n").with("c.csv", "n\nc\n");
    let inputs = ["--input", "a=a.json", "--input", "b=b.yaml", "--input", "c=c.csv", "--input", "d=-"];
    let arguments =
        [&inputs[..], &["-o", "json", "-e", "[var.a[0].n, var.b[0].n2, var.c[0].n, var.d.n]"]].concat();
    assert_eq!(folder.run(&arguments, r#"{"n": 1}"#).ok(), "[\"j\",\"y2\",\"c\",1]\n");
}
