//! A plan, in the shape of `terraform show -json`, with diagnostics as in `terraform validate -json`.

use std::fmt::Write;

use tfsh_stdlib::formats::json::write_string;
use tfsh_stdlib::{Span, Str, Value};

use crate::config::Mode;
use crate::graph::{Plan, PlannedInstance};
use crate::mock::Action;
use crate::render::{Sink, ValueOptions};
use crate::syntax::{Diagnostic, Sources};

/// Writes one line. A hidden value is null, and true in `after_sensitive`.
pub fn write_plan_json(
    sink: &mut (impl Sink + ?Sized),
    plan: &Plan,
    sources: &Sources,
    options: ValueOptions,
) {
    let mut writer = Writer { out: r#"{"format_version":"1.2","resource_changes":["#.into(), options };
    for instance in &plan.instances {
        sink.plain(&writer.take_all_but_comma());
        writer.instance(instance);
    }
    writer.close("],\"output_changes\":{");
    for (name, value) in &plan.outputs {
        writer.key(name);
        writer.change("create", value, false);
        writer.out.push(',');
    }
    writer.close("},\"diagnostics\":[");
    plan.diagnostics.iter().for_each(|diagnostic| writer.diagnostic(diagnostic, sources));
    writer.close(&format!("],\"errored\":{}}}\n", plan.diagnostics.iter().any(Diagnostic::is_error)));
    sink.plain(&writer.out);
}

/// Every element is followed by a comma, which [`Writer::close`] takes back.
struct Writer {
    out: String,
    options: ValueOptions,
}

/// What a mask picks out.
#[derive(Clone, Copy)]
enum Mask {
    Unknown,
    /// The unknowns that Terraform's own plan would know.
    Offline,
    Sensitive,
}

impl Writer {
    fn take_all_but_comma(&mut self) -> String {
        let comma = if self.out.ends_with(',') { "," } else { "" };
        self.out.truncate(self.out.len() - comma.len());
        std::mem::replace(&mut self.out, comma.into())
    }

    fn close(&mut self, text: &str) {
        if self.out.ends_with(',') {
            self.out.pop();
        }
        self.out.push_str(text);
    }

    fn key(&mut self, key: &str) {
        write_string(&mut self.out, key);
        self.out.push(':');
    }

    fn text(&mut self, key: &str, text: &str) {
        self.key(key);
        write_string(&mut self.out, text);
        self.out.push(',');
    }

    fn instance(
        &mut self,
        PlannedInstance { address, module, resource, key, value, action }: &PlannedInstance,
    ) {
        let action = match action {
            Action::Create => "create",
            Action::Update => "update",
            Action::NoOp => "no-op",
            Action::Read => "read",
            Action::None => return,
        };
        self.out.push('{');
        self.text("address", address);
        if !module.is_empty() {
            self.text("module_address", module);
        }
        self.text("mode", if resource.mode == Mode::Data { "data" } else { "managed" });
        self.text("type", &resource.type_name);
        self.text("name", &resource.name);
        if let Some(key) = key {
            self.key("index");
            self.value(key);
            self.out.push(',');
        }
        self.key("change");
        self.change(action, value, true);
        self.out.push_str("},");
    }

    fn change(&mut self, action: &str, value: &Value, is_instance: bool) {
        _ = write!(self.out, r#"{{"actions":["{action}"],"#);
        if value.is_known() || is_instance {
            self.key("after");
            self.value(value);
            self.out.push(',');
        }
        let masks = [
            ("after_unknown", Mask::Unknown),
            ("after_offline", Mask::Offline),
            ("after_sensitive", Mask::Sensitive),
        ];
        for (name, mask) in masks {
            self.key(name);
            match value.as_dict().filter(|_| is_instance) {
                Some(dict) => self.mask_entries(dict.iter(), mask),
                None => self.mask(value, mask),
            }
            self.out.push(',');
        }
        self.close("}");
    }

    fn is_hidden(&self, value: &Value) -> bool {
        !self.options.show_sensitive && !value.marks().is_empty()
    }

    /// An object leaves out its unknown attributes, and a list has null for its unknown elements.
    fn value(&mut self, value: &Value) {
        match value.unmarked() {
            _ if self.is_hidden(value) => self.out.push_str("null"),
            Value::Bool(flag) => _ = write!(self.out, "{flag}"),
            Value::Number(number) if number.is_infinite() => write_string(&mut self.out, &number.to_string()),
            Value::Number(number) => _ = write!(self.out, "{number}"),
            Value::String(text) => write_string(&mut self.out, text),
            Value::List(items) | Value::Set(items) | Value::Tuple(items) => self.list(items, Self::value),
            Value::Map(dict) | Value::Object(dict) => {
                self.object(dict.iter().filter(|(_, item)| item.is_known()), Self::value);
            }
            _ => self.out.push_str("null"),
        }
    }

    fn list(&mut self, items: &[Value], write: impl Fn(&mut Self, &Value)) {
        self.out.push('[');
        for item in items {
            write(self, item);
            self.out.push(',');
        }
        self.close("]");
    }

    fn object<'a>(
        &mut self,
        entries: impl Iterator<Item = (&'a Str, &'a Value)>,
        write: impl Fn(&mut Self, &Value),
    ) {
        self.out.push('{');
        for (key, item) in entries {
            self.key(key);
            write(self, item);
            self.out.push(',');
        }
        self.close("}");
    }

    fn mask(&mut self, value: &Value, mask: Mask) {
        let is_whole = match mask {
            Mask::Sensitive => !value.marks().is_empty(),
            Mask::Unknown | Mask::Offline => !value.is_known() || self.is_hidden(value),
        };
        match value.unmarked() {
            _ if !mask.finds(value) => self.out.push_str("false"),
            _ if is_whole => self.out.push_str("true"),
            Value::Map(dict) | Value::Object(dict) => self.mask_entries(dict.iter(), mask),
            other => self.list(other.elements(), |writer, item| writer.mask(item, mask)),
        }
    }

    fn mask_entries<'a>(&mut self, entries: impl Iterator<Item = (&'a Str, &'a Value)>, mask: Mask) {
        self.object(entries.filter(|(_, item)| mask.finds(item)), |writer, item| writer.mask(item, mask));
    }

    fn diagnostic(&mut self, diagnostic: &Diagnostic, sources: &Sources) {
        self.out.push('{');
        self.text("severity", if diagnostic.is_error() { "error" } else { "warning" });
        self.text("summary", &diagnostic.title);
        let parts = [&diagnostic.detail].into_iter().chain(&diagnostic.notes).chain(&diagnostic.hints);
        self.text("detail", &parts.map(String::as_str).collect::<Vec<_>>().join("\n\n"));
        if let Some(span) = diagnostic.span {
            self.out.push_str("\"range\":{");
            self.text("filename", &sources.locate(span).name);
            for (name, start) in [("start", span.start), ("end", span.end)] {
                let place = sources.locate(Span { start, ..span });
                _ = write!(
                    self.out,
                    r#""{name}":{{"line":{},"column":{},"byte":{start}}},"#,
                    place.line, place.column
                );
            }
            self.close("}");
        }
        self.close("},");
    }
}

impl Mask {
    /// Whether the mask is true anywhere in the value.
    fn finds(self, value: &Value) -> bool {
        match (self, value.unmarked()) {
            (Mask::Sensitive, _) => !value.deep_marks().is_empty(),
            _ if value.is_wholly_known() => false,
            (Mask::Unknown, _) => true,
            (Mask::Offline, Value::Unknown(unknown)) => unknown.cause().is_only_offline(),
            (Mask::Offline, other) => other.elements().iter().any(|item| self.finds(item)),
        }
    }
}
