//! Values, to the byte as `terraform console` prints them.

use std::fmt::Write;

use rustc_hash::FxHashSet;
use tfsh_stdlib::formats::quote;
use tfsh_stdlib::{Cause, Dict, Type, Value};

use super::{Sink, Style, write_type};

/// What printing a value tells. The default hides secrets and tells the two kinds of unknown apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ValueOptions {
    /// Print only what Terraform would: every unknown is `(known after apply)`.
    pub console: bool,
    /// Print sensitive and ephemeral values instead of hiding them.
    pub show_sensitive: bool,
}

impl ValueOptions {
    /// The words that are printed instead of a value that is unknown or hidden.
    pub fn placeholder(self, value: &Value) -> Option<(Style, &'static str)> {
        match value.unmark() {
            (Value::Unknown(unknown), _) => Some((Style::Unknown, self.unknown(unknown.cause()))),
            _ if self.show_sensitive => None,
            (_, marks) if marks.is_sensitive() => Some((Style::Hidden, "(sensitive value)")),
            (_, marks) if marks.is_ephemeral() => Some((Style::Hidden, "(ephemeral value)")),
            _ => None,
        }
    }

    /// As much of a value's type as may be shown.
    pub fn ty(self, value: &Value) -> tfsh_stdlib::Type {
        if self.show_sensitive { value.ty() } else { value.public_type() }
    }

    /// The words for an unknown with this cause.
    pub fn unknown(self, cause: &Cause) -> &'static str {
        if !self.console && cause.is_only_offline() { "(not known offline)" } else { "(known after apply)" }
    }
}

/// Writes a value, with no line break after it. For the result of `type(x)`, that is the type.
pub fn write_value(sink: &mut (impl Sink + ?Sized), value: &Value, options: ValueOptions) {
    if value.marks().is_type() {
        // The type of a type is the one that has no `Type`, so it comes as text.
        return match value.unmarked() {
            Value::String(name) => sink.push(Style::Type, name),
            carrier => write_type(sink, &carrier.ty()),
        };
    }
    Writer { sink, options, scratch: String::new() }.value(value, 0);
}

const STEP: usize = 2;

struct Writer<'a, S: ?Sized> {
    sink: &'a mut S,
    options: ValueOptions,
    scratch: String,
}

