//! Input that is too large, too deep or damaged gets a value or a clear error, and costs the session nothing.

use std::process::{Command, Stdio};

use crate::support::{Folder, Run};

const MANY: usize = 100_000;
const SIZE: (&str, &str) = ("Size limit exceeded", "limit of 128 MiB");
const NESTING: (&str, &str) = ("Nesting limit exceeded", "limit of 512 levels");
/// A limit that an unoptimised build reaches quickly.
const SMALL: &[&str] = &["--max-size", "2M"];
const SMALL_SIZE: (&str, &str) = ("Size limit exceeded", "limit of 2 MiB");

/// Runs the binary, in 2 GB of address space where the system can set that.
fn capped(folder: &Folder, options: &[&str], input: impl AsRef<[u8]>) -> Run {
    if !cfg!(target_os = "linux") {
        return folder.run(options, input);
    }
    let mut command = Command::new("/bin/sh");
    command.args(["-c", r#"ulimit -v 2000000 && exec "$@""#, "sh", env!("CARGO_BIN_EXE_tfsh")]).args(options);
    command.current_dir(folder.path()).env_clear();
    Run::of(command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()), input)
}

/// Checks the first error's title and cause, and that what was defined before is still there.
#[track_caller]
fn refused_in(folder: &Folder, options: &[&str], entries: impl AsRef<[u8]>, (title, cause): (&str, &str)) {
    let script = [b"kept = 6 * 7\n", entries.as_ref(), b"\nkept\n"].concat();
    let run = capped(folder, &[options, &["--keep-going"]].concat(), script).fails(title);
    assert!(run.err.contains(cause), "{}", run.err);
    assert_eq!(run.out, "42\n");
}

#[track_caller]
fn refused(entries: impl AsRef<[u8]>, error: (&str, &str)) {
    refused_in(&Folder::new(), &[], entries, error);
}

/// Defines `a0` to `aCOUNT`, each as `step` with the one before for `PREVIOUS`.
fn chain(first: &str, step: &str, count: usize) -> String {
    let link = |index| format!("a{} = {}\n", index + 1, step.replace("PREVIOUS", &format!("local.a{index}")));
    format!("a0 = {first}\n{}", (0..count).map(link).collect::<String>())
}

fn with_locals(locals: &str) -> Folder {
    Folder::new().with("main.tf", format!("locals {{\n{locals}}}\n"))
}

fn nested(open: &str, inner: &str, close: &str) -> String {
    [&open.repeat(MANY), inner, &close.repeat(MANY)].concat()
}

#[test]
fn a_huge_result_is_refused_before_it_is_built() {
    refused("setproduct(range(1000), range(1000), range(1000))", SIZE);
    refused("[for a in range(1000) : [for b in range(1000) : range(1000)]]", SIZE);
    refused("[for a in range(1000) : [for b in range(1000) : 1e99999]]", SIZE);
    refused(r#"format("%1000000000s", "")"#, SIZE);
    refused(r#"indent(1000000000, "a\nb")"#, SIZE);
    refused(r#"regex(format("%9000000s", ""), "")"#, ("Invalid function argument", "limit of 1 MiB"));
    refused("1e100000000", ("Invalid number literal", "1e100000"));
}

#[test]
fn a_billion_turns_end_whatever_they_make() {
    for body in ["a + b + c", "c if a + b + c < 0", r#""${a}${b}${c}${unknown()}""#, "try(a[b][c], 0)"] {
        let loops =
            format!("[for a in range(1000) : [for b in range(1000) : [for c in range(1000) : {body}]]]");
        refused_in(&Folder::new(), SMALL, loops, SMALL_SIZE);
    }
}

#[test]
fn doubling_stops_at_the_limit() {
    for step in ["concat(PREVIOUS, PREVIOUS)", "[PREVIOUS, PREVIOUS]", "true ? null : [PREVIOUS, PREVIOUS]"] {
        refused_in(&with_locals(&chain("[1]", step, 40)), SMALL, "local.a40", SMALL_SIZE);
    }
}

#[test]
fn strings_of_the_largest_size_fit_in_the_memory() {
    let doubled = chain(r#""xxxxxxx""#, r#""${PREVIOUS}${PREVIOUS}""#, 40);
    refused_in(&with_locals(&doubled), &[], "local.a40", SIZE);
}

#[test]
fn a_small_value_that_expands_is_neither_printed_nor_encoded() {
    let folder = with_locals(&chain("[1]", "[PREVIOUS, PREVIOUS]", 30));
    for entry in ["local.a30", "jsonencode(local.a30)", "yamlencode(local.a30)"] {
        refused_in(&folder, &[], entry, SIZE);
    }
    let level = |index| format!("a{}: &a{0} [{}]\n", index + 1, format!("*a{index}, ").repeat(10));
    let bomb = format!("a0: &a0 x\n{}", (0..10).map(level).collect::<String>());
    refused_in(&Folder::new().with("bomb.yaml", bomb), &[], r#"yamldecode(file("bomb.yaml"))"#, SIZE);
}

#[test]
fn one_flag_raises_the_size_limit() {
    let entry = r#"length(format("%3000000s", ""))"#;
    refused_in(&Folder::new(), SMALL, entry, SMALL_SIZE);
    assert_eq!(capped(&Folder::new(), &["--max-size", "4M"], entry).ok(), "3000000\n");
}

#[test]
fn deep_nesting_is_refused() {
    for (open, close) in [("(", ")"), ("[", "]"), ("{a=", "}"), ("abs(", ")"), ("-", ""), ("\"${", "}\"")] {
        refused(nested(open, "1", close), NESTING);
    }
    refused(format!("\"{}\"", nested("%{if true}", "", "%{endif}")), NESTING);
    refused(format!("unknown({})", nested("list(", "string", ")")), NESTING);
    for (format, document) in
        [("json", nested("[", "", "]")), ("yaml", nested("[", "", "]")), ("yaml", nested("- ", "a", ""))]
    {
        refused_in(
            &Folder::new().with("deep", document),
            &[],
            format!(r#"{format}decode(file("deep"))"#),
            NESTING,
        );
    }
    for step in ["[PREVIOUS]", "true ? null : [PREVIOUS]"] {
        refused_in(&with_locals(&chain("1", step, 1000)), &[], "local.a1000", NESTING);
    }
}

#[test]
fn long_chains_give_their_value() {
    let (empty, locals) = (Folder::new(), chain("0", "PREVIOUS + 1", MANY));
    assert_eq!(capped(&empty, &[], nested("1 + ", "0", "")).ok(), "100000\n");
    assert_eq!(capped(&empty, &[], nested("", "unknown()", ".a")).ok(), "(known after apply)\n");
    assert_eq!(capped(&with_locals(&locals), &[], "local.a100000").ok(), "100000\n");
    assert_eq!(capped(&empty, &[], locals + "a100000").ok(), "100000\n");
}

#[test]
fn what_includes_itself_is_refused() {
    let folder = Folder::new().with("loop.tftpl", r#"${templatefile("loop.tftpl", {})}"#);
    refused_in(
        &folder,
        &[],
        r#"templatefile("loop.tftpl", {})"#,
        ("Error in function call", "cannot render another"),
    );
    let folder = Folder::new().with("main.tf", r#"module "again" { source = "./" }"#);
    refused_in(&folder, &[], "module.again", ("Module includes itself", "again"));
}

#[test]
fn a_line_of_ten_megabytes_is_read_whole() {
    let line = format!(r#"length("{}")"#, "x".repeat(10_000_000));
    assert_eq!(capped(&Folder::new(), &[], &line).ok(), "10000000\n");
    assert_eq!(capped(&Folder::new(), &["console"], &line).ok(), "10000000\n");
}

#[test]
fn only_the_first_of_countless_mistakes_are_reported() {
    let run = capped(&Folder::new(), &[], nested("nothing + ", "1", "")).fails("Invalid reference");
    assert!(run.err.matches("Error: ").count() <= 100);
}

#[test]
fn damaged_text_and_state_are_named() {
    refused(b"\"\xff\"", ("Invalid character encoding", "UTF-8"));
    for (state, title, cause) in [
        (r#"{"version": 4, "resources": [{"mode": "man"#, "Invalid state file", "cut short"),
        (r#"{"version": 5, "resources": []}"#, "Unsupported state file format", "version 5"),
    ] {
        let run = capped(&Folder::new().with("terraform.tfstate", state), &[], "1").fails(title);
        assert!(run.err.contains(cause), "{}", run.err);
    }
}
