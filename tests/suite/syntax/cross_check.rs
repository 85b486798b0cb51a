//! Our parser against hcl-rs, on generated text and on real modules.

use std::path::{Path, PathBuf};

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use tfsh::syntax::tokens;

use super::{expression, file, outline, peer_outline};

const LEAVES: &[&str] = &["0", "12", "2.5", "true", "null", "a", "a-b", "é", "\"\"", r#""x\n\"\u00e9""#];
const OPERATORS: &[&str] = &["||", "&&", "==", "!=", "<", "<=", ">", ">=", "+", "-", "*", "/", "%"];
const ACCESSES: &[&str] = &["", ".b", "[0]", "[\"k\"]", "[*]", "[*].b[1]", ".*.b[1]", ".0.c", "[*].b.*.c"];
/// Each `@` is an expression, and each `_` is space that may hold a line break.
const FORMS: &[&str] = &[
    "(_@_)",
    "[_@_,_@_]",
    "[@,_]",
    "{ k = @\n\"l\" : @, (a) = @ }",
    "f(_@_,_@_)",
    "p::q::f(@ ...)",
    "a[_@_]",
    "[for v in @ :_@_]",
    "[for k, v in @ : @ if @]",
    "{ for k, v in @ : @ => @ }",
    "{ for v in @ : @ => @ ... if @ }",
    "\"${@}\"",
    "\"a${@}b${ @ }\"",
    "\"%{ if @ }a%{ else }${@}%{ endif }\"",
    "\"%{ for k, v in @ }${@},%{ endfor }\"",
];

fn source() -> impl Strategy<Value = String> {
    select(LEAVES).prop_map(String::from).prop_recursive(4, 40, 4, |inner| {
        let space = select(&["", " ", "\n", "\t", " /* c */ ", " # c\n"][..]);
        let form = (select(FORMS), vec(inner, 4), space).prop_map(|(form, parts, space)| {
            form.replace('_', space)
                .split('@')
                .zip([String::new()].iter().chain(&parts))
                .fold(String::new(), |text, (literal, part)| text + part + literal)
        });
        let operand = (select(&["", "", "-", "!"][..]), form, select(ACCESSES))
            .prop_map(|(sign, form, access)| format!("{sign}{form}{access}"))
            .boxed();
        let chain = (operand.clone(), vec((select(OPERATORS), operand), 0..3)).prop_map(|(first, rest)| {
            rest.iter().fold(first, |text, (operator, operand)| format!("{text} {operator} {operand}"))
        });
        (chain, select(&["", "", " ? 1 : 2", " ? a ? 1 : 2 : b ? 3 : 4"][..]))
            .prop_map(|(chain, rest)| chain + rest)
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn generated_expressions_have_the_same_tree(text in source()) {
        let text = format!("x = {text}\n");
        let (body, errors) = file("main.tf", text.as_str());
        prop_assert_eq!(errors, []);
        prop_assert_eq!(outline::body(&body), peer_outline::body(&hcl::parse(&text).unwrap()));
    }

    #[test]
    fn damaged_text_keeps_tokens_and_errors_in_place(text in source(), cut: prop::sample::Index, noise in "[\"{}$%~\\\\<\n\r/*é(]{0,3}") {
        let at = text.floor_char_boundary(cut.index(text.len()));
        let text = [&text[..at], &noise, &text[text.ceil_char_boundary(at + 1)..]].concat();
        let mut end = 0;
        for token in tokens(&text) {
            prop_assert_eq!(text[end..token.start].trim_matches([' ', '\t']), "");
            end = token.end;
        }
        prop_assert_eq!(text[end..].trim(), "");
        let span = expression(&text).map_or_else(|error| error.span.unwrap(), |expr| expr.span);
        prop_assert!(text.get(span.range()).is_some());
    }
}

fn terraform_files(folder: &Path) -> Vec<PathBuf> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    paths
        .flat_map(
            |path| if path.is_dir() && !path.is_symlink() { terraform_files(&path) } else { vec![path] },
        )
        .filter(|path| path.is_file() && path.extension().is_some_and(|end| end == "tf" || end == "tfvars"))
        .collect()
}

/// `TFSH_MODULES=DIR cargo test real_modules -- --ignored --nocapture`
#[test]
#[ignore = "needs a folder of modules"]
fn real_modules_are_read() {
    let paths = terraform_files(Path::new(&std::env::var("TFSH_MODULES").expect("set TFSH_MODULES")));
    let (mut compared, mut refused, mut wrong) = (0, Vec::new(), Vec::new());
    for path in &paths {
        let text = std::fs::read_to_string(path).unwrap();
        let (body, errors) = file("main.tf", text.as_str());
        // hcl-rs leaves strip markers and the indentation of heredocs to its evaluator.
        let is_comparable = !["~}", "{~", "<<-"].iter().any(|sign| text.contains(sign));
        match (hcl::parse(&text), errors.first()) {
            (Err(_), Some(error)) => refused.push((path, error.title.clone())),
            (Ok(_), Some(_)) => wrong.push(path),
            (Ok(peer), None) if is_comparable && outline::body(&body) != peer_outline::body(&peer) => {
                wrong.push(path)
            }
            (peer, None) => compared += usize::from(peer.is_ok() && is_comparable),
        }
    }
    println!("{} files, {compared} with the same tree; refused by both: {refused:#?}", paths.len());
    assert!(compared > 0 && wrong.is_empty(), "{wrong:#?}");
}
