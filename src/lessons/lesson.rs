//! The lesson format: front matter, prose, and fenced blocks that each have a role.

use std::rc::Rc;

use serde::Deserialize;
use tfsh_stdlib::Span;

use super::difference::Strictness;
use super::markdown::{Document, Fence, Part};
use super::prose::Paragraph;
use crate::config::suggest;
use crate::syntax::{Diagnostic, is_identifier};

const ROLES: [&str; 6] = ["setup", "hidden", "exercise", "goal", "hint", "solution"];

pub struct Lesson {
    /// The file's name, as messages give it.
    pub file: Rc<str>,
    pub title: String,
    pub introduction: Vec<Paragraph>,
    /// What every exercise starts from.
    pub data: Data,
    pub exercises: Vec<Exercise>,
    pub closing: Vec<Paragraph>,
}

#[derive(Default)]
pub struct Data {
    pub setup: Vec<Fence>,
    /// Run after the set-up, for the second check of an answer.
    pub hidden: Vec<Fence>,
}

pub struct Exercise {
    pub name: String,
    pub span: Span,
    pub strictness: Strictness,
    /// The prose since the last exercise.
    pub lead: Vec<Paragraph>,
    pub task: Vec<Paragraph>,
    pub data: Data,
    /// In a repair, the expression that judges the learner's definitions.
    pub goal: Option<Fence>,
    pub hints: Vec<String>,
    /// An expression, or in a repair, definitions.
    pub solution: Fence,
    /// Folded prose, which is shown with the solution.
    pub explanation: Vec<Paragraph>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct FrontMatter {
    title: String,
}

impl Lesson {
    /// Whether the file means to be a lesson, however many mistakes it has.
    pub fn is_in(document: &Document) -> bool {
        document.fences().any(|fence| matches!(role(fence), Some("exercise" | "hint" | "solution")))
    }

    pub fn parse(document: &Document) -> Result<Lesson, Diagnostic> {
        let mut lesson = Lesson {
            file: Rc::clone(&document.source.name),
            title: front_matter(document)?.title,
            introduction: Vec::new(),
            data: Data::default(),
            exercises: Vec::new(),
            closing: Vec::new(),
        };
        for part in &document.parts {
            match (part, lesson.exercises.last_mut()) {
                (Part::Fence(fence), _) => lesson.add_fence(fence)?,
                (Part::Prose { paragraph, folded: true }, Some(last)) => {
                    last.explanation.push(paragraph.clone())
                }
                (Part::Prose { folded: true, .. }, None) => {}
                (Part::Prose { paragraph, .. }, _) => lesson.add_prose(paragraph.clone()),
            }
        }
        if lesson.exercises.is_empty() {
            let error = mistake(document.line_span(1), "This lesson has no exercise.");
            return Err(error.hint("Start one with a block that opens with ```text exercise NAME."));
        }
        lesson.exercises.iter().try_for_each(|exercise| exercise.check_complete(&lesson.data))?;
        Ok(lesson)
    }

    fn add_prose(&mut self, paragraph: Paragraph) {
        match self.exercises.last_mut() {
            None => self.introduction.push(paragraph),
            Some(last) if !last.has_solution() => last.task.push(paragraph),
            Some(_) => self.closing.push(paragraph),
        }
    }

