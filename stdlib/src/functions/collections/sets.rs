//! Union, intersection and difference.

use crate::{CallError, Function, Param, Returns, Shape, Type, Value, convert, unify};

const fn set_param(name: &'static str) -> Param {
    Param::new(name, Shape::Set(&Shape::Any)).allow_dynamic()
}

const BASE: Function = Function {
    params: &[set_param("first_set")],
    variadic: Some(set_param("other_sets")),
    returns: Returns::Computed(common_type),
    ..Function::BASE
};

pub(super) const SETUNION: Function = Function {
    name: "setunion",
    summary: "Gives the elements that are in any of the sets, converted to one type.",
    examples: &[(r#"setunion(["a", "b"], ["b", 1])"#, r#"toset(["1", "a", "b"])"#)],
    body: |call, args| {
        call.budget.allow(args.iter().fold(0, |total, arg| arg.summary().size().saturating_add(total)))?;
        let sets: Vec<Value> = converted(args, &common_type(args)?).collect::<Result<_, _>>()?;
        let items = sets.iter().flat_map(Value::elements).cloned().collect();
        Ok(Value::set_of_type(only_type(&sets)?, items))
    },
    ..BASE
};

pub(super) const SETINTERSECTION: Function = Function {
    name: "setintersection",
    summary: "Gives the elements that are in all of the sets, converted to one type.",
    examples: &[(r#"setintersection(["a", "b"], ["b", "c"])"#, r#"toset(["b"])"#)],
    body: |_, args| filter_first(args, true),
    ..BASE
};

pub(super) const SETSUBTRACT: Function = Function {
    name: "setsubtract",
    summary: "Gives the elements of the first set that are not in the second.",
    examples: &[(r#"setsubtract(["a", "b"], ["b", "c"])"#, r#"toset(["a"])"#)],
    params: &[set_param("a"), set_param("b")],
    variadic: None,
    body: |_, args| filter_first(args, false),
    ..BASE
};

/// Keeps the first set's elements that are in all the others, or in none of them.
fn filter_first(args: &[Value], keeps_shared: bool) -> Result<Value, CallError> {
    let (ty, mut sets) = (common_type(args)?, Vec::new());
    for set in converted(args, &ty) {
        match set? {
            set if set.is_wholly_known() => sets.push(set),
            _ => return Ok(Value::unknown(ty.clone())),
        }
    }
    if keeps_shared {
        // The work is then bounded by the smallest set.
        sets.sort_by_key(|set| set.elements().len());
    }
    let others = || sets[1..].iter().filter_map(Value::as_seq);
    let is_kept = |item: &&Value| others().all(|other| other.position(item).is_some() == keeps_shared);
    Ok(Value::sequence(only_type(&sets)?, sets[0].elements().iter().filter(is_kept).cloned().collect()))
}

/// Sets still differ after conversion where their common type has dynamic parts. Terraform panics then.
fn only_type(sets: &[Value]) -> Result<Type, CallError> {
    let ty = sets[0].ty();
    if sets.iter().all(|set| set.has_type(&ty)) {
        return Ok(ty);
    }
    Err(CallError::failed("the sets differ in type, since one has a null or empty part of no type"))
}

fn converted(args: &[Value], ty: &Type) -> impl Iterator<Item = Result<Value, CallError>> {
    args.iter()
        .enumerate()
        .map(|(index, set)| convert(set, ty).map_err(|error| CallError::argument(index, error.to_string())))
}

/// An empty set of no type has no say.
fn common_type(args: &[Value]) -> Result<Type, CallError> {
    let is_blank = |set: &&Value| {
        set.as_seq().is_some_and(|items| items.is_empty() && items.element_type().is_dynamic())
    };
    if args.iter().all(|set| is_blank(&set)) {
        return Ok(args[0].ty());
    }
    let types: Vec<Type> = args.iter().filter(|set| !is_blank(set)).map(Value::ty).collect();
    unify(types.iter().filter_map(Type::element))
        .map(Type::set)
        .ok_or_else(|| CallError::failed("the elements of the sets have no common type"))
}
