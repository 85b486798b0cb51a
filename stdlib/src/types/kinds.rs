//! The types themselves.

use std::fmt;
use std::ops::Deref;
use std::rc::Rc;

use crate::{Keys, Str};

/// A type, or a type constraint. Cheap to clone; shared parts compare equal at once.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    /// `any` in a constraint; the type of a bare `null`, or of an unknown whose type is unknown too.
    Dynamic,
    Bool,
    Number,
    String,
    List(Rc<Type>),
    Set(Rc<Type>),
    Map(Rc<Type>),
    Tuple(Rc<TupleType>),
    Object(Rc<ObjectType>),
}

/// The types of a tuple's elements.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct TupleType {
    types: Box<[Type]>,
    has_dynamic: bool,
}

/// The attributes of an object type, sorted by name.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct ObjectType {
    names: Keys,
    types: Box<[Type]>,
    /// One flag for each attribute, or empty if none is optional.
    optional: Box<[bool]>,
    has_dynamic: bool,
}

impl Type {
    pub fn list(element: Type) -> Type {
        Type::List(Rc::new(element))
    }

    pub fn set(element: Type) -> Type {
        Type::Set(Rc::new(element))
    }

    pub fn map(element: Type) -> Type {
        Type::Map(Rc::new(element))
    }

    pub fn tuple(types: Vec<Type>) -> Type {
        Type::Tuple(Rc::new(TupleType {
            has_dynamic: types.iter().any(Type::has_dynamic),
            types: types.into(),
        }))
    }

    pub fn object(attributes: Vec<(Str, Type)>) -> Type {
        let (names, types) = Keys::split(attributes);
        ObjectType::new(names, types).into()
    }

    /// The element type of a list, set or map.
    pub fn element(&self) -> Option<&Type> {
        if let Type::List(element) | Type::Set(element) | Type::Map(element) = self {
            Some(element)
        } else {
            None
        }
    }

    #[inline]
    pub fn is_dynamic(&self) -> bool {
        matches!(self, Type::Dynamic)
    }

    pub fn is_primitive(&self) -> bool {
        matches!(self, Type::Bool | Type::Number | Type::String)
    }

    /// Whether any part is dynamic.
    pub fn has_dynamic(&self) -> bool {
        match self {
            Type::Tuple(tuple) => tuple.has_dynamic,
            Type::Object(object) => object.has_dynamic,
            other => other.is_dynamic() || other.element().is_some_and(Type::has_dynamic),
        }
    }

    pub fn kind_name(&self) -> &'static str {
        match self {
            Type::Dynamic => "dynamic",
            Type::Bool => "bool",
            Type::Number => "number",
            Type::String => "string",
            Type::List(_) => "list",
            Type::Set(_) => "set",
            Type::Map(_) => "map",
            Type::Tuple(_) => "tuple",
            Type::Object(_) => "object",
        }
    }
}

/// A short name for messages, such as `list of string` or `object`. It names no attribute.
impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.kind_name())?;
        self.element().map_or(Ok(()), |element| write!(f, " of {element}"))
    }
}

impl Deref for TupleType {
    type Target = [Type];

    fn deref(&self) -> &[Type] {
        &self.types
    }
}

impl ObjectType {
    pub fn new(names: Keys, types: Vec<Type>) -> ObjectType {
        debug_assert_eq!(names.len(), types.len());
        let has_dynamic = types.iter().any(Type::has_dynamic);
        ObjectType { names, types: types.into(), optional: Box::default(), has_dynamic }
    }

    /// Takes one flag for each attribute, in the order of the names.
    pub fn with_optional(self, optional: Vec<bool>) -> ObjectType {
        ObjectType {
            optional: if optional.contains(&true) { optional.into() } else { Box::default() },
            ..self
        }
    }

    pub fn names(&self) -> &Keys {
        &self.names
    }

    pub fn types(&self) -> &[Type] {
        &self.types
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&Str, &Type)> + Clone {
        self.names.iter().zip(&self.types)
    }

    pub fn get(&self, name: &str) -> Option<&Type> {
        self.names.position(name).map(|position| &self.types[position])
    }

    pub fn has_optional(&self) -> bool {
        !self.optional.is_empty()
    }

    pub fn is_optional(&self, position: usize) -> bool {
        self.optional.get(position) == Some(&true)
    }
}

impl From<ObjectType> for Type {
    fn from(object: ObjectType) -> Type {
        Type::Object(Rc::new(object))
    }
}