    fn add_fence(&mut self, fence: &Fence) -> Result<(), Diagnostic> {
        let Some(role) = role(fence) else {
            self.add_prose(Paragraph::Code(fence.text.clone()));
            return Ok(());
        };
        if !ROLES.contains(&role) {
            let error = mistake(fence.span, format!("A block's role is one of {}.", ROLES.join(", ")));
            return Err(suggest(error, role, ROLES.into_iter()));
        }
        if !fence.is_closed || fence.text.lines().any(|line| line.starts_with("```")) {
            return Err(mistake(fence.span, "This block has no closing fence."));
        }
        if fence.text.trim().is_empty() {
            return Err(mistake(fence.span, "This block is empty."));
        }
        match (role, self.exercises.last_mut()) {
            ("exercise", _) => return self.add_exercise(fence),
            ("setup", None) => self.data.setup.push(fence.clone()),
            ("hidden", None) => self.data.hidden.push(fence.clone()),
            (_, None) => return Err(mistake(fence.span, format!("A {role} block goes after its exercise."))),
            ("setup", Some(last)) => last.data.setup.push(fence.clone()),
            ("hidden", Some(last)) => last.data.hidden.push(fence.clone()),
            ("hint", Some(last)) => last.hints.push(fence.text.clone()),
            ("goal", Some(last)) if last.goal.is_none() => last.goal = Some(fence.clone()),
            ("solution", Some(last)) if !last.has_solution() => last.solution = fence.clone(),
            (_, Some(last)) => {
                return Err(mistake(
                    fence.span,
                    format!("The exercise \"{}\" already has a {role}.", last.name),
                ));
            }
        }
        Ok(())
    }

    fn add_exercise(&mut self, fence: &Fence) -> Result<(), Diagnostic> {
        let Some(name) = fence.word(2).filter(|name| is_identifier(name)) else {
            return Err(mistake(
                fence.span,
                "An exercise needs a one-word name, as in ```text exercise totals.",
            ));
        };
        if let Some(first) = self.exercises.iter().find(|exercise| exercise.name == name) {
            let error = mistake(fence.span, format!("Two exercises are called \"{name}\"."));
            return Err(error.label(first.span, "the first is here"));
        }
        let mut strictness = Strictness::default();
        for word in fence.info.split_whitespace().skip(3) {
            match word {
                "any-order" => strictness.any_order = true,
                "exact" => strictness.exact_types = true,
                _ => return Err(mistake(fence.span, format!("\"{word}\" is neither any-order nor exact."))),
            }
        }
        self.exercises.push(Exercise {
            name: name.to_owned(),
            span: fence.span,
            strictness,
            lead: std::mem::take(&mut self.closing),
            task: Paragraph::from_plain(&fence.text),
            data: Data::default(),
            goal: None,
            hints: Vec::new(),
            // The exercise's own block stands in until the solution is read.
            solution: fence.clone(),
            explanation: Vec::new(),
        });
        Ok(())
    }
}

impl Exercise {
    fn has_solution(&self) -> bool {
        self.solution.span != self.span
    }

    fn check_complete(&self, shared: &Data) -> Result<(), Diagnostic> {
        if !self.has_solution() {
            return Err(mistake(self.span, "This exercise has no solution block."));
        }
        if shared.hidden.is_empty() && self.data.hidden.is_empty() {
            let error =
                mistake(self.span, "This exercise has no hidden data, so a typed-out answer would pass.");
            return Err(
                error.hint("Add a ```hcl hidden block that gives the set-up's variables other values.")
            );
        }
        Ok(())
    }
}

/// The word after the language, unless it is an attribute for some other tool, such as `title="a"`.
fn role(fence: &Fence) -> Option<&str> {
    let is_word = |word: &&str| word.chars().all(char::is_alphabetic);
    fence.word(1).filter(is_word).filter(|_| !fence.is_transcript())
}

fn front_matter(document: &Document) -> Result<FrontMatter, Diagnostic> {
    let Some(yaml) = &document.front_matter else {
        let detail = "A lesson starts with three lines: \"---\", \"title: TITLE\" and \"---\".";
        return Err(mistake(document.line_span(1), detail));
    };
    // The added line makes YAML's line numbers the file's.
    yaml_serde::from_str(&format!("\n{yaml}")).map_err(|error| {
        let line = error.location().map_or(1, |location| location.line());
        mistake(document.line_span(line), format!("In the front matter: {error}."))
    })
}

pub fn mistake(span: Span, detail: impl Into<String>) -> Diagnostic {
    Diagnostic::error("Invalid lesson", detail).at(span)
}
