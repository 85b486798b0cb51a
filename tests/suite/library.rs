//! The crate's public API.

use tfsh::Shell;

use crate::support::Folder;

#[test]
fn a_folder_opens_with_options() {
    let folder = Folder::new().with("main.tf", "variable \"a\" {}\n");
    let mut shell = Shell::open(folder.path(), &["-var", "a=1", "-o", "json"]).unwrap();
    assert_eq!(shell.run("[var.a]").unwrap(), "[\"1\"]\n");
}

#[test]
fn a_wrong_option_file_or_folder_is_an_error() {
    let folder = Folder::new().with("main.tf", "locals {\n  a =\n}\n");
    let title = |options| Shell::open(folder.path(), options).err().unwrap().title().to_owned();
    assert_eq!(title(&[]), "Invalid expression");
    assert_eq!(title(&["--nonsense"]), "Invalid option");
    assert_eq!(title(&["-C", "absent"]), "Failed to read folder");
}

#[test]
fn an_error_loses_nothing_and_warnings_are_given_once() {
    let mut shell = Shell::new();
    assert_eq!(shell.run("x = 1\nx = [][0]\nx = 3").unwrap_err().title(), "Invalid index");
    assert_eq!(shell.evaluate("{ a = 0, a = x }.a").unwrap().as_number().unwrap().to_string(), "1");
    assert!(shell.take_warnings().starts_with("Warning: Repeated object key"));
    assert_eq!(shell.take_warnings(), "");
}
