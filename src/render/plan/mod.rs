//! A plan, in the layout of `terraform plan`.

mod json;

use std::rc::Rc;

use tfsh_stdlib::formats::quote;
use tfsh_stdlib::{Str, Value, is_identifier};
use unicode_width::UnicodeWidthStr;

pub use json::write_plan_json;

use super::value::heredoc_delimiter;
use super::{Sink, Style, ValueOptions, write_value};
use crate::graph::{Plan, PlannedInstance};
use crate::mock::{Action, MockState, Nested, Schema, Syntax};

const STEP: usize = 4;
const NO_DIFF: &str = "This previews what the configuration declares. It is not a diff against state.";

/// Writes the instances, a count of them, and the outputs. The diagnostics are left to the caller.
pub fn write_plan(sink: &mut (impl Sink + ?Sized), plan: &Plan, mock: &MockState, options: ValueOptions) {
    let has_errors = plan.diagnostics.iter().any(|diagnostic| diagnostic.is_error());
    if has_errors && plan.instances.is_empty() && plan.outputs.is_empty() {
        return;
    }
    let mut writer = Writer { sink, options, is_new: true };
    for instances in plan.instances.chunk_by(|a, b| Rc::ptr_eq(&a.resource, &b.resource)) {
        let schema = mock.schema(instances[0].resource.mode, &instances[0].resource.type_name);
        for instance in instances {
            if writer.sink.is_full() {
                return;
            }
            writer.instance(instance, schema.as_deref());
        }
    }
    writer.summary(plan, has_errors);
    if !plan.outputs.is_empty() {
        writer.is_new = false;
        writer.sink.line(Style::Heading, "\nOutputs:");
        writer.entries(plan.outputs.iter().map(|(name, value)| (name, value)), false, 0);
    }
    writer.sink.plain("\n");
    writer.sink.line(Style::Faint, NO_DIFF);
}

struct Writer<'a, S: ?Sized> {
    sink: &'a mut S,
    options: ValueOptions,
    /// Whether lines start with a plus sign.
    is_new: bool,
}

