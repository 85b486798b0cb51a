//! What is expected here is what `terraform console` prints.

use crate::support::{Folder, Run};

fn console(input: &str) -> Run {
    Folder::new().run(&["console", "-no-color"], input)
}

#[test]
fn only_the_last_line_is_answered() {
    for (input, output) in
        [("", "\n"), ("1", "1\n"), ("1\r\n 2 \r\n", "2\n"), ("1\n\n", "\n"), ("1\nexit\n2\n", "")]
    {
        assert_eq!(console(input).ok(), output, "{input:?}");
    }
}

#[test]
fn only_terraforms_language_is_accepted() {
    for (input, title) in [
        ("1\nfoo\n2\n", "Invalid reference"),
        ("1\n_\n", "Invalid reference"),
        ("x = 1\n", "Extra characters after expression"),
        ("[\n1]\n", "Missing expression"),
        ("1\n# comment\n", "Missing expression"),
        (":help\n", "Invalid expression"),
        ("unknown()\n", "Call to unknown function"),
        ("[type(1)]\n", "Invalid use of type function"),
    ] {
        assert_eq!(console(input).fails(title).out, "");
    }
}

#[test]
fn a_file_that_does_not_parse_stops_it() {
    let folder = Folder::new().with("main.tf", "locals {\n  a =\n}\n");
    assert_eq!(folder.run(&["console"], "1").fails("Invalid expression").out, "");
}

#[test]
fn the_environment_sets_variables_and_the_workspace() {
    let folder = Folder::new().with("main.tf", "variable \"a\" {}\n");
    let mut command = folder.command(&["console"]);
    command.env("TF_VAR_a", "x").env("TF_WORKSPACE", "prod");
    assert_eq!(Run::of(&mut command, "\"${var.a}-${terraform.workspace}\"").ok(), "\"x-prod\"\n");
}

#[test]
fn it_shows_the_stored_state_unless_asked_to_plan() {
    let state = r#"{"version": 4, "terraform_version": "1.15.5", "resources": [{
        "mode": "managed", "type": "terraform_data", "name": "x",
        "provider": "provider[\"terraform.io/builtin/terraform\"]",
        "instances": [{"attributes": {"id": "1", "input": {"value": "old", "type": "string"}}}]}]}"#;
    let folder = Folder::new()
        .with("main.tf", "resource \"terraform_data\" \"x\" {\n  input = \"new\"\n}\n")
        .with("s.json", state);
    assert_eq!(folder.run(&["console", "-state=s.json"], "terraform_data.x.input").ok(), "\"old\"\n");
    assert_eq!(
        folder.run(&["console", "-state=s.json", "-plan"], "terraform_data.x.input").ok(),
        "\"new\"\n"
    );
    assert_eq!(folder.run(&["console"], "terraform_data.x.input").ok(), "(known after apply)\n");
}

#[test]
fn scope_evaluates_inside_a_module() {
    let folder = Folder::new()
        .with("main.tf", "module \"m\" {\n  source = \"./m\"\n  a = 2\n}\n")
        .with("m/main.tf", "variable \"a\" {}\n");
    assert_eq!(folder.run(&["console", "-scope=module.m"], "var.a").ok(), "2\n");
}

#[test]
fn a_malformed_value_stops_it_even_where_it_goes_unused() {
    let folder =
        Folder::new().with("main.tf", "variable \"l\" { type = list(number) }").with("a.tfvars", "l = foo");
    for (option, title) in [
        ("-var=l=[1", "Unterminated tuple constructor expression"),
        ("-var-file=a.tfvars", "Variables not allowed"),
    ] {
        assert_eq!(folder.run(&["console", option], "1").fails(title).out, "");
    }
    assert_eq!(folder.run(&["console", "-var=l=[true]"], "1").ok(), "1\n");
}
