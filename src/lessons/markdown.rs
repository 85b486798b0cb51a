//! A Markdown file as front matter, prose and fenced blocks.

use std::ops::Range;
use std::rc::Rc;

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};
use tfsh_stdlib::Span;

use super::prose::{Paragraph, ProseReader};
use crate::syntax::{Source, Sources};

pub struct Document {
    pub source: Rc<Source>,
    /// The YAML between the dashes, which starts on line 2.
    pub front_matter: Option<String>,
    pub parts: Vec<Part>,
}

pub enum Part {
    /// `folded` is true inside `<details>`.
    Prose {
        paragraph: Paragraph,
        folded: bool,
    },
    Fence(Fence),
}

#[derive(Clone)]
pub struct Fence {
    /// What follows the opening backticks.
    pub info: String,
    pub text: String,
    /// The opening line.
    pub span: Span,
    /// The number of the text's first line in the file.
    pub first_line: usize,
    /// What starts each of its lines in the file, when it is inside a list or a quote.
    pub margin: String,
    pub is_closed: bool,
}

impl Document {
    /// The lines of `text` end in `\n`.
    pub fn parse(sources: &Sources, name: &str, text: String) -> Document {
        let source = sources.get(sources.add(name, text));
        let (mut front_matter, mut parts, mut prose) = (None, Vec::new(), ProseReader::default());
        let mut folded = false;
        let options = Options::ENABLE_YAML_STYLE_METADATA_BLOCKS | Options::ENABLE_TABLES;
        let mut events = Parser::new_ext(&source.text, options).into_offset_iter();
        while let Some((event, range)) = events.next() {
            let mut inner_text = || {
                let inner = events.by_ref().map_while(|(event, _)| match event {
                    Event::End(TagEnd::CodeBlock | TagEnd::MetadataBlock(_)) => None,
                    Event::Text(text) => Some(text.into_string()),
                    _ => Some(String::new()),
                });
                inner.collect::<String>()
            };
            let paragraph = match event {
                Event::Start(Tag::MetadataBlock(_)) if range.start == 0 => {
                    front_matter = Some(inner_text());
                    None
                }
                Event::Start(Tag::CodeBlock(kind)) => {
                    parts.extend(prose.finish().map(|paragraph| Part::Prose { paragraph, folded }));
                    let CodeBlockKind::Fenced(info) = kind else {
                        parts.push(Part::Prose { paragraph: Paragraph::Code(inner_text()), folded });
                        continue;
                    };
                    parts.push(Part::Fence(Fence::new(&source, range, &info, inner_text())));
                    None
                }
                Event::Html(html) => {
                    folded = (folded || html.contains("<details")) && !html.contains("</details>");
                    None
                }
                event => prose.read(event),
            };
            parts.extend(paragraph.map(|paragraph| Part::Prose { paragraph, folded }));
        }
        drop(events);
        Document { source, front_matter, parts }
    }

    pub fn fences(&self) -> impl Iterator<Item = &Fence> {
        self.parts.iter().filter_map(|part| if let Part::Fence(fence) = part { Some(fence) } else { None })
    }

    /// The line with this number, which counts from 1.
    pub fn line_span(&self, number: usize) -> Span {
        let start = self.source.text.split_inclusive('\n').take(number - 1).map(str::len).sum();
        span_of(&self.source, self.source.line_range(start))
    }
}

impl Fence {
    fn new(source: &Source, range: Range<usize>, info: &str, text: String) -> Fence {
        let opening = source.line_range(range.start);
        let before = &source.text[opening.start..range.start];
        Fence {
            info: info.to_owned(),
            is_closed: source.text[range.clone()].lines().count() > text.lines().count() + 1,
            text,
            span: span_of(source, range.start..opening.end),
            first_line: source.line(range.start) + 1,
            margin: before.replace(|found| found != '>' && found != '\t', " "),
        }
    }

    /// The words of the opening line: the language, then any others.
    pub fn word(&self, position: usize) -> Option<&str> {
        self.info.split_whitespace().nth(position)
    }

    pub fn is_transcript(&self) -> bool {
        self.word(0) == Some("tfsh")
    }
}

fn span_of(source: &Source, range: Range<usize>) -> Span {
    Span { file: source.id, start: range.start as u32, end: range.end as u32 }
}
