//! Functions on files and paths.

mod contents;
mod glob;
mod path;
mod pattern;

use std::io::ErrorKind;
use std::path::Path;

pub(super) use contents::{name_of_contents, read_bytes, read_text};

use super::Family;
use super::arguments::{RETURNS_BOOL, RETURNS_STRING, string_param, text};
use super::encoding::in_base64;
use crate::{Call, CallError, FileKind, Function, Returns, Shape, Value};

const OF_PATH: Function =
    Function { params: &[string_param("path")], returns: RETURNS_STRING, ..Function::BASE };

pub const FAMILY: Family = Family {
    title: "Files and paths",
    functions: &[
        Function {
            name: "abspath",
            summary: "Makes a path absolute, starting from the working directory.",
            examples: &[(r#"basename(abspath("files/sub/.."))"#, r#""files""#)],
            body: |call, args| {
                Ok(path::with_slashes(&path::clean(&call.host.working_directory().join(text(&args[0]))))
                    .into())
            },
            ..OF_PATH
        },
        Function {
            name: "basename",
            summary: "The last part of a path.",
            examples: &[(r#"basename("modules/vpc/main.tf")"#, r#""main.tf""#)],
            body: |_, args| Ok(path::last_part(text(&args[0])).into()),
            ..OF_PATH
        },
        Function {
            name: "dirname",
            summary: "A path without its last part.",
            examples: &[(r#"dirname("modules/main.tf")"#, r#""modules""#)],
            body: |_, args| {
                let parent = text(&args[0]).trim_end_matches(|character| !std::path::is_separator(character));
                Ok(path_value(&path::clean(Path::new(parent))))
            },
            ..OF_PATH
        },
        Function {
            name: "file",
            summary: "The text of a UTF-8 file. A byte order mark and line endings are kept.",
            examples: &[(r#"file("files/hello.txt")"#, r#""Hello, wörld!\n""#)],
            body: |call, args| Ok(contents::read_named(call, text(&args[0]))?.into()),
            ..OF_PATH
        },
        Function {
            name: "filebase64",
            summary: "The bytes of a file, in Base64.",
            examples: &[(r#"filebase64("files/binary.bin")"#, r#""AP/+AQ==""#)],
            body: |call, args| in_base64(call, &read_bytes(call, text(&args[0]))?),
            ..OF_PATH
        },
        Function {
            name: "fileexists",
            summary: "Whether there is a file at a path. A directory there is an error.",
            examples: &[
                (r#"fileexists("files/hello.txt")"#, "true"),
                (r#"fileexists("absent.txt")"#, "false"),
            ],
            returns: RETURNS_BOOL,
            body: exists,
            ..OF_PATH
        },
        Function {
            name: "fileset",
            summary: "The files under a directory that match a pattern with `*`, `**`, `?`, `[a-z]` or `{a,b}`.",
            examples: &[(r#"fileset("files", "**/l*.tftpl")"#, r#"toset(["list.tftpl", "sub/loop.tftpl"])"#)],
            params: &[string_param("path"), string_param("pattern")],
            returns: Returns::Fixed(Shape::Set(&Shape::String)),
            body: |call, args| glob::matching_files(call, text(&args[0]), text(&args[1])),
            ..Function::BASE
        },
        Function {
            name: "pathexpand",
            summary: "Replaces a leading `~` with the home directory.",
            examples: &[
                (r#"endswith(pathexpand("~/.ssh"), ".ssh")"#, "true"),
                (r#"pathexpand("a/~")"#, r#""a/~""#),
            ],
            body: |call, args| {
                Ok(path_value(&path::expand_home(call.host, text(&args[0])).map_err(CallError::failed)?))
            },
            ..OF_PATH
        },
    ],
};

fn path_value(path: &Path) -> Value {
    Value::from(&*path.to_string_lossy())
}

fn exists(call: &Call, args: &[Value]) -> Result<Value, CallError> {
    let name = text(&args[0]);
    match call.host.kind(&path::locate(call.host, name).map_err(CallError::failed)?) {
        Ok(FileKind::File) => Ok(true.into()),
        Ok(_) => Err(CallError::failed("there is a directory or device at that path, not a regular file")),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(false.into()),
        Err(error) => Err(CallError::failed(contents::unreadable(name, &error))),
    }
}
