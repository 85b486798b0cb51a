//! Changing case as Go does: one character for one, with no regard to context, by Unicode 15.0.

pub(super) fn upper(text: &str) -> String {
    if text.is_ascii() { text.to_ascii_uppercase() } else { text.chars().map(to_upper).collect() }
}

pub(super) fn lower(text: &str) -> String {
    if text.is_ascii() { text.to_ascii_lowercase() } else { text.chars().map(to_lower).collect() }
}

pub(super) fn title(text: &str) -> String {
    let mut starts_word = true;
    let change = |c: char| {
        let changed = if starts_word { to_title(c) } else { c };
        starts_word = c.is_whitespace() || (c.is_ascii() && !c.is_ascii_alphanumeric() && c != '_');
        changed
    };
    text.chars().map(change).collect()
}

fn to_upper(c: char) -> char {
    let shifted = |by: u32| char::from_u32(c as u32 + by).unwrap_or(c);
    match c {
        // Greek letters with a subscript iota have a one-character form besides the longer one.
        '\u{1F80}'..='\u{1F87}' | '\u{1F90}'..='\u{1F97}' | '\u{1FA0}'..='\u{1FA7}' => shifted(8),
        '\u{1FB3}' | '\u{1FC3}' | '\u{1FF3}' => shifted(9),
        _ if c.to_uppercase().len() > 1 => c,
        _ => c.to_uppercase().next().filter(|&capital| !is_recent_capital(capital)).unwrap_or(c),
    }
}

fn to_lower(c: char) -> char {
    c.to_lowercase().next().filter(|_| !is_recent_capital(c)).unwrap_or(c)
}

fn to_title(c: char) -> char {
    match c {
        'Ǆ'..='ǆ' => 'ǅ',
        'Ǉ'..='ǉ' => 'ǈ',
        'Ǌ'..='ǌ' => 'ǋ',
        'Ǳ'..='ǳ' => 'ǲ',
        // Georgian has capitals, but does not start words with them.
        '\u{10D0}'..='\u{10FF}' => c,
        _ => to_upper(c),
    }
}

/// Capitals that Unicode added after version 15.0.
fn is_recent_capital(c: char) -> bool {
    matches!(c, '\u{1C89}' | '\u{A7CB}'..='\u{A7CE}' | '\u{A7D2}' | '\u{A7D4}' | '\u{A7DA}'..='\u{A7DC}'
        | '\u{10D50}'..='\u{10D65}' | '\u{16EA0}'..='\u{16EB8}')
}
