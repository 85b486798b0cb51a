//! `tfsh test`: running the transcripts and the lessons in Markdown files.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use clap::Args;
use similar::{Algorithm, ChangeTag, capture_diff_slices, group_diff_ops};

use super::course::is_markdown;
use super::judge::Judge;
use super::lesson::Lesson;
use super::markdown::{Document, Fence};
use super::rewrite::{Edit, rewrite};
use super::setup::Blocks;
use crate::host::{decode_text, unreadable};
use crate::render::{Sink, Style};
use crate::shell::transcript::{self, Step};
use crate::shell::{
    EntryEnd, Errors, Options, Purpose, Screen, Session, Status, parse_time, print_diagnostics,
};
use crate::syntax::{Diagnostic, Sources};

/// Lines of context around each change in a diff.
const CONTEXT: usize = 3;

/// The command line of `tfsh test`.
#[derive(Args)]
pub struct TestArguments {
    /// Markdown files, or folders to search for them
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,

    /// Rewrite the expected output that does not match, and nothing else
    #[arg(long)]
    update: bool,

    /// Stop the clock, at a time such as 2030-01-02T03:04:05Z
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    now: Option<SystemTime>,

    /// Make uuid() and bcrypt() repeatable
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

/// Runs `tfsh test`.
pub fn test(arguments: &TestArguments, screen: &mut Screen) -> Status {
    let mut run = Run { arguments, screen, sources: Sources::default(), tally: Tally::default() };
    arguments.paths.iter().for_each(|path| run.path(path));
    let Tally { files, entries, exercises, updated, failed } = run.tally;
    if entries + exercises + failed == 0 {
        let error =
            Diagnostic::error("Nothing to test", "No Markdown file there has a tfsh block with an entry.");
        run.fail(&[error.hint("A block opens with ```tfsh, and each entry in it starts with \"> \".")]);
        return Status::Failure;
    }
    let counts = [("entries", entries), ("exercises", exercises), ("updated", updated), ("failed", failed)];
    let counts =
        counts.iter().filter(|(_, count)| *count > 0).map(|(what, count)| format!(", {what}: {count}"));
    let (style, word, status) = if failed == 0 {
        (Style::Success, "Passed.", Status::Success)
    } else {
        (Style::Error, "Failed.", Status::Failure)
    };
    screen.push(style, word);
    screen.line(Style::Plain, &format!(" Files: {files}{}.", counts.collect::<String>()));
    status
}

#[derive(Clone, Copy, Default)]
struct Tally {
    files: usize,
    entries: usize,
    exercises: usize,
    updated: usize,
    failed: usize,
}

struct Run<'a, 's> {
    arguments: &'a TestArguments,
    screen: &'a mut Screen<'s>,
    sources: Sources,
    tally: Tally,
}

/// One file that is being tested.
struct Page<'a> {
    folder: &'a Path,
    document: &'a Document,
    lesson: Option<&'a Lesson>,
}

impl Run<'_, '_> {
    fn fail(&mut self, errors: &[Diagnostic]) {
        self.fail_in(&self.sources.clone(), errors);
    }

    fn fail_in(&mut self, sources: &Sources, errors: &[Diagnostic]) {
        self.tally.failed += 1;
        print_diagnostics(errors, sources, self.screen);
    }

    fn path(&mut self, path: &Path) {
        if let Err(error) = if path.is_dir() { self.folder(path) } else { self.file(path) } {
            self.fail(&[error]);
        }
    }

    /// Hidden folders, such as `.terraform`, and links to folders are passed over.
    fn folder(&mut self, folder: &Path) -> Result<(), Diagnostic> {
        let entries = fs::read_dir(folder).and_then(Iterator::collect::<Result<Vec<_>, _>>);
        let mut entries = entries.map_err(|error| unreadable("folder", &folder.to_string_lossy(), &error))?;
        entries.sort_by_key(fs::DirEntry::file_name);
        for entry in entries {
            let name = entry.file_name().to_string_lossy().into_owned();
            let is_folder = entry.file_type().is_ok_and(|kind| kind.is_dir());
            if if is_folder { !name.starts_with('.') } else { is_markdown(&name) } {
                self.path(&entry.path());
            }
        }
        Ok(())
    }

    fn file(&mut self, path: &Path) -> Result<(), Diagnostic> {
        let name = path.to_string_lossy();
        let bytes = fs::read(path).map_err(|error| unreadable("file", &name, &error))?;
        let text = decode_text(&bytes, &name)?;
        let document = &Document::parse(&self.sources, &name, text.replace("\r\n", "\n"));
        let lesson = Lesson::is_in(document).then(|| Lesson::parse(document)).transpose()?;
        let folder = path.parent().filter(|parent| *parent != "").unwrap_or(Path::new("."));
        let page = Page { folder, document, lesson: lesson.as_ref() };
        self.tally.files += usize::from(lesson.is_some() || document.fences().any(Fence::is_transcript));
        let edits = self.transcripts(&page)?;
        if let Some(lesson) = &lesson {
            self.exercises(&page, lesson);
        }
        if !edits.is_empty() {
            rewrite(path, &bytes, &text, &edits).map_err(|error| {
                Diagnostic::error("Failed to write file", format!("{name} cannot be updated: {error}."))
            })?;
            self.tally.updated += edits.len();
        }
        Ok(())
    }

