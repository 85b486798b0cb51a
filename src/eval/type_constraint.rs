//! Expressions that are read as types, such as `map(object({ port = optional(number, 80) }))`.

use std::collections::BTreeMap;

use tfsh_stdlib::{Defaults, Keys, ObjectType, Span, Str, Type, Value, convert};

use super::{Runtime, evaluate_constant, nearest};
use crate::syntax::{Call, Diagnostic, Expr, ExprKind, ObjectItem};

type Read<T> = Result<T, Vec<Diagnostic>>;

const PRIMITIVES: [&str; 4] = ["string", "number", "bool", "any"];

/// Each constructor, with an example of its one argument.
const CONSTRUCTORS: [(&str, &str); 5] = [
    ("list", "string"),
    ("set", "string"),
    ("map", "string"),
    ("object", "{ name = string }"),
    ("tuple", "[string, number]"),
];

/// The type that `expr` spells, and the defaults of its optional attributes.
pub fn type_constraint(expr: &Expr, runtime: &Runtime) -> Read<(Type, Defaults)> {
    if let ExprKind::Invalid(error) = &expr.kind {
        return Err(error.clone().into());
    }
    if let ExprKind::Call(call) = &expr.kind {
        return constructed(call, expr.span, runtime);
    }
    let ty = match expr.as_keyword().map(Str::as_str) {
        Some("string") => Type::String,
        Some("number") => Type::Number,
        Some("bool") => Type::Bool,
        Some("any") => Type::Dynamic,
        Some(word) => return Err(misused(word, expr.span).into()),
        None => {
            let detail = "A type is a bare word such as string, or a constructor such as list(string).";
            return Err(invalid(expr.span, detail).into());
        }
    };
    Ok((ty, Defaults::default()))
}

fn constructed(call: &Call, span: Span, runtime: &Runtime) -> Read<(Type, Defaults)> {
    let collection = |element, make: fn(Type) -> Type| {
        type_constraint(element, runtime).map(|(ty, defaults)| (make(ty), Defaults::collection(defaults)))
    };
    match (call.name.as_str(), call.arguments.as_slice()) {
        ("list", [element]) => collection(element, Type::list),
        ("set", [element]) => collection(element, Type::set),
        ("map", [element]) => collection(element, Type::map),
        ("object", [Expr { kind: ExprKind::Object(items), .. }]) => object(items, runtime),
        ("tuple", [Expr { kind: ExprKind::Tuple(items), .. }]) => {
            let elements = items.iter().map(|item| type_constraint(item, runtime));
            let (types, defaults) = elements.collect::<Read<(Vec<_>, Vec<_>)>>()?;
            Ok((Type::tuple(types), Defaults::tuple(defaults)))
        }
        (name, _) => Err(misused(name, span).into()),
    }
}

struct AttributeType {
    ty: Type,
    is_optional: bool,
    default: Option<Value>,
    inner: Defaults,
}

fn object(items: &[ObjectItem], runtime: &Runtime) -> Read<(Type, Defaults)> {
    let mut attributes = BTreeMap::new();
    for ObjectItem { key, value } in items {
        let is_bare = || !runtime.sources.get(key.span.file).slice(key.span).starts_with(['"', '\\', '<']);
        let Some(name) = key.as_string().filter(|_| is_bare()) else {
            return Err(invalid(key.span, "An attribute's name is a bare word, with no quotes.").into());
        };
        if attributes.insert(name, attribute(value, runtime)?).is_some() {
            return Err(invalid(key.span, format!("The attribute \"{name}\" is given twice.")).into());
        }
    }
    let types = attributes.values().map(|found| found.ty.clone()).collect();
    let optional = attributes.values().map(|found| found.is_optional).collect();
    let ty = ObjectType::new(Keys::shared(attributes.keys().copied()), types).with_optional(optional);
    let defaults = attributes.into_iter().map(|(name, found)| (name.clone(), found.default, found.inner));
    Ok((ty.into(), Defaults::object(defaults.collect())))
}

fn attribute(expr: &Expr, runtime: &Runtime) -> Read<AttributeType> {
    let (ty, is_optional, default) = match &expr.kind {
        ExprKind::Call(call) if call.name == "optional" => match call.arguments.as_slice() {
            [ty] => (ty, true, None),
            [ty, default] => (ty, true, Some(default)),
            _ => return Err(invalid(expr.span, "Write optional(TYPE) or optional(TYPE, DEFAULT).").into()),
        },
        _ => (expr, false, None),
    };
    let (ty, inner) = type_constraint(ty, runtime)?;
    let default = default.map(|default| default_value(default, &ty, runtime)).transpose()?;
    Ok(AttributeType { ty, is_optional, default, inner })
}

fn default_value(expr: &Expr, ty: &Type, runtime: &Runtime) -> Read<Value> {
    convert(&evaluate_constant(expr, runtime)?, ty).map_err(|problem| {
        let detail = format!("The default does not fit the attribute's type: {problem}.");
        Diagnostic::error("Invalid default value for optional attribute", detail).at(expr.span).into()
    })
}

/// The error for a word that is no type, or that has the wrong arguments.
fn misused(word: &str, span: Span) -> Diagnostic {
    if let Some((_, example)) = CONSTRUCTORS.iter().find(|(name, _)| *name == word) {
        return invalid(span, format!("This type takes one argument, as in {word}({example})."));
    }
    if PRIMITIVES.contains(&word) {
        return invalid(span, format!("Write {word} with no parentheses."));
    }
    if word == "optional" {
        return invalid(
            span,
            "Only an attribute can be optional, as in object({ name = optional(string) }).",
        );
    }
    let error = invalid(span, format!("There is no type called \"{word}\"."));
    match nearest(word, PRIMITIVES.into_iter().chain(CONSTRUCTORS.map(|(name, _)| name))) {
        Some(near) => error.hint(format!("Did you mean {near}?")),
        None => error.hint("The types are string, number, bool, any, list, set, map, object and tuple."),
    }
}

fn invalid(span: Span, detail: impl Into<String>) -> Diagnostic {
    Diagnostic::error("Invalid type specification", detail).at(span)
}
