//! What Terraform counts as one character: a grapheme cluster of Unicode 15.0.

use finl_unicode::grapheme_clusters::Graphemes;
use unicode_normalization::char::canonical_combining_class;
use unicode_normalization::{IsNormalized, is_nfc_quick};

/// Whether each byte is a cluster of its own, as in ASCII without CRLF.
pub fn is_bytewise(text: &str) -> bool {
    text.is_ascii() && memchr::memchr(b'\r', text.as_bytes()).is_none()
}

pub fn count(text: &str) -> usize {
    if is_bytewise(text) { text.len() } else { split(text).count() }
}

pub fn split(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = text;
    std::iter::from_fn(move || {
        let length = match rest.as_bytes() {
            [first, next, ..] if first.is_ascii() && next.is_ascii() && *first != b'\r' => 1,
            _ => Graphemes::new(rest).next()?.len(),
        };
        let cluster;
        (cluster, rest) = rest.split_at(length);
        Some(cluster)
    })
}

/// The first `count` clusters, or all of a shorter text.
pub fn take(text: &str, count: usize) -> &str {
    &text[..split(text).take(count).map(str::len).sum()]
}

/// The part of an NFC prefix that no text after it can change, by composing with it or joining its
/// last cluster.
pub fn safe_known_prefix(prefix: &str) -> &str {
    const DELIMITERS: &str = "-_:;/\\,.(){}[]|?!~ \t@#$%^&*+\"'";
    if !prefix.ends_with(starts_segment)
        && let Some(start) = prefix.rfind(starts_segment)
    {
        return &prefix[..start];
    }
    match split(prefix).last() {
        Some(last) if !(last.len() == 1 && DELIMITERS.contains(last)) => &prefix[..prefix.len() - last.len()],
        _ => prefix,
    }
}

/// Whether normalisation leaves the text before this character alone.
fn starts_segment(c: char) -> bool {
    canonical_combining_class(c) == 0 && is_nfc_quick(std::iter::once(c)) == IsNormalized::Yes
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_by_the_rules_of_unicode_15() {
        for (text, clusters) in [("abc", 3), ("a\r\nb", 3), ("नमस्ते", 4), ("👩‍👩‍👧x", 2), ("🇫🇷🇩🇪", 2), ("", 0)]
        {
            assert_eq!(count(text), clusters, "{text}");
        }
    }

    #[test]
    fn a_prefix_keeps_only_what_cannot_change() {
        for (prefix, safe) in [("ab", "a"), ("ab-", "ab-"), ("a1", "a"), ("a=", "a"), ("x👩‍", "x"), ("", "")]
        {
            assert_eq!(safe_known_prefix(prefix), safe);
        }
    }
}
