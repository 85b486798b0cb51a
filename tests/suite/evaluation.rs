//! What the evaluator adds to Terraform's answers: reuse inside loops, hints, warnings and `:steps`.

use crate::support::{Folder, Run};

fn run(script: &str) -> Run {
    Folder::new().run(&[], script)
}

#[test]
fn a_value_reused_in_an_inner_loop_follows_the_outer_one() {
    let nested = r#"join(" ", flatten([for a in ["x", "y"] : [for b in [1, 2] : [for c in [3, 4] : "${upper(a)}${b + 0}${c}"]]]))"#;
    assert_eq!(run(nested).ok(), "\"X13 X14 X23 X24 Y13 Y14 Y23 Y24\"\n");
}

#[test]
fn a_shadowed_loop_variable_is_not_mistaken_for_the_outer_one() {
    let shadowed = r#"join(" ", flatten([for a in [[1, 2], [3]] : [for a in a : "${a + 1}"]]))"#;
    assert_eq!(run(shadowed).ok(), "\"2 3 4\"\n");
}

#[test]
fn impure_calls_are_made_on_every_turn() {
    let folder = Folder::new().with("id.tftpl", "${uuid()}");
    for call in ["uuid()", r#"templatefile("id.tftpl", {})"#] {
        let count = format!("length(distinct([for i in range(5) : upper({call})]))");
        assert_eq!(folder.run(&[], count).ok(), "5\n", "{call}");
    }
}

#[test]
fn a_warning_from_an_untaken_branch_appears_once_the_branch_is_taken() {
    let over = |flags| run(&format!("[for flag in {flags} : flag ? {{ a = 1, a = 2 }} : {{}}]")).err;
    assert_eq!(over("[false, false]"), "");
    assert_eq!(over("[false, true, true]").matches("Warning: Repeated object key").count(), 1);
}

#[test]
fn a_failed_try_argument_leaves_no_warning() {
    assert_eq!(run("try({ a = 1, a = 2 }.b, 0)").err, "");
}

#[test]
fn lookalikes_warn_only_when_the_kinds_alone_differ() {
    assert!(run("tolist([1]) == [1]").err.contains("a list where the right side has a tuple"));
    assert!(
        run("[tomap({ a = 1 })] != [{ a = 1 }]").err.contains("a map where the right side has an object")
    );
    for quiet in ["tolist([1]) == [2]", "[1] == [1]", r#"[1] == ["1"]"#, "sensitive(tolist([1])) == [1]"] {
        assert_eq!(run(quiet).err, "", "{quiet}");
    }
}

#[test]
fn a_wrong_key_names_the_keys_that_exist() {
    let message = run("m = { alpha = 1, beta = 2 }\nm[\"alpah\"]").fails("Invalid index").err;
    assert!(message.contains(r#"no attribute "alpah". It has "alpha", "beta"."#), "{message}");
    assert!(message.contains(r#"Did you mean "alpha"?"#), "{message}");
}

#[test]
fn a_mistake_in_a_loop_is_reported_once() {
    let message = run("[for i in range(50) : i.name]").fails("Unsupported attribute").err;
    assert_eq!(message.matches("Error:").count(), 1);
}

#[test]
fn errors_in_a_loop_over_a_secret_quote_no_element() {
    let folder = Folder::new().with("secret.json", r#"{ "hunter2": { "swordfish": "opensesame" } }"#);
    let bodies = ["k => v.nope", "k => tonumber(v.swordfish)", "k => { a = 1 }[k]", "k => k + 1", "v => 1"];
    for body in bodies {
        let run = folder
            .run(&[], format!(r#"{{ for k, v in sensitive(jsondecode(file("secret.json"))) : {body} }}"#));
        assert!(run.err.starts_with("Error:"), "{body}");
        for secret in ["hunter2", "opensesame"] {
            assert!(!run.err.contains(secret), "{}", run.err);
        }
    }
}

#[test]
fn steps_go_from_the_inside_out() {
    let expected = r#"#1  keys({ a = 1, b = 2 })
    = ["a", "b"]
    : tuple([string, string])
#2  upper(k)  (first of 2)
    = "A"
    : string
#3  [for k in #1 : #2]
    = ["A", "B"]
    : tuple([string, string])
#4  length(#3)
    = 2
    : number
#5  #4 + 1
    = 3
    : number
"#;
    let printed = run(":steps length([for k in keys({ a = 1, b = 2 }) : upper(k)]) + 1").ok();
    assert_eq!(printed, expected);
}

#[test]
fn steps_before_an_error_are_shown() {
    let run = run(r#":steps upper(split(",", "a,b"))"#).fails("Invalid function argument");
    assert!(run.out.starts_with("#1  split("), "{}", run.out);
}
