//! Every combination of the elements of several collections.

use super::{any_param, collection_of, wanted};
use crate::{
    Call, CallError, ELEMENT_SIZE, Function, Marks, Range, Type, Value, convert, unify, unify_values,
};

/// Terraform bounds an unknown product's length only while each factor, and the product, stay within these.
const MAX_BOUNDED_FACTOR: usize = 1024;
const MAX_BOUNDED_PRODUCT: usize = 2048;

pub(super) const SETPRODUCT: Function = Function {
    name: "setproduct",
    summary: "Gives every combination of one element from each argument, as tuples. The result is a list if \
              all the arguments are lists or tuples, and else a set.",
    examples: &[(r#"setproduct(["a", "b"], [1, 2])"#, r#"tolist([["a", 1], ["a", 2], ["b", 1], ["b", 2]])"#)],
    variadic: Some(any_param("sets").allow_marked().allow_unknown()),
    body: setproduct,
    ..Function::BASE
};

fn setproduct(call: &Call, args: &[Value]) -> Result<Value, CallError> {
    if args.len() < 2 {
        return Err(CallError::failed("it needs at least two lists or sets"));
    }
    let types: Vec<Type> = args.iter().enumerate().map(element_type).collect::<Result<_, _>>()?;
    let has_set = args.iter().any(|arg| arg.kind_name() == "set");
    let ty = if has_set { Type::set } else { Type::list }(Type::tuple(types.clone()));
    let marks = args.iter().fold(Marks::NONE, |marks, arg| marks | arg.marks());
    let has_known_length = |arg: &Value| arg.is_known() && arg.length_range().0 == arg.length_range().1;
    if !args.iter().all(has_known_length) {
        return Ok(Value::unknown_in(ty, length_bounds(args)).with_marks(marks));
    }
    if args.iter().any(|arg| arg.unmarked().elements().is_empty()) {
        return Ok(Value::sequence(ty, vec![]).with_marks(marks));
    }
    let factors: Vec<Vec<Value>> =
        args.iter().zip(&types).map(converted_elements).collect::<Result<_, _>>()?;
    Ok(collection_of(ty, combinations(call, &factors)?)?.with_marks(marks))
}

fn element_type((index, arg): (usize, &Value)) -> Result<Type, CallError> {
    let common = match arg.unmarked() {
        Value::Tuple(items) if !items.is_empty() => unify_values(&items[..]),
        _ => match arg.ty() {
            Type::List(element) | Type::Set(element) => Some((*element).clone()),
            Type::Tuple(types) if types.is_empty() => Some(Type::Dynamic),
            Type::Tuple(types) => unify(types.iter()),
            ty => {
                let is_map = matches!(ty, Type::Map(_) | Type::Object(_));
                let advice = if is_map { "; use keys() or values() on it" } else { "" };
                return Err(CallError::argument(index, wanted("a list or set", arg) + advice));
            }
        },
    };
    common.ok_or_else(|| CallError::argument(index, "its elements have no common type"))
}

fn converted_elements((arg, ty): (&Value, &Type)) -> Result<Vec<Value>, CallError> {
    let converted = arg.unmarked().elements().iter().map(|item| convert(item, ty));
    converted.collect::<Result<_, _>>().map_err(|error| CallError::failed(error.to_string()))
}

/// Terraform's bounds. The lower one is 1 even where a factor may turn out empty.
fn length_bounds(args: &[Value]) -> Range {
    let greatest = args.iter().map(|arg| arg.promised_length().1).try_fold(1, |product, factor| {
        (factor <= MAX_BOUNDED_FACTOR)
            .then(|| product * factor)
            .filter(|&product| product <= MAX_BOUNDED_PRODUCT)
    });
    greatest.map_or(Range::Any, |max| Range::Length { min: max.min(1), max })
}

/// No factor is empty. The last one varies fastest.
fn combinations(call: &Call, factors: &[Vec<Value>]) -> Result<Vec<Value>, CallError> {
    let count = factors.iter().fold(1_usize, |count, factor| count.saturating_mul(factor.len()));
    let mean_size = |factor: &Vec<Value>| {
        factor.iter().map(|item| item.summary().size()).sum::<u64>() / factor.len() as u64
    };
    let tuple_size = ELEMENT_SIZE + factors.iter().map(mean_size).sum::<u64>();
    call.budget.allow(tuple_size.saturating_mul(count as u64))?;
    call.budget.spend(ELEMENT_SIZE * (count * factors.len()) as u64)?;

    let mut tuples = Vec::with_capacity(count);
    let mut positions = vec![0; factors.len()];
    for _ in 0..count {
        call.budget.poll()?;
        tuples.push(Value::tuple(
            factors.iter().zip(&positions).map(|(factor, &at)| factor[at].clone()).collect(),
        ));
        for (position, factor) in positions.iter_mut().zip(factors).rev() {
            *position += 1;
            if *position < factor.len() {
                break;
            }
            *position = 0;
        }
    }
    Ok(tuples)
}
