//! `docs/why.svg`, drawn from a real run. `UPDATE_DOCS=1 cargo test picture` draws it again.

use std::fmt::Write;
use std::path::Path;

use vt100::{Cell, Color, Screen};

use super::Folder;

const CONFIGURATION: &str = r#"resource "aws_iam_role" "deploy" {
  name               = "deploy"
  assume_role_policy = "{}"
}

locals {
  principals = ["arn:aws:iam::123456789012:root", aws_iam_role.deploy.arn]
  grants     = [for arn in local.principals : "${arn}/read"]
}
"#;
const ENTRIES: &[&str] = &["local.grants", "{ for grant in local.grants : grant => true }", ":why _"];

const CELL_WIDTH: f32 = 8.4;
const LINE_HEIGHT: usize = 19;
const MARGIN: usize = 16;
const PALETTE: [&str; 8] =
    ["#484f58", "#ff7b72", "#7ee787", "#e3b341", "#79c0ff", "#d2a8ff", "#56d4dd", "#e6edf3"];

#[test]
fn the_picture_shows_what_the_binary_prints() {
    let home = Folder::new().with("main.tf", CONFIGURATION);
    let mut shell = home.shell();
    for entry in ENTRIES {
        let printed = shell.submit(format!("{entry}\r"));
        assert!(printed.contains("known after apply") && !printed.contains("Error"), "{printed}");
    }
    let (path, drawn) = (Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/why.svg"), draw(shell.screen()));
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(&path, &drawn).unwrap();
    }
    assert!(std::fs::read_to_string(path).unwrap() == drawn, "stale: run UPDATE_DOCS=1 cargo test picture");
}

/// The rows between the greeting and the last prompt.
fn draw(screen: &Screen) -> String {
    let rows: Vec<Vec<&Cell>> = (1..screen.cursor_position().0).map(|row| cells(screen, row)).collect();
    let width = (rows.iter().map(Vec::len).max().unwrap_or(0) as f32 * CELL_WIDTH) as usize + 2 * MARGIN;
    let height = rows.len() * LINE_HEIGHT + 2 * MARGIN;
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {width} {height}\" width=\"{width}\" \
         font-family=\"ui-monospace, Menlo, Consolas, 'DejaVu Sans Mono', monospace\" font-size=\"14\" fill=\"{}\">\n\
         <title>tfsh explains why a value is unknown</title>\n\
         <rect width=\"{width}\" height=\"{height}\" rx=\"8\" fill=\"#0d1117\"/>\n",
        PALETTE[7]
    );
    for (index, row) in rows.iter().enumerate().filter(|(_, row)| !row.is_empty()) {
        write!(
            svg,
            "<text xml:space=\"preserve\" x=\"{MARGIN}\" y=\"{}\">",
            MARGIN + 14 + index * LINE_HEIGHT
        )
        .unwrap();
        for run in row.chunk_by(|left, right| attributes(left) == attributes(right)) {
            let text: String =
                run.iter().map(|cell| if cell.has_contents() { cell.contents() } else { " " }).collect();
            let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
            write!(svg, "<tspan{}>{text}</tspan>", attributes(run[0])).unwrap();
        }
        svg.push_str("</text>\n");
    }
    svg + "</svg>\n"
}

fn cells(screen: &Screen, row: u16) -> Vec<&Cell> {
    let mut cells: Vec<&Cell> = (0..).map_while(|column| screen.cell(row, column)).collect();
    while cells.pop_if(|cell| cell.contents().trim().is_empty()).is_some() {}
    cells
}

fn attributes(cell: &Cell) -> String {
    let colour = match cell.fgcolor() {
        Color::Idx(index) => format!(" fill=\"{}\"", PALETTE[usize::from(index % 8)]),
        _ => String::new(),
    };
    let effects = [
        (cell.bold(), " font-weight=\"bold\""),
        (cell.italic(), " font-style=\"italic\""),
        (cell.dim(), " fill-opacity=\"0.6\""),
    ];
    effects.iter().filter(|(is_set, _)| *is_set).fold(colour, |all, (_, effect)| all + effect)
}
