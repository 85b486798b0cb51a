//! A folder of lessons, or the one that is built in.

use std::path::Path;

use tfsh_stdlib::Host;

use super::lesson::{Exercise, Lesson};
use super::markdown::Document;
use crate::host::{read_text, unreadable};
use crate::syntax::{Diagnostic, Sources};

macro_rules! embedded {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("../../samples/course/", $name)))),*]
    };
}

const BUILT_IN: &[(&str, &str)] = embedded![
    "01-values.md",
    "02-for.md",
    "03-keys-and-values.md",
    "04-grouping.md",
    "05-flatten.md",
    "06-setproduct.md",
    "07-merge.md",
    "08-yaml.md",
    "09-sets.md",
    "10-optional.md",
    "11-unknown.md",
    "12-static-keys.md",
    "13-dependencies.md",
    "14-dynamic-blocks.md",
    "15-repairs.md",
];

/// It has at least one lesson, and each lesson at least one exercise.
pub struct Course {
    pub lessons: Vec<Lesson>,
    /// Each lesson's file name, without its number and extension, so that progress survives renumbering.
    names: Vec<String>,
}

/// An exercise's indexes.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub lesson: usize,
    pub exercise: usize,
}

impl Course {
    pub fn built_in(sources: &Sources) -> Result<Course, Vec<Diagnostic>> {
        let document = |name, text: &str| Document::parse(sources, name, text.replace("\r\n", "\n"));
        Course::from_files(BUILT_IN.iter().map(|(name, text)| (*name, Ok(document(name, text)))))
    }

    pub fn read(host: &dyn Host, sources: &Sources, folder: &Path) -> Result<Course, Vec<Diagnostic>> {
        let shown = folder.display().to_string();
        let mut names = host.list(folder).map_err(|error| unreadable("course folder", &shown, &error))?;
        names.retain(|name| is_markdown(name) && !name.eq_ignore_ascii_case("README.md"));
        if names.is_empty() {
            let error = Diagnostic::error("No lessons", format!("{shown} has no .md file but a README."));
            return Err(error.hint(format!("tfsh learn --new {shown} writes a starter.")).into());
        }
        // So that 10-sets.md follows 9-for.md.
        names.sort_by_key(|name| split_number(name).0);
        Course::from_files(names.iter().map(|name| {
            let path = folder.join(name);
            let text = read_text(host, &path, "lesson");
            (name.as_str(), text.map(|text| Document::parse(sources, &path.to_string_lossy(), text)))
        }))
    }

    fn from_files<'a>(
        files: impl Iterator<Item = (&'a str, Result<Document, Diagnostic>)>,
    ) -> Result<Course, Vec<Diagnostic>> {
        let (mut course, mut errors) = (Course { lessons: Vec::new(), names: Vec::new() }, Vec::new());
        for (file, document) in files {
            match document.and_then(|document| Lesson::parse(&document)) {
                Ok(lesson) => course.lessons.push(lesson),
                Err(error) => errors.push(error),
            }
            let stem = file.rsplit_once('.').map_or(file, |(stem, _)| stem);
            let name = split_number(stem).1;
            let is_usable = !name.is_empty() && !course.names.iter().any(|taken| taken == name);
            course.names.push(if is_usable { name } else { stem }.to_owned());
        }
        if errors.is_empty() { Ok(course) } else { Err(errors) }
    }

    pub fn exercise(&self, place: Place) -> &Exercise {
        &self.lessons[place.lesson].exercises[place.exercise]
    }

    pub fn places(&self) -> impl Iterator<Item = Place> + Clone {
        self.lessons.iter().enumerate().flat_map(|(lesson, found)| {
            (0..found.exercises.len()).map(move |exercise| Place { lesson, exercise })
        })
    }

    pub fn lesson_name(&self, place: Place) -> &str {
        &self.names[place.lesson]
    }

    /// Such as `flatten/records`.
    pub fn name(&self, place: Place) -> String {
        format!("{}/{}", self.lesson_name(place), self.exercise(place).name)
    }

    /// The exercise that `5`, `5.2`, `flatten` or `flatten/records` names.
    pub fn find(&self, wanted: &str) -> Option<Place> {
        self.places().find(|place| {
            [&(place.lesson + 1).to_string(), &place.number(), self.lesson_name(*place), &self.name(*place)]
                .contains(&wanted)
        })
    }
}

impl Place {
    /// Such as `5.2`.
    pub fn number(self) -> String {
        format!("{}.{}", self.lesson + 1, self.exercise + 1)
    }
}

pub fn is_markdown(name: &str) -> bool {
    !name.starts_with('.')
        && Path::new(name).extension().is_some_and(|found| found == "md" || found == "markdown")
}

fn split_number(name: &str) -> (Option<u64>, &str) {
    let rest = name.trim_start_matches(|found: char| found.is_ascii_digit());
    (name[..name.len() - rest.len()].parse().ok(), rest.trim_start_matches(['-', '_', ' ', '.']))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_lesson_of_the_sample_course_is_built_in() {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("samples/course");
        let host = crate::host::SystemHost::new(folder).unwrap();
        let on_disk = Course::read(&host, &Sources::default(), Path::new(".")).unwrap();
        assert_eq!(Course::built_in(&Sources::default()).unwrap().names, on_disk.names);
    }
}
