//! Files in the native syntax: errors, recovery and encodings.

use super::{file, outline, titles, with_large_stack};

#[test]
fn mistakes_have_terraforms_titles() {
    for (text, title) in [
        ("a = 1\na = 2\n", "Attribute redefined"),
        ("\"a\" = 1\n", "Invalid argument name"),
        ("a\n", "Argument or block definition required"),
        ("}\n", "Argument or block definition required"),
        ("a = 1,\n", "Unexpected comma after argument"),
        ("a = 1 b = 2\n", "Missing newline after argument"),
        ("a \"b\" = {}\n", "Invalid block definition"),
        ("a \"${b}\" {}\n", "Invalid string literal"),
        ("a { b {} }\n", "Argument definition required"),
        ("a { b = 1, c = 2 }\n", "Invalid single-argument block definition"),
        ("a {} b {}\n", "Missing newline after block definition"),
        ("a {\n", "Unclosed configuration block"),
        ("a = <<E\nx\nE", "Unterminated template string"),
        ("a = 1 /* x\n", "Invalid expression"),
    ] {
        assert_eq!(titles(&file("main.tf", text).1), [title], "{text}");
    }
}

#[test]
fn a_broken_value_leaves_its_neighbours() {
    for value in
        ["[1, 2", "f(1", "\"x", "{\n    k = 1 2\n    l = 3\n  }", "\"${x\"", "1 +", "1)", "{ k = “v” }"]
    {
        let (body, errors) = file("main.tf", format!("locals {{\n  a = {value}\n  b = 2\n}}\nnext {{}}\n"));
        assert_eq!(errors.len(), 1, "{value}: {errors:?}");
        let broken = body.blocks[0].body.attributes[0].span();
        assert!((broken.start..=broken.end).contains(&errors[0].span.unwrap().start), "{value}: {errors:?}");
        assert_eq!(outline::body(&body), format!("locals[]{{a=<{}> b=2}} next[]{{}}", errors[0].title));
    }
}

#[test]
fn a_broken_block_leaves_the_others() {
    for (broken, expected) in [
        ("a {\n  x = 1\n", "a[]{x=1} b[]{y=2}"),
        ("a {\n  inner {\n    x = 1\n}\n", "a[]{inner[]{x=1}} b[]{y=2}"),
        ("a \"l\" = {\n  x = 1\n}\n", "b[]{y=2}"),
    ] {
        let (body, errors) = file("main.tf", format!("{broken}b {{\n  y = 2\n}}\n"));
        assert_eq!((outline::body(&body).as_str(), errors.len()), (expected, 1), "{errors:?}");
    }
}

#[test]
fn endless_mistakes_are_cut_short() {
    with_large_stack(|| {
        for line in ["a {\n", "a = {\n", "a = [\n", "a = \"${\n", "}\na\n"] {
            assert!((1..=25).contains(&file("main.tf", line.repeat(20_000)).1.len()), "{line}");
        }
    });
}

#[test]
fn encodings_are_treated_as_terraform_does() {
    for clean in [&b"\xef\xbb\xbfa = 1\r\n"[..], b"# caf\xe9\na = 1 /* \xff */"] {
        let (body, errors) = file("main.tf", clean);
        assert_eq!((outline::body(&body).as_str(), errors), ("a=1", Vec::new()));
    }
    let utf16: Vec<u8> = "\u{feff}a = 1\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (name, bytes, cause) in [
        ("main.tf", &utf16[..], "UTF-16"),
        ("main.tf.json", &utf16[..], "UTF-16"),
        ("main.tf", b"a = \"caf\xe9\"\nb = \"\xe9\"\n", "not UTF-8"),
        ("main.tf.json", b"\xef\xbb\xbf{}", "byte order mark"),
        ("main.tf", "a = “x”\nb = “y”\n".as_bytes(), "curly quote"),
    ] {
        let errors = file(name, bytes).1;
        assert!(matches!(&errors[..], [only] if only.detail.contains(cause)), "{errors:?}");
    }
}
