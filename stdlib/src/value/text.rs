//! Strings.

use std::borrow::Borrow;
use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::rc::Rc;

use unicode_normalization::{UnicodeNormalization, is_nfc};

use super::short_text::ShortText;

/// From this length on, a `String` is kept as it is, since a second allocation costs less than a copy.
const ADOPTED_LENGTH: usize = 4096;

/// Text in Unicode's composed form (NFC), as every Terraform string is. Cheap to clone.
#[derive(Clone)]
pub struct Str(Repr);

#[derive(Clone)]
enum Repr {
    /// Every text that fits.
    Short(ShortText),
    Copied(Rc<str>),
    Adopted(Rc<String>),
}

impl Str {
    #[inline]
    pub fn new(text: &str) -> Str {
        match ShortText::new(text) {
            Some(short) if short.is_ascii() => Str(Repr::Short(short)),
            _ => Str::uncommon(text),
        }
    }

    fn uncommon(text: &str) -> Str {
        if is_composed(text) { Str::composed(text) } else { Str::composed(&text.nfc().collect::<String>()) }
    }

    fn composed(text: &str) -> Str {
        Str(ShortText::new(text).map_or_else(|| Repr::Copied(text.into()), Repr::Short))
    }

    #[inline]
    pub fn as_str(&self) -> &str {
        match &self.0 {
            Repr::Short(short) => short.as_str(),
            Repr::Copied(text) => text,
            Repr::Adopted(text) => text,
        }
    }
}

fn is_composed(text: &str) -> bool {
    text.is_ascii() || is_nfc(text)
}

impl Default for Str {
    fn default() -> Str {
        Str::new("")
    }
}

impl Deref for Str {
    type Target = str;

    #[inline]
    fn deref(&self) -> &str {
        self.as_str()
    }
}

impl Borrow<str> for Str {
    fn borrow(&self) -> &str {
        self
    }
}

impl From<&str> for Str {
    #[inline]
    fn from(text: &str) -> Str {
        Str::new(text)
    }
}

impl From<String> for Str {
    #[inline]
    fn from(text: String) -> Str {
        if text.len() >= ADOPTED_LENGTH && is_composed(&text) {
            Str(Repr::Adopted(Rc::new(text)))
        } else {
            Str::new(&text)
        }
    }
}

impl PartialEq for Str {
    #[inline]
    fn eq(&self, other: &Str) -> bool {
        match (&self.0, &other.0) {
            (Repr::Short(left), Repr::Short(right)) => left.rank() == right.rank(),
            _ => self.as_str() == other.as_str(),
        }
    }
}

impl Eq for Str {}

impl Ord for Str {
    #[inline]
    fn cmp(&self, other: &Str) -> Ordering {
        match (&self.0, &other.0) {
            (Repr::Short(left), Repr::Short(right)) => left.rank().cmp(&right.rank()),
            _ => self.as_str().cmp(other),
        }
    }
}

impl PartialOrd for Str {
    #[inline]
    fn partial_cmp(&self, other: &Str) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for Str {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.as_str().hash(state);
    }
}

impl PartialEq<str> for Str {
    #[inline]
    fn eq(&self, other: &str) -> bool {
        self.as_str() == other
    }
}

impl PartialEq<&str> for Str {
    #[inline]
    fn eq(&self, other: &&str) -> bool {
        self.as_str() == *other
    }
}

impl fmt::Display for Str {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self)
    }
}

impl fmt::Debug for Str {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_length_keeps_its_text_and_its_order() {
        let stems = (0..30).chain([ADOPTED_LENGTH]).map(|length| "abcdefghijk".chars().cycle().take(length));
        let texts: Vec<String> = stems
            .flat_map(|stem| ["", "\0", "z", "é"].map(|end| stem.clone().chain(end.chars()).collect()))
            .collect();
        for left in &texts {
            assert_eq!(Str::new(left).as_str(), left);
            for right in &texts {
                let (a, b) = (Str::new(left), Str::from(right.clone()));
                assert_eq!((a.cmp(&b), a == b), (left.cmp(right), left == right), "{left:?} {right:?}");
            }
        }
    }

    #[test]
    fn text_of_any_length_is_composed() {
        for length in [0, 21, 22, ADOPTED_LENGTH] {
            let stem = "a".repeat(length);
            assert_eq!(Str::from(format!("{stem}e\u{301}")), Str::new(&format!("{stem}é")));
        }
    }
}
