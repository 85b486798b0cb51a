//! Putting a lesson's definitions into a workspace.

use tfsh_stdlib::Value;

use super::lesson::{Data, Exercise, Lesson, mistake};
use super::markdown::Fence;
use crate::graph::Workspace;
use crate::shell::Errors;
use crate::syntax::{Entry, EntryScanner, Sources, parse_entry, parse_expression};

/// A lesson's blocks, as messages about them will quote them.
#[derive(Clone, Copy)]
pub struct Blocks<'a> {
    pub sources: &'a Sources,
    pub lesson: &'a Lesson,
}

impl<'a> Blocks<'a> {
    /// The lesson's data, then the exercise's own.
    pub fn data(self, exercise: &'a Exercise) -> impl Iterator<Item = &'a Data> {
        [&self.lesson.data, &exercise.data].into_iter()
    }

    pub fn set_up(self, workspace: &mut Workspace, exercise: &'a Exercise) -> Result<(), Errors> {
        self.define(workspace, self.data(exercise).flat_map(|data| &data.setup))
    }

    pub fn hide(self, workspace: &mut Workspace, exercise: &'a Exercise) -> Result<(), Errors> {
        self.define(workspace, self.data(exercise).flat_map(|data| &data.hidden))
    }

    pub fn define<'f>(
        self,
        workspace: &mut Workspace,
        fences: impl IntoIterator<Item = &'f Fence>,
    ) -> Result<(), Errors> {
        for fence in fences {
            for (line, text) in entries(&fence.text) {
                let file = self.sources.add_excerpt(self.lesson.file.clone(), text, fence.first_line + line);
                define(workspace, parse_entry(self.sources, file)?)?;
            }
        }
        Ok(())
    }

    pub fn evaluate(self, workspace: &mut Workspace, fence: &Fence) -> Result<Value, Errors> {
        let file =
            self.sources.add_excerpt(self.lesson.file.clone(), fence.text.trim_end(), fence.first_line);
        workspace.evaluate(&parse_expression(self.sources, file)?)
    }
}

pub fn define(workspace: &mut Workspace, entry: Entry) -> Result<(), Errors> {
    match entry {
        Entry::Empty => Ok(()),
        Entry::Definition { target, target_span, value } => workspace.define(&target, target_span, value),
        Entry::Blocks(body) => workspace.declare(&body),
        Entry::Expression(expr) => {
            Err(mistake(expr.span, "Only definitions, such as var.x = 1, and blocks go here.").into())
        }
    }
}

/// Each entry, with its first line counted from 0.
fn entries(text: &str) -> Vec<(usize, &str)> {
    let (mut scanner, mut entries) = (EntryScanner::default(), Vec::new());
    let (mut first_line, mut start, mut end) = (0, 0, 0);
    for (number, line) in text.split_inclusive('\n').enumerate() {
        end += line.len();
        if !scanner.needs_more(line) || end == text.len() {
            entries.push((first_line, &text[start..end]));
            (first_line, start) = (number + 1, end);
        }
    }
    entries
}
