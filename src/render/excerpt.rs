//! The part of a source text that a diagnostic quotes: cut to a readable size, with secrets masked.

use std::ops::Range;

use tfsh_stdlib::{FileId, Span};

use crate::syntax::{Source, Sources};

const MAX_LINES: usize = 6;
/// A line of up to this many bytes is shown whole.
const MAX_LINE_BYTES: usize = 200;
/// How many bytes before the first mark a longer line is shown from.
const LEAD_BYTES: usize = 60;
const CUT: &str = "...";

/// Quoted source, and where each piece of it came from.
#[derive(Default)]
pub(super) struct Excerpt {
    text: String,
    pieces: Vec<Piece>,
}

struct Piece {
    original: Range<usize>,
    shown: Range<usize>,
}

impl Excerpt {
    /// Quotes the lines that `marks` cover. They all start on one line.
    pub(super) fn new(sources: &Sources, file: FileId, marks: impl Iterator<Item = Span>) -> Excerpt {
        let source = sources.get(file);
        let secrets = sources.secrets(file);
        let (start, end) = marks.fold((usize::MAX, 0), |(start, end), mark| {
            (start.min(mark.start as usize), end.max(mark.end as usize))
        });
        let mut excerpt = Excerpt::default();
        let mut focus = start.min(source.text.len());
        for _ in 0..MAX_LINES {
            let line = source.line_range(focus);
            excerpt.add_line(&source, line.clone(), focus, &secrets);
            focus = line.end + 1;
            if focus >= end.min(source.text.len()) {
                return excerpt;
            }
            excerpt.text.push('\n');
        }
        excerpt.text.pop();
        excerpt.text.push_str(" ...");
        excerpt
    }

    pub(super) fn text(&self) -> &str {
        &self.text
    }

    /// The part of the excerpt that shows `span`.
    pub(super) fn range_of(&self, span: Span) -> Range<usize> {
        let start = self.position(span.start as usize, |piece| piece.start);
        start..self.position(span.end as usize, |piece| piece.end).max(start)
    }

    /// Where `offset` is shown. Inside a masked piece, that is at the piece's `edge`.
    fn position(&self, offset: usize, edge: fn(&Range<usize>) -> usize) -> usize {
        let position = match self.pieces.iter().find(|piece| offset <= piece.original.end) {
            None => self.text.len(),
            Some(piece) if offset <= piece.original.start => piece.shown.start,
            Some(piece) if offset == piece.original.end => piece.shown.end,
            Some(piece) if piece.original.len() != piece.shown.len() => edge(&piece.shown),
            Some(piece) => piece.shown.start + offset - piece.original.start,
        };
        self.text.floor_char_boundary(position)
    }

    fn add_line(&mut self, source: &Source, line: Range<usize>, focus: usize, secrets: &[Range<usize>]) {
        let text = &source.text;
        let line = line.start..line.start + text[line.clone()].trim_end_matches('\r').len();
        let mut window = line.clone();
        if line.len() > MAX_LINE_BYTES {
            window.start =
                text.floor_char_boundary(focus.saturating_sub(LEAD_BYTES).clamp(line.start, line.end));
            window.end = text.floor_char_boundary(line.end.min(window.start + MAX_LINE_BYTES));
        }
        if window.start > line.start {
            self.text.push_str(CUT);
        }
        let mut done = window.start;
        let first = secrets.partition_point(|secret| secret.end <= window.start);
        for secret in secrets[first..].iter().take_while(|secret| secret.start < window.end) {
            let hidden = secret.start.max(done)..secret.end.min(window.end);
            self.add(done..hidden.start, &text[done..hidden.start]);
            done = hidden.end;
            self.add(hidden, Sources::MASK);
        }
        self.add(done..window.end, &text[done..window.end]);
        if window.end < line.end {
            self.text.push_str(CUT);
        }
    }

    fn add(&mut self, original: Range<usize>, shown: &str) {
        let start = self.text.len();
        self.text.push_str(shown);
        self.pieces.push(Piece { original, shown: start..self.text.len() });
    }
}
