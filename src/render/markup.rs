//! Text whose parts say what they are. Colour is chosen last, by the [`Printer`].

use std::fmt;
use std::io::{self, Write};

use nu_ansi_term::Color;

/// What a piece of text means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// Prose and punctuation.
    Plain,
    /// `for`, `if`, a block's type.
    Keyword,
    /// A quoted string or heredoc.
    String,
    /// A number, bool or null.
    Literal,
    /// An attribute's name or a map's key.
    Key,
    /// A function's name.
    Function,
    /// A type.
    Type,
    /// An address, command or other code inside prose.
    Code,
    /// What stands for an unknown value.
    Unknown,
    /// What stands for a sensitive or ephemeral value.
    Hidden,
    /// A title, or the words that matter most.
    Heading,
    /// Comments, locations and other side notes.
    Faint,
    /// An error, a failure or a removal.
    Error,
    /// A warning or a change.
    Warning,
    /// A pass or an addition.
    Success,
    /// A suggested remedy.
    Hint,
}

impl Style {
    /// How the style looks on a colour terminal.
    pub fn ansi(self) -> nu_ansi_term::Style {
        let plain = nu_ansi_term::Style::new();
        match self {
            Style::Plain => plain,
            Style::Keyword => Color::Magenta.normal(),
            Style::String => Color::Green.normal(),
            Style::Literal | Style::Code => Color::Cyan.normal(),
            Style::Key => Color::Blue.normal(),
            Style::Function => Color::Blue.bold(),
            Style::Type => Color::Yellow.normal(),
            Style::Unknown => Color::Yellow.italic(),
            Style::Hidden => Color::Magenta.italic(),
            Style::Heading => plain.bold(),
            Style::Faint => plain.dimmed(),
            Style::Error => Color::Red.bold(),
            Style::Warning => Color::Yellow.bold(),
            Style::Success => Color::Green.bold(),
            Style::Hint => Color::Cyan.bold(),
        }
    }
}

/// Somewhere to write styled text: a [`Markup`], a [`Printer`], or a `String`, which drops the styles.
pub trait Sink {
    /// Appends text in one style.
    fn push(&mut self, style: Style, text: &str);

    /// Appends text with no style.
    fn plain(&mut self, text: &str) {
        self.push(Style::Plain, text);
    }

    /// Appends text in one style, and ends the line.
    fn line(&mut self, style: Style, text: &str) {
        self.push(style, text);
        self.plain("\n");
    }

    /// Appends `count` spaces.
    fn spaces(&mut self, mut count: usize) {
        const SPACES: &str = "                                                                ";
        while count > 0 {
            let run = count.min(SPACES.len());
            self.plain(&SPACES[..run]);
            count -= run;
        }
    }

    /// Appends text that was styled earlier.
    fn append(&mut self, markup: &Markup) {
        for (style, text) in markup.runs() {
            self.push(style, text);
        }
    }

    /// Whether further text would be thrown away, so that a long writer can stop early.
    fn is_full(&self) -> bool {
        false
    }
}

impl Sink for String {
    fn push(&mut self, _: Style, text: &str) {
        self.push_str(text);
    }
}

/// Styled text held in memory. It displays as its plain text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Markup {
    text: String,
    /// Each run's style, and the offset at which it ends.
    runs: Vec<(Style, usize)>,
}

impl Markup {
    /// No text.
    pub fn new() -> Markup {
        Markup::default()
    }

    /// Appends text in one style, for chaining.
    #[must_use]
    pub fn with(mut self, style: Style, text: &str) -> Markup {
        self.push(style, text);
        self
    }

    /// The text without its styles.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The pieces of text in order, each with its style.
    pub fn runs(&self) -> impl Iterator<Item = (Style, &str)> {
        let mut start = 0;
        self.runs
            .iter()
            .map(move |&(style, end)| (style, &self.text[std::mem::replace(&mut start, end)..end]))
    }
}

impl Sink for Markup {
    fn push(&mut self, style: Style, text: &str) {
        self.text.push_str(text);
        match self.runs.last_mut() {
            Some((last, end)) if *last == style => *end = self.text.len(),
            _ if text.is_empty() => {}
            _ => self.runs.push((style, self.text.len())),
        }
    }
}

impl fmt::Display for Markup {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.text)
    }
}

