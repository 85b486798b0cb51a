//! Values and types on one line of limited width, for messages, tables and `:steps`.
//!
//! The cost depends on the width, not on the size of the value.

use tfsh_stdlib::formats::quote;
use tfsh_stdlib::{Str, Type, Value, is_identifier};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::{Markup, Sink, Style, ValueOptions};

/// A value as plain text of at most `width` columns, with secrets hidden: `{ a = [1, 2, … 98 more] }`.
pub fn brief(value: &Value, width: usize) -> String {
    brief_value(value, width, ValueOptions::default()).to_string()
}

/// Like [`brief`], with styles and options.
pub fn brief_value(value: &Value, width: usize, options: ValueOptions) -> Markup {
    if value.marks().is_type() {
        brief_type(&value.ty(), width)
    } else {
        fit(Part::Value(value, options), width)
    }
}

/// A type as a constraint of at most `width` columns, such as `map(object({ id = string }))`.
pub fn brief_type(ty: &Type, width: usize) -> Markup {
    fit(Part::Type(ty), width)
}

#[derive(Clone, Copy)]
enum Part<'a> {
    Value(&'a Value, ValueOptions),
    Type(&'a Type),
}

enum Layout<'a> {
    Word(Style, String),
    Text(&'a str),
    Group { brackets: [String; 2], count: usize, parts: Parts<'a> },
}

type Parts<'a> = Box<dyn Iterator<Item = (Option<&'a str>, Part<'a>)> + 'a>;

impl<'a> Part<'a> {
    fn layout(self) -> Layout<'a> {
        match self {
            Part::Value(value, options) => value_layout(value, options),
            Part::Type(ty) => type_layout(ty),
        }
    }
}

fn value_layout(value: &Value, options: ValueOptions) -> Layout<'_> {
    if let Some((style, words)) = options.placeholder(value) {
        return Layout::Word(style, words.into());
    }
    let value = value.unmarked();
    let items = value.elements().iter().map(move |item| Part::Value(item, options));
    match value {
        Value::String(text) => Layout::Text(text),
        Value::Number(number) => Layout::Word(Style::Literal, number.to_string()),
        Value::Bool(flag) => Layout::Word(Style::Literal, flag.to_string()),
        Value::Map(dict) | Value::Object(dict) if dict.open().is_some() => {
            let close = if dict.is_empty() { "… }" } else { ", … }" };
            let parts = Box::new(dict.keys().iter().map(|key| Some(key.as_str())).zip(items));
            Layout::Group { brackets: ["{ ".into(), close.into()], count: dict.len(), parts }
        }
        Value::Map(dict) | Value::Object(dict) => named("", dict.keys(), items, ""),
        Value::List(_) | Value::Set(_) | Value::Tuple(_) => unnamed("[", items, "]"),
        _ => Layout::Word(Style::Literal, "null".into()),
    }
}

fn type_layout(ty: &Type) -> Layout<'_> {
    match ty {
        Type::Tuple(elements) => unnamed("tuple([", elements.iter().map(Part::Type), "])"),
        Type::Object(object) => named("object(", object.names(), object.types().iter().map(Part::Type), ")"),
        Type::List(element) | Type::Set(element) | Type::Map(element) => {
            unnamed(&format!("{}(", ty.kind_name()), std::iter::once(Part::Type(element)), ")")
        }
        _ => Layout::Word(Style::Type, ty.kind_name().into()),
    }
}

fn unnamed<'a>(open: &str, parts: impl ExactSizeIterator<Item = Part<'a>> + 'a, close: &str) -> Layout<'a> {
    let brackets = [open.into(), close.into()];
    Layout::Group { brackets, count: parts.len(), parts: Box::new(parts.map(|part| (None, part))) }
}

fn named<'a>(
    before: &str,
    names: &'a [Str],
    parts: impl Iterator<Item = Part<'a>> + 'a,
    after: &str,
) -> Layout<'a> {
    let space = if names.is_empty() { "" } else { " " };
    let brackets = [format!("{before}{{{space}"), format!("{space}}}{after}")];
    let parts = Box::new(names.iter().map(|name| Some(name.as_str())).zip(parts));
    Layout::Group { brackets, count: names.len(), parts }
}

/// A line that refuses text past its width.
struct Line {
    markup: Markup,
    room: usize,
}

impl Line {
    fn new(room: usize) -> Line {
        Line { markup: Markup::new(), room }
    }

    fn add(&mut self, style: Style, text: &str) -> Option<()> {
        self.room = self.room.checked_sub(text.width())?;
        self.markup.push(style, text);
        Some(())
    }

    fn add_markup(&mut self, markup: &Markup) -> Option<()> {
        markup.runs().try_for_each(|(style, text)| self.add(style, text))
    }

    fn add_name(&mut self, name: Option<&str>) -> Option<()> {
        let Some(name) = name else { return Some(()) };
        let name = at_most(name, self.room.saturating_add(1));
        self.add(Style::Key, &if is_identifier(name) { name.into() } else { quote::hcl(name) })?;
        self.add(Style::Plain, " = ")
    }

