//! `:steps`: a nested transform from the inside out.

use tfsh_stdlib::{Span, Value};

use crate::eval::Traced;
use crate::render::{Sink, Style, ValueOptions, brief_type, brief_value, fit_text};
use crate::syntax::Sources;

const INDENT: usize = 4;

/// Adds the whole expression as the last step, unless it is that already.
pub fn end_with(steps: &mut Vec<Traced>, span: Span, value: &Value) {
    if steps.last().is_none_or(|last| last.span != span) {
        steps.push(Traced { span, value: value.clone(), count: 1 });
    }
}

/// Writes each step in three lines of at most `width` columns: its text, its value and its type.
pub fn write_steps(
    sink: &mut dyn Sink,
    steps: &[Traced],
    sources: &Sources,
    width: usize,
    options: ValueOptions,
) {
    let room = width.saturating_sub(INDENT + 2);
    for (index, step) in steps.iter().enumerate() {
        let repeats = if step.count > 1 { format!("  (first of {})", step.count) } else { String::new() };
        sink.push(Style::Faint, &format!("{:<INDENT$}", format!("#{} ", index + 1)));
        sink.push(
            Style::Code,
            &fit_text(&abridged(steps, index, sources), (room + 2).saturating_sub(repeats.len())),
        );
        sink.line(Style::Faint, &repeats);
        sink.spaces(INDENT);
        sink.plain("= ");
        sink.append(&brief_value(&step.value, room, options));
        sink.plain("\n");
        sink.spaces(INDENT);
        sink.plain(": ");
        // The type of an object spells out its keys.
        if step.value.deep_marks().is_empty() || options.show_sensitive {
            sink.append(&brief_type(&step.value.ty(), room));
        } else {
            sink.push(Style::Type, step.value.kind_name());
        }
        sink.plain("\n");
    }
}

/// A step's text on one line, with the number of each step inside it in that step's place.
fn abridged(steps: &[Traced], index: usize, sources: &Sources) -> String {
    let whole = steps[index].span;
    let mut pieces = Vec::new();
    let mut end = whole.end;
    // Steps are in the order of their ends, so going back meets the outermost ones first.
    for (inner, step) in
        steps[..index].iter().enumerate().rev().take_while(|(_, step)| step.span.end > whole.start)
    {
        if step.span.end <= end {
            pieces.push(sources.shown(Span { start: step.span.end, end, ..whole }));
            pieces.push(format!("#{}", inner + 1));
            end = step.span.start;
        }
    }
    pieces.push(sources.shown(Span { end, ..whole }));
    let text: String = pieces.into_iter().rev().collect();
    text.lines().map(str::trim).collect::<Vec<_>>().join(" ")
}
