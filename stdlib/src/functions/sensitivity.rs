//! The functions that add, remove or test marks.

use super::Family;
use super::arguments::RETURNS_BOOL;
use crate::{Function, Marks, Param, Shape, Type, Value};

const BASE: Function = Function {
    params: &[Param::new("value", Shape::Any).allow_null().allow_unknown().allow_dynamic().allow_marked()],
    never_null: false,
    ..Function::BASE
};

pub(super) const FAMILY: Family = Family {
    title: "Sensitive and ephemeral values",
    functions: &[
        Function {
            name: "ephemeralasnull",
            summary: "Replaces each ephemeral part of a value with a null of the same type, so that the rest \
                      can be stored.",
            examples: &[("ephemeralasnull([1, terraform.applying])", "[1, tobool(null)]")],
            body: |_, args| Ok(ephemeral_as_null(&args[0])),
            ..BASE
        },
        Function {
            name: "issensitive",
            summary: "Tells whether the value itself is sensitive. A sensitive element does not count.",
            examples: &[("issensitive(sensitive(1))", "true"), ("issensitive([sensitive(1)])", "false")],
            returns: RETURNS_BOOL,
            body: |_, args| {
                let is_sensitive = args[0].marks().is_sensitive();
                Ok(if is_sensitive || args[0].is_known() {
                    is_sensitive.into()
                } else {
                    Value::unknown(Type::Bool)
                })
            },
            ..BASE
        },
        Function {
            name: "nonsensitive",
            summary: "Takes the sensitive mark off the value itself, so that it is shown. Its elements keep theirs.",
            examples: &[(r#"nonsensitive(length(sensitive("abc")))"#, "3")],
            body: |_, args| {
                let (value, marks) = args[0].unmark();
                Ok(value.clone().with_marks(marks.without(Marks::SENSITIVE)))
            },
            ..BASE
        },
        Function {
            name: "sensitive",
            summary: "Marks a value as sensitive, which hides it and whatever is computed from it.",
            examples: &[(r#"issensitive("key-${sensitive(1)}")"#, "true")],
            body: |_, args| Ok(args[0].clone().with_marks(Marks::SENSITIVE)),
            ..BASE
        },
    ],
};

fn ephemeral_as_null(value: &Value) -> Value {
    if !value.deep_marks().is_ephemeral() {
        return value.clone();
    }
    let (plain, marks) = value.unmark();
    let replaced = match plain {
        _ if !marks.is_ephemeral() => plain.map_elements(ephemeral_as_null),
        Value::Unknown(unknown) => Value::unknown_because(unknown.ty().clone(), unknown.cause().clone()),
        known => Value::Null(known.ty()),
    };
    replaced.with_marks(marks.without(Marks::EPHEMERAL))
}
