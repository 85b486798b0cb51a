//! Reading a lesson. Its entries are not run, since they may be commands that write files.

#![no_main]

use std::path::Path;

use tfsh::host::MemoryHost;
use tfsh::lessons::Course;
use tfsh::render::write_diagnostic;
use tfsh::syntax::Sources;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (host, sources) = (MemoryHost::new().with_file("course/1-lesson.md", bytes), Sources::default());
    for error in Course::read(&host, &sources, Path::new("course")).err().iter().flatten() {
        write_diagnostic(&mut String::new(), error, &sources);
    }
});
