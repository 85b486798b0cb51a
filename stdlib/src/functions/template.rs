//! Functions that render a template.

use super::arguments::{RETURNS_STRING, string_param, text};
use super::{Family, file};
use crate::formats::quote;
use crate::{Call, CallError, Dict, Function, Param, Shape, Type, Value, convert, is_identifier};

const VARIABLES: Param = Param::new("vars", Shape::Any);

pub const FAMILY: Family = Family {
    title: "Templates",
    functions: &[
        Function {
            name: "templatefile",
            summary: "Renders a template file with the given variables. A template that is one `${...}` gives \
                      that value, of any type.",
            examples: &[(r#"templatefile("files/list.tftpl", { items = ["a", "b"] })"#, r#""0: A\n1: B\n""#)],
            params: &[
                string_param("path").allow_marked().allow_unknown(),
                VARIABLES.allow_marked().allow_unknown(),
            ],
            never_null: false,
            body: render_file,
            ..Function::BASE
        },
        Function {
            name: "templatestring",
            summary: "Renders a template that is held in a string. The first argument must be a reference.",
            examples: &[(
                r#"[for t in ["Hi, $${name}"] : templatestring(t, { name = "Ana" })]"#,
                r#"["Hi, Ana"]"#,
            )],
            params: &[Param::new("template", Shape::Any).allow_dynamic().allow_marked(), VARIABLES],
            returns: RETURNS_STRING,
            body: render_string,
            ..Function::BASE
        },
    ],
};

/// It moves the marks to the result itself, because Terraform drops them if `vars` has no type.
fn render_file(call: &Call, args: &[Value]) -> Result<Value, CallError> {
    let ((path, path_marks), (variables, variable_marks)) = (args[0].unmark(), args[1].unmark_deep());
    let marks = path_marks | variable_marks;
    if !path.is_known() || !variables.is_known() {
        return Ok(Value::unknown(Type::Dynamic).with_marks(marks));
    }
    let rendered = file::read_text(call, text(path))
        .and_then(|template| render(call, text(path), &template, &variables));
    match rendered {
        Ok(result) => Ok(result.with_marks(marks)),
        Err(error) => Err(if marks.is_empty() { error } else { error.without_secrets() }),
    }
}

fn render_string(call: &Call, args: &[Value]) -> Result<Value, CallError> {
    let (template, marks) = args[0].unmark();
    let template = template.as_str().ok_or(CallError::argument(0, "it must be a string"))?;
    convert(&render(call, "template", template, &args[1])?, &Type::String)
        .map(|text| text.with_marks(marks))
        .map_err(|_| CallError::failed("the template's result is not a string"))
}

fn render(call: &Call, name: &str, template: &str, variables: &Value) -> Result<Value, CallError> {
    let result = call.caller.render_template(name, template, checked_variables(variables))?;
    if result.is_null() { Err(CallError::failed("the template's result is null")) } else { Ok(result) }
}

fn checked_variables(variables: &Value) -> Result<&Dict, CallError> {
    let variables = variables.as_dict().ok_or(CallError::argument(1, "it must be an object or a map"))?;
    match variables.keys().iter().find(|key| !is_identifier(key)) {
        Some(key) => {
            Err(CallError::argument(1, format!("{} cannot be the name of a variable", quote::hcl(key))))
        }
        None => Ok(variables),
    }
}
