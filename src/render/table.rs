//! A collection of objects as a table.

use std::collections::BTreeMap;

use tfsh_stdlib::formats::quote;
use tfsh_stdlib::{Dict, Str, Value, is_identifier};
use unicode_width::UnicodeWidthStr;

use super::brief::fit_text;
use super::{Markup, Sink, Style, ValueOptions, brief, brief_value};
use crate::syntax::Diagnostic;

const GAP: usize = 2;
/// Columns are left out rather than squeezed below this.
const NARROWEST: usize = 12;

/// Writes a row for each element and a column for each attribute. With a width, cells are cut and the last
/// columns left out until the table fits; with none, nothing is cut.
///
/// # Errors
/// If the value is not a known, visible collection.
pub fn write_table(
    sink: &mut (impl Sink + ?Sized),
    value: &Value,
    width: Option<usize>,
    options: ValueOptions,
) -> Result<(), Diagnostic> {
    let rows = value.unmarked();
    if options.placeholder(value).is_some() || (rows.as_seq().is_none() && rows.as_dict().is_none()) {
        let detail = format!("A table needs a collection, but the value is {}.", brief(value, 60));
        return Err(Diagnostic::error("Not a collection", detail));
    }
    if rows.elements().is_empty() {
        sink.line(Style::Faint, "(no rows)");
        return Ok(());
    }
    let table = Table { rows, options };
    let mut columns = table.measure(width.unwrap_or(usize::MAX), || sink.is_full());
    let left_out = width.map_or_else(Vec::new, |width| fit(&mut columns, width));
    write_row(sink, &columns, |column, width| word(Style::Heading, &column.title(rows), width));
    write_row(sink, &columns, |_, width| Markup::new().with(Style::Faint, &"-".repeat(width)));
    for row in 0..rows.elements().len() {
        if sink.is_full() {
            break;
        }
        write_row(sink, &columns, |column, width| table.cell(row, column, width));
    }
    if let (Some(width), 1..) = (width, left_out.len()) {
        let names: Vec<String> = left_out.iter().map(|(column, _)| column.title(rows)).collect();
        sink.append(&word(
            Style::Faint,
            &format!("No room for {} more: {}", names.len(), names.join(", ")),
            width,
        ));
        sink.plain("\n");
    }
    Ok(())
}

/// In the order in which they are shown.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Column<'a> {
    /// The element's key or index.
    Label,
    /// An element that has no attributes to show.
    Whole,
    Attribute(&'a Str),
}

impl Column<'_> {
    fn title(self, rows: &Value) -> String {
        match self {
            Column::Label => if rows.as_dict().is_some() { "(key)" } else { "#" }.into(),
            Column::Whole => "(value)".into(),
            Column::Attribute(name) if is_identifier(name) => name.to_string(),
            Column::Attribute(name) => quote::hcl(name),
        }
    }
}

struct Table<'a> {
    rows: &'a Value,
    options: ValueOptions,
}

impl<'a> Table<'a> {
    fn attributes(&self, row: usize) -> Option<&'a Dict> {
        let element = &self.rows.elements()[row];
        element.unmarked().as_dict().filter(|_| self.options.placeholder(element).is_none())
    }

    fn cell(&self, row: usize, column: Column, width: usize) -> Markup {
        let value = match (column, self.attributes(row)) {
            (Column::Label, _) => {
                Some(self.rows.as_dict().map_or(row.into(), |dict| dict.keys()[row].clone().into()))
            }
            (Column::Whole, None) => Some(self.rows.elements()[row].clone()),
            (Column::Attribute(name), Some(attributes)) => attributes.attribute(name),
            _ => None,
        };
        value.map_or_else(Markup::new, |value| brief_value(&value, width, self.options))
    }

    /// Each column with the width that it would like, up to `most`.
    fn measure(&self, most: usize, is_cancelled: impl Fn() -> bool) -> Vec<(Column<'a>, usize)> {
        let mut widths = BTreeMap::new();
        for row in (0..self.rows.elements().len()).take_while(|_| !is_cancelled()) {
            let label = (!matches!(self.rows, Value::Set(_))).then_some(Column::Label);
            let whole = self.attributes(row).is_none().then_some(Column::Whole);
            let named =
                self.attributes(row).into_iter().flat_map(|dict| dict.keys().iter().map(Column::Attribute));
            for column in label.into_iter().chain(whole).chain(named) {
                let width = widths.entry(column).or_insert_with(|| column.title(self.rows).width());
                *width = self.cell(row, column, most).text().width().max(*width);
            }
        }
        // An open object has a cell in every column, not only in those it lists.
        let open: Vec<usize> =
            (0..self.rows.elements().len()).filter(|&row| self.rows.elements()[row].is_open()).collect();
        let widest = |column, width| {
            open.iter().map(|&row| self.cell(row, column, most).text().width()).fold(width, usize::max)
        };
        widths.into_iter().map(|(column, width)| (column, widest(column, width))).collect()
    }
}

/// Narrows the widest columns first. Returns those that there is no room for.
fn fit<'a>(columns: &mut Vec<(Column<'a>, usize)>, width: usize) -> Vec<(Column<'a>, usize)> {
    let mut used = 0;
    let fitting = columns.iter().take_while(|(_, wanted)| {
        used += NARROWEST.min(*wanted) + GAP;
        used <= width + GAP
    });
    let left_out = columns.split_off(fitting.count().max(1).min(columns.len()));
    let total = |cap: usize| columns.iter().map(|(_, wanted)| cap.min(*wanted) + GAP).sum::<usize>();
    let cap = (1..=width).rev().find(|&cap| total(cap) <= width + GAP).unwrap_or(1);
    for (_, wanted) in columns {
        *wanted = cap.min(*wanted);
    }
    left_out
}

fn word(style: Style, text: &str, width: usize) -> Markup {
    Markup::new().with(style, &fit_text(text, width))
}

fn write_row(
    sink: &mut (impl Sink + ?Sized),
    columns: &[(Column, usize)],
    cell: impl Fn(Column, usize) -> Markup,
) {
    // Padding is written only before text, so that no line ends in spaces.
    let mut padding = 0;
    for &(column, width) in columns {
        let cell = cell(column, width);
        if !cell.text().is_empty() {
            sink.spaces(std::mem::take(&mut padding));
            sink.append(&cell);
        }
        padding += width.saturating_sub(cell.text().width()) + GAP;
    }
    sink.plain("\n");
}
