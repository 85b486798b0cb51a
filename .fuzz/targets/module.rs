//! Loading and planning a configuration.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| tfsh_fuzz::run_with_file(
    "main.tf",
    bytes,
    &[],
    &[":list", ":plan"]
));