/// How text is shown where it is going. The default suits a pipe or a file: every byte as it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Look {
    /// Styles become ANSI colours.
    pub colour: bool,
    /// A terminal reads the text, so control characters are shown as escapes.
    pub terminal: bool,
}

/// Streams styled text to a writer. Call [`Printer::flush`] to send the rest and learn of a failed write.
pub struct Printer<W: Write> {
    writer: W,
    look: Look,
    buffer: String,
    failure: Option<io::Error>,
}

impl<W: Write> Printer<W> {
    const BUFFER_SIZE: usize = 32 * 1024;

    /// A printer that has written nothing yet.
    pub fn new(writer: W, look: Look) -> Printer<W> {
        Printer { writer, look, buffer: String::new(), failure: None }
    }

    /// Writes all that is buffered.
    ///
    /// # Errors
    /// The first failed write since the last flush.
    pub fn flush(&mut self) -> io::Result<()> {
        self.drain();
        self.failure.take().map_or_else(|| self.writer.flush(), Err)
    }

    fn drain(&mut self) {
        if self.failure.is_none() {
            self.failure = self.writer.write_all(self.buffer.as_bytes()).err();
        }
        self.buffer.clear();
    }
}

impl<W: Write> Sink for Printer<W> {
    #[inline]
    fn push(&mut self, style: Style, text: &str) {
        if self.look == Look::default() {
            self.buffer.push_str(text);
        } else {
            self.look.paint(style, text, &mut self.buffer);
        }
        if self.buffer.len() >= Self::BUFFER_SIZE {
            self.drain();
        }
    }

    fn is_full(&self) -> bool {
        self.failure.is_some()
    }
}

impl Look {
    /// The characters that show `markup` this way.
    pub fn render(self, markup: &Markup) -> String {
        let mut out = String::with_capacity(markup.text.len());
        for (style, text) in markup.runs() {
            self.paint(style, text, &mut out);
        }
        out
    }

    fn paint(self, style: Style, text: &str, out: &mut String) {
        let ansi = (self.colour && style != Style::Plain && !text.is_empty()).then(|| style.ansi());
        if let Some(ansi) = ansi {
            out.push_str(&ansi.prefix().to_string());
        }
        if self.terminal && text.contains(acts_on_terminal) {
            for character in text.chars() {
                if acts_on_terminal(character) {
                    out.extend(character.escape_default());
                } else {
                    out.push(character);
                }
            }
        } else {
            out.push_str(text);
        }
        if let Some(ansi) = ansi {
            out.push_str(&ansi.suffix().to_string());
        }
    }
}

/// Control characters can move the cursor or start a command; bidirectional overrides reorder what is shown.
fn acts_on_terminal(character: char) -> bool {
    let reorders = matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    reorders || (character.is_control() && !matches!(character, '\n' | '\t'))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn printed(look: Look) -> String {
        let mut bytes = Vec::new();
        let mut printer = Printer::new(&mut bytes, look);
        printer.append(&Markup::new().with(Style::String, "a\x1b[2J\r").with(Style::Plain, "\u{9b}\n"));
        printer.flush().unwrap();
        String::from_utf8(bytes).unwrap()
    }

    #[test]
    fn a_pipe_gets_every_byte() {
        assert_eq!(printed(Look::default()), "a\x1b[2J\r\u{9b}\n");
    }

    #[test]
    fn a_terminal_gets_no_raw_control_character() {
        assert_eq!(printed(Look { colour: false, terminal: true }), "a\\u{1b}[2J\\r\\u{9b}\n");
        assert_eq!(printed(Look { colour: true, terminal: true }), "\x1b[32ma\\u{1b}[2J\\r\x1b[0m\\u{9b}\n");
    }

    #[test]
    fn neighbours_of_one_style_are_one_run() {
        let markup = Markup::new().with(Style::Key, "a").with(Style::Code, "").with(Style::Key, "b");
        assert_eq!(markup.runs().collect::<Vec<_>>(), [(Style::Key, "ab")]);
    }

    #[test]
    fn a_failed_write_stops_the_printer_and_is_reported() {
        let mut room = [0; 4];
        let mut printer = Printer::new(&mut room[..], Look::default());
        printer.spaces(100_000);
        assert!(printer.is_full());
        assert_eq!(printer.flush().unwrap_err().kind(), io::ErrorKind::WriteZero);
    }
}
