//! Judging an answer by its value, on the data shown and on the hidden data.
//!
//! Each evaluation has a workspace of its own, so that no experiment at the prompt changes the verdict.

use std::rc::Rc;

use tfsh_stdlib::Value;

use super::difference::{Difference, differences};
use super::lesson::{Exercise, Lesson};
use super::setup::{Blocks, define};
use crate::eval::Runtime;
use crate::graph::{Definition, Settings, Workspace};
use crate::shell::Errors;
use crate::syntax::{Diagnostic, Expr, parse_entry};

pub struct Judge<'a> {
    pub runtime: &'a Rc<Runtime>,
    pub lesson: &'a Lesson,
    pub exercise: &'a Exercise,
}

pub struct Answer {
    /// `None` in a repair.
    pub expression: Option<Expr>,
    /// What the learner has defined since the exercise was set up.
    pub definitions: Vec<Definition>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum DataSet {
    Shown,
    Hidden,
}

pub enum Verdict {
    Right,
    Failed(DataSet, Errors),
    Differs(DataSet, Vec<Difference>),
}

impl Judge<'_> {
    /// Fails if the lesson itself is wrong, or on Ctrl-C.
    pub fn check(&self, answer: &Answer) -> Result<Verdict, Errors> {
        let counted = self.definitions_that_count(&answer.definitions)?;
        for data in [DataSet::Shown, DataSet::Hidden] {
            let wanted = self.wanted(data)?;
            let mut workspace = self.workspace()?;
            self.replay_all(&mut workspace, counted.clone());
            let value = self.result(&mut workspace, data, answer.expression.as_ref());
            self.runtime.budget.poll().map_err(Diagnostic::from)?;
            match value.map(|value| differences(&value, &wanted, self.exercise.strictness)) {
                Ok(found) if found.is_empty() => {}
                Ok(found) => return Ok(Verdict::Differs(data, found)),
                Err(errors) => return Ok(Verdict::Failed(data, errors)),
            }
        }
        Ok(Verdict::Right)
    }

    /// Checks that the solution passes, and that neither its typed-out value nor doing nothing would.
    pub fn check_exercise(&self) -> Result<(), Errors> {
        let agree = |a: &Value, b: &Value| differences(a, b, self.exercise.strictness).is_empty();
        let refuse = |detail| Err(Diagnostic::error("Invalid lesson", detail).into());
        let (shown, hidden) = (self.wanted(DataSet::Shown)?, self.wanted(DataSet::Hidden)?);
        if !shown.is_known() {
            return refuse("The solution's whole value is unknown, so there is nothing to compare.");
        }
        if !agree(&self.wanted(DataSet::Shown)?, &shown) {
            return refuse("The solution gives another value each time, so no answer can pass.");
        }
        if agree(&shown, &hidden) {
            return refuse(
                "The solution has the same value on the hidden data, so a typed-out answer would pass.",
            );
        }
        let nothing = Answer { expression: None, definitions: Vec::new() };
        if self.exercise.goal.is_some() && matches!(self.check(&nothing)?, Verdict::Right) {
            return refuse("The set-up meets the goal already, so there is nothing to repair.");
        }
        Ok(())
    }

    fn blocks(&self) -> Blocks<'_> {
        Blocks { sources: &self.runtime.sources, lesson: self.lesson }
    }

    fn workspace(&self) -> Result<Workspace, Errors> {
        let mut workspace = Workspace::load(Rc::clone(self.runtime), Settings::default())?;
        self.blocks().set_up(&mut workspace, self.exercise)?;
        Ok(workspace)
    }

    fn wanted(&self, data: DataSet) -> Result<Value, Errors> {
        let mut workspace = self.workspace()?;
        if self.exercise.goal.is_some() {
            self.blocks().define(&mut workspace, [&self.exercise.solution])?;
        }
        self.result(&mut workspace, data, None)
    }

    /// The value of `expression`, or else of the goal, or else of the solution.
    fn result(
        &self,
        workspace: &mut Workspace,
        data: DataSet,
        expression: Option<&Expr>,
    ) -> Result<Value, Errors> {
        if data == DataSet::Hidden {
            self.blocks().hide(workspace, self.exercise)?;
        }
        match expression {
            Some(expression) => workspace.evaluate(expression),
            None => {
                let Exercise { goal, solution, .. } = self.exercise;
                self.blocks().evaluate(workspace, goal.as_ref().unwrap_or(solution))
            }
        }
    }

    /// Leaves out changes to the given data, and pins. A repair may redefine what the hidden data does not.
    fn definitions_that_count<'d>(&self, made: &'d [Definition]) -> Result<Vec<&'d Definition>, Errors> {
        let mut workspace = self.workspace()?;
        let given = workspace.definitions();
        self.blocks().hide(&mut workspace, self.exercise)?;
        let afterwards = workspace.definitions();
        let is_kept = |given: &Definition| afterwards.iter().any(|found| found.span == given.span);
        let may_change = |given: &Definition| self.exercise.goal.is_some() && is_kept(given);
        let counts = |made: &&Definition| {
            given.iter().all(|given| match made.address.strip_prefix(&given.address) {
                Some("") => may_change(given),
                Some(rest) => !rest.starts_with(['.', '[']),
                None => true,
            })
        };
        Ok(made.iter().filter(|made| made.scope.is_empty()).filter(counts).collect())
    }

    /// One definition may need a later one, through a block. One that never works is left out, and
    /// matters only if the answer refers to it.
    fn replay_all(&self, workspace: &mut Workspace, mut waiting: Vec<&Definition>) {
        let mut before = usize::MAX;
        while waiting.len() < before {
            before = waiting.len();
            waiting.retain(|definition| self.replay(workspace, definition).is_err());
        }
    }

    fn replay(&self, workspace: &mut Workspace, definition: &Definition) -> Result<(), Errors> {
        let (sources, Some(span)) = (&self.runtime.sources, definition.span) else { return Ok(()) };
        if let Some(last) = &definition.last {
            workspace.set_last(last.clone());
        }
        let place = sources.locate(span);
        let file = sources.add_excerpt(place.name, sources.snippet(span) + "\n", place.line);
        define(workspace, parse_entry(sources, file)?)
    }
}
