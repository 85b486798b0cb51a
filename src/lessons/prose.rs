//! A lesson's prose, wrapped for a terminal.

use pulldown_cmark::{Event, Tag, TagEnd};
use unicode_width::UnicodeWidthStr;

use crate::render::{Markup, Sink, Style};
use crate::shell::editor::highlight::highlight;

const INDENT: &str = "  ";

#[derive(Clone)]
pub enum Paragraph {
    /// `lead` is a list item's indentation and bullet.
    Text {
        lead: String,
        text: Markup,
    },
    Code(String),
}

impl Paragraph {
    /// Plain text, in which blank lines part paragraphs and an indented paragraph is code.
    pub fn from_plain(text: &str) -> Vec<Paragraph> {
        let paragraph = |text: &str| {
            if text.starts_with(' ') {
                let lines = text.lines().map(|line| line.strip_prefix(INDENT).unwrap_or(line));
                return Paragraph::Code(lines.flat_map(|line| [line, "\n"]).collect());
            }
            Paragraph::Text { lead: String::new(), text: Markup::new().with(Style::Plain, text) }
        };
        text.trim_end().split("\n\n").map(paragraph).collect()
    }

    fn is_item(&self) -> bool {
        matches!(self, Paragraph::Text { lead, .. } if !lead.is_empty())
    }
}

/// Writes each paragraph, and a blank line after it.
pub fn write_prose(sink: &mut impl Sink, paragraphs: &[Paragraph], width: usize) {
    for (position, paragraph) in paragraphs.iter().enumerate() {
        match paragraph {
            Paragraph::Text { lead, text } => write_wrapped(sink, lead, text, width),
            Paragraph::Code(code) => {
                let indented =
                    code.lines().map(|line| format!("{INDENT}{line}").trim_end().to_owned() + "\n");
                sink.append(&highlight(&indented.collect::<String>(), None));
            }
        }
        if !(paragraph.is_item() && paragraphs.get(position + 1).is_some_and(Paragraph::is_item)) {
            sink.plain("\n");
        }
    }
}

/// Writes `lead`, then `text` in lines that start under its first word.
pub fn write_wrapped(sink: &mut impl Sink, lead: &str, text: &Markup, width: usize) {
    sink.plain(lead);
    let mut column = lead.width();
    for (position, word) in words(text).iter().enumerate() {
        let length = word.text().width();
        if position > 0 && column + 1 + length > width {
            column = lead.width();
            sink.plain("\n");
            sink.spaces(column);
        } else if position > 0 {
            sink.plain(" ");
            column += 1;
        }
        sink.append(word);
        column += length;
    }
    sink.plain("\n");
}

/// Code is never broken, so that it can be copied.
fn words(text: &Markup) -> Vec<Markup> {
    let mut words = vec![Markup::new()];
    for (style, run) in text.runs() {
        for (position, piece) in
            run.split(|found| style != Style::Code && matches!(found, ' ' | '\n')).enumerate()
        {
            if position > 0 {
                words.push(Markup::new());
            }
            let last = words.len() - 1;
            words[last].push(style, piece);
        }
    }
    words.retain(|word| !word.text().is_empty());
    words
}

/// Gathers Markdown's inline events into paragraphs.
#[derive(Default)]
pub struct ProseReader {
    text: Markup,
    lead: String,
    emphasis: usize,
    /// The next number of each open list, if it is numbered.
    lists: Vec<Option<u64>>,
    link: String,
}

impl ProseReader {
    /// Returns the paragraph that this event ends.
    pub fn read(&mut self, event: Event) -> Option<Paragraph> {
        match event {
            Event::Text(text) => {
                self.text.push(if self.emphasis > 0 { Style::Heading } else { Style::Plain }, &text);
            }
            Event::Code(code) => self.text.push(Style::Code, &code),
            Event::SoftBreak | Event::HardBreak => self.text.plain(" "),
            Event::Start(Tag::Emphasis | Tag::Strong | Tag::Heading { .. }) => self.emphasis += 1,
            Event::End(TagEnd::Emphasis | TagEnd::Strong) => self.emphasis -= 1,
            Event::End(TagEnd::Heading(_)) => {
                self.emphasis -= 1;
                return self.finish();
            }
            Event::Start(Tag::Link { dest_url, .. }) => self.link = dest_url.into_string(),
            Event::End(TagEnd::Link) if !self.text.text().ends_with(&self.link) => {
                self.text.push(Style::Faint, &format!(" ({})", self.link));
            }
            Event::Start(Tag::List(first)) => {
                self.lists.push(first);
                return self.finish();
            }
            Event::End(TagEnd::List(_)) => drop(self.lists.pop()),
            Event::Start(Tag::Item) => self.start_item(),
            Event::Start(Tag::TableHead | Tag::TableRow) => self.lead = "| ".to_owned(),
            Event::End(TagEnd::TableCell) => self.text.plain(" | "),
            Event::End(TagEnd::Paragraph | TagEnd::Item | TagEnd::TableHead | TagEnd::TableRow) => {
                return self.finish();
            }
            _ => {}
        }
        None
    }

    fn start_item(&mut self) {
        self.lead = INDENT.repeat(self.lists.len());
        match self.lists.last_mut() {
            Some(Some(number)) => {
                self.lead += &format!("{number}. ");
                *number += 1;
            }
            _ => self.lead += "- ",
        }
    }

    pub fn finish(&mut self) -> Option<Paragraph> {
        let (lead, text) = (std::mem::take(&mut self.lead), std::mem::take(&mut self.text));
        (!text.text().is_empty()).then_some(Paragraph::Text { lead, text })
    }
}
