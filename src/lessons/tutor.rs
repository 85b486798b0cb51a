//! The commands of `tfsh learn`.

use rustc_hash::FxHashSet;
use tfsh_stdlib::Span;

use super::course::{Course, Place};
use super::display::{self, say};
use super::judge::{Answer, DataSet, Judge, Verdict};
use super::progress::{Progress, Store};
use super::prose::Paragraph;
use super::setup::Blocks;
use crate::config::suggest;
use crate::render::{Sink, Style};
use crate::shell::{Argument, Command, Errors, Extension, Invocation, Screen, Session};
use crate::syntax::{Diagnostic, Entry, Expr, parse_entry, references};

const COMMANDS: &[Command] = &[
    Command::new(
        "check",
        Argument::Expression,
        "[EXPR]",
        "Judge an answer, the last expression, or a repair",
    ),
    Command::new("hint", Argument::None, "", "Show the next hint"),
    Command::new("solution", Argument::None, "", "Show one right answer"),
    Command::new("task", Argument::None, "", "Show the lesson and the exercise again"),
    Command::new("next", Argument::None, "", "Go to the next unsolved exercise"),
    Command::new("lessons", Argument::None, "", "List the lessons, with your progress"),
    Command::new("goto", Argument::Name, "PLACE", "Go to a lesson or exercise: 5, 5.2 or its name"),
    Command::new("reset", Argument::None, "", "Remove your definitions, and restore the exercise's"),
];

pub struct Tutor {
    course: Course,
    store: Store,
    place: Place,
    hints_shown: usize,
    /// The definitions that the set-up made.
    given: FxHashSet<Option<Span>>,
    /// How many entries had been run when the exercise began.
    history_start: usize,
}

impl Extension for Tutor {
    fn commands(&self) -> &'static [Command] {
        COMMANDS
    }

    fn run(
        &mut self,
        session: &mut Session,
        invocation: &Invocation,
        screen: &mut Screen,
    ) -> Result<(), Errors> {
        match invocation.name {
            "check" => return self.check(session, invocation, screen),
            "next" => return self.next(session, screen),
            "goto" => return self.enter(self.find(invocation)?, session, screen),
            "reset" => return self.set_up(session),
            "hint" => self.hint(screen),
            "solution" => self.solution(screen),
            "task" => self.show(screen),
            _ => {
                display::lessons(screen, &self.course, &self.store.progress, self.place);
                say(screen, (Style::Plain, &self.score()), "`:goto NUMBER` opens a lesson.");
            }
        }
        Ok(())
    }
}

impl Tutor {
    /// Opens the exercise where the learner left off, or with `restart` the first.
    pub fn start(
        course: Course,
        store: Store,
        restart: bool,
        session: &mut Session,
        screen: &mut Screen,
    ) -> Result<Tutor, Errors> {
        let (place, given) = Default::default();
        let mut tutor = Tutor { course, store, place, hints_shown: 0, given, history_start: 0 };
        tutor.record(session, screen, |progress| {
            if restart {
                *progress = Progress::default();
            }
        });
        let left_at = tutor.store.progress.current.as_ref().and_then(|name| tutor.course.find(name));
        tutor.place = left_at.unwrap_or_default();
        tutor.place = tutor.unsolved(|place| place >= tutor.place).unwrap_or(tutor.place);
        tutor.set_up(session)?;
        say(screen, (Style::Plain, &tutor.score()), "`:lessons` lists the course, and `:help` the commands.");
        screen.plain("\n");
        tutor.show(screen);
        screen.flush();
        Ok(tutor)
    }

    fn is_solved(&self, place: Place) -> bool {
        self.store.progress.solved.contains(&self.course.name(place))
    }

    /// The first unsolved exercise that is ahead, or else the first of all.
    fn unsolved(&self, is_ahead: impl Fn(Place) -> bool) -> Option<Place> {
        let mut open = self.course.places().filter(|place| !self.is_solved(*place));
        open.clone().find(|place| is_ahead(*place)).or_else(|| open.next())
    }

    fn score(&self) -> String {
        let solved = self.course.places().filter(|place| self.is_solved(*place)).count();
        format!("{solved} of {} solved.", self.course.places().count())
    }

    fn record(&mut self, session: &mut Session, screen: &mut Screen, change: impl Fn(&mut Progress)) {
        session.report(&self.store.update(change), screen);
    }

    fn show(&self, screen: &mut Screen) {
        display::lesson(screen, &self.course, self.place);
        display::exercise(screen, &self.course, self.place);
    }

    fn set_up(&mut self, session: &mut Session) -> Result<(), Errors> {
        let sources = session.sources().clone();
        self.history_start = session.history().len();
        let workspace = session.workspace_mut();
        workspace.set_scope(None)?;
        workspace.reset();
        let blocks = Blocks { sources: &sources, lesson: &self.course.lessons[self.place.lesson] };
        let result = blocks.set_up(workspace, self.course.exercise(self.place));
        self.given = workspace.definitions().iter().map(|definition| definition.span).collect();
        result
    }

    fn enter(&mut self, place: Place, session: &mut Session, screen: &mut Screen) -> Result<(), Errors> {
        let left = std::mem::replace(&mut self.place, place);
        self.hints_shown = 0;
        let name = self.course.name(place);
        self.record(session, screen, |progress| progress.current = Some(name.clone()));
        screen.plain("\n");
        if left.lesson != place.lesson {
            display::lesson(screen, &self.course, place);
        }
        display::exercise(screen, &self.course, place);
        self.set_up(session)
    }

