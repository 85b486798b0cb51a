use std::io::{BufRead, BufReader, Write};

use crate::support::{Folder, Run};

fn piped(script: impl AsRef<[u8]>) -> Run {
    Folder::new().run(&[], script)
}

#[test]
fn a_pipe_a_file_and_an_option_run_the_same_entries() {
    let script = "#!/usr/bin/env tfsh\n\nx = [\n  1, # one\n\n  2,\n]\n/* a\ncomment */\nsum(x) +\n  1\n<<E\n:a\nE\n_ == \"\"";
    let folder = Folder::new().with("script.tfsh", script);
    for (arguments, input) in
        [(&[][..], script), (&["-"], script), (&["script.tfsh"], ""), (&["-e", script], "")]
    {
        assert_eq!(folder.run(arguments, input).ok(), "4\n<<EOT\n:a\n\nEOT\nfalse\n");
    }
}

#[test]
fn entries_given_as_options_follow_the_file() {
    let folder = Folder::new().with("a.tfsh", "x = 2");
    assert_eq!(folder.run(&["-e", "-x", "a.tfsh", "-e", "x * x"], "").ok(), "-2\n4\n");
}

#[test]
fn each_value_arrives_before_the_next_entry_is_sent() {
    let folder = Folder::new();
    let mut child = folder.command(&[]).spawn().unwrap();
    let (mut input, output) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let mut answers = BufReader::new(output).lines();
    for (entry, answer) in [("1 + 1\n", "2"), ("max(\n_, 5)\n", "5")] {
        input.write_all(entry.as_bytes()).unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), answer);
    }
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn an_error_stops_the_script_and_names_its_line() {
    let run = piped("1\n\n[\n][0]\n2\n").fails("Invalid index");
    assert_eq!(run.out, "1\n");
    assert!(run.err.contains("<stdin>:4"), "{}", run.err);
}

#[test]
fn keep_going_runs_on_and_still_fails() {
    let script = b"x = 1\nx = [][0]\n[\n\"\xff\",\n7]\nx\n";
    let run = Folder::new().run(&["--keep-going"], script).fails("Invalid index");
    assert_eq!(run.out, "1\n");
    assert!(run.err.contains("Line 4 of <stdin> is not valid text"), "{}", run.err);
}

#[test]
fn unfinished_input_is_an_error() {
    for script in ["[1,", "1 +\n", "x =", "<<E\na\n", "/* a", "locals {\n", ":type [\n"] {
        let run = piped(script);
        assert_eq!((run.code, &*run.out), (1, ""), "{script}");
    }
}

#[test]
fn exit_ends_the_script() {
    assert_eq!(piped("1\nexit\n[][0]\n").ok(), "1\n");
}

#[test]
fn a_warning_fails_only_a_strict_run() {
    let script = "length({ a = 1, a = 2 })\n5\n";
    let run = piped(script);
    assert_eq!((run.code, &*run.out), (0, "1\n5\n"));
    assert!(run.err.starts_with("Warning: "), "{}", run.err);
    let strict = Folder::new().run(&["--strict"], script);
    assert_eq!((strict.code, &*strict.out, strict.err), (1, "1\n", run.err));
}

#[test]
fn long_lines_and_huge_values_are_never_cut() {
    let text = "a".repeat(10 << 20);
    assert_eq!(piped(format!("\"{text}\"")).ok(), format!("\"{text}\"\n"));
    assert_eq!(piped("range(1000)").ok().lines().count(), 1002);
}

#[test]
fn the_deepest_nesting_allowed_fits_the_stack() {
    let depth = tfsh_stdlib::MAX_DEPTH - 2;
    for (open, close) in
        [("[", "]"), ("{ a = ", " }"), ("abs(", ")"), ("\"a${", "}\""), ("[for x in [1] : ", "]")]
    {
        let nested = |depth| format!("{}1{}", open.repeat(depth), close.repeat(depth));
        assert!(piped(nested(depth)).ok().contains('1'));
        piped(nested(100_000)).fails("Nesting limit exceeded");
    }
}

#[test]
fn a_broken_block_fails_the_run_and_leaves_the_rest_usable() {
    let folder = Folder::new().with("a.tf", "locals {\n  a = 1\n}\n").with("b.tf", "locals {\n  b =\n}\n");
    assert_eq!(folder.run(&["-e", "local.a"], "").fails("Invalid expression").out, "1\n");
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let folder = Folder::new();
    let mut child = folder.command(&[]).spawn().unwrap();
    drop(child.stdout.take());
    child.stdin.as_mut().unwrap().write_all(b"1\n[][0]\n").unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &*output.stderr), (Some(0), &b""[..]));
}

#[cfg(target_os = "linux")]
#[test]
fn a_failed_write_fails_the_run() {
    for arguments in [&["-e", "1"][..], &["console"], &["--help"], &["completions", "bash"]] {
        let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
        Run::of(Folder::new().command(arguments).stdout(full), "1").fails("Failed to write the output");
    }
}
