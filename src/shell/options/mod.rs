//! What a session is started with, on the command line or after a transcript's fence.

mod assignments;
mod spelling;

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::SystemTime;

use clap::{Args, FromArgMatches};

pub use assignments::Assignments;
pub use spelling::respell;

use crate::render::Format;

/// Where the configuration and the mock state come from.
#[derive(Args, Clone, Debug, Default)]
#[command(next_help_heading = "Configuration and state")]
pub struct Setup {
    /// Work in this folder; other paths are relative to it
    #[arg(short = 'C', long, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    pub chdir: Option<PathBuf>,

    #[command(flatten)]
    pub assignments: Assignments,

    /// Read a state, or `terraform show -json` output [default: terraform.tfstate]
    #[arg(long, value_name = "FILE")]
    pub state: Option<PathBuf>,

    /// Read mock and override blocks, in the syntax of `terraform test`
    #[arg(long, value_name = "FILE")]
    pub mock: Vec<PathBuf>,

    /// Read the output of `terraform providers schema -json`
    #[arg(long, value_name = "FILE")]
    pub schema: Vec<PathBuf>,

    /// Evaluate inside a module or resource instance, such as 'module.app["a"]'
    #[arg(long, value_name = "ADDRESS")]
    pub scope: Option<String>,

    /// Stop the clock, at a time such as 2030-01-02T03:04:05Z
    #[arg(long, value_name = "TIME", value_parser = parse_time, help_heading = "Evaluation")]
    pub now: Option<SystemTime>,

    /// Make uuid() and bcrypt() repeatable
    #[arg(long, value_name = "N", help_heading = "Evaluation")]
    pub seed: Option<u64>,

    /// Limit the size of one value, such as 800M or 4G [default: 128M]
    #[arg(long, value_name = "SIZE", value_parser = parse_size, help_heading = "Evaluation")]
    pub max_size: Option<u64>,

    /// Exit with 1 after a warning
    #[arg(long, help_heading = "Evaluation")]
    pub strict: bool,
}

/// A [`Setup`], the data to bind, and the way values are printed.
#[derive(Args, Clone, Debug, Default)]
#[command(next_help_heading = "Input and output")]
pub struct Options {
    /// Bind a JSON, YAML or CSV file as var.NAME; - is standard input
    #[arg(long, value_name = "NAME=FILE", value_parser = parse_input)]
    pub input: Vec<Input>,

    /// Print values as text, json, raw, hcl, yaml or json-typed
    #[arg(short, long, value_name = "FORMAT", value_enum, default_value_t, hide_possible_values = true)]
    pub output: Format,

    /// Print sensitive values
    #[arg(long)]
    pub show_sensitive: bool,

    #[command(flatten)]
    pub setup: Setup,
}

/// An `--input NAME=FILE`.
#[derive(Clone, Debug)]
pub struct Input {
    pub name: String,
    /// None for standard input.
    pub path: Option<PathBuf>,
}

impl Options {
    /// Reads options as the command line has them, without the program's name.
    ///
    /// # Errors
    /// One line that says what is wrong.
    pub fn from_words(words: impl IntoIterator<Item = impl Into<OsString>>) -> Result<Options, String> {
        let command = Options::augment_args(clap::Command::new("tfsh").no_binary_name(true));
        let words = respell(&command, words.into_iter().map(Into::into));
        let matches = command.disable_help_flag(true).args_override_self(true).try_get_matches_from(words);
        matches.and_then(|matches| Options::from_arg_matches(&matches)).map_err(|error| {
            let text = error.to_string();
            text.lines().next().unwrap_or_default().trim_start_matches("error: ").to_owned()
        })
    }
}

impl From<Setup> for Options {
    fn from(setup: Setup) -> Options {
        Options { setup, ..Options::default() }
    }
}

fn parse_input(text: &str) -> Result<Input, &'static str> {
    match text.split_once('=') {
        Some((name, path)) if crate::syntax::is_identifier(name) && !path.is_empty() => {
            Ok(Input { name: name.to_owned(), path: (path != "-").then(|| path.into()) })
        }
        _ => Err("write a variable's name and a file, such as users=users.csv"),
    }
}

pub(crate) fn parse_time(text: &str) -> Result<SystemTime, &'static str> {
    let time = text.parse::<jiff::Timestamp>().and_then(SystemTime::try_from);
    time.map_err(|_| "write an RFC 3339 time, such as 2030-01-02T03:04:05Z")
}

/// A bare number counts mebibytes, the unit in which errors state the limit.
fn parse_size(text: &str) -> Result<u64, &'static str> {
    let (digits, unit) = text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()));
    let unit: Option<u64> = match unit.trim_start().to_ascii_lowercase().as_str() {
        "" | "m" | "mb" | "mib" => Some(1 << 20),
        "g" | "gb" | "gib" => Some(1 << 30),
        _ => None,
    };
    let size = unit.zip(digits.parse().ok()).and_then(|(unit, count)| unit.checked_mul(count));
    size.filter(|&size| size > 0).ok_or("write a whole number of mebibytes or gibibytes, such as 800M or 4G")
}
