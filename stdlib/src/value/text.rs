//! Strings.

use std::borrow::Borrow;
use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Deref;

use ecow::EcoString;
use unicode_normalization::{IsNormalized, UnicodeNormalization, is_nfc_quick};

/// Text in Unicode's composed form (NFC), as every Terraform string is. Cheap to clone.
#[derive(Clone, Default, Eq)]
pub struct Str(EcoString);

impl Str {
    #[inline]
    pub fn new(text: &str) -> Str {
        if text.is_ascii() || is_nfc_quick(text.chars()) == IsNormalized::Yes {
            Str(text.into())
        } else {
            Str(text.nfc().collect())
        }
    }

    #[inline]
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl Deref for Str {
    type Target = str;

    #[inline]
    fn deref(&self) -> &str {
        &self.0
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
    fn from(text: String) -> Str {
        Str::new(&text)
    }
}

/// The order of `str`. Keys are short and mostly differ early, so a loop beats a call to `memcmp`.
#[inline(always)]
pub(super) fn compare(left: &str, right: &str) -> Ordering {
    const SHORT: usize = 16;
    let (left, right) = (left.as_bytes(), right.as_bytes());
    if left.len().min(right.len()) > SHORT {
        return left.cmp(right);
    }
    left.iter().zip(right).find(|(a, b)| a != b).map_or(left.len().cmp(&right.len()), |(a, b)| a.cmp(b))
}

impl Ord for Str {
    #[inline(always)]
    fn cmp(&self, other: &Str) -> Ordering {
        compare(self, other)
    }
}

impl PartialOrd for Str {
    #[inline(always)]
    fn partial_cmp(&self, other: &Str) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for Str {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.as_str().hash(state);
    }
}

impl PartialEq for Str {
    #[inline(always)]
    fn eq(&self, other: &Str) -> bool {
        *self == *other.as_str()
    }
}

impl PartialEq<str> for Str {
    #[inline(always)]
    fn eq(&self, other: &str) -> bool {
        self.len() == other.len() && compare(self, other).is_eq()
    }
}

impl PartialEq<&str> for Str {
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
