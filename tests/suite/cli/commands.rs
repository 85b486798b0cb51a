use crate::support::Folder;

fn configured() -> Folder {
    Folder::new().with("main.tf", "variable \"a\" {\n  default = 1\n}\n")
}

#[test]
fn help_lists_the_commands_and_doc_describes_a_name() {
    let printed = |entry| Folder::new().run(&["-e", entry], "").ok();
    assert!(printed(":help").contains(":type EXPR"));
    assert!(printed(":doc").contains("setproduct"));
    assert!(printed(":doc upper").starts_with("upper("));
    assert!(printed(":doc aws_vpc").contains("cidr_block"));
    let run = Folder::new().run(&[], ":doc uper").fails("Unknown name");
    assert!(run.err.contains("Did you mean upper?"), "{}", run.err);
}

#[test]
fn a_command_that_is_misused_says_how_to_write_it() {
    for (entry, title, advice) in [
        (":tpye 1", "Unknown command", "Did you mean :type?"),
        (":type", "Missing argument", ":type EXPR"),
        (":reset now", "Unexpected argument", ":reset"),
        (":unset 1 + 1", "Invalid address", "local.x"),
        (":load it's \"absent(", "Failed to read file", "does not exist"),
    ] {
        let run = Folder::new().run(&[], entry).fails(title);
        assert!(run.err.contains(advice), "{}", run.err);
    }
}

#[test]
fn type_table_and_full_show_a_value() {
    let printed = |script| Folder::new().run(&[], script).ok();
    assert_eq!(printed(":type toset([\n1])"), "set(number)\n");
    assert_eq!(printed("7\n:full\n:full 8\n_"), "7\n7\n8\n8\n");
    assert!(printed(":table [{ name = \"ana\" }]").lines().last().unwrap().contains("ana"));
}

#[test]
fn unset_and_reset_bring_back_what_the_files_say() {
    let script = "var.a = 2\nx = [var.a]\n:list\n:unset var.a\nx[0]\n:reset\n:list";
    let expected = "Defined here\n  local.x = [2]\n  var.a = 2\n1\nFrom the files\n  var.a = 1\n";
    assert_eq!(configured().run(&[], script).ok(), expected);
}

#[test]
fn a_saved_script_restores_the_definitions() {
    let folder = configured().with("d.csv", "k\n\"${v}\"\n");
    let script = "x = 1\ny = x + var.a\nlocals {\n  p = y\n  q = 2\n}\nx = 5\ntoset([\"a\"])\nz = [_, unknown(bool)]\n:save s.tfsh";
    let questions = "[local.p, local.q, z, var.d]";
    let original = folder.run(&["--input", "d=d.csv", "-e", script, "-e", questions], "");
    assert_eq!(original.code, 0, "{}", original.err);
    let restored = folder.run(&["-e", ":load s.tfsh", "-e", questions], "").ok();
    assert_eq!(original.out, format!("toset([\n  \"a\",\n])\n{restored}"));
}

#[test]
fn save_overwrites_only_when_asked_and_never_a_configuration() {
    let folder = configured().with("s.tfsh", "old");
    folder.run(&[], "x = 1\n:save s.tfsh").fails("Failed to write file");
    assert_eq!(folder.read("s.tfsh"), "old");
    assert_eq!(folder.run(&[], "x = 1\n:save! s.tfsh").code, 0);
    assert_eq!(folder.read("s.tfsh"), "x = 1\n");
    folder.run(&[], ":save! main.tf").fails("Failed to write file");
}

#[test]
fn load_takes_each_kind_of_path() {
    let folder = configured()
        .with("v.tfvars", "a = 2\n")
        .with("more/b.tf", "locals {\n  b = local.c\n}\nlocals {\n  c = 3\n}\n")
        .with("other/main.tf", "variable \"a\" {\n  default = 4\n}\n");
    let script = "x = var.a\n:load v.tfvars\nx\n:load \"more/b.tf\"\nlocal.b\n:load other\nx";
    assert_eq!(folder.run(&[], script).ok(), "2\n3\n4\n");
}

#[test]
fn a_script_that_loads_itself_is_stopped() {
    let folder = Folder::new().with("a.tfsh", ":load b.tfsh\n1").with("b.tfsh", ":load a.tfsh");
    assert_eq!(folder.run(&["a.tfsh"], "").fails("Nesting limit exceeded").out, "");
}
