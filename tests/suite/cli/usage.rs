use crate::support::Folder;

#[test]
fn wrong_usage_exits_with_2() {
    for arguments in [
        &["--nonsense"][..],
        &["-e"],
        &["a", "b"],
        &["-o", "xml"],
        &["--now", "noon"],
        &["--max-size", "0"],
        &["--input", "users.csv", "-e", "1"],
        &["--input", "a=-"],
        &["--input", "a=-", "--input", "b=-", "-e", "1"],
        &["console", "-e", "1"],
        &["completions"],
    ] {
        let run = Folder::new().run(arguments, "1");
        assert_eq!((run.code, &*run.out), (2, ""), "{arguments:?}");
        assert!(run.err.starts_with("error: "), "{}", run.err);
    }
}

#[test]
fn a_named_file_that_is_missing_is_an_error() {
    for option in ["--chdir=", "--var-file=", "--state=", "--mock=", "--schema=", "--input=a=", ""] {
        let run = Folder::new().run(&[&format!("{option}absent"), "-e", "1"], "");
        assert_eq!((run.code, &*run.out), (1, ""), "{option}");
        assert!(run.err.contains("absent does not exist"), "{}", run.err);
    }
}

#[test]
fn help_version_and_completions_go_to_standard_output() {
    let printed = |arguments| Folder::new().run(arguments, "").ok();
    assert!(printed(&["-help"]).contains("Examples:"));
    assert!(printed(&["console", "--help"]).contains("--plan"));
    assert_eq!(printed(&["-version"]), format!("tfsh {}\n", env!("CARGO_PKG_VERSION")));
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(Folder::new().run(&["completions", shell], "").ok().contains("keep-going"));
    }
}

#[test]
fn the_last_assignment_wins_in_every_spelling() {
    let folder = Folder::new().with("d/main.tf", "variable \"a\" {}\n").with("d/x.tfvars", "a = \"file\"\n");
    for (arguments, expected) in [
        ("-chdir=d console -var a=1 -var-file=x.tfvars", "\"file\"\n"),
        ("-chdir=d console -no-color -plan=true -var-file x.tfvars -var=a=1", "\"1\"\n"),
        ("--var a=1 -C d console --var-file x.tfvars -plan=false", "\"file\"\n"),
        ("-Cd -var-file x.tfvars -var a=console -strict", "\"console\"\n"),
    ] {
        assert_eq!(folder.run(&arguments.split(' ').collect::<Vec<_>>(), "var.a").ok(), expected);
    }
}

#[test]
fn now_and_seed_make_a_run_repeatable() {
    let run = |seed| {
        Folder::new().run(&["--now", "2030-01-02T04:04:05+01:00", "--seed", seed], "timestamp()\nuuid()").ok()
    };
    assert!(run("1").starts_with("\"2030-01-02T03:04:05Z\"\n"));
    assert_eq!(run("1"), run("1"));
    assert_ne!(run("1"), run("2"));
}

#[test]
fn max_size_moves_the_limit() {
    let run = |size| Folder::new().run(&["--max-size", size], "format(\"%2000000s\", \"\") == \"\"");
    run("1M").fails("Size limit exceeded");
    assert_eq!(run("8M").ok(), "false\n");
}

#[cfg(unix)]
#[test]
fn what_came_from_a_pipe_outlasts_a_reload() {
    let folder = Folder::new().with("main.tf", "variable \"a\" {}\n").with("more.tfvars", "");
    let arguments = ["--var-file", "/dev/stdin", "-e", ":load more.tfvars", "-e", "var.a"];
    assert_eq!(folder.run(&arguments, "a = 1\n").ok(), "1\n");
}