impl<S: Sink + ?Sized> Writer<'_, S> {
    fn value(&mut self, value: &Value, indent: usize) {
        match value {
            Value::String(text) => self.string(Style::String, text, indent),
            Value::Number(number) => {
                self.scratch.clear();
                _ = write!(self.scratch, "{number}");
                self.sink.push(Style::Literal, &self.scratch);
            }
            Value::Bool(flag) => self.sink.push(Style::Literal, if *flag { "true" } else { "false" }),
            Value::Null(ty) => self.null(ty),
            Value::Tuple(items) => self.sequence(items, indent),
            Value::Object(dict) => self.dictionary(dict, indent),
            Value::List(items) => self.converted("tolist", |writer| writer.sequence(items, indent)),
            Value::Set(items) => self.converted("toset", |writer| writer.sequence(items, indent)),
            Value::Map(dict) => self.converted("tomap", |writer| writer.dictionary(dict, indent)),
            Value::Unknown(_) | Value::Marked(_) => match self.options.placeholder(value) {
                Some((style, words)) => self.sink.push(style, words),
                None => self.value(value.unmarked(), indent),
            },
        }
    }

    fn converted(&mut self, function: &str, argument: impl FnOnce(&mut Self)) {
        self.sink.push(Style::Function, function);
        self.sink.plain("(");
        argument(self);
        self.sink.plain(")");
    }

    fn null(&mut self, ty: &Type) {
        let null = |writer: &mut Self| writer.sink.push(Style::Literal, "null");
        match ty {
            Type::Dynamic | Type::Tuple(_) | Type::Object(_) => null(self),
            _ => self.converted(&format!("to{}", ty.kind_name()), null),
        }
        if let Some(element) = ty.element() {
            self.sink.push(Style::Faint, &format!(" /* of {element} */"));
        } else if matches!(ty, Type::Tuple(_) | Type::Object(_)) {
            self.sink.push(Style::Faint, &format!(" /* {ty} */"));
        }
    }

    #[inline]
    fn new_line(&mut self, indent: usize) {
        const BREAK: &str = "\n                                ";
        match BREAK.get(..=indent) {
            Some(text) => self.sink.plain(text),
            None => {
                self.sink.plain("\n");
                self.sink.spaces(indent);
            }
        }
    }

    fn sequence(&mut self, items: &[Value], indent: usize) {
        self.sink.plain("[");
        for item in items {
            if self.sink.is_full() {
                return;
            }
            self.new_line(indent + STEP);
            self.value(item, indent + STEP);
            self.sink.plain(",");
        }
        if !items.is_empty() {
            self.new_line(indent);
        }
        self.sink.plain("]");
    }

    fn dictionary(&mut self, dict: &Dict, indent: usize) {
        self.sink.plain("{");
        for (key, item) in dict.iter() {
            if self.sink.is_full() {
                return;
            }
            self.new_line(indent + STEP);
            self.string(Style::Key, key, indent + STEP);
            self.sink.plain(" = ");
            self.value(item, indent + STEP);
        }
        if let Some(cause) = dict.open() {
            self.new_line(indent + STEP);
            self.sink.push(Style::Faint, "# any other attribute: ");
            self.sink.push(Style::Unknown, self.options.unknown(cause));
        }
        if !dict.is_empty() || dict.open().is_some() {
            self.new_line(indent);
        }
        self.sink.plain("}");
    }

    #[inline]
    fn string(&mut self, style: Style, text: &str, indent: usize) {
        if text.as_bytes().contains(&b'\n') {
            return self.heredoc(style, text, indent);
        }
        self.scratch.clear();
        quote::write_go(&mut self.scratch, text);
        self.sink.push(style, &self.scratch);
    }

    fn heredoc(&mut self, style: Style, text: &str, indent: usize) {
        let delimiter = heredoc_delimiter(text);
        self.sink.push(style, if indent > 0 { "<<-" } else { "<<" });
        self.sink.push(style, &delimiter);
        for line in text.split('\n').chain([&*delimiter]) {
            if self.sink.is_full() {
                return;
            }
            self.new_line(indent);
            self.sink.push(style, line);
        }
    }
}

/// `EOT`, with as few underscores after it as make it differ from every line.
pub(super) fn heredoc_delimiter(text: &str) -> String {
    let taken: FxHashSet<&str> =
        text.split('\n').map(str::trim).filter(|line| line.starts_with("EOT")).collect();
    let mut delimiter = String::from("EOT");
    while taken.contains(&*delimiter) {
        delimiter.push('_');
    }
    delimiter
}

#[cfg(test)]
mod tests {
    use tfsh_stdlib::{Marks, Origin, Reason};

    use super::*;

    fn printed(value: &Value, options: ValueOptions) -> String {
        let mut text = String::new();
        write_value(&mut text, value, options);
        text
    }

    #[test]
    fn only_the_console_calls_an_offline_unknown_known_after_apply() {
        let origin = Origin { owner: "x".into(), attribute: "".into(), reason: Reason::NeedsApi, span: None };
        let value = Value::unknown_because(Type::String, Cause::origin(origin));
        assert_eq!(printed(&value, ValueOptions::default()), "(not known offline)");
        assert_eq!(
            printed(&value, ValueOptions { console: true, show_sensitive: false }),
            "(known after apply)"
        );
    }

    #[test]
    fn secrets_are_hidden_unless_asked_for() {
        let value = Value::tuple(vec![Value::from("k").with_marks(Marks::SENSITIVE)]);
        assert_eq!(printed(&value, ValueOptions::default()), "[\n  (sensitive value),\n]");
        assert_eq!(printed(&value, ValueOptions { console: false, show_sensitive: true }), "[\n  \"k\",\n]");
    }

    #[test]
    fn an_open_object_says_that_it_has_more() {
        let value = Value::open_object(vec![("a".into(), true.into())], Cause::NONE);
        let expected = "{\n  \"a\" = true\n  # any other attribute: (known after apply)\n}";
        assert_eq!(printed(&value, ValueOptions::default()), expected);
    }
}
