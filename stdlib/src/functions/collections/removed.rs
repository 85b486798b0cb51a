//! Functions that Terraform still knows by name, only to say what replaced them.

use super::any_param;
use crate::{CallError, Function};

const BASE: Function = Function {
    variadic: Some(any_param("values").allow_null().allow_unknown().allow_dynamic()),
    ..Function::BASE
};

pub(in crate::functions) const REMOVED: &[Function] = &[
    Function {
        name: "list",
        body: |_, _| Err(CallError::failed("Terraform 0.12 replaced this function; write tolist([a, b])")),
        ..BASE
    },
    Function {
        name: "map",
        body: |_, _| {
            Err(CallError::failed("Terraform 0.12 replaced this function; write tomap({ key = value })"))
        },
        ..BASE
    },
];
