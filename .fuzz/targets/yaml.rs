//! The YAML reader, and the writers.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| tfsh_fuzz::decode("yaml", bytes));
