//! Functions on strings.

mod case;
mod operations;

use super::Family;
use super::arguments::{RETURNS_BOOL, RETURNS_STRING, RETURNS_STRINGS, number_param, string_param, text};
use crate::{Function, Param, Shape};

const STR: Param = string_param("str");
const TEXTUAL: Function = Function { params: &[STR], returns: RETURNS_STRING, ..Function::BASE };

pub const FAMILY: Family = Family {
    title: "Strings",
    functions: &[
        Function {
            name: "chomp",
            summary: "Removes every line break from the end of a string.",
            examples: &[(r#"chomp("key\r\n\n")"#, r#""key""#)],
            body: |_, args| Ok(text(&args[0]).trim_end_matches(['\r', '\n']).into()),
            ..TEXTUAL
        },
        Function {
            name: "endswith",
            summary: "Whether a string ends with a suffix.",
            examples: &[(r#"endswith("main.tf", ".tf")"#, "true")],
            params: &[STR, string_param("suffix")],
            returns: RETURNS_BOOL,
            body: |_, args| Ok(text(&args[0]).ends_with(text(&args[1])).into()),
            ..TEXTUAL
        },
        Function {
            name: "indent",
            summary: "Adds spaces to the start of every line but the first.",
            examples: &[(r#"indent(2, "a:\nb: 1")"#, r#""a:\n  b: 1""#)],
            params: &[number_param("spaces"), STR],
            body: operations::indent,
            ..TEXTUAL
        },
        Function {
            name: "join",
            summary: "Joins the strings of one or more lists, with a separator between them. A null element is an error.",
            examples: &[(r#"join("-", ["web", "prod", 1])"#, r#""web-prod-1""#)],
            params: &[string_param("separator")],
            variadic: Some(Param::new("lists", Shape::List(&Shape::String))),
            body: operations::join,
            ..TEXTUAL
        },
        Function {
            name: "lower",
            summary: "Changes every letter to lower case.",
            examples: &[(r#"lower("EU-West-1")"#, r#""eu-west-1""#)],
            params: &[STR.allow_dynamic()],
            body: |_, args| Ok(case::lower(text(&args[0])).into()),
            ..TEXTUAL
        },
        Function {
            name: "replace",
            summary: "Replaces every occurrence of a substring. A substring between slashes is a regular \
                      expression, and then `$1` or `$name` in the replacement stands for a group.",
            examples: &[
                (r#"replace("a.b.c", ".", "-")"#, r#""a-b-c""#),
                (r#"replace("web-12", "/([a-z]+)-([0-9]+)/", "$2.$1")"#, r#""12.web""#),
            ],
            params: &[STR, string_param("substr"), string_param("replace")],
            body: operations::replace,
            ..TEXTUAL
        },
        Function {
            name: "split",
            summary: "Cuts a string at each separator. An empty string gives a list of one empty string.",
            examples: &[
                (r#"split(",", "a,b,,c")"#, r#"tolist(["a", "b", "", "c"])"#),
                (r#"split(",", "")"#, r#"tolist([""])"#),
            ],
            params: &[string_param("separator"), STR],
            returns: RETURNS_STRINGS,
            body: operations::split,
            ..TEXTUAL
        },
        Function {
            name: "startswith",
            summary: "Whether a string starts with a prefix. The known start of an unknown string can settle it.",
            examples: &[(r#"startswith("arn:aws:s3", "arn:")"#, "true")],
            params: &[STR.allow_unknown(), string_param("prefix")],
            returns: RETURNS_BOOL,
            body: operations::startswith,
            ..TEXTUAL
        },
        Function {
            name: "strcontains",
            summary: "Whether a string holds a substring.",
            examples: &[(r#"strcontains("eu-west-1", "west")"#, "true")],
            params: &[STR, string_param("substr")],
            returns: RETURNS_BOOL,
            never_null: false,
            body: |_, args| Ok(text(&args[0]).contains(text(&args[1])).into()),
            ..TEXTUAL
        },
        Function {
            name: "strrev",
            summary: "Reverses the characters of a string.",
            examples: &[(r#"strrev("stressed")"#, r#""desserts""#)],
            params: &[STR.allow_dynamic()],
            body: operations::strrev,
            ..TEXTUAL
        },
        Function {
            name: "substr",
            summary: "Takes `length` characters from `offset` on. A negative offset counts from the end, and a \
                      negative length takes the rest.",
            examples: &[
                (r#"substr("terraform", 0, 5)"#, r#""terra""#),
                (r#"substr("terraform", -4, -1)"#, r#""form""#),
            ],
            params: &[
                STR.allow_dynamic(),
                number_param("offset").allow_dynamic(),
                number_param("length").allow_dynamic(),
            ],
            body: operations::substr,
            ..TEXTUAL
        },
        Function {
            name: "title",
            summary: "Capitalises the first letter of each word, and leaves the others as they are.",
            examples: &[(r#"title("dev-ops on_call")"#, r#""Dev-Ops On_call""#)],
            body: |_, args| Ok(case::title(text(&args[0])).into()),
            ..TEXTUAL
        },
        Function {
            name: "trim",
            summary: "Removes from both ends any of the characters in `cutset`, in any order.",
            examples: &[(r#"trim("/-path-/", "-/")"#, r#""path""#)],
            params: &[STR, string_param("cutset")],
            body: operations::trim,
            ..TEXTUAL
        },
        Function {
            name: "trimprefix",
            summary: "Removes a prefix once, if the string starts with it.",
            examples: &[(r#"trimprefix("roles/viewer", "roles/")"#, r#""viewer""#)],
            params: &[STR, string_param("prefix")],
            body: |_, args| {
                Ok(text(&args[0]).strip_prefix(text(&args[1])).map_or_else(|| args[0].clone(), Into::into))
            },
            ..TEXTUAL
        },
        Function {
            name: "trimspace",
            summary: "Removes white space, including line breaks, from both ends.",
            examples: &[(r#"trimspace("  two words\n")"#, r#""two words""#)],
            body: |_, args| Ok(text(&args[0]).trim().into()),
            ..TEXTUAL
        },
        Function {
            name: "trimsuffix",
            summary: "Removes a suffix once, if the string ends with it.",
            examples: &[(r#"trimsuffix("example.com.", ".")"#, r#""example.com""#)],
            params: &[STR, string_param("suffix")],
            body: |_, args| {
                Ok(text(&args[0]).strip_suffix(text(&args[1])).map_or_else(|| args[0].clone(), Into::into))
            },
            ..TEXTUAL
        },
        Function {
            name: "upper",
            summary: "Changes every letter to upper case.",
            examples: &[(r#"upper("eu-west-1")"#, r#""EU-WEST-1""#)],
            params: &[STR.allow_dynamic()],
            body: |_, args| Ok(case::upper(text(&args[0])).into()),
            ..TEXTUAL
        },
    ],
};
