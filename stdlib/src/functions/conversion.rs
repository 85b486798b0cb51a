//! The functions that convert a value to a type.

use super::Family;
use crate::{CallError, Function, Param, Returns, Shape, Value, check_convertible, convert};

const VALUE: Param =
    Param::new("value", Shape::Any).allow_null().allow_unknown().allow_dynamic().allow_marked();

/// Declares the function that converts to `$shape`.
macro_rules! conversion {
    ($name:literal, $shape:expr, $summary:literal, $examples:expr) => {
        Function {
            name: $name,
            summary: $summary,
            examples: $examples,
            params: &[VALUE],
            returns: Returns::Fixed($shape),
            never_null: false,
            body: |_, args| convert_to(&args[0], $shape),
            ..Function::BASE
        }
    };
}

pub(super) const FAMILY: Family = Family {
    title: "Conversion",
    functions: &[
        conversion!(
            "tobool",
            Shape::Bool,
            r#"Converts "true", "false", "1" or "0" to a bool. A null stays null."#,
            &[(r#"tobool("true")"#, "true")]
        ),
        conversion!(
            "tolist",
            Shape::List(&Shape::Any),
            "Converts a tuple or set to a list, bringing its elements to one type.",
            &[(r#"tolist([1, "a"])[0]"#, r#""1""#), ("tolist(toset([2, 1]))[0]", "1")]
        ),
        conversion!(
            "tomap",
            Shape::Map(&Shape::Any),
            "Converts an object to a map, bringing its values to one type.",
            &[(r#"tomap({ a = true, b = "x" }).a"#, r#""true""#)]
        ),
        conversion!(
            "tonumber",
            Shape::Number,
            "Converts a string of decimal digits, with any fraction or exponent, to a number. A null stays null.",
            &[(r#"tonumber("1.5e3")"#, "1500")]
        ),
        conversion!(
            "toset",
            Shape::Set(&Shape::Any),
            "Converts a list or tuple to a set: its elements get one type, and lose their order and repeats.",
            &[(r#"[for x in toset(["b", 1, "b"]) : x]"#, r#"["1", "b"]"#)]
        ),
        conversion!(
            "tostring",
            Shape::String,
            "Converts a number or bool to a string. A null stays null.",
            &[("tostring(1.50)", r#""1.5""#)]
        ),
    ],
};

fn convert_to(value: &Value, shape: Shape) -> Result<Value, CallError> {
    let ty = shape.to_type();
    let converted = match value.unmark() {
        // Terraform forgets an unknown's element type and refinements here.
        (Value::Unknown(unknown), marks) => {
            check_convertible(unknown.ty(), &ty).map(|()| Value::unknown(ty).with_marks(marks))
        }
        _ => convert(value, &ty),
    };
    converted.map_err(|error| CallError::argument(0, error.to_string()))
}
