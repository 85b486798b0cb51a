//! The type of a value.

use super::Value;
use crate::{ObjectType, Type};

impl Value {
    /// A tuple's or object's type is worked out on first use, in time linear in its size.
    pub fn ty(&self) -> Type {
        match self {
            Value::Null(ty) => ty.clone(),
            Value::Bool(_) => Type::Bool,
            Value::Number(_) => Type::Number,
            Value::String(_) => Type::String,
            Value::Unknown(unknown) => unknown.ty().clone(),
            Value::Marked(marked) => marked.value().ty(),
            Value::List(seq) | Value::Set(seq) | Value::Tuple(seq) => {
                seq.contents().ty.get_or_init(|| Type::tuple(types_of(seq))).clone()
            }
            Value::Map(dict) | Value::Object(dict) => {
                let of_object = || {
                    ObjectType::new(dict.keys().clone(), types_of(dict.values()))
                        .open_if(dict.open().is_some())
                        .into()
                };
                dict.contents().ty.get_or_init(of_object).clone()
            }
        }
    }

    /// The type, less the attribute names and tuple lengths of marked parts, which may be the secret.
    pub fn public_type(&self) -> Type {
        let ty = self.ty();
        let inner = self.elements().iter().map(Value::public_type);
        match &ty {
            _ if self.deep_marks().is_empty() => ty,
            _ if !self.marks().is_empty() => without_structure(&ty),
            Type::Tuple(_) => Type::tuple(inner.collect()),
            Type::Object(object) => {
                ObjectType::new(object.names().clone(), inner.collect()).open_if(object.is_open()).into()
            }
            _ if inner.clone().all(|item| Some(&item) == ty.element()) => ty,
            _ => without_structure(&ty),
        }
    }

    /// Whether the value's type is exactly `ty`. It builds no type.
    pub fn has_type(&self, ty: &Type) -> bool {
        let value = self.unmarked();
        if let Some(own) = value.contents().and_then(|contents| contents.ty.get()) {
            return own == ty;
        }
        let all_match = |items: &[Value], types: &[Type]| {
            items.len() == types.len() && items.iter().zip(types).all(|(item, ty)| item.has_type(ty))
        };
        match (value, ty) {
            (Value::Tuple(items), Type::Tuple(types)) => all_match(items, types),
            (Value::Object(dict), Type::Object(object)) => {
                !object.has_optional()
                    && dict.open().is_some() == object.is_open()
                    && dict.keys().same_as(object.names())
                    && all_match(dict.values(), object.types())
            }
            (Value::Tuple(_) | Value::Object(_), _) => false,
            (leaf, ty) => leaf.ty() == *ty,
        }
    }

    /// Whether this is a null or an unknown that has no type.
    #[inline]
    pub fn is_untyped(&self) -> bool {
        match self.unmarked() {
            Value::Null(ty) => ty.is_dynamic(),
            Value::Unknown(unknown) => unknown.ty().is_dynamic(),
            _ => false,
        }
    }

    /// The name of the value's kind of type, such as `tuple`, without working out the whole type.
    pub fn kind_name(&self) -> &'static str {
        match self.unmarked() {
            Value::Tuple(_) => "tuple",
            Value::Object(_) => "object",
            other => other.ty().kind_name(),
        }
    }
}

fn without_structure(ty: &Type) -> Type {
    match ty {
        Type::Tuple(_) | Type::Object(_) => Type::Dynamic,
        Type::List(element) => Type::list(without_structure(element)),
        Type::Set(element) => Type::set(without_structure(element)),
        Type::Map(element) => Type::map(without_structure(element)),
        primitive => primitive.clone(),
    }
}

/// Neighbours usually have one type; sharing it saves memory and makes comparing them instant.
fn types_of(items: &[Value]) -> Vec<Type> {
    let mut types: Vec<Type> = Vec::with_capacity(items.len());
    for item in items {
        types.push(types.last().filter(|last| item.has_type(last)).cloned().unwrap_or_else(|| item.ty()));
    }
    types
}
