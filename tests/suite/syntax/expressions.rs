//! Expressions, templates and entries.

use tfsh::syntax::{Entry, EntryScanner, ExprKind, Sources, parse_entry};
use tfsh_stdlib::MAX_DEPTH;

use super::{expression, outline, with_large_stack};

fn entry(text: &str) -> String {
    let sources = Sources::default();
    match parse_entry(&sources, sources.add("test", text)) {
        Ok(Entry::Empty) => String::new(),
        Ok(Entry::Expression(expr)) => outline::expr(&expr),
        Ok(Entry::Definition { target_span, value, .. }) => {
            format!("{} := {}", sources.snippet(target_span), outline::expr(&value))
        }
        Ok(Entry::Blocks(body)) => outline::body(&body),
        Err(error) => format!("Error: {}", error.title),
    }
}

#[test]
fn entries_are_told_apart() {
    for (text, expected) in [
        ("  # only a comment\n", ""),
        ("\u{feff}1 +\r\n2\r\n", "(+ 1 2)"),
        ("a.b[\"c\"] =\n  1", "a.b[\"c\"] := 1"),
        ("a == 1", "(== a 1)"),
        ("1 = 1", "Error: Extra characters after expression"),
        ("variable \"x\" {}\nlocals {\n a = 1\n}", "variable[\"x\"]{} locals[]{a=1}"),
        ("x = <<E\na\nE", "x := \"a\\n\""),
        ("{ null = 1, (a) = 2, a.b = 3 }", "(object \"null\" 1 (parentheses a) 2 a.b 3)"),
    ] {
        assert_eq!(entry(text), expected, "{text}");
    }
}

#[test]
fn templates_are_stripped_and_unindented() {
    for (text, expected) in [
        (r#""$${a} %%{b} $$ $$${c}""#, r#""${a} %{b} $$ $${c}""#),
        (r#""a \n${~ x ~} b""#, r#"(template "a" x "b")"#),
        (r#"" ${~x}""#, r#"(template "" x)"#),
        ("<<-E\n    a\\n\n\n  ${x}\n  E\n", r#"(template "  a\\n\n\n" x "\n")"#),
        ("<<E\r\na\r\nE\r\n", r#""a\r\n""#),
        ("<<E\n5% \n${~x}\nE\n", r#"(template "5% " x "\n")"#),
        ("<<-E\n  \u{301}a\nE\n", r#""a\n""#),
        ("[<<A\nA\n, <<B\nb\nB\n]", r#"(tuple "" "b\n")"#),
    ] {
        assert_eq!(entry(text), expected, "{text}");
    }
}

#[test]
fn pasted_characters_say_what_to_type() {
    for (text, hint) in [
        ("upper(“a”)", "straight double quote"),
        ("\"a”", "straight one"),
        ("1\u{a0}+\u{a0}2", "ordinary space"),
        ("max([1]…)", "three dots"),
        ("2 – 1", "hyphen"),
        ("[1 2, 'a']", "double quotes"),
    ] {
        let error = expression(text).unwrap_err();
        assert!(error.hints[0].contains(hint), "{text}: {error:?}");
    }
}

#[test]
fn long_chains_stay_flat() {
    for link in ["a + ", "a ? b : ", "a."] {
        let expr = expression(&format!("{}a", link.repeat(100_000))).unwrap();
        let links = match &expr.kind {
            ExprKind::Binary(binary) => binary.rest.len(),
            ExprKind::Conditional(conditional) => conditional.arms.len(),
            _ => expr.as_reference().unwrap().steps.len(),
        };
        assert_eq!(links, 100_000);
    }
}

#[test]
fn nesting_is_limited() {
    with_large_stack(|| {
        let brackets = [("(", ")"), ("[", "]"), ("{a=", "}"), ("f(", ")"), ("a[", "]"), ("\"${", "}\"")];
        for (open, close) in brackets.into_iter().chain([("!", ""), ("a?", ":b"), ("", "[*]")]) {
            let nested = |depth: usize| expression(&[open.repeat(depth), close.repeat(depth)].join("x"));
            assert!(nested(MAX_DEPTH).is_ok(), "{open}{close}");
            assert_eq!(nested(MAX_DEPTH + 1).unwrap_err().title, "Nesting limit exceeded");
        }
        let directives = format!("\"{}\"", "%{if a}".repeat(100_000));
        assert_eq!(expression(&directives).unwrap_err().title, "Nesting limit exceeded");
        assert!(expression(&format!("\"{}\"", "%{if a}%{endif}".repeat(1000))).is_ok());
    });
}

#[test]
fn an_entry_ends_on_its_last_line() {
    let mut scanner = EntryScanner::default();
    for text in [
        "1 # [\n",
        "x =\n\n  1 + # c\n  2\n",
        "[\n\"]\",\n]\n",
        "<<-E\n ) \"\n ${[\n]} E\n E\n",
        "/* a\n ( */ 1\n",
        "\"${\n1}\"\n",
        "f(\"a)\n",
        "[\n(]\n",
        "a[*]\n",
        "a.*\n",
    ] {
        let answers: Vec<bool> = text.split_inclusive('\n').map(|line| scanner.needs_more(line)).collect();
        assert_eq!(answers.iter().position(|more| !more), Some(answers.len() - 1), "{text}");
    }
}
