//! Reading a block of `terraform providers schema -json`, or of the embedded tables' short form of it.

use std::rc::Rc;

use tfsh_stdlib::{Dict, ObjectType, Str, Type, Value};

use super::{Member, Nested, Nesting, Schema, Syntax, Unset};
use crate::mock::values::{field, fit, text};

/// Finds an embedded block by its key.
pub type Shared<'a> = &'a dyn Fn(&str) -> Option<Rc<Schema>>;

/// A type in the notation of schemas and states, such as `["list", "string"]`.
pub fn type_from_json(json: &Value) -> Option<Type> {
    if let Some(name) = json.as_str() {
        let simple = [Type::String, Type::Number, Type::Bool, Type::Dynamic];
        return simple.into_iter().find(|ty| name == ty.kind_name());
    }
    let [kind, inner, ..] = &**json.as_seq()? else { return None };
    let types = || inner.elements().iter().map(type_from_json).collect::<Option<Vec<_>>>();
    match kind.as_str()?.as_str() {
        "list" => type_from_json(inner).map(Type::list),
        "set" => type_from_json(inner).map(Type::set),
        "map" => type_from_json(inner).map(Type::map),
        "tuple" => types().map(Type::tuple),
        "object" => Some(ObjectType::new(inner.as_dict()?.keys().clone(), types()?).into()),
        _ => None,
    }
}

/// `measured` is the embedded schema of the same block, which lends its defaults to one from a file.
pub fn block(json: &Value, measured: Option<&Schema>, shared: Shared) -> Option<Schema> {
    let entries = |name| field(json, name).and_then(Value::as_dict).into_iter().flat_map(Dict::iter);
    let lists = |list, name: &Str| {
        field(json, list).is_some_and(|names| names.elements().iter().any(|item| item.as_str() == Some(name)))
    };
    let twin = |name: &str| measured.and_then(|schema| schema.get(name));
    let mut members = Vec::new();
    for (name, json) in entries("attributes") {
        members.push((name.clone(), attribute(json, shared)?));
    }
    for (name, json) in entries("block_types") {
        let mut member = blocks(json, twin(name), shared)?;
        member.computed = lists("computed_blocks", name) || twin(name).is_some_and(|twin| twin.computed);
        members.push((name.clone(), member));
    }
    for (name, member) in &mut members {
        let unset = match field(json, "defaults") {
            None => twin(name).map_or(Unset::NotMeasured, |twin| twin.unset.clone()),
            Some(_) if lists("derived", name) => Unset::FromProvider,
            Some(defaults) => field(defaults, name).cloned().map_or(Unset::LeftAlone, Unset::Default),
        };
        member.unset = match unset {
            Unset::Default(value) => {
                fit(&value, &member.ty, &Value::Null).map_or(Unset::NotMeasured, Unset::Default)
            }
            other => other,
        };
    }
    Some(Schema::new(members))
}

fn argument(ty: Type) -> Member {
    Member {
        constraint: ty.clone(),
        ty,
        syntax: Syntax::Argument,
        nested: None,
        required: false,
        optional: true,
        computed: false,
        sensitive: false,
        write_only: false,
        unset: Unset::NotMeasured,
    }
}

fn attribute(json: &Value, shared: Shared) -> Option<Member> {
    let (letters, ty) = match json {
        Value::Tuple(short) => (short.first()?.as_str()?.as_str(), short.get(1)),
        full => ("", field(full, "type")),
    };
    let flag = |name: &str| letters.contains(&name[..1]) || field(json, name) == Some(&Value::Bool(true));
    let (required, optional) = (flag("required"), flag("optional"));
    let shape = match ty {
        Some(ty) if required || optional => settable(type_from_json(ty)?),
        Some(ty) => argument(type_from_json(ty)?),
        None => nested_attributes(field(json, "nested_type")?, shared)?,
    };
    let (computed, sensitive, write_only) = (flag("computed"), flag("sensitive"), flag("write_only"));
    Some(Member { required, optional, computed, sensitive, write_only, ..shape })
}

fn settable(ty: Type) -> Member {
    let nesting = if matches!(ty, Type::Set(_)) { Nesting::Set } else { Nesting::List };
    let (Type::List(element) | Type::Set(element)) = &ty else { return argument(ty) };
    let Type::Object(object) = &**element else { return argument(ty) };
    let members = object.iter().map(|(name, ty)| (name.clone(), settable(ty.clone())));
    let nested = Nested { nesting, schema: Rc::new(Schema::new(members.collect())), min: 0, max: usize::MAX };
    Member { syntax: Syntax::Either, nested: Some(nested), ..argument(ty) }
}

fn nested_attributes(json: &Value, shared: Shared) -> Option<Member> {
    let nested = nested(json, Rc::new(block(json, None, shared)?))?;
    let members = nested.schema.members().iter();
    let constraints = members.clone().map(|member| member.constraint.clone()).collect();
    let constraint = ObjectType::new(nested.schema.names().clone(), constraints)
        .with_optional(members.map(|member| !member.required).collect());
    let plain = argument(nested.nesting.around(nested.schema.ty.clone()));
    Some(Member { constraint: nested.nesting.around(constraint.into()), nested: Some(nested), ..plain })
}

fn blocks(json: &Value, twin: Option<&Member>, shared: Shared) -> Option<Member> {
    let measured = twin.and_then(|twin| twin.nested.as_ref()).map(|nested| &*nested.schema);
    let schema = match field(json, "block")? {
        Value::String(key) => shared(key)?,
        inline => Rc::new(block(inline, measured, shared)?),
    };
    let nested = nested(json, schema)?;
    // Blocks whose types may differ make a tuple or an object.
    let varies = nested.schema.ty.has_dynamic() && matches!(nested.nesting, Nesting::List | Nesting::Map);
    let ty = if varies { Type::Dynamic } else { nested.nesting.around(nested.schema.ty.clone()) };
    Some(Member { syntax: Syntax::Blocks, nested: Some(nested), ..argument(ty) })
}

fn nested(json: &Value, schema: Rc<Schema>) -> Option<Nested> {
    let nesting = match text(json, "nesting_mode")?.as_str() {
        "single" => Nesting::Single,
        "group" => Nesting::Group,
        "list" => Nesting::List,
        "set" => Nesting::Set,
        "map" => Nesting::Map,
        _ => return None,
    };
    let limit = |name| usize::try_from(field(json, name)?.as_number()?.to_i64()?).ok().filter(|n| *n > 0);
    let (min, max) = (limit("min_items").unwrap_or(0), limit("max_items").unwrap_or(usize::MAX));
    Some(Nested { nesting, schema, min, max })
}
