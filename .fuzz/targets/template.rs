//! Template files.

#![no_main]

const RENDER: &str =
    r#"templatefile("t", { a = "x", b = [1, unknown()], c = { k = sensitive(true) }, d = null })"#;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| tfsh_fuzz::run_with_file("t", bytes, &[], &[RENDER]));
