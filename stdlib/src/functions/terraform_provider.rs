//! The functions of Terraform's built-in provider.

use super::Family;
use super::arguments::{RETURNS_STRING, string_param, text};
use super::encoding::unknown_encoding;
use crate::formats::{hcl, quote};
use crate::{Call, CallError, Function, Param, Shape, Type, Value, is_identifier};

const ENCODER: Function = Function {
    params: &[Param::new("value", Shape::Any).allow_unknown().allow_dynamic()],
    returns: RETURNS_STRING,
    ..Function::BASE
};

pub const FAMILY: Family = Family {
    title: "The built-in provider",
    functions: &[
        Function {
            name: "provider::terraform::decode_tfvars",
            summary: "Reads the text of a tfvars file into an object.",
            examples: &[(r#"provider::terraform::decode_tfvars("size = 2")"#, "{ size = 2 }")],
            params: &[string_param("src")],
            never_null: false,
            body: |call, args| call.caller.decode_tfvars(text(&args[0])),
            ..Function::BASE
        },
        Function {
            name: "provider::terraform::encode_expr",
            summary: "Writes a value as an expression. Lists and sets are written as tuples, and maps as objects.",
            examples: &[(r#"provider::terraform::encode_expr(toset(["b", "a"]))"#, r#""[\"a\", \"b\"]""#)],
            body: |call, args| match &args[0] {
                value if value.is_wholly_known() => Ok(hcl::encode_expression(value, call.budget)?.into()),
                value => Ok(unknown_encoding(value)),
            },
            ..ENCODER
        },
        Function {
            name: "provider::terraform::encode_tfvars",
            summary: "Writes an object or map as the text of a tfvars file.",
            examples: &[(
                r#"provider::terraform::encode_tfvars({ size = 2, on = true })"#,
                r#""on   = true\nsize = 2\n""#,
            )],
            body: encode_tfvars,
            ..ENCODER
        },
    ],
};

fn encode_tfvars(call: &Call, args: &[Value]) -> Result<Value, CallError> {
    if !args[0].is_wholly_known() {
        return Ok(Value::unknown(Type::String));
    }
    let dict = args[0].as_dict().ok_or(CallError::failed("the value must be an object or a map"))?;
    match dict.keys().iter().find(|key| !is_identifier(key)) {
        Some(key) => Err(CallError::failed(format!("{} cannot be the name of a variable", quote::hcl(key)))),
        None => Ok(hcl::encode_attributes(dict, call.budget)?.into()),
    }
}