    fn transcripts(&mut self, page: &Page) -> Result<Vec<Edit>, Diagnostic> {
        let (mut edits, mut current) = (Vec::new(), None);
        for (position, fence) in page.document.fences().filter(|fence| fence.is_transcript()).enumerate() {
            if !fence.is_closed {
                return Err(mistake("This block has no closing fence.").at(fence.span));
            }
            if position == 0 || fence.word(1).is_some() {
                current = self.open(page, options(fence)?);
            }
            let Some(session) = &mut current else { continue };
            let mut end = EntryEnd::default();
            let steps = transcript::parse(&fence.text, |line| end.needs_more(line, session)).map_err(
                |(line, detail)| mistake(detail).at(page.document.line_span(fence.first_line + line)),
            )?;
            for step in steps {
                let (_, printed) =
                    Screen::capture(|screen| session.run(step.entry.trim_end_matches('\n'), screen));
                edits.extend(self.compare(page, fence, &step, transcript::output_lines(printed.text())));
            }
        }
        Ok(edits)
    }

    /// What a load reports is no part of a transcript, unless the session cannot start.
    fn open(&mut self, page: &Page, mut options: Options) -> Option<Session> {
        options.setup.now = options.setup.now.or(self.arguments.now);
        options.setup.seed = options.setup.seed.or(self.arguments.seed);
        let (session, printed) =
            Screen::capture(|screen| Session::open(&options, Purpose::Script, page.folder, screen));
        let Some(mut session) = session else {
            self.screen.message(&printed);
            let detail =
                format!("A session for {} cannot start, for the reason above.", page.document.source.name);
            self.fail(&[mistake(detail)]);
            return None;
        };
        if let Err(errors) = page.lesson.map_or(Ok(()), |lesson| set_up(&mut session, lesson)) {
            self.fail_in(session.sources(), &errors);
            return None;
        }
        Some(session)
    }

    fn compare(&mut self, page: &Page, fence: &Fence, step: &Step, actual: Vec<String>) -> Option<Edit> {
        self.tally.entries += 1;
        if transcript::matches(&step.expected, &actual) {
            return None;
        }
        let place = format!("{}:{}", page.document.source.name, fence.first_line + step.line);
        if self.arguments.update {
            self.screen.line(Style::Plain, &format!("Updated {place}"));
            let in_file = |line: usize| fence.first_line - 1 + line;
            let with_margin = |line: &String| format!("{}{line}", fence.margin).trim_end().to_owned();
            let lines = in_file(step.expected_lines.start)..in_file(step.expected_lines.end);
            return Some(Edit { lines, replacement: actual.iter().map(with_margin).collect() });
        }
        self.tally.failed += 1;
        self.screen.push(Style::Error, "Mismatch");
        self.screen.line(Style::Plain, &format!(" at {place} (- expected, + printed)"));
        self.screen.push(Style::Code, &format!("> {}", step.entry));
        write_diff(self.screen, &step.expected, &actual.iter().map(String::as_str).collect::<Vec<_>>());
        None
    }

    fn exercises(&mut self, page: &Page, lesson: &Lesson) {
        let Some(session) = self.open(page, Options::default()) else { return };
        for exercise in &lesson.exercises {
            self.tally.exercises += 1;
            session.budget().reset();
            if let Err(errors) = (Judge { runtime: session.runtime(), lesson, exercise }).check_exercise() {
                let place = self.sources.locate(exercise.span);
                let errors =
                    errors.into_iter().map(|error| error.note(format!("In the exercise at {place}.")));
                self.fail_in(session.sources(), &errors.collect::<Vec<_>>());
            }
        }
    }
}

/// A lesson's examples see the data that its exercises share.
fn set_up(session: &mut Session, lesson: &Lesson) -> Result<(), Errors> {
    let sources = &session.sources().clone();
    Blocks { sources, lesson }.define(session.workspace_mut(), &lesson.data.setup)?;
    session.workspace_mut().take_warnings();
    Ok(())
}

fn options(fence: &Fence) -> Result<Options, Diagnostic> {
    let words = shlex::split(&fence.info).ok_or_else(|| "a quote is not closed".to_owned());
    let options = words.and_then(|words| Options::from_words(words.into_iter().skip(1)));
    options.map_err(|problem| mistake(format!("In this block's options, {problem}.")).at(fence.span))
}

fn mistake(detail: impl Into<String>) -> Diagnostic {
    Diagnostic::error("Invalid transcript", detail)
}

fn write_diff(sink: &mut impl Sink, expected: &[&str], actual: &[&str]) {
    let groups = group_diff_ops(capture_diff_slices(Algorithm::Myers, expected, actual), CONTEXT);
    for (position, group) in groups.iter().enumerate() {
        if position > 0 {
            sink.line(Style::Faint, "  (more lines that match)");
        }
        for change in group.iter().flat_map(|operation| operation.iter_changes(expected, actual)) {
            let (style, sign) = match change.tag() {
                ChangeTag::Equal => (Style::Plain, ' '),
                ChangeTag::Delete => (Style::Error, '-'),
                ChangeTag::Insert => (Style::Success, '+'),
            };
            sink.line(style, format!("{sign} {}", change.value()).trim_end());
        }
    }
    sink.plain("\n");
}
