//! Functions that take elements by position.

use std::ops::Range;

use super::{container_param, list_param, sequence_like, wanted};
use crate::functions::arguments::{number_param, whole};
use crate::{Call, CallError, Function, Returns, Type, Value};

pub(super) const CHUNKLIST: Function = Function {
    name: "chunklist",
    summary: "Cuts a list into lists of the given size; the last may be shorter. Size 0 gives one chunk.",
    examples: &[("chunklist([1, 2, 3], 2)", "tolist([tolist([1, 2]), tolist([3])])")],
    params: &[list_param("list").allow_marked().moves_elements(), number_param("size").allow_marked()],
    returns: Returns::Computed(|args| Ok(Type::list(args[0].ty()))),
    body: chunklist,
    ..Function::BASE
};

fn chunklist(_: &Call, args: &[Value]) -> Result<Value, CallError> {
    let ((list, list_marks), (size, size_marks)) = (args[0].unmark(), args[1].unmark());
    let size = match usize::try_from(whole(size).map_err(CallError::Failed)?) {
        Ok(0) => usize::MAX,
        Ok(size) => size,
        Err(_) => return Err(CallError::failed("the size must not be negative")),
    };
    let chunks = list.elements().chunks(size).map(|chunk| sequence_like(list, chunk.to_vec()));
    Ok(Value::list(list.ty(), chunks.collect()).with_marks(list_marks | size_marks))
}

pub(super) const ELEMENT: Function = Function {
    name: "element",
    summary: "Gives the element at an index, wrapping around at either end of the list.",
    examples: &[(r#"element(["a", "b"], 3)"#, r#""b""#), (r#"element(["a", "b", "c"], -1)"#, r#""c""#)],
    params: &[container_param("list"), number_param("index")],
    returns: Returns::Computed(element_type),
    never_null: false,
    body: |_, args| match args[0].unmark() {
        (Value::List(items) | Value::Tuple(items), marks) => {
            Ok(items[wrapped_index(&args[1], items.len())?].clone().with_marks(marks))
        }
        (other, _) => Err(CallError::failed(has_no_positions(other))),
    },
    ..Function::BASE
};

fn element_type(args: &[Value]) -> Result<Type, CallError> {
    match args[0].ty() {
        Type::List(element) => Ok((*element).clone()),
        Type::Tuple(_) if !args[1].is_known() => Ok(Type::Dynamic),
        Type::Tuple(types) => Ok(types[wrapped_index(&args[1], types.len())?].clone()),
        _ => Err(CallError::failed(has_no_positions(&args[0]))),
    }
}

fn wrapped_index(index: &Value, length: usize) -> Result<usize, CallError> {
    let wrapped = whole(index).map_err(CallError::Failed)?.checked_rem_euclid(length as i64);
    wrapped.map(|index| index as usize).ok_or_else(|| CallError::failed("the list is empty"))
}

fn has_no_positions(value: &Value) -> String {
    let advice = if value.kind_name() == "set" { "; if any order will do, use tolist() on it" } else { "" };
    wanted("a list or tuple", value) + advice
}

pub(super) const SLICE: Function = Function {
    name: "slice",
    summary: "Gives the elements from the start index up to the end index, which is left out.",
    examples: &[(r#"slice(["a", "b", "c"], 1, 3)"#, r#"["b", "c"]"#)],
    params: &[container_param("list"), number_param("start_index"), number_param("end_index")],
    returns: Returns::Computed(|args| {
        Ok(match (slice_positions(args)?, args[0].ty()) {
            (Some(positions), Type::Tuple(types)) => Type::tuple(types[positions].to_vec()),
            (None, Type::Tuple(_)) => Type::Dynamic,
            (_, list) => list,
        })
    }),
    body: |_, args| {
        let (list, marks) = args[0].unmark();
        let positions = slice_positions(args)?.unwrap_or_default();
        Ok(sequence_like(list, list.elements()[positions].to_vec()).with_marks(marks))
    },
    ..Function::BASE
};

/// Checks as much as is known, and gives the positions if both indexes are.
fn slice_positions(args: &[Value]) -> Result<Option<Range<usize>>, CallError> {
    let length = match args[0].kind_name() {
        "list" if !args[0].is_known() => usize::MAX,
        "list" | "tuple" => args[0].length_range().0,
        _ => return Err(CallError::argument(0, has_no_positions(&args[0]))),
    };
    let position = |index: usize| {
        let given = whole(&args[index]).map_err(|message| CallError::argument(index, message))?;
        match usize::try_from(given) {
            Ok(position) if position <= length => Ok(position),
            Ok(_) => Err(CallError::argument(index, format!("{given} is past the list's length, {length}"))),
            Err(_) => Err(CallError::argument(index, "it must not be negative")),
        }
    };
    let if_known = |index: usize| args[index].is_known().then(|| position(index)).transpose();
    match if_known(1)?.zip(if_known(2)?) {
        Some((start, end)) if start > end => {
            Err(CallError::argument(1, "it must not be after the end index"))
        }
        positions => Ok(positions.map(|(start, end)| start..end)),
    }
}