impl<S: Sink + ?Sized> Writer<'_, S> {
    fn summary(&mut self, plan: &Plan, has_errors: bool) {
        let count = |actions: &[Action]| {
            plan.instances.iter().filter(|found| actions.contains(&found.action)).count()
        };
        self.sink.push(Style::Heading, "Plan:");
        self.sink.plain(&format!(" {} to add", count(&[Action::Create])));
        for (count, words) in [
            (count(&[Action::Update, Action::NoOp]), "in the state"),
            (count(&[Action::Read]), "to read during apply"),
        ] {
            if count > 0 {
                self.sink.plain(&format!(", {count} {words}"));
            }
        }
        self.sink.plain(if has_errors { ", apart from what failed.\n" } else { ".\n" });
    }

    fn instance(&mut self, instance: &PlannedInstance, schema: Option<&Schema>) {
        let (sign, fate) = match instance.action {
            Action::Create => ("  + ", "will be created"),
            Action::Update => ("  ~ ", "is in the state, with other arguments"),
            Action::NoOp => ("    ", "is in the state"),
            Action::Read => (" <= ", "will be read during apply"),
            Action::None => return,
        };
        self.is_new = matches!(instance.action, Action::Create | Action::Read);
        self.sink.push(Style::Heading, "  # ");
        self.sink.push(Style::Heading, &instance.address);
        self.sink.line(Style::Plain, &format!(" {fate}"));
        self.sink.push(if self.is_new { Style::Success } else { Style::Warning }, sign);
        let resource = &instance.resource;
        self.sink.push(Style::Keyword, resource.mode.keyword());
        self.sink.plain(&format!(" \"{}\" \"{}\" ", resource.type_name, resource.name));
        self.body(&instance.value, schema, 0);
        self.sink.plain("\n\n");
    }

    /// Starts a line at a depth, with its sign.
    fn start(&mut self, depth: usize) {
        self.sink.spaces(depth * STEP + 2);
        self.sink.push(Style::Success, if self.is_new { "+ " } else { "  " });
    }

    fn close(&mut self, bracket: &str, depth: usize) {
        self.sink.spaces((depth + 1) * STEP);
        self.sink.plain(bracket);
    }

    /// The attributes that are not null, and then the blocks.
    fn body(&mut self, object: &Value, schema: Option<&Schema>, depth: usize) {
        let Some(dict) = object.unmarked().as_dict().filter(|_| self.options.placeholder(object).is_none())
        else {
            return self.value(object, depth);
        };
        let blocks =
            |name: &str| schema?.get(name).filter(|member| member.syntax == Syntax::Blocks)?.nested.as_ref();
        let set = dict.iter().filter(|(_, value)| !value.is_null());
        self.sink.plain("{\n");
        self.entries(set.clone().filter(|(name, _)| blocks(name).is_none()), false, depth + 1);
        if let Some(cause) = dict.open() {
            self.sink.spaces((depth + 2) * STEP);
            self.sink.line(Style::Faint, &format!("# any other attribute: {}", self.options.unknown(cause)));
        }
        for (name, value) in set {
            blocks(name).into_iter().for_each(|nested| self.blocks(name, value, nested, depth + 1));
        }
        self.close("}", depth);
    }

    fn blocks(&mut self, name: &str, value: &Value, nested: &Nested, depth: usize) {
        let is_whole = nested.is_single() || self.options.placeholder(value).is_some();
        let blocks = if is_whole { std::slice::from_ref(value) } else { value.unmarked().elements() };
        let labels = value.unmarked().as_dict().filter(|_| !is_whole).map(|dict| dict.keys());
        for (position, block) in blocks.iter().enumerate() {
            self.sink.plain(if position == 0 { "\n" } else { "" });
            self.start(depth);
            self.sink.push(Style::Keyword, name);
            self.sink
                .plain(&labels.map_or(" ".into(), |labels| format!(" {} ", quote::hcl(&labels[position]))));
            self.body(block, Some(&nested.schema), depth);
            self.sink.plain("\n");
        }
    }

    fn entries<'v>(
        &mut self,
        entries: impl Iterator<Item = (&'v Str, &'v Value)>,
        is_map: bool,
        depth: usize,
    ) {
        let key =
            |key: &Str| if is_map || !is_identifier(key) { quote::hcl(key).into() } else { key.clone() };
        let entries: Vec<_> = entries.map(|(name, value)| (key(name), value)).collect();
        // One long key must not widen every line.
        let width =
            entries.iter().map(|(key, _)| key.width()).filter(|width| *width <= 80).max().unwrap_or(0);
        for (key, value) in entries {
            if self.sink.is_full() {
                return;
            }
            self.start(depth);
            self.sink.push(Style::Key, &key);
            self.sink.spaces(width.saturating_sub(key.width()));
            self.sink.plain(" = ");
            self.value(value, depth);
            self.sink.plain("\n");
        }
    }

    fn value(&mut self, value: &Value, depth: usize) {
        if let Some((style, words)) = self.options.placeholder(value) {
            return self.sink.push(style, words);
        }
        match value.unmarked() {
            Value::Null(_) => self.sink.push(Style::Literal, "null"),
            Value::String(text) if text.contains('\n') => self.heredoc(text, depth),
            Value::List(items) | Value::Set(items) | Value::Tuple(items) if items.is_empty() => {
                self.sink.plain("[]")
            }
            Value::List(items) | Value::Set(items) | Value::Tuple(items) => {
                self.sink.plain("[\n");
                for item in items.iter() {
                    if self.sink.is_full() {
                        return;
                    }
                    self.start(depth + 1);
                    self.value(item, depth + 1);
                    self.sink.plain(",\n");
                }
                self.close("]", depth);
            }
            Value::Object(_) if value.is_open() => self.body(value, None, depth),
            Value::Map(dict) | Value::Object(dict) if dict.is_empty() => self.sink.plain("{}"),
            plain @ (Value::Map(dict) | Value::Object(dict)) => {
                self.sink.plain("{\n");
                self.entries(dict.iter(), matches!(plain, Value::Map(_)), depth + 1);
                self.close("}", depth);
            }
            scalar => write_value(self.sink, scalar, self.options),
        }
    }

    fn heredoc(&mut self, text: &str, depth: usize) {
        let delimiter = heredoc_delimiter(text);
        self.sink.line(Style::String, &format!("<<-{delimiter}"));
        for line in text.strip_suffix('\n').unwrap_or(text).split('\n') {
            self.sink.spaces(if line.is_empty() { 0 } else { (depth + 2) * STEP });
            self.sink.line(Style::String, line);
        }
        self.sink.spaces((depth + 1) * STEP);
        self.sink.push(Style::String, &delimiter);
    }
}
