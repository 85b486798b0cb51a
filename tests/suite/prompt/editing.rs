//! Typing, pasting, cancelling and leaving.

use vt100::{Color, Screen};

use super::{CTRL_C, CTRL_D, Folder, RIGHT, UP, pasted};

#[test]
fn an_entry_of_several_lines_is_recalled_and_edited_as_one() {
    let home = Folder::new();
    let mut shell = home.shell();
    assert_eq!(shell.submit("max(1,\r2) +\r3\r"), "> max(1,\n2) +\n3\n5\n");
    // Recall it, go up a line, and type at its start.
    assert_eq!(shell.submit(format!("{UP}{UP}\x014\r")), "> max(1,\n42) +\n3\n45\n");
    assert!(shell.submit("trimspace(<<E\r ) \rE\r)\r").ends_with("\n\")\"\n"));
}

#[test]
fn pasted_entries_run_as_typed() {
    let home = Folder::new();
    let mut shell = home.shell();
    let entries = "# a comment\nlocals {\n\ta = 2\n\n}\n\nb = local.a * 3\nb\n";
    assert!(shell.submit(pasted(entries)).ends_with("\n6\n"));
    let transcript = "> c = [\n  b,\n]\n> c\n[\n  6,\n]\n> \"(\"\nan old ( answer +\n> c[0] + 1";
    assert!(shell.submit(pasted(transcript)).ends_with("+ 1\n[\n  6,\n]\n\"(\"\n7\n"));
    // Typed ahead, or pasted in a terminal that does not mark a paste.
    shell.press("10 + 1\r20 + 2\r").expect("11\n> 20 + 2\n22\n");
}

#[test]
fn ctrl_c_cancels_and_keeps_the_definitions() {
    let home = Folder::new();
    let mut shell = home.shell();
    shell.submit("kept = 7\r");
    shell.press("[1,\r2").expect_line("2").submit(CTRL_C);
    shell.press("[for a in range(1000) : bcrypt(\"x\", 10)]\r").expect("Working for");
    assert!(shell.submit(CTRL_C).contains("Interrupted"));
    assert_eq!(shell.submit("kept\r"), "> kept\n7\n");
    assert!(!shell.screen().contents().contains("Working for"));
}

#[test]
fn errors_do_not_end_the_prompt_or_fail_it() {
    let home = Folder::new();
    for keys in [CTRL_D, "exit\r"] {
        let mut shell = home.shell();
        assert!(shell.submit("upper(\"a)\r").contains("Error: "));
        assert!(shell.submit(b"\"caf\xe9\"\r").contains("not UTF-8"));
        assert_eq!(shell.submit("1\r"), "> 1\n1\n");
        assert_eq!(shell.leave(keys), Some(0));
    }
}

#[test]
fn edited_files_are_read_again() {
    let home = Folder::new().with("main.tf", "locals { a = 1 }\n");
    let mut shell = home.shell();
    shell.submit("b = local.a + 1\r");
    std::fs::write(home.path().join("main.tf"), "locals { a = 100 }\n").unwrap();
    assert_eq!(shell.submit("b\r"), "> b\nReloaded main.tf.\n101\n");
}

#[test]
fn the_call_being_typed_shows_its_signature() {
    let home = Folder::new();
    let mut shell = home.shell();
    let stands_out = |screen: &Screen, word: &str| {
        let row = screen.cursor_position().0 + 1;
        let cells = (0..80).filter_map(|column| screen.cell(row, column)).filter(|cell| cell.bold());
        cells.map(|cell| cell.contents()).collect::<String>().starts_with(word)
    };
    shell
        .press("join(")
        .expect("join(separator string")
        .wait("separator", |screen| stands_out(screen, "separator"));
    shell.press("\",\", [upper(\"a\"), ").wait("lists", |screen| stands_out(screen, "lists"));
    shell.press("\x01").wait("no signature", |screen| !screen.contents().contains("separator"));
    shell.press(RIGHT.repeat(18)).expect("upper(str").press("\x05").expect("join(separator");
    assert_eq!(shell.submit("1])\r"), "> join(\",\", [upper(\"a\"), 1])\n\"A,1\"\n");
}

#[test]
fn colour_can_be_turned_off() {
    let home = Folder::new();
    for (no_color, colour) in [("", Color::Idx(2)), ("1", Color::Default)] {
        let mut shell = home.shell_with("NO_COLOR", no_color);
        shell.press("\"text").expect_line("> \"text");
        assert_eq!(shell.screen().cell(shell.screen().cursor_position().0, 4).unwrap().fgcolor(), colour);
    }
}

#[test]
fn edit_runs_what_the_editor_saved() {
    let home = Folder::new().with("my editor", "text=$(sed s/1/5/ \"$1\") && echo \"$text\" > \"$1\"\n");
    let mut shell = home.shell_with("EDITOR", "sh 'my editor'");
    shell.submit("a = 1\r");
    shell.submit("a + 1\r");
    shell.press(":edit\r").expect("> a + 5\n6\n").expect_line("> ");
    shell.press(":edit a\r").expect("> a = 5\n").press("a * 11\r").expect("55");

    let mut shell = home.shell_with("EDITOR", "false");
    assert!(shell.submit(":edit\r").contains("Nothing was run"));
}
