//! Why a value cannot be converted.

use std::fmt;

use crate::{Str, Type};

/// A failed conversion. It quotes no value, and no key of a marked value.
#[derive(Clone, Debug)]
pub struct ConvertError(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    /// From the inside out.
    path: Vec<PathStep>,
    problem: Problem,
}

#[derive(Clone, Debug)]
pub(super) enum PathStep {
    Index(usize),
    Key(Str),
    Attribute(Str),
    EachElement,
}

#[derive(Clone, Debug)]
pub(super) enum Problem {
    Mismatch {
        have: String,
        want: Type,
    },
    TupleLength {
        have: usize,
        want: usize,
    },
    MissingAttribute(Str),
    /// The elements have no common type; names the kind of collection wanted.
    MixedElements(&'static str),
    NotNumber,
    NumberOutOfRange(crate::number::NumberError),
    NotBool,
}

impl From<Problem> for ConvertError {
    fn from(problem: Problem) -> ConvertError {
        ConvertError(Box::new(Details { path: Vec::new(), problem }))
    }
}

impl ConvertError {
    pub(super) fn mismatch(have: impl fmt::Display, want: &Type) -> ConvertError {
        Problem::Mismatch { have: have.to_string(), want: want.clone() }.into()
    }

    pub(super) fn inside(mut self, step: PathStep) -> ConvertError {
        self.0.path.push(step);
        self
    }

    /// Forgets where in the value the problem lies, since the keys on the way may be secret.
    pub fn without_path(mut self) -> ConvertError {
        self.0.path.clear();
        self
    }
}

/// A lower-case phrase, such as `element 2: attribute "port": a number is required`.
impl fmt::Display for ConvertError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for step in self.0.path.iter().rev() {
            match step {
                PathStep::Index(index) => write!(f, "element {index}: "),
                PathStep::Key(key) => write!(f, "element {key:?}: "),
                PathStep::Attribute(name) => write!(f, "attribute {name:?}: "),
                PathStep::EachElement => f.write_str("each element: "),
            }?;
        }
        match &self.0.problem {
            Problem::Mismatch { have, want } => {
                let want = want.to_string().replace(" of dynamic", "");
                write!(f, "{} is required, but this is {}", with_article(&want), with_article(have))
            }
            Problem::TupleLength { have, want } => {
                write!(f, "a tuple of length {want} is required, but this one has length {have}")
            }
            Problem::MissingAttribute(name) => write!(f, "attribute {name:?} is required"),
            Problem::MixedElements(kind) => {
                write!(f, "all elements of a {kind} must have one type, and these have none in common")
            }
            Problem::NotNumber => {
                f.write_str("a number is required, and this string is not a decimal number")
            }
            Problem::NumberOutOfRange(error) => error.fmt(f),
            Problem::NotBool => {
                f.write_str(r#"a bool is required, and this string is not "true" or "false" in lower case"#)
            }
        }
    }
}

impl std::error::Error for ConvertError {}

/// Puts "a" or "an" before the name of a type.
pub fn with_article(name: &str) -> String {
    format!("{} {name}", if name.starts_with('o') { "an" } else { "a" })
}
