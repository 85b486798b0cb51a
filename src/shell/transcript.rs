//! The text of a `tfsh` block: entries, each with what it prints.

use std::ops::Range;

const PROMPT: &str = "> ";
/// An expected line that stands for any number of lines.
pub const WILDCARD: &str = "...";

pub struct Step<'a> {
    pub entry: String,
    /// The entry's first line, counted from 0 in the block.
    pub line: usize,
    /// As they are written, with their escapes.
    pub expected: Vec<&'a str>,
    /// Where those are in the block.
    pub expected_lines: Range<usize>,
}

/// The line of a mistake, counted from 0 in the block, and what it is.
pub type Mistake = (usize, &'static str);

/// `needs_more` takes each line of an entry, and tells whether another follows.
pub fn parse(block: &str, mut needs_more: impl FnMut(&str) -> bool) -> Result<Vec<Step<'_>>, Mistake> {
    let mut steps: Vec<Step> = Vec::new();
    let mut lines = block.lines().enumerate();
    while let Some((line, text)) = lines.next() {
        if let Some(first) = text.strip_prefix(PROMPT).or((text == PROMPT.trim_end()).then_some("")) {
            let (mut entry, mut scanned, mut last) = (format!("{first}\n"), 0, line);
            while needs_more(&entry[scanned..]) {
                let unfinished = (line, "This entry is still unfinished at the end of the block.");
                let (next, text) = lines.next().ok_or(unfinished)?;
                (scanned, last) = (entry.len(), next);
                entry.extend([text, "\n"]);
            }
            steps.push(Step { entry, line, expected: Vec::new(), expected_lines: last + 1..last + 1 });
        } else if let Some(step) = steps.last_mut() {
            step.expected.push(text.trim_end());
            if !text.trim_end().is_empty() {
                step.expected_lines.end = line + 1;
            }
        } else if !text.trim().is_empty() {
            return Err((line, "A transcript starts with an entry, and an entry starts with \"> \"."));
        }
    }
    // Blank lines before the next entry only part the two.
    steps.iter_mut().for_each(|step| step.expected.truncate(step.expected_lines.len()));
    Ok(steps)
}

/// Printed text as a transcript holds it.
pub fn output_lines(printed: &str) -> Vec<String> {
    let escaped = |line: &str| {
        let bare = line.trim_start_matches('\\');
        let is_fence = ["```", "~~~"].iter().any(|fence| bare.trim_start().starts_with(fence));
        let is_special =
            is_fence || bare.starts_with(PROMPT) || bare == PROMPT.trim_end() || bare == WILDCARD;
        if is_special { format!("\\{line}") } else { line.to_owned() }
    };
    printed.trim_end().lines().map(str::trim_end).map(escaped).collect()
}

pub fn matches(expected: &[&str], actual: &[String]) -> bool {
    let mut runs = expected.split(|line| *line == WILDCARD);
    let (first, last) = (runs.next().unwrap_or_default(), runs.next_back());
    let Some(last) = last else { return actual == first };
    let Some((head, rest)) = actual.split_at_checked(first.len()) else { return false };
    let Some(end) = rest.len().checked_sub(last.len()) else { return false };
    let (middle, tail) = rest.split_at(end);
    // A search in text is linear, which one over lines is not.
    let middle = format!("\n{}\n", middle.join("\n"));
    let mut unmatched = middle.as_str();
    for run in runs.filter(|run| !run.is_empty()).map(|run| format!("\n{}\n", run.join("\n"))) {
        let Some(start) = unmatched.find(&run) else { return false };
        unmatched = &unmatched[start + run.len() - 1..];
    }
    head == first && tail == last
}

/// A fenced block of entries and the lines under each. `options` follow the fence word.
pub fn write(options: &str, exchanges: &[(String, Vec<String>)]) -> String {
    let mut body = String::new();
    for (entry, printed) in exchanges {
        body.extend([PROMPT, entry.trim_end_matches(['\r', '\n']), "\n"]);
        body.extend(printed.iter().flat_map(|line| [line, "\n"]));
    }
    // An entry's heredoc may hold a fence of its own.
    let backticks =
        body.lines().map(|line| line.trim_start().bytes().take_while(|byte| *byte == b'`').count());
    let fence = "`".repeat(backticks.max().unwrap_or(0).max(2) + 1);
    format!("{}\n{body}{fence}\n", format!("{fence}tfsh {options}").trim_end())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wildcard_stands_for_any_lines() {
        let check = |expected: &str, actual: &str| {
            matches(
                &expected.split_whitespace().collect::<Vec<_>>(),
                &output_lines(&actual.replace(' ', "\n")),
            )
        };
        for (expected, actual) in [
            ("", ""),
            ("...", ""),
            ("a ... c", "a c"),
            ("... b ... b", "a b c b"),
            ("... a ... b ...", "a b"),
        ] {
            assert!(check(expected, actual), "{expected:?} should match {actual:?}");
        }
        for (expected, actual) in [("", "a"), ("a", "a b"), ("a ... a", "a"), ("... c ... b ...", "b c")] {
            assert!(!check(expected, actual), "{expected:?} should not match {actual:?}");
        }
    }

    #[test]
    fn output_that_looks_like_syntax_is_escaped() {
        let lines = output_lines("> a\n...\n\\...\n ```\n\\n  \n\n");
        assert_eq!(lines, ["\\> a", "\\...", "\\\\...", "\\ ```", "\\n"]);
    }
}
