//! Files in the JSON syntax.

use tfsh::syntax::{Body, Shape, Sources, parse_config_file, parse_values_file, references};

use super::{file, outline, titles, with_large_stack};

fn read(body: &Body) -> String {
    let shape = |name: &str| match name {
        "block" => Shape::Blocks(1),
        "default" => Shape::Literal,
        "type" => Shape::Syntax,
        _ => Shape::Attribute,
    };
    let mut errors = Vec::new();
    let body = body.read(shape, &mut errors);
    outline::body(&body) + &titles(&errors).concat()
}

#[test]
fn properties_take_the_shape_asked_for() {
    for (text, expected) in [
        (
            r#"{"//": "c", "a": "${x}", "default": "${x}", "type": "list(x)"}"#,
            r#"a=(unwrap x) default="${x}" type=(list x)"#,
        ),
        (
            r#"{"a": {"${k}": [1.50, "\ud83d\ude00\ud800"]}}"#,
            "a=(object (unwrap k) (tuple 1.5 \"😀\u{fffd}\"))",
        ),
        (
            r#"[{"block": {"p": [{"a": 1}, {}]}}, {"block": [{"q": {}}]}]"#,
            r#"block["p"]{a=1} block["p"]{} block["q"]{}"#,
        ),
        (r#"{"block": {}}"#, "Missing block label"),
        (r#"{"block": {"p": 1}}"#, r#"block["p"]{}Incorrect JSON value type"#),
        (r#"{"a": 1, "a": 2}"#, "a=1Duplicate argument"),
        (r#"{"a": {"k": 1, "k": 2}, "b": "${"}"#, "a=<Duplicate object attribute> b=<Missing expression>"),
    ] {
        assert_eq!(read(&file("main.tf.json", text).0), expected);
    }
}

#[test]
fn places_in_a_string_allow_for_its_escapes() {
    let sources = Sources::default();
    let (body, _) = parse_config_file(&sources, "x.json", br#"{"a": "\u00e9\n${m[\"k\"]}${n}"}"#.into());
    let found: Vec<_> =
        references(&body.attributes[0].value).iter().map(|(_, span)| sources.snippet(*span)).collect();
    assert_eq!(found, [r#"m[\"k\"]"#, "n"]);
}

#[test]
fn bodies_of_both_syntaxes_are_joined() {
    let native = file("a.tf", "a = 1\nb = 1\nblock p {}\n").0;
    let json = file("b.tf.json", r#"{"b": 2, "c": 2, "block": {"q": {}}}"#).0;
    assert_eq!(read(&native.join(&json.retain(|name| name != "c"))), r#"a=1 b=2 block["p"]{} block["q"]{}"#);
    assert_eq!(read(&json.join(&native)), r#"a=1 b=1 c=2 block["p"]{} block["q"]{}"#);
}

#[test]
fn values_files_hold_plain_text() {
    let (body, errors) = parse_values_file(&Sources::default(), "x.json", br#"{"a": "${x}", "a": 2}"#.into());
    assert_eq!(
        (outline::body(&body).as_str(), titles(&errors)),
        (r#"a="${x}""#, vec!["Duplicate attribute definition"])
    );
}

#[test]
fn mistakes_have_terraforms_titles() {
    with_large_stack(|| {
        for (text, title) in [
            ("", "Missing value"),
            ("1", "Root value must be object"),
            ("{} {}", "Extraneous data after value"),
            (r#"{"a": 1,}"#, "Trailing comma in object"),
            (r#"{"a": [1}"#, "Mismatched brackets"),
            (r#"{"a" = 1}"#, "Missing property value colon"),
            (r#"{"a": 01}"#, "Invalid JSON number"),
            (r#"{"a": "\x"}"#, "Invalid JSON string"),
            (r#"{"a": True}"#, "Invalid JSON keyword"),
            (r#"{"a": 1 "b": 2}"#, "Missing attribute seperator comma"),
            (&"[".repeat(100_000), "Nesting limit exceeded"),
        ] {
            assert_eq!(titles(&file("main.tf.json", text).1), [title]);
        }
    });
}
