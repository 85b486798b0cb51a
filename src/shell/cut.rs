//! Keeps a huge value from flooding the terminal.

use super::Screen;
use crate::render::{Sink, Style};

const MAX_LINES: usize = 200;
const MAX_BYTES: usize = 20_000;

/// Passes on the start of what it is given.
struct Cut<'a> {
    sink: &'a mut dyn Sink,
    lines_left: usize,
    bytes_left: usize,
    is_cut: bool,
}

impl Screen<'_> {
    /// Calls `write` with standard output, which at the prompt takes only the start of a huge text.
    pub fn cutting<T>(&mut self, write: impl FnOnce(&mut dyn Sink) -> T) -> T {
        if self.attended { write(&mut Cut::new(self)) } else { write(self) }
    }
}

impl<'a> Cut<'a> {
    fn new(sink: &'a mut dyn Sink) -> Self {
        Cut { sink, lines_left: MAX_LINES, bytes_left: MAX_BYTES, is_cut: false }
    }
}

impl Sink for Cut<'_> {
    fn push(&mut self, style: Style, text: &str) {
        if self.is_cut {
            return;
        }
        let mut shown = &text[..text.floor_char_boundary(self.bytes_left)];
        if let Some((last_break, _)) = shown.match_indices('\n').nth(self.lines_left) {
            shown = &shown[..last_break];
        }
        self.sink.push(style, shown);
        self.bytes_left -= shown.len();
        self.lines_left -= shown.matches('\n').count();
        self.is_cut = shown.len() < text.len();
        if self.is_cut {
            self.sink.plain("\n");
            self.sink.line(Style::Faint, "... The value is cut here. :full shows all of it.");
        }
    }

    fn is_full(&self) -> bool {
        self.is_cut || self.sink.is_full()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cut(piece: &str, times: usize) -> String {
        let mut text = String::new();
        let mut sink = Cut::new(&mut text);
        (0..times).for_each(|_| sink.plain(piece));
        text
    }

    #[test]
    fn a_value_that_fits_is_whole() {
        assert_eq!(cut("a\n", MAX_LINES), "a\n".repeat(MAX_LINES));
    }

    #[test]
    fn tall_and_wide_values_end_in_one_notice() {
        for text in [cut("a\n", 10_000), cut(&"a\n".repeat(10_000), 2), cut("é", 100_000)] {
            assert!(text.len() < MAX_BYTES + 100 && text.lines().count() <= MAX_LINES + 2);
            assert_eq!(text.matches(":full").count(), 1);
        }
    }
}
