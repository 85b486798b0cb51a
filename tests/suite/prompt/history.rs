//! What is remembered between runs.

use std::os::unix::fs::PermissionsExt;

use super::{CTRL_D, Folder, RIGHT, UP};

const HISTORY: &str = ".local/state/tfsh/history";

#[test]
fn two_shells_share_one_private_history() {
    let home = Folder::new();
    let (mut first, mut second) = (home.shell(), home.shell());
    first.submit("[10,\r20][1]\r");
    second.submit("30 + 3\r");
    first.submit("44\r");
    assert_eq!((first.leave(CTRL_D), second.leave(CTRL_D)), (Some(0), Some(0)));
    assert_eq!(home.path().join(HISTORY).metadata().unwrap().permissions().mode() & 0o777, 0o600);

    let mut later = home.shell();
    assert_eq!(later.submit(UP.repeat(3) + "\r"), "> [10,\n20][1]\n20\n");
    later.press("30").expect("> 30 + 3");
    assert_eq!(later.submit(format!("{RIGHT}\r")), "> 30 + 3\n33\n");
}

#[test]
fn secrets_and_entries_after_a_space_are_not_saved() {
    let home =
        Folder::new().with("main.tf", "variable \"token\" {\n  sensitive = true\n  default = \"\"\n}\n");
    let mut shell = home.shell();
    for entry in ["\"kept\"\r", " \"hunter1\"\r", "var.token = \"hunter2\"\r", "sensitive(\"hunter3\")\r"] {
        shell.submit(entry);
    }
    shell.press(UP).expect_line("> sensitive(\"hunter3\")");
    let saved = home.read(HISTORY);
    assert!(saved.contains("kept") && !saved.contains("hunter"), "{saved}");
}

#[test]
fn a_home_that_cannot_be_written_costs_one_notice() {
    let home = Folder::new().with(".local", "a file, where a folder should be");
    let mut shell = home.shell();
    shell.submit("1 + 1\r");
    assert_eq!(shell.submit(format!("{UP}\r")), "> 1 + 1\n2\n");
    assert_eq!(shell.screen().contents().matches("History will not be saved").count(), 1);
}
