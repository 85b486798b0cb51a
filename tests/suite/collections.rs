//! What the recorded cases cannot show of collections: warnings, open objects and causes.

use crate::support::{Folder, Run};

/// Two resources with no schema, so that each may have any other attribute.
const RESOURCES: &str = r#"
resource "odd_thing" "a" { name = "a" }
resource "odd_thing" "b" {
  name  = "b"
  zones = ["x"]
}
variable "extra" { type = map(string) }
"#;

fn run(entry: &str) -> Run {
    Folder::new().with("main.tf", RESOURCES).run(&["-e", entry], "")
}

#[test]
fn merging_generated_maps_tells_which_values_were_lost() {
    let lost = run(r#"merge([for t in ["a", "b", "c"] : { http = t, ssh = "same" }]...).http"#);
    assert_eq!((lost.code, &*lost.out), (0, "\"c\"\n"));
    assert!(lost.err.contains(r#"2 values were dropped: 2 under "http"."#), "{}", lost.err);

    let many = run("merge([for t in [1, 2] : { for n in range(9) : n => t }]...)");
    assert!(many.err.contains(r#"1 under "4", and 4 under 4 more keys."#), "{}", many.err);

    let unknown = run("merge([for r in [odd_thing.a, odd_thing.b] : { id = r.id }]...)");
    assert!(unknown.err.contains(r#"1 value was dropped: 1 under "id"."#), "{}", unknown.err);
}

#[test]
fn zipmap_tells_of_a_repeated_key() {
    let lost = run(r#"zipmap(["a", "b", "a"], [1, 2, 3]).a"#);
    assert_eq!(lost.out, "3\n");
    assert!(lost.err.contains("Warning: Repeated key in zipmap") && lost.err.contains(r#"1 under "a""#));
}

#[test]
fn layering_repeats_and_secrets_give_no_warning() {
    for entry in [
        "merge({ a = 1 }, { a = 2 })",
        "merge([{ a = 1 }, { a = 2 }]...)",
        "merge({ a = 0 }, [for n in [1] : { a = n }]...)",
        "merge([for n in [1, 2] : { a = [odd_thing.a.id] }]...)",
        r#"merge([for n in [1, 2] : { (sensitive("k")) = n }]...)"#,
        r#"zipmap(["a", "a"], [1, 1])"#,
        r#"zipmap([sensitive("a"), "a"], [1, 2])"#,
        r#"zipmap(["a", "a"], sensitive([1, 2]))"#,
    ] {
        let run = run(entry);
        assert_eq!((run.code, &*run.err), (0, ""), "{entry}");
    }
}

#[test]
fn open_objects_keep_their_known_attributes() {
    for entry in [
        r#"lookup(odd_thing.a, "name", "default")"#,
        r#"merge({ name = "x" }, odd_thing.a, { more = 1 }).name"#,
        "coalesce(null, odd_thing.a, odd_thing.b).name",
        "setproduct([odd_thing.a, odd_thing.b], [1])[0][0].name",
        "concat(tolist([odd_thing.a]), tolist([odd_thing.b]))[0].name",
        "tolist([{ r = odd_thing.a }, { r = odd_thing.b }])[0].r.name",
        "(true ? [odd_thing.a] : [odd_thing.b, odd_thing.b])[0].name",
        "(true ? { a = odd_thing.a } : { b = odd_thing.b }).a.name",
        "convert(odd_thing.a, object({ name = string, id = string })).name",
    ] {
        assert_eq!(run(entry).ok(), "\"a\"\n", "{entry}");
    }
}

#[test]
fn nothing_is_assumed_about_the_other_attributes_of_an_open_object() {
    for entry in [
        r#"lookup(odd_thing.a, "size", "default")"#,
        "merge({ size = 1 }, odd_thing.a).size",
        "merge(odd_thing.a, { size = 1 }).id",
        "keys(odd_thing.a)",
        "values(odd_thing.a)",
        "length(odd_thing.a)",
        r#"odd_thing.a == { name = "a" }"#,
        "length(tolist([odd_thing.a, odd_thing.b])[0].zones)",
        "(unknown(bool) ? odd_thing.a : odd_thing.b).id",
        "keys(unknown(bool) ? odd_thing.a : odd_thing.b)",
        "length(unknown(bool) ? odd_thing.a : odd_thing.a)",
        "tolist([odd_thing.a])[unknown(number)].id",
    ] {
        assert_eq!(run(entry).ok(), "(known after apply)\n", "{entry}");
    }
}

#[test]
fn a_default_does_not_lend_its_type_to_a_null_beside_it() {
    let child = r#"variable "v" { type = object({ a = list(string), c = optional(any, {}) }) }
                   output "a" { value = var.v.a }"#;
    let root = "module \"m\" {\n  source = \"./m\"\n  v = tomap({ a = null })\n}\n";
    let folder = Folder::new().with("main.tf", root).with("m/main.tf", child);
    assert_eq!(folder.run(&["-e", "module.m.a"], "").ok(), "tolist(null) /* of string */\n");
}

#[test]
fn repeated_searches_and_conversions_answer_like_the_first() {
    let script = r#"
        items = concat([for n in range(80) : "k${n}"], ["id-${unknown(string)}", "id-1", 7])
        tries = range(8)
        distinct([for n in tries : index(items, "k${n - n + 40}")]) == tolist([40])
        anytrue([for n in tries : contains(items, "other${n}")])
        alltrue([for n in tries : contains(items, n - n + 7)])
        [for n in tries : contains(items, "id-${n + 2}")][7]
        [for n in tries : index(items, "id-${n - n + 1}")][7]
        [for n in tries : (n % 4 == 3 ? [] : slice(items, 0, 80))][6][79]
        [for n in tries : length(setintersection(range(100), n < 4 ? ["1", "x"] : [n]))][7]
    "#;
    let unknown = "(known after apply)";
    let expected = format!("true\nfalse\ntrue\n{unknown}\n{unknown}\n\"k79\"\n1\n");
    assert_eq!(Folder::new().run(&[], script).ok(), expected);
}

#[test]
fn an_element_that_is_only_moved_is_not_why_a_result_is_unknown() {
    for entry in [
        "merge(var.extra, { id = odd_thing.a.id })",
        "concat(keys(var.extra), [odd_thing.a.id])",
        "zipmap(keys(var.extra), [odd_thing.a.id])",
        "flatten([keys(var.extra), { id = odd_thing.a.id }])",
    ] {
        assert_eq!(run(entry).ok(), "(not known offline)\n", "{entry}");
    }
}
