//! What the learner reads.

use super::course::{Course, Place};
use super::difference::Difference;
use super::lesson::Data;
use super::markdown::Fence;
use super::progress::Progress;
use super::prose::{Paragraph, write_prose, write_wrapped};
use crate::render::{Markup, Sink, Style};
use crate::shell::Screen;

const WIDEST: usize = 100;
const DIFFERENCES_SHOWN: usize = 8;

fn width(screen: &Screen) -> usize {
    screen.columns().map_or(WIDEST, |columns| columns.min(WIDEST))
}

pub fn prose(screen: &mut Screen, paragraphs: &[Paragraph]) {
    let width = width(screen);
    write_prose(screen, paragraphs, width);
}

pub fn code(screen: &mut Screen, fence: &Fence) {
    prose(screen, &[Paragraph::Code(fence.text.clone())]);
}

/// One wrapped paragraph: `lead` in its style, then `text`, in which backticks mark code.
pub fn say(screen: &mut Screen, (style, lead): (Style, &str), text: &str) {
    let mut markup = Markup::new().with(style, lead).with(Style::Plain, " ");
    for (piece, style) in text.split('`').zip([Style::Plain, Style::Code].into_iter().cycle()) {
        markup.push(style, piece);
    }
    let width = width(screen);
    write_wrapped(screen, "", &markup, width);
}

pub fn lesson(screen: &mut Screen, course: &Course, place: Place) {
    let lesson = &course.lessons[place.lesson];
    let heading = format!("Lesson {} of {}: {}", place.lesson + 1, course.lessons.len(), lesson.title);
    screen.line(Style::Heading, &heading);
    screen.plain("\n");
    prose(screen, &lesson.introduction);
    data(screen, "Defined for this lesson:", &lesson.data);
}

pub fn exercise(screen: &mut Screen, course: &Course, place: Place) {
    let exercise = course.exercise(place);
    prose(screen, &exercise.lead);
    screen.push(Style::Heading, &format!("Exercise {}", place.number()));
    screen.line(Style::Faint, &format!(" ({})", course.name(place)));
    prose(screen, &exercise.task);
    data(screen, "Defined for this exercise:", &exercise.data);
    let how = match exercise.goal {
        Some(_) => "Redefine what is wrong, then type `:check` alone. Stuck? Type `:hint`.",
        None => "Try things out, then answer with `:check EXPR`. Stuck? Type `:hint`.",
    };
    say(screen, (Style::Plain, ""), how);
}

fn data(screen: &mut Screen, heading: &str, data: &Data) {
    if !data.setup.is_empty() {
        screen.line(Style::Faint, heading);
    }
    data.setup.iter().for_each(|fence| code(screen, fence));
}

/// `subject` names the whole value.
pub fn differences(screen: &mut Screen, subject: &str, differences: &[Difference]) {
    for Difference { path, detail, .. } in differences.iter().take(DIFFERENCES_SHOWN) {
        screen.spaces(2);
        screen.push(Style::Code, &format!("{subject}{path}"));
        screen.line(Style::Plain, &format!(" {detail}"));
    }
    if differences.len() > DIFFERENCES_SHOWN {
        screen.line(Style::Faint, &format!("  and {} more", differences.len() - DIFFERENCES_SHOWN));
    }
}

pub fn lessons(screen: &mut Screen, course: &Course, progress: &Progress, current: Place) {
    let names = course.places().map(|place| course.lesson_name(place).chars().count()).max().unwrap_or(0);
    let boxes = course.lessons.iter().map(|lesson| lesson.exercises.len()).max().unwrap_or(0);
    for (index, lesson) in course.lessons.iter().enumerate() {
        let name = course.lesson_name(Place { lesson: index, exercise: 0 });
        screen.plain(&format!("{} {:>2} ", if index == current.lesson { '*' } else { ' ' }, index + 1));
        screen.push(Style::Code, &format!("{name:names$}"));
        screen.plain("  [");
        for place in course.places().filter(|place| place.lesson == index) {
            let is_solved = progress.solved.contains(&course.name(place));
            if is_solved { screen.push(Style::Success, "#") } else { screen.push(Style::Faint, ".") }
        }
        screen.plain("]");
        screen.spaces(boxes - lesson.exercises.len() + 2);
        screen.line(Style::Plain, &lesson.title);
    }
}
