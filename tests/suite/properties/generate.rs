//! Random expressions, the same on every run.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

/// What `A` and `B` stand for is random, so many results are errors. The properties skip those.
const TRANSFORMS: &[&str] = &[
    "A == B",
    "A != B ? A : B",
    "[A, B]",
    "{ a = A, b = B }",
    r#"{ (A) = 1, a = B }"#,
    r#""x-${A}-${B}""#,
    r#""%{ for k, v in A }${k}%{ if v == B }!%{ endif }%{ endfor }""#,
    "A + 1 > B",
    "A[*]",
    "A[0]",
    "[for v in A : v if v != B]",
    "{ for k, v in A : jsonencode(v) => k... }",
    "chunklist(A, 2)",
    "coalesce(A, B)",
    "compact(A)",
    "concat(A, B)",
    "contains(A, B)",
    "distinct(A)",
    "element(A, 3)",
    "flatten([A, B])",
    r#"format("id-%v", A)"#,
    r#"formatlist("%v", A)"#,
    r#"join(",", A)"#,
    "jsonencode(A)",
    "keys(A)",
    "length(A)",
    r#"lookup(A, "a", B)"#,
    "merge(A, B)",
    "one(A)",
    "reverse(A)",
    "setintersection(A, B)",
    "setproduct(A, B)",
    "setsubtract(A, B)",
    "setunion(A, B)",
    "slice(A, 0, 1)",
    "sort(A)",
    r#"startswith("a-${A}", "a")"#,
    "tolist(A)",
    "tomap(A)",
    "toset(A)",
    "try(A.a, B)",
    "values(A)",
    "yamlencode(A)",
    "zipmap(keys(A), values(A))",
];

/// Pieces of string literals, most of which mean something to HCL, JSON or a terminal.
const AWKWARD: &[&str] = &[
    "a",
    "for",
    "null",
    "1",
    "-",
    " ",
    "é",
    "😀",
    "$",
    "%",
    "{",
    "}",
    "~",
    "#",
    "//",
    "EOT",
    "<<",
    r"\n",
    r"\r",
    r"\t",
    r#"\""#,
    r"\\",
    r"\u0000",
    r"\u001b",
    r"\u0301",
    r"\u2028",
    r"\ufeff",
    r"\U000e0001",
];

pub fn samples(strategy: impl Strategy<Value = String>, count: usize) -> Vec<String> {
    let mut runner = TestRunner::deterministic();
    (0..count).map(|_| strategy.new_tree(&mut runner).unwrap().current()).collect()
}

fn nested(leaf: BoxedStrategy<String>, key: BoxedStrategy<String>) -> impl Strategy<Value = String> {
    leaf.prop_recursive(3, 12, 4, move |inner| {
        let entry = (key.clone(), inner.clone()).prop_map(|(key, value)| format!("{key} = {value}"));
        prop_oneof![
            vec(inner, 0..4).prop_map(|items| format!("[{}]", items.join(", "))),
            vec(entry, 0..4).prop_map(|entries| format!("{{ {} }}", entries.join(", "))),
        ]
    })
}

fn one_of(texts: &'static [&'static str]) -> BoxedStrategy<String> {
    select(texts).prop_map(String::from).boxed()
}

/// Transforms of small data, drawn from few values so that elements and keys often coincide.
pub fn transform() -> impl Strategy<Value = String> {
    let leaf = one_of(&["0", "1", "2", r#""a""#, r#""b""#, r#""1""#, r#""""#, "true", "tostring(null)"]);
    nested(leaf, one_of(&["a", "b", "c"])).prop_recursive(3, 12, 2, |inner| {
        (select(TRANSFORMS), inner.clone(), inner).prop_map(|(transform, a, b)| {
            transform.replace('A', &format!("({a})")).replace('B', &format!("({b})"))
        })
    })
}

/// Literal data that is hard to print.
pub fn awkward_data() -> impl Strategy<Value = String> {
    // Markers are written as codes, so that no two pieces add up to the start of a template.
    let escape = |pieces: Vec<&str>| pieces.concat().replace('$', r"\u0024").replace('%', r"\u0025");
    let string = vec(select(AWKWARD), 0..5).prop_map(move |pieces| format!("\"{}\"", escape(pieces))).boxed();
    let number = (any::<i64>(), -40..40).prop_map(|(digits, exponent)| format!("{digits}e{exponent}"));
    let leaf = prop_oneof![3 => string.clone(), 1 => number, 1 => one_of(&["true", "null", "0", "2 / 3"])];
    nested(leaf.boxed(), string)
}
