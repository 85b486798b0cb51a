//! The evaluator, the functions and the commands that explain a value.

#![no_main]

/// Variables of every type, known, unknown and marked.
const VARIABLES: &[u8] = include_bytes!("../../tests/fixture/main.tf");

libfuzzer_sys::fuzz_target!(|text: &str| {
    let entries = ["", ":type ", ":why ", ":steps "].map(|command| format!("{command}({text}\n)"));
    tfsh_fuzz::run_with_file("main.tf", VARIABLES, &[], &entries.each_ref().map(String::as_str));
});
