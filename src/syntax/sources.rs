//! The texts that spans point into.

mod secret_scan;
mod secrets;

use std::cell::{OnceCell, RefCell};
use std::fmt;
use std::ops::Range;
use std::rc::Rc;

use tfsh_stdlib::{FileId, Span};

/// Every text parsed in a session. Clones share the same store.
#[derive(Clone, Debug, Default)]
pub struct Sources(Rc<RefCell<Vec<Rc<Source>>>>, Rc<secrets::Secrets>);

/// A file, or one entry of a script or of the prompt.
#[derive(Debug)]
pub struct Source {
    pub id: FileId,
    pub name: Rc<str>,
    pub text: String,
    first_line: usize,
    /// Built on first use, since most texts never appear in a message.
    line_starts: OnceCell<Vec<usize>>,
}

/// Where a span starts. Lines and columns count from 1; a column is a character.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Location {
    pub name: Rc<str>,
    pub line: usize,
    pub column: usize,
}

impl Sources {
    pub fn add(&self, name: impl Into<Rc<str>>, text: impl Into<String>) -> FileId {
        self.add_excerpt(name, text, 1)
    }

    /// Adds a text that starts at `first_line` of the file called `name`.
    pub fn add_excerpt(
        &self,
        name: impl Into<Rc<str>>,
        text: impl Into<String>,
        first_line: usize,
    ) -> FileId {
        let mut sources = self.0.borrow_mut();
        let id = FileId(sources.len() as u32);
        let (name, text) = (name.into(), text.into());
        sources.push(Rc::new(Source { id, name, text, first_line, line_starts: OnceCell::new() }));
        id
    }

    pub fn get(&self, file: FileId) -> Rc<Source> {
        Rc::clone(&self.0.borrow()[file.0 as usize])
    }

    /// A copy of the text that `span` covers. To show it to a user, use [`Sources::shown`].
    pub fn snippet(&self, span: Span) -> String {
        self.get(span.file).slice(span).to_owned()
    }

    pub fn locate(&self, span: Span) -> Location {
        let source = self.get(span.file);
        let offset = source.text.floor_char_boundary(span.start as usize);
        let before = &source.text[source.line_range(offset).start..offset];
        Location {
            name: Rc::clone(&source.name),
            line: source.line(offset),
            column: before.chars().count() + 1,
        }
    }
}

impl Source {
    pub fn slice(&self, span: Span) -> &str {
        let boundary = |offset: u32| self.text.floor_char_boundary(offset as usize);
        &self.text[boundary(span.start)..boundary(span.end.max(span.start))]
    }

    /// The number of the line that holds the byte at `offset`.
    pub fn line(&self, offset: usize) -> usize {
        self.first_line + self.line_index(offset)
    }

    /// The bytes of the line that holds `offset`, without its final `\n`.
    pub fn line_range(&self, offset: usize) -> Range<usize> {
        let (starts, index) = (self.line_starts(), self.line_index(offset));
        starts[index]..starts.get(index + 1).map_or(self.text.len(), |next| next - 1)
    }

    fn line_index(&self, offset: usize) -> usize {
        self.line_starts().partition_point(|&start| start <= offset) - 1
    }

    fn line_starts(&self) -> &[usize] {
        self.line_starts.get_or_init(|| {
            let breaks = memchr::memchr_iter(b'\n', self.text.as_bytes());
            std::iter::once(0).chain(breaks.map(|at| at + 1)).collect()
        })
    }
}

/// Prints as `main.tf:12`.
impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.name, self.line)
    }
}
