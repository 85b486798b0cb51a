//! What the fuzz targets share. Everything runs in memory, and no target can reach a command that writes.

use std::rc::Rc;

use tfsh::host::MemoryHost;
use tfsh::shell::{Options, Purpose, Screen, Session};

/// Opens a session on one file, and runs entries in it. Printing values and errors is part of the test.
pub fn run_with_file(name: &str, contents: &[u8], options: &[&str], entries: &[&str]) {
    let host = Rc::new(MemoryHost::new().with_file(name, contents));
    // A small size limit keeps each run quick.
    let options = Options::from_words(["--max-size", "1M"].iter().chain(options)).expect("valid options");
    Screen::capture(|screen| {
        if let Some(mut session) = Session::with_host(host, &options, Purpose::Script, screen) {
            for entry in entries {
                session.run(entry, screen);
            }
        }
    });
}

/// Reads a data file as `--input` does and with its function, and writes the result in each format.
pub fn decode(extension: &str, contents: &[u8]) {
    let name = format!("data.{extension}");
    let entries = [
        "var.data",
        ":table var.data",
        &format!("{extension}decode(file({name:?}))"),
        "[jsonencode(_), yamlencode(_)]",
    ];
    run_with_file(&name, contents, &["--output", "hcl", "--input", &format!("data={name}")], &entries);
}
