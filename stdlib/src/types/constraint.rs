//! Types as constraints: their dynamic parts and optional attributes.

use super::{ObjectType, Type, unify};

impl Type {
    /// Whether this is `constraint`, with any type in the place of each dynamic part.
    pub fn conforms_to(&self, constraint: &Type) -> bool {
        let all_conform = |types: &[Type], constraints: &[Type]| {
            types.len() == constraints.len() && types.iter().zip(constraints).all(|(a, b)| a.conforms_to(b))
        };
        match (self, constraint) {
            _ if !constraint.has_dynamic() => self == constraint,
            (_, Type::Dynamic) => true,
            (Type::List(a), Type::List(b)) | (Type::Set(a), Type::Set(b)) | (Type::Map(a), Type::Map(b)) => {
                a.conforms_to(b)
            }
            (Type::Tuple(a), Type::Tuple(b)) => all_conform(a, b),
            (Type::Object(_), Type::Object(b)) if b.is_open() => true,
            (Type::Object(a), Type::Object(b)) => a.names() == b.names() && all_conform(a.types(), b.types()),
            _ => false,
        }
    }

    /// The type that values have after conversion to this constraint.
    pub fn without_optional(&self) -> Type {
        let strip_all = |types: &[Type]| types.iter().map(Type::without_optional).collect();
        match self {
            _ if !self.has_optional() => self.clone(),
            Type::Tuple(types) => Type::tuple(strip_all(types)),
            Type::Object(object) => ObjectType::new(object.names().clone(), strip_all(object.types())).into(),
            other => other.with_element(other.element().map_or(Type::Dynamic, Type::without_optional)),
        }
    }

    /// The same kind of collection with another element type. Other types come back as they are.
    pub(crate) fn with_element(&self, element: Type) -> Type {
        match self {
            _ if self.element() == Some(&element) => self.clone(),
            Type::List(_) => Type::list(element),
            Type::Set(_) => Type::set(element),
            Type::Map(_) => Type::map(element),
            other => other.clone(),
        }
    }

    /// The types directly inside this one.
    pub(crate) fn parts(&self) -> &[Type] {
        match self {
            Type::Tuple(types) => types,
            Type::Object(object) => object.types(),
            other => other.element().map_or(&[], std::slice::from_ref),
        }
    }

    /// This constraint with its dynamic parts taken from `source`, a type that converts to it.
    pub(super) fn filled_from(&self, source: &Type) -> Type {
        match (self, source) {
            _ if source.is_dynamic() || self.is_primitive() || self == source => self.clone(),
            (Type::Dynamic, _) => source.clone(),
            (Type::Tuple(types), Type::Tuple(_)) => Type::tuple(
                types.iter().zip(source.parts()).map(|(ty, source)| ty.filled_from(source)).collect(),
            ),
            (Type::Object(object), Type::Object(_) | Type::Map(_)) => {
                let types = object.iter().map(|(name, ty)| {
                    let source =
                        if let Type::Object(source) = source { source.get(name) } else { source.element() };
                    ty.filled_from(source.unwrap_or(&Type::Dynamic))
                });
                ObjectType::new(object.names().clone(), types.collect()).open_if(object.is_open()).into()
            }
            // A map's elements need not suit an optional attribute, and Terraform then loses its parts.
            (Type::Tuple(_), _) => Type::tuple(vec![]),
            (Type::Object(_), _) => Type::object(vec![]),
            _ if matches!(self, Type::Map(_)) != matches!(source, Type::Map(_) | Type::Object(_)) => {
                self.clone()
            }
            _ => match (self.element(), unify(source.parts())) {
                (Some(element), Some(source)) => self.with_element(element.filled_from(&source)),
                _ => self.clone(),
            },
        }
    }
}
