//! The choices that Tab shows under the entry until the next key.

use rustyline::completion::Pair;
use unicode_width::UnicodeWidthStr;

use crate::render::{Markup, Sink, Style};

const MAX_ROWS: usize = 12;
const GAP: usize = 2;

/// The choices in columns, each row after a line break, and a count of those that do not fit.
pub(super) fn menu(choices: &[Pair], width: usize) -> Markup {
    let column_width =
        |shown: &[Pair]| shown.iter().map(|choice| choice.display.width() + GAP).max().unwrap_or(GAP);
    let first = |columns: usize| &choices[..choices.len().min(columns * MAX_ROWS)];
    let columns =
        (2..width).take_while(|&count| count * column_width(first(count)) < width).last().unwrap_or(1);
    let shown = first(columns);
    let (rows, column_width) = (shown.len().div_ceil(columns), column_width(shown));
    let mut menu = Markup::new();
    for row in 0..rows {
        let mut padding = GAP;
        menu.plain("\n");
        for choice in shown.iter().skip(row).step_by(rows) {
            menu.spaces(padding);
            menu.push(Style::Code, &choice.display);
            padding = column_width - choice.display.width();
        }
    }
    if shown.len() < choices.len() {
        menu.push(Style::Faint, &format!("\n  and {} more", choices.len() - shown.len()));
    }
    menu
}