    fn next(&mut self, session: &mut Session, screen: &mut Screen) -> Result<(), Errors> {
        match self.unsolved(|place| place > self.place) {
            Some(place) if place != self.place => return self.enter(place, session, screen),
            Some(_) => say(screen, (Style::Plain, &self.score()), "This is the last exercise left."),
            None => say(screen, (Style::Success, &self.score()), "`:goto` opens any exercise again."),
        }
        Ok(())
    }

    fn find(&self, invocation: &Invocation) -> Result<Place, Diagnostic> {
        self.course.find(invocation.argument).ok_or_else(|| {
            let detail =
                "Give a lesson's number or name, or an exercise's, as in :goto 1.2. :lessons lists them.";
            let error = Diagnostic::error("No such lesson or exercise", detail).at(invocation.span);
            suggest(
                error,
                invocation.argument,
                self.course.places().map(|place| self.course.lesson_name(place)),
            )
        })
    }

    fn hint(&mut self, screen: &mut Screen) {
        let hints = &self.course.exercise(self.place).hints;
        let Some(hint) = hints.get(self.hints_shown) else {
            return say(screen, (Style::Hint, "No more hints."), "`:solution` shows one right answer.");
        };
        self.hints_shown += 1;
        screen.line(Style::Hint, &format!("Hint {} of {}", self.hints_shown, hints.len()));
        display::prose(screen, &Paragraph::from_plain(hint));
    }

    fn solution(&self, screen: &mut Screen) {
        let exercise = self.course.exercise(self.place);
        screen.line(Style::Hint, "One solution");
        display::code(screen, &exercise.solution);
        display::prose(screen, &exercise.explanation);
    }

    fn check(
        &mut self,
        session: &mut Session,
        invocation: &Invocation,
        screen: &mut Screen,
    ) -> Result<(), Errors> {
        let mut definitions = session.workspace().definitions();
        definitions.retain(|definition| !self.given.contains(&definition.span));
        let answer = Answer { expression: self.answer(session, invocation)?, definitions };
        let (lesson, exercise) = (&self.course.lessons[self.place.lesson], self.course.exercise(self.place));
        let problem = match (Judge { runtime: session.runtime(), lesson, exercise }).check(&answer)? {
            Verdict::Right => {
                self.congratulate(session, screen);
                return Ok(());
            }
            Verdict::Failed(DataSet::Shown, errors) => return Err(errors),
            Verdict::Differs(DataSet::Shown, differences) => {
                screen.line(Style::Error, "Not yet.");
                if let Some(goal) = &exercise.goal {
                    screen.line(Style::Plain, "The repair is judged by the result of:");
                    display::code(screen, goal);
                }
                display::differences(screen, "result", &differences);
                return Err(Vec::new());
            }
            Verdict::Failed(DataSet::Hidden, errors) => {
                format!("the error \"{}\"", errors.first().map_or("Invalid value", |error| &error.title))
            }
            Verdict::Differs(DataSet::Hidden, differences) => differences[0].kind.to_owned(),
        };
        let text = format!(
            "That is right for the data shown, but on other data it gives {problem}. \
             Compute the answer from the data, whatever its names, values and size."
        );
        say(screen, (Style::Error, "Not yet."), &text);
        Err(Vec::new())
    }

    /// The expression to judge: the argument, or else the last one entered. A repair has none.
    fn answer(&self, session: &Session, invocation: &Invocation) -> Result<Option<Expr>, Diagnostic> {
        let is_repair = self.course.exercise(self.place).goal.is_some();
        if is_repair && !invocation.is_bare() {
            let detail = "This exercise is a repair. Enter your definitions, then type :check alone.";
            return Err(Diagnostic::error("Unexpected argument", detail).at(invocation.span));
        }
        if is_repair {
            return Ok(None);
        }
        let entries = session.history()[self.history_start..].iter().rev();
        let mut entered =
            entries.filter_map(|exchange| match parse_entry(session.sources(), exchange.entry) {
                Ok(Entry::Expression(expr)) => Some(expr),
                _ => None,
            });
        let expr = match invocation.argument {
            argument if invocation.is_bare() || argument == "_" => entered.next().ok_or_else(|| {
                let detail = "Write :check EXPR, or enter an expression first.";
                Diagnostic::error("Nothing to check", detail).at(invocation.name_span)
            })?,
            _ => invocation.expression(session.sources())?,
        };
        if let Some((_, span)) = references(&expr).iter().find(|(reference, _)| reference.root == "_") {
            let detail = "_ is a fixed value, and an answer must work on other data too.";
            let error = Diagnostic::error("Invalid answer", detail).at(*span);
            return Err(error.hint("Name the earlier step, as in step = EXPR, and use that name."));
        }
        Ok(Some(expr))
    }

    fn congratulate(&mut self, session: &mut Session, screen: &mut Screen) {
        let name = self.course.name(self.place);
        self.record(session, screen, |progress| {
            progress.solved.insert(name.clone());
            progress.current = Some(name.clone());
        });
        let onward = match self.unsolved(|_| true) {
            Some(_) => "`:next` goes on, and `:solution` shows ours.",
            None => "You have finished the course.",
        };
        say(screen, (Style::Success, "Right."), &format!("{} {onward}", self.score()));
        let lesson = &self.course.lessons[self.place.lesson];
        if self.place.exercise + 1 == lesson.exercises.len() && !lesson.closing.is_empty() {
            screen.plain("\n");
            display::prose(screen, &lesson.closing);
        }
    }
}
