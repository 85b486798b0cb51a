//! Which names can be written without quotes.

/// Whether a name may start with this character.
#[inline]
pub fn starts_identifier(character: char) -> bool {
    character == '_' || unicode_ident::is_xid_start(character)
}

/// Whether this character may follow the first of a name.
#[inline]
pub fn continues_identifier(character: char) -> bool {
    character == '-' || unicode_ident::is_xid_continue(character)
}

/// Whether all of `text` is one name.
pub fn is_identifier(text: &str) -> bool {
    let mut characters = text.chars();
    characters.next().is_some_and(starts_identifier) && characters.all(continues_identifier)
}
