//! What a resource type holds, and what its provider does with each part.

mod catalog;
mod decode;
mod table;

use std::rc::Rc;

use tfsh_stdlib::{Keys, Marks, ObjectType, Str, Type, Value};

pub(super) use catalog::Catalog;
pub(super) use decode::type_from_json;

use super::values::rebuild;

/// The attributes and nested blocks of a resource type or of one of its blocks.
#[derive(Debug)]
pub struct Schema {
    names: Keys,
    members: Vec<Member>,
    pub ty: Type,
    has_sensitive: bool,
}

#[derive(Debug)]
pub struct Member {
    pub ty: Type,
    /// What an argument is converted to: `ty`, but with optional attributes where some may be left out.
    pub constraint: Type,
    pub syntax: Syntax,
    pub nested: Option<Nested>,
    pub required: bool,
    pub optional: bool,
    pub computed: bool,
    pub sensitive: bool,
    pub write_only: bool,
    pub unset: Unset,
}

/// How a member is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Syntax {
    Argument,
    Blocks,
    /// A list or set of objects, which Terraform also accepts as blocks.
    Either,
}

/// The objects inside a member.
#[derive(Debug)]
pub struct Nested {
    pub nesting: Nesting,
    pub schema: Rc<Schema>,
    pub min: usize,
    pub max: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Nesting {
    Single,
    /// Like `Single`, but never null.
    Group,
    List,
    Set,
    Map,
}

/// What a real plan was seen to do with a member that is not set.
#[derive(Clone, Debug)]
pub enum Unset {
    NotMeasured,
    LeftAlone,
    Default(Value),
    /// It takes the provider block's setting of the same name.
    FromProvider,
}

impl Schema {
    fn new(members: Vec<(Str, Member)>) -> Schema {
        let (names, members) = Keys::split(members);
        let types = members.iter().map(|member| member.ty.clone()).collect();
        let has_sensitive = members.iter().any(Member::has_sensitive);
        Schema { ty: ObjectType::new(names.clone(), types).into(), names, members, has_sensitive }
    }

    pub fn names(&self) -> &Keys {
        &self.names
    }

    /// In the order of the names.
    pub fn members(&self) -> &[Member] {
        &self.members
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&Str, &Member)> + Clone {
        self.names.iter().zip(&self.members)
    }

    pub fn get(&self, name: &str) -> Option<&Member> {
        self.names.position(name).map(|position| &self.members[position])
    }

    /// Takes one value for each member.
    pub(super) fn object(&self, values: Vec<Value>) -> Value {
        Value::object_with_keys(self.names.clone(), values)
    }

    /// Whether the type is built on the older plugin SDK, which gives every type an optional `id`.
    pub(super) fn is_legacy(&self) -> bool {
        self.get("id").is_some_and(|id| id.optional && id.computed)
    }

    /// Whether a sensitive member, at any depth, has this name.
    pub(super) fn has_sensitive_member(&self, name: &str) -> bool {
        let mut nested = self.members.iter().filter_map(|member| member.nested.as_ref());
        self.has_sensitive
            && (self.get(name).is_some_and(|member| member.sensitive)
                || nested.any(|nested| nested.schema.has_sensitive_member(name)))
    }

    /// Marks the parts of an object that the schema calls sensitive.
    pub(super) fn conceal(&self, object: &Value) -> Value {
        if !self.has_sensitive {
            return object.clone();
        }
        let (plain, marks) = object.unmark();
        let Some(dict) = plain.as_dict() else { return object.clone() };
        let conceal = |position: usize, value: &Value| match self.get(dict.keys()[position].as_str()) {
            Some(member) => member.conceal(value),
            None => value.clone(),
        };
        rebuild(plain, conceal).with_marks(marks)
    }
}

impl Member {
    /// Whether a configuration may give it a value.
    pub fn is_settable(&self) -> bool {
        self.required || self.optional
    }

    /// Whether it, or a part of it, may take an ephemeral value.
    pub(super) fn has_write_only(&self) -> bool {
        let inner = self.nested.as_ref().map_or(&[][..], |nested| nested.schema.members());
        self.write_only || inner.iter().any(Member::has_write_only)
    }

    fn has_sensitive(&self) -> bool {
        self.sensitive || self.nested.as_ref().is_some_and(|nested| nested.schema.has_sensitive)
    }

    fn conceal(&self, value: &Value) -> Value {
        match &self.nested {
            _ if self.sensitive => value.clone().with_marks(Marks::SENSITIVE),
            Some(nested) if nested.schema.has_sensitive => {
                nested.map_objects(value, |_, object| nested.schema.conceal(object))
            }
            _ => value.clone(),
        }
    }
}

impl Nested {
    pub fn is_single(&self) -> bool {
        matches!(self.nesting, Nesting::Single | Nesting::Group)
    }

    /// The member's value with each of its objects changed. `change` is also given the position.
    pub(super) fn map_objects(&self, value: &Value, mut change: impl FnMut(usize, &Value) -> Value) -> Value {
        let (plain, marks) = value.unmark();
        if self.is_single() && plain.as_seq().is_none() { change(0, plain) } else { rebuild(plain, change) }
            .with_marks(marks)
    }
}

impl Nesting {
    fn around(self, object: Type) -> Type {
        match self {
            Nesting::Single | Nesting::Group => object,
            Nesting::List => Type::list(object),
            Nesting::Set => Type::set(object),
            Nesting::Map => Type::map(object),
        }
    }
}
