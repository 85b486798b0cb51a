//! Errors and warnings, with the source they point at.

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use tfsh_stdlib::Span;

use super::excerpt::Excerpt;
use super::{Sink, Style};
use crate::syntax::{Diagnostic, Sources};

/// The most bytes shown of one line of prose, which may quote a name or key of any length.
const PROSE_LIMIT: usize = 2000;

/// Writes `Error: TITLE`, the source underlined, the values involved, the detail and the hints.
pub fn write_diagnostic(sink: &mut impl Sink, diagnostic: &Diagnostic, sources: &Sources) {
    let (word, style) =
        if diagnostic.is_error() { ("Error: ", Style::Error) } else { ("Warning: ", Style::Warning) };
    sink.push(style, word);
    write_prose(sink, Style::Heading, &diagnostic.title, 0);

    let primary = diagnostic.span.map(|span| (span, ""));
    let labels = diagnostic.labels.iter().map(|(span, text)| (*span, text.as_str()));
    let places: Vec<_> = primary.into_iter().chain(labels).collect();
    for nearby in places.chunk_by(|a, b| on_one_line(a.0, b.0, sources)) {
        write_place(sink, nearby, diagnostic.span, style, sources);
    }

    for note in &diagnostic.notes {
        sink.push(Style::Faint, "  = ");
        write_prose(sink, Style::Plain, note, 4);
    }
    if !diagnostic.detail.is_empty() {
        sink.spaces(2);
        write_prose(sink, Style::Plain, &diagnostic.detail, 2);
    }
    for hint in &diagnostic.hints {
        sink.push(Style::Hint, "  Hint: ");
        write_prose(sink, Style::Plain, hint, 4);
    }
}

/// Writes text whose first line is already begun, indenting the others.
fn write_prose(sink: &mut impl Sink, style: Style, text: &str, indent: usize) {
    for (index, line) in text.trim_end().split('\n').enumerate() {
        if index > 0 && !line.is_empty() {
            sink.spaces(indent);
        }
        let shown = &line[..line.floor_char_boundary(PROSE_LIMIT)];
        sink.push(style, shown);
        sink.line(Style::Faint, if shown.len() < line.len() { "..." } else { "" });
    }
}

fn on_one_line(a: Span, b: Span, sources: &Sources) -> bool {
    let source = sources.get(a.file);
    a.file == b.file && source.line(a.start as usize) == source.line(b.start as usize)
}

/// Writes a location and its source, with each of `marks`, which all start on one line, underlined.
fn write_place(
    sink: &mut impl Sink,
    marks: &[(Span, &str)],
    primary: Option<Span>,
    style: Style,
    sources: &Sources,
) {
    let first = marks[0].0;
    let location = sources.locate(first);
    let excerpt = Excerpt::new(sources, first.file, marks.iter().map(|mark| mark.0));
    let annotations = marks.iter().map(|&(span, label)| {
        let kind = if Some(span) == primary { AnnotationKind::Primary } else { AnnotationKind::Context };
        kind.span(excerpt.range_of(span)).label((!label.is_empty()).then_some(label))
    });
    let snippet = Snippet::source(excerpt.text()).line_start(location.line).annotations(annotations);
    // The excerpt is already cut to size, so the renderer has no need to cut it again.
    let renderer = Renderer::plain().term_width(usize::from(u16::MAX));
    let drawn = renderer.render(&[Group::with_level(Level::ERROR).element(snippet)]);

    sink.line(Style::Faint, &format!("  --> {location}:{}", location.column));
    for line in drawn.lines() {
        let (gutter, rest) = line.split_at(line.find('|').map_or(line.len(), |bar| bar + 1));
        if rest.is_empty() && gutter.trim_start() == "|" {
            continue;
        }
        let is_source = gutter.contains(|character: char| character.is_ascii_digit());
        sink.spaces(2);
        sink.push(Style::Faint, gutter);
        sink.line(if is_source { Style::Plain } else { style }, rest.trim_end());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn span_of(sources: &Sources, text: &str, part: &str) -> Span {
        let start = text.find(part).unwrap() as u32;
        Span { file: sources.add("main.tf", text), start, end: start + part.len() as u32 }
    }

    fn written(diagnostic: &Diagnostic, sources: &Sources) -> String {
        let mut text = String::new();
        write_diagnostic(&mut text, diagnostic, sources);
        text
    }

    fn pointing_at(text: &str, part: &str) -> String {
        let sources = Sources::default();
        written(&Diagnostic::error("Oops", "").at(span_of(&sources, text, part)), &sources)
    }

    #[test]
    fn shows_title_source_values_detail_and_hints() {
        let sources = Sources::default();
        let diagnostic = Diagnostic::error("Invalid index", "There is no key \"b\".")
            .at(span_of(&sources, "locals {\r\n  x = var.m[\"b\"]\r\n}\r\n", "[\"b\"]"))
            .note("var.m is { a = 1 }")
            .hint("Use:\nvar.m.a");
        let expected = "Error: Invalid index\n  --> main.tf:2:12\n  2 |   x = var.m[\"b\"]\n    |            ^^^^^\n  \
            = var.m is { a = 1 }\n  There is no key \"b\".\n  Hint: Use:\n    var.m.a\n";
        assert_eq!(written(&diagnostic, &sources), expected);
    }

    #[test]
    fn a_huge_line_is_cut_around_the_mark() {
        let padding = "é, ".repeat(1_000_000);
        let shown = pointing_at(&format!("[{padding}wrong, {padding}]"), "wrong");
        let lines: Vec<_> = shown.lines().collect();
        let column = |line: &str, part| line[..line.find(part).unwrap()].chars().count();
        assert!(shown.len() < 600, "{} bytes", shown.len());
        assert_eq!(column(lines[2], "wrong"), column(lines[3], "^^^^^"));
    }

    #[test]
    fn a_huge_mark_is_cut() {
        let wide = "x".repeat(1_000_000);
        let tall = format!("[\n{}]", "1,\n".repeat(100_000));
        for text in [wide, tall] {
            assert!(pointing_at(&text, &text).len() < 800);
        }
    }

    #[test]
    fn control_characters_in_source_are_not_raw() {
        assert!(!pointing_at("\"\x1b[2J\x07\" + x", "x").contains(['\x1b', '\x07']));
    }

    #[test]
    fn the_end_of_the_text_can_be_marked() {
        for text in ["", "1 +", "1 +\n"] {
            let sources = Sources::default();
            let end = text.len() as u32;
            let span = Span { file: sources.add("<input>", text), start: end, end };
            assert!(written(&Diagnostic::error("Oops", "").at(span), &sources).contains('^'), "{text:?}");
        }
    }
}
