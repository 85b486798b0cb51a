//! The lexer, the parsers of files and entries, and the rendering of their errors.

#![no_main]

use tfsh::render::write_diagnostic;
use tfsh::syntax::{EntryScanner, Sources, parse_config_file, parse_entry, parse_values_file, tokens};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let sources = Sources::default();
    let mut errors = parse_config_file(&sources, "main.tf", bytes.to_vec()).1;
    errors.extend(parse_config_file(&sources, "main.tf.json", bytes.to_vec()).1);
    errors.extend(parse_values_file(&sources, "terraform.tfvars.json", bytes.to_vec()).1);
    if let Ok(text) = str::from_utf8(bytes) {
        errors.extend(parse_entry(&sources, sources.add("entry", text)).err());
        for token in tokens(text) {
            assert!(text.get(token.start..token.end).is_some(), "a token splits a character");
        }
        let mut scanner = EntryScanner::default();
        for line in text.split_inclusive('\n') {
            scanner.needs_more(line);
        }
    }
    for error in &errors {
        write_diagnostic(&mut String::new(), error, &sources);
    }
});
