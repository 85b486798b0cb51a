//! Functions that work on their arguments' expressions. The evaluator supplies their behaviour.

use super::Family;
use crate::{Function, Param, Returns, Shape};

const fn anything(name: &'static str) -> Param {
    Param::new(name, Shape::Any).allow_null().allow_unknown().allow_dynamic().allow_marked()
}

pub(super) const FAMILY: Family = Family {
    title: "Errors, types and unknowns",
    functions: &[
        Function {
            name: "can",
            summary: "Whether the expression evaluates without an error. Unknown if any part of its value is.",
            examples: &[(r#"can(tonumber("12"))"#, "true"), ("can({ a = 1 }.b)", "false")],
            params: &[anything("expression")],
            returns: Returns::Fixed(Shape::Bool),
            ..Function::BASE
        },
        Function {
            name: "convert",
            summary: "Converts a value to a type, written as in a variable's `type`.",
            examples: &[(r#"convert(["1", 2], list(number))"#, "tolist([1, 2])")],
            params: &[anything("value"), anything("type")],
            ..Function::BASE
        },
        Function {
            name: "try",
            summary: "The first argument that evaluates without an error. \
                      The result is wholly unknown if any part of that argument is.",
            examples: &[("try({ a = 1 }.b, 0)", "0"), ("try(null, 0)", "null")],
            variadic: Some(anything("expressions")),
            ..Function::BASE
        },
        Function {
            name: "type",
            summary: "Prints a value's type. It works at the prompt, not in a configuration.",
            examples: &[("type(keys(tomap({ a = 1 })))", r#"type(tolist(["b"]))"#)],
            params: &[anything("value")],
            ..Function::BASE
        },
        Function {
            name: "unknown",
            summary: "A value that is known after apply, of the given type if there is one. It is tfsh's own: \
                      it works at the prompt, in scripts and in mock files.",
            examples: &[("length([unknown(string), unknown()])", "2")],
            variadic: Some(anything("type")),
            ..Function::BASE
        },
    ],
};
