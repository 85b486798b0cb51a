//! What Tab inserts and lists.

use super::{CTRL_C, Folder};

const CONFIGURATION: &str = r#"
locals {
  teams = {
    platform   = { members = [{ email = "a@example.com" }] }
    "data eng" = { members = [] }
  }
  users  = [{ name = "ana", roles = [{ scope = "all" }] }]
  slow   = { for a in range(999) : a => [for b in range(999) : [for c in range(999) : c if a + b + c < 0]] }
  secret = sensitive({ hunter2 = 1 })
}
resource "terraform_data" "job" {}
resource "aws_vpc" "broken" { count = length(terraform_data.job.id) }
"#;

#[test]
fn tab_completes_from_the_actual_values() {
    let home = Folder::new().with("main.tf", CONFIGURATION).with("data/my teams.yaml", "");
    let mut shell = home.shell();
    for (keys, completed) in [
        (":ty\t", ":type "),
        ("setprod\t", "setproduct("),
        ("1 + loc\tte\t.pl\t.\t[0].\t", "1 + local.teams.platform.members[0].email"),
        ("local.teams.da\t", "local.teams[\"data eng\"]"),
        ("local.teams[\"p\t", "local.teams[\"platform\"]"),
        (":type (local.users)[*].n\t", ":type (local.users)[*].name"),
        ("\"${terraform_d\tj\t.outp\t", "\"${terraform_data.job.output"),
        ("[for user in local.users : use\t.n\t", "[for user in local.users : user.name"),
        (
            "[for u in local.users : {for i, r in u.ro\t : r.\t",
            "[for u in local.users : {for i, r in u.roles : r.scope",
        ),
        ("\"%{ for u in local.users }${u.n\t", "\"%{ for u in local.users }${u.name"),
        ("file(\"d\t\t", "file(\"data/my teams.yaml\""),
        ("file(\"${path.module}/ma\t", "file(\"${path.module}/main.tf\""),
        (":load ma\t", ":load main.tf"),
        (":doc cidrh\t", ":doc cidrhost"),
        (":doc aws_s3_bucket_pol\t", ":doc aws_s3_bucket_policy"),
        ("aws_vpc.broken[0].cidr\t", "aws_vpc.broken[0].cidr_block"),
        ("local.slow.\t!", "local.slow.!"),
        ("local.secret.\t!", "local.secret.!"),
        ("local.secret[\"\t!", "local.secret[\"!"),
        ("[for s in [local.secret] : s.\t!", "[for s in [local.secret] : s.!"),
    ] {
        shell.press(keys).expect_line(&format!("> {completed}")).submit(CTRL_C);
    }
    assert!(!shell.screen().contents().contains("hunter2"));
}

#[test]
fn tab_lists_the_choices_and_indents_a_later_line() {
    let home = Folder::new();
    let mut shell = home.shell();
    shell.submit("m = { apple = 1, apricot = 2, \"a\\u001b\" = 3 }\r");
    shell.press("m.\t").expect("apricot").expect("[\"a\\u001b\"]").expect_line("> m.").submit(CTRL_C);
    shell.submit("big = { for n in range(1000) : \"k${n}\" => n }\r");
    shell.press("max(\rbig.\t").expect("max(\nbig.k\n  k0 ").expect("and 808 more");
    assert_eq!(shell.submit("7)\r"), "big.k7)\n7\n");
    assert_eq!(shell.submit("(\r\t1)\r"), "> (\n  1)\n1\n");
}
