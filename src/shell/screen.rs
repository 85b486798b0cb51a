//! Where a session prints.

use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::progress::Progress;
use crate::render::{Look, Markup, Printer, Sink, Style};

type Stream<'a> = Printer<Box<dyn Write + 'a>>;

/// Standard output, which is this [`Sink`], and standard error, which takes [`Screen::message`]s.
pub struct Screen<'a> {
    output: Stream<'a>,
    messages: Stream<'a>,
    look: Look,
    /// Both streams in order, while they are being captured.
    captured: Option<Markup>,
    /// The start of what the running entry has printed, for the session's history.
    pub(super) log: Log,
    pub(super) progress: Option<Progress>,
    /// Set by Ctrl-C, which also stops the printing of a long value.
    pub(super) interrupted: Arc<AtomicBool>,
    failure: Option<io::Error>,
    /// Whether someone is typing the entries and watching: huge values are cut, and slow ones show progress.
    pub attended: bool,
}

/// Text up to a limit.
#[derive(Default)]
pub(super) struct Log {
    pub(super) text: String,
    /// None once something has been left out.
    pub(super) room: Option<usize>,
}

impl Log {
    #[inline]
    fn push(&mut self, text: &str) {
        self.room = self.room.and_then(|room| room.checked_sub(text.len()));
        if self.room.is_some() {
            self.text.push_str(text);
        }
    }
}

impl<'a> Screen<'a> {
    /// A screen over two writers, each with its own look.
    pub fn new(output: (impl Write + 'a, Look), messages: (impl Write + 'a, Look)) -> Screen<'a> {
        Screen {
            look: output.1,
            output: Printer::new(Box::new(output.0), output.1),
            messages: Printer::new(Box::new(messages.0), messages.1),
            captured: None,
            log: Log::default(),
            progress: None,
            interrupted: Arc::default(),
            failure: None,
            attended: false,
        }
    }

    /// Calls `print` with a screen that shows nothing, and returns all that it printed on either stream.
    pub fn capture<T>(print: impl FnOnce(&mut Screen) -> T) -> (T, Markup) {
        let mut screen = Screen::new((io::sink(), Look::default()), (io::sink(), Look::default()));
        screen.captured = Some(Markup::new());
        (print(&mut screen), screen.captured.unwrap_or_default())
    }

    /// Writes to standard error, after all that standard output has been given so far.
    pub fn message(&mut self, text: &Markup) {
        self.flush();
        self.log.push(text.text());
        if let Some(captured) = &mut self.captured {
            captured.append(text);
        }
        self.messages.append(text);
        // With standard error gone there is nowhere to say so, and the values are still wanted.
        let _ = self.messages.flush();
    }

    /// Writes one faint line to standard error.
    pub fn notice(&mut self, text: &str) {
        self.message(&Markup::new().with(Style::Faint, text).with(Style::Plain, "\n"));
    }

    /// Sends what is buffered for standard output.
    pub fn flush(&mut self) {
        self.progress = None;
        if let Err(error) = self.output.flush() {
            self.failure.get_or_insert(error);
        }
    }

    /// How standard output is shown.
    pub fn look(&self) -> Look {
        self.look
    }

    /// The present width of the terminal that shows standard output, if one does.
    pub fn columns(&self) -> Option<usize> {
        self.look.terminal.then(terminal_size::terminal_size).flatten().map(|(width, _)| width.0.into())
    }

    /// The first write to standard output that failed.
    pub fn failure(&self) -> Option<&io::Error> {
        self.failure.as_ref()
    }
}

impl Sink for Screen<'_> {
    #[inline]
    fn push(&mut self, style: Style, text: &str) {
        if self.progress.is_some() {
            self.progress = None;
        }
        self.output.push(style, text);
        self.log.push(text);
        if let Some(captured) = &mut self.captured {
            captured.push(style, text);
        }
    }

    fn is_full(&self) -> bool {
        self.output.is_full() || self.interrupted.load(Ordering::Relaxed)
    }
}
