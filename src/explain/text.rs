//! Small pieces of an explanation.

use tfsh_stdlib::Span;

use crate::render::{Markup, Sink, Style};
use crate::syntax::Sources;

const SNIPPET_WIDTH: usize = 72;

/// The source on one line, with its secrets masked, cut in the middle if it is long.
pub fn snippet(sources: &Sources, span: Span) -> String {
    let text = sources.shown(span);
    let lines: Vec<_> = text.lines().map(str::trim).collect();
    let text: Vec<char> = lines.join(" ").chars().collect();
    if text.len() <= SNIPPET_WIDTH {
        return text.into_iter().collect();
    }
    let (start, end) = (&text[..SNIPPET_WIDTH - 27], &text[text.len() - 24..]);
    start.iter().chain(&['.'; 3]).chain(end).collect()
}

/// The line that `span` is on, with its secrets masked and its gaps closed, unless it is long.
pub fn short_line(sources: &Sources, span: Span) -> Option<String> {
    let line = sources.get(span.file).line_range(span.start as usize);
    if line.len() > 2 * SNIPPET_WIDTH {
        return None;
    }
    let text = sources.shown(Span { start: line.start as u32, end: line.end as u32, ..span });
    let text = match text.split_once(" = ") {
        Some((name, value)) => format!("{} = {}", name.trim(), value.trim()),
        None => text.trim().to_owned(),
    };
    (text.chars().count() <= SNIPPET_WIDTH).then_some(text)
}

/// Such as `1 instance` or `3 instances`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The first few of `total` items, as in `a, b and 5 more`.
pub fn some_of(items: impl IntoIterator<Item = impl ToString>, shown: usize, total: usize) -> String {
    let mut items: Vec<_> = items.into_iter().take(shown).map(|item| item.to_string()).collect();
    let last = if total > items.len() { Some(format!("{} more", total - items.len())) } else { items.pop() };
    match last {
        Some(last) if !items.is_empty() => format!("{} and {last}", items.join(", ")),
        last => last.unwrap_or_default(),
    }
}

/// The text without its `[...]` parts.
pub fn without_keys(address: &str) -> String {
    let (mut in_key, mut in_quotes, mut is_escaped) = (false, false, false);
    let is_outside = |character: &char| {
        let was_in_key = in_key;
        match character {
            _ if std::mem::take(&mut is_escaped) => {}
            '\\' => is_escaped = in_quotes,
            '"' if in_key => in_quotes = !in_quotes,
            '[' | ']' if !in_quotes => in_key = *character == '[',
            _ => {}
        }
        !was_in_key && !in_key
    };
    address.chars().filter(is_outside).collect()
}

/// Lines whose parts start in the same columns.
#[derive(Default)]
pub struct Columns(Vec<Vec<(Style, String)>>);

impl Columns {
    /// A longer part pushes the rest of its own line along, and no other.
    const MAX_WIDTH: usize = 76;

    pub fn push(&mut self, parts: impl IntoIterator<Item = (Style, String)>) {
        self.0.push(parts.into_iter().collect());
    }

    pub fn rows(&self) -> usize {
        self.0.len()
    }

    pub fn write(&self, out: &mut Markup) {
        let width = |column: usize| {
            let lengths =
                self.0.iter().filter(|row| row.len() > column + 1).map(|row| row[column].1.chars().count());
            lengths.filter(|length| *length <= Self::MAX_WIDTH).max().unwrap_or(0)
        };
        let widths: Vec<_> = (0..self.0.iter().map(Vec::len).max().unwrap_or(0)).map(width).collect();
        for row in &self.0 {
            let mut gap = 2;
            for ((style, text), width) in row.iter().zip(&widths) {
                if !text.is_empty() {
                    out.spaces(std::mem::take(&mut gap));
                    out.push(*style, text);
                }
                gap += width.saturating_sub(text.chars().count()) + 2;
            }
            out.plain("\n");
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_may_hold_brackets_and_quotes() {
        assert_eq!(without_keys(r#"module.a["x]\" y"].b.c[0] d.e"#), "module.a.b.c d.e");
    }

    #[test]
    fn a_list_counts_what_it_leaves_out() {
        assert_eq!(some_of(["a"], 2, 1), "a");
        assert_eq!(some_of(["a", "b"], 2, 2), "a and b");
        assert_eq!(some_of(["a", "b", "c"], 2, 9), "a, b and 7 more");
    }
}