    fn add_whole(&mut self, part: Part) -> Option<()> {
        match part.layout() {
            Layout::Word(style, word) => self.add(style, &word),
            Layout::Text(text) if at_most(text, self.room).len() < text.len() => None,
            Layout::Text(text) => self.add(Style::String, &quote::hcl(text)),
            Layout::Group { brackets: [open, close], parts, .. } => {
                self.add(Style::Plain, &open)?;
                for (index, (name, part)) in parts.enumerate() {
                    self.add(Style::Plain, if index > 0 { ", " } else { "" })?;
                    self.add_name(name)?;
                    self.add_whole(part)?;
                }
                self.add(Style::Plain, &close)
            }
        }
    }
}

fn fit(part: Part, width: usize) -> Markup {
    let mut line = Line::new(width);
    if line.add_whole(part).is_some() {
        return line.markup;
    }
    let cut = match part.layout() {
        Layout::Word(style, word) => Some(Markup::new().with(style, &cut_text(&word, width))),
        Layout::Text(text) => width.checked_sub(1).filter(|&room| room > 2).map(|room| {
            let quoted = quote::hcl(at_most(text, width));
            Markup::new().with(Style::String, &cut_text(&quoted, room)).with(Style::String, "\"")
        }),
        Layout::Group { brackets, count, parts } => cut_group(&brackets, count, parts, width),
    };
    cut.unwrap_or_else(|| Markup::new().with(Style::Faint, "…"))
}

/// As many whole elements as fit, or else the start of the first, and then a count of the rest.
fn cut_group([open, close]: &[String; 2], count: usize, parts: Parts, width: usize) -> Option<Markup> {
    const WORTH_SHOWING: usize = 8;
    let more = |left: usize| if left == 0 { String::new() } else { format!(", … {left} more") };
    let mut line = Line::new(width.checked_sub(close.width())?);
    line.add(Style::Plain, open)?;
    let mut shown = 0;
    for (name, part) in parts {
        let mut next = Line::new(line.room.saturating_sub(more(count - shown - 1).width()));
        let fits = next.add(Style::Plain, if shown > 0 { ", " } else { "" }).and_then(|()| {
            next.add_name(name)?;
            let may_cut = (shown == 0 || shown + 1 == count) && next.room >= WORTH_SHOWING;
            if may_cut { next.add_markup(&fit(part, next.room)) } else { next.add_whole(part) }
        });
        if fits.is_none() {
            break;
        }
        line.add_markup(&next.markup)?;
        shown += 1;
    }
    line.add(Style::Faint, &if shown == 0 { "…".into() } else { more(count - shown) })?;
    Some(line.markup.with(Style::Plain, close))
}

/// The first `count` characters.
fn at_most(text: &str, count: usize) -> &str {
    text.char_indices().nth(count).map_or(text, |(end, _)| &text[..end])
}

/// All of `text` if it fits in `width` columns, or else its start and an ellipsis.
pub fn fit_text(text: &str, width: usize) -> String {
    if text.width() > width { cut_text(text, width) } else { text.into() }
}

/// The start of `text` and an ellipsis, in at most `width` columns.
fn cut_text(text: &str, width: usize) -> String {
    let mut used = 0;
    let fitting = text.chars().take_while(|character| {
        used += character.width().unwrap_or(1);
        used < width
    });
    fitting.chain(['…']).collect()
}

#[cfg(test)]
mod tests {
    use tfsh_stdlib::formats::json;
    use tfsh_stdlib::{Budget, Marks};

    use super::*;

    fn value(text: &str) -> Value {
        json::decode(text, &Budget::default()).unwrap()
    }

    #[test]
    fn what_fits_is_shown_whole() {
        let value = value(r#"{"a": [1, null], "b c": "x\n${y}", "d": {}}"#);
        assert_eq!(brief(&value, 80), r#"{ a = [1, null], "b c" = "x\n$${y}", d = {} }"#);
        let expected = r#"object({ a = tuple([number, dynamic]), "b c" = string, d = object({}) })"#;
        assert_eq!(brief_type(&value.ty(), 80).text(), expected);
    }

    #[test]
    fn the_rest_is_counted() {
        let numbers = Value::tuple((0..100_i64).map(Value::from).collect());
        assert_eq!(brief(&numbers, 20), "[0, 1, 2, … 97 more]");
        assert_eq!(brief(&Value::tuple(vec![numbers; 3]), 30), "[[0, 1, … 98 more], … 2 more]");
        assert_eq!(brief(&"abcdefghijklmnop".into(), 8), "\"abcde…\"");
    }

    #[test]
    fn no_width_is_passed() {
        let value =
            value(r#"{"name": "日本語の長い名前", "rules": [{"from": 1.000000001}, {"to": [true, false]}]}"#);
        for width in 1..100 {
            assert!(brief(&value, width).width() <= width, "{width}: {}", brief(&value, width));
        }
    }

    #[test]
    fn a_secret_shows_neither_its_keys_nor_its_size() {
        let secret = value(r#"{"key": 1}"#).with_marks(Marks::SENSITIVE);
        assert_eq!(brief(&Value::tuple(vec![secret]), 80), "[(sensitive value)]");
    }
}
