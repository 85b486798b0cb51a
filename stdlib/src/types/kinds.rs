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
    extent: Extent,
}

/// The attributes of an object type, sorted by name.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct ObjectType {
    names: Keys,
    types: Box<[Type]>,
    /// One flag for each attribute, or empty if none is optional.
    optional: Box<[bool]>,
    /// Whether there may be other attributes, of any type.
    is_open: bool,
    extent: Extent,
}

/// What a type remembers about its parts, since shared ones can be too many to visit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Extent {
    has_dynamic: bool,
    has_optional: bool,
    pub depth: u16,
    /// How many types it would hold if none were shared.
    pub parts: u32,
}

impl Extent {
    fn around(types: &[Type]) -> Extent {
        types.iter().map(Type::extent).fold(Extent::default(), |all, one| Extent {
            has_dynamic: all.has_dynamic || one.has_dynamic,
            has_optional: all.has_optional || one.has_optional,
            depth: all.depth.max(one.depth.saturating_add(1)),
            parts: all.parts.saturating_add(one.parts).saturating_add(1),
        })
    }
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
        Type::Tuple(Rc::new(TupleType { extent: Extent::around(&types), types: types.into() }))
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
        self.extent().has_dynamic
    }

    pub(crate) fn extent(&self) -> Extent {
        match self {
            Type::Tuple(tuple) => tuple.extent,
            Type::Object(object) => object.extent,
            Type::List(element) | Type::Set(element) | Type::Map(element) => {
                Extent::around(std::slice::from_ref(element))
            }
            leaf => Extent { has_dynamic: leaf.is_dynamic(), ..Extent::default() },
        }
    }

    /// Whether any part has an optional attribute.
    pub(super) fn has_optional(&self) -> bool {
        self.extent().has_optional
    }

    /// Whether this is an object type that may have attributes besides those listed.
    pub fn is_open(&self) -> bool {
        matches!(self, Type::Object(object) if object.is_open)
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
        let extent = Extent::around(&types);
        ObjectType { names, types: types.into(), optional: Box::default(), is_open: false, extent }
    }

    pub fn open_if(mut self, is_open: bool) -> ObjectType {
        self.is_open = is_open;
        self.extent.has_dynamic |= is_open;
        self
    }

    pub fn is_open(&self) -> bool {
        self.is_open
    }

    /// Like [`ObjectType::get`], but an open type has every attribute.
    pub fn attribute(&self, name: &str) -> Option<&Type> {
        self.get(name).or(self.is_open.then_some(&Type::Dynamic))
    }

    /// Takes one flag for each attribute, in the order of the names.
    pub fn with_optional(mut self, optional: Vec<bool>) -> ObjectType {
        if optional.contains(&true) {
            self.optional = optional.into();
            self.extent.has_optional = true;
        }
        self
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
