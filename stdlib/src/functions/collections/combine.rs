//! Functions that join sequences into one.

use super::{collection_of, container_param, wanted};
use crate::{Call, CallError, Cause, Function, Marks, Returns, StepKind, Type, Value, convert, unify_values};

pub(super) const CONCAT: Function = Function {
    name: "concat",
    summary: "Joins lists end to end. The result is a list if all are lists with a common type, and else a tuple.",
    examples: &[(r#"concat(["a"], [], [1, true])"#, r#"["a", 1, true]"#)],
    variadic: Some(container_param("lists")),
    returns: Returns::Computed(concat_type),
    body: concat,
    ..Function::BASE
};

fn concat(call: &Call, args: &[Value]) -> Result<Value, CallError> {
    if args.is_empty() {
        return Err(CallError::failed("it needs at least one list"));
    }
    call.budget.allow(args.iter().fold(0, |total, arg| arg.summary().size().saturating_add(total)))?;
    let list_type = common_list_type(args);
    let mut items = Vec::with_capacity(args.iter().map(|arg| arg.unmarked().elements().len()).sum());
    let mut marks = Marks::NONE;
    for (index, arg) in args.iter().enumerate() {
        marks |= arg.marks();
        match (arg.unmarked(), &list_type) {
            (list, Some(ty)) => {
                let list =
                    convert(list, ty).map_err(|error| CallError::argument(index, error.to_string()))?;
                items.extend_from_slice(list.elements());
            }
            (Value::List(more) | Value::Tuple(more), None) => items.extend_from_slice(more),
            _ => return Err(not_a_list(index, arg)),
        }
    }
    Ok(collection_of(list_type.unwrap_or_else(|| Type::tuple(vec![])), items)?.with_marks(marks))
}

fn concat_type(args: &[Value]) -> Result<Type, CallError> {
    if let Some(list_type) = common_list_type(args) {
        return Ok(list_type);
    }
    let mut types = Vec::new();
    for (index, arg) in args.iter().enumerate() {
        match arg.ty() {
            Type::Tuple(more) => types.extend_from_slice(&more),
            Type::List(_) if !arg.is_known() => return Ok(Type::Dynamic),
            Type::List(element) => types.resize(types.len() + arg.length_range().0, (*element).clone()),
            _ => return Err(not_a_list(index, arg)),
        }
    }
    Ok(Type::tuple(types))
}

fn common_list_type(args: &[Value]) -> Option<Type> {
    args.iter().all(|arg| arg.kind_name() == "list").then(|| unify_values(args)).flatten()
}

fn not_a_list(index: usize, arg: &Value) -> CallError {
    let advice = if arg.kind_name() == "set" { "; use tolist() on it, or setunion()" } else { "" };
    CallError::argument(index, wanted("a list or tuple", arg) + advice)
}

pub(super) const FLATTEN: Function = Function {
    name: "flatten",
    summary: "Replaces each nested list, set or tuple with its elements, at any depth. It does not look inside \
              maps or objects. One nested list of unknown length makes the whole result unknown.",
    examples: &[
        ("flatten([[1, [2]], [], 3])", "[1, 2, 3]"),
        ("flatten([[{ ports = [80] }]])", "[{ ports = [80] }]"),
    ],
    params: &[container_param("list")],
    returns: Returns::Computed(|_| Ok(Type::Dynamic)),
    body: flatten,
    ..Function::BASE
};

fn flatten(call: &Call, args: &[Value]) -> Result<Value, CallError> {
    let list = &args[0];
    // Terraform checks the type only of a wholly known argument, and takes the values of any other map.
    if list.unmarked().as_seq().is_none() && list.is_wholly_known() {
        return Err(CallError::failed(wanted("a list, set or tuple", list)));
    }
    let mut flat = Flattened::default();
    flat.add_elements(list);
    let result = if flat.obstacles.is_empty() {
        Value::tuple(flat.items)
    } else {
        let cause = Cause::of(flat.obstacles).then(StepKind::WideningCall(FLATTEN.name), call.span);
        Value::unknown_because(Type::Dynamic, cause)
    };
    Ok(result.with_marks(flat.marks))
}

#[derive(Default)]
struct Flattened<'a> {
    items: Vec<Value>,
    marks: Marks,
    /// The values that may stand for any number of elements.
    obstacles: Vec<&'a Value>,
}

impl<'a> Flattened<'a> {
    fn add_elements(&mut self, container: &'a Value) {
        self.marks |= container.marks();
        let (least, greatest) = container.length_range();
        if least != greatest || !container.is_known() {
            return self.obstacles.push(container);
        }
        for item in container.unmarked().elements() {
            match item.unmarked() {
                Value::List(_) | Value::Set(_) | Value::Tuple(_) => self.add_elements(item),
                Value::Unknown(unknown) => match unknown.ty() {
                    Type::List(_) | Type::Set(_) | Type::Tuple(_) => self.add_elements(item),
                    // Terraform takes a marked unknown of no type for a single element.
                    Type::Dynamic if item.marks().is_empty() => self.obstacles.push(item),
                    _ => self.items.push(item.clone()),
                },
                _ => self.items.push(item.clone()),
            }
        }
    }
}
