//! Mock files, in the syntax of `terraform test`.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;
use tfsh_stdlib::{Span, Str, Value};

use super::address::{self, Target};
use super::schema::{Catalog, Member, Nesting, Schema};
use super::values::fit;
use crate::config::{Layout, Mode, Reader, suggest};
use crate::eval::{Dialect, Evaluator, Resolved, Runtime, Scope};
use crate::host::{read_text, unreadable};
use crate::syntax::{Block, Body, Diagnostic, Expr, Reference, Shape, parse_body};

const DURING: (&str, Shape) = ("override_during", Shape::Syntax);
const TARGET: (&str, Shape) = ("target", Shape::Syntax);

/// A file and a `mock_provider` block hold much the same. The last four belong to a test, and are skipped.
const MOCKS: Layout = Layout {
    attributes: &[("alias", Shape::Literal), ("source", Shape::Literal), DURING],
    blocks: &[
        ("mock_provider", &["name"]),
        ("mock_resource", &["type"]),
        ("mock_data", &["type"]),
        ("override_resource", &[]),
        ("override_data", &[]),
        ("override_module", &[]),
        ("provider", &["name"]),
        ("run", &["name"]),
        ("test", &[]),
        ("variables", &[]),
    ],
};
const MOCK: Layout = Layout { attributes: &[("defaults", Shape::Attribute), DURING], blocks: &[] };
const OVERRIDE: Layout = Layout { attributes: &[TARGET, ("values", Shape::Attribute), DURING], blocks: &[] };
const MODULE: Layout = Layout { attributes: &[TARGET, ("outputs", Shape::Attribute), DURING], blocks: &[] };

/// Objects of attributes, converted to their types. Of two for the same thing, the later wins.
#[derive(Default)]
pub struct Overrides {
    by_type: FxHashMap<(Mode, Str), Value>,
    by_target: FxHashMap<String, Value>,
    /// By the address of a block, which of its names have keys in each form of target.
    forms: FxHashMap<String, BTreeSet<Vec<bool>>>,
}

impl Overrides {
    pub fn load(runtime: &Runtime, files: &[PathBuf], catalog: &Catalog) -> Result<Self, Vec<Diagnostic>> {
        let mut diagnostics = Vec::new();
        let reader = Reader { runtime, diagnostics: &mut diagnostics };
        let mut loader = Loader { reader, catalog, overrides: Overrides::default() };
        files.iter().for_each(|path| loader.file(path, true));
        let overrides = loader.overrides;
        if diagnostics.iter().any(Diagnostic::is_error) { Err(diagnostics) } else { Ok(overrides) }
    }

    pub fn of_type(&self, mode: Mode, type_name: &Str) -> Option<&Value> {
        self.by_type.get(&(mode, type_name.clone()))
    }

    /// A target with no key stands for every instance. The one with the most keys wins.
    pub fn at(&self, address: &str) -> Option<&Value> {
        if self.by_target.is_empty() {
            return None;
        }
        let forms = self.forms.get(&address::with_keys(address, &[]))?.iter();
        let found =
            forms.filter_map(|form| Some((form, self.by_target.get(&address::with_keys(address, form))?)));
        Some(found.max_by_key(|(form, _)| form.iter().filter(|has_key| **has_key).count())?.1)
    }
}

struct Loader<'a> {
    reader: Reader<'a>,
    catalog: &'a Catalog,
    overrides: Overrides,
}

impl Loader<'_> {
    fn file(&mut self, path: &Path, may_include: bool) {
        let Runtime { host, sources, .. } = self.reader.runtime;
        let text = read_text(&**host, path, "mock file").map_err(Vec::from);
        let Some(text) = self.reader.accept(text) else { return };
        let (body, mistakes) = parse_body(sources, sources.add(path.display().to_string(), text));
        self.reader.diagnostics.extend(mistakes);
        self.body(&body, may_include);
    }

    fn body(&mut self, body: &Body, may_include: bool) {
        let body = self.reader.content(body, &MOCKS);
        if let Some(folder) = self.reader.text(&body, "source").filter(|_| may_include) {
            self.folder(Path::new(&*folder));
        }
        for block in &body.blocks {
            match block.kind.as_str() {
                "mock_provider" => self.body(&block.body, may_include),
                "mock_resource" => self.mock(Mode::Managed, block),
                "mock_data" => self.mock(Mode::Data, block),
                "override_module" => _ = self.overriding(block, &MODULE),
                "override_resource" | "override_data" => _ = self.overriding(block, &OVERRIDE),
                _ => {}
            }
        }
    }

    fn folder(&mut self, folder: &Path) {
        let names = self.reader.runtime.host.list(folder);
        let names =
            names.map_err(|error| unreadable("mock folder", &folder.display().to_string(), &error).into());
        for name in self.reader.accept(names).iter().flatten().filter(|name| name.ends_with(".tfmock.hcl")) {
            self.file(&folder.join(name), false);
        }
    }

    fn mock(&mut self, mode: Mode, block: &Block) {
        let (body, type_name) = (self.reader.content(&block.body, &MOCK), &block.labels[0].text);
        if let Some(values) = self.values(&body, "defaults", Target::Resource(mode, type_name)) {
            self.overrides.by_type.insert((mode, type_name.clone()), values);
        }
    }

    fn overriding(&mut self, block: &Block, layout: &Layout) -> Option<()> {
        let body = self.reader.content(&block.body, layout);
        let expr = &self.reader.required(&body, "target")?.value;
        let address = expr.as_reference().map(address::address_of).unwrap_or_default();
        let (target, argument) = match (block.kind.as_str(), address::target(&address)) {
            ("override_module", Some(target @ Target::Module)) if !address.is_empty() => (target, "outputs"),
            ("override_resource", Some(target @ Target::Resource(Mode::Managed, _)))
            | ("override_data", Some(target @ Target::Resource(Mode::Data, _))) => (target, "values"),
            (kind, _) => {
                let example = match kind {
                    "override_module" => "module.network",
                    "override_data" => "data.aws_ami.base",
                    _ => "aws_vpc.main",
                };
                let detail = format!("The target of {kind} is an address such as {example}.");
                self.reader.error(expr.span, "Invalid override target", detail);
                return None;
            }
        };
        let values = self.values(&body, argument, target)?;
        let form = address::segments(&address).iter().map(|(_, key)| !key.is_empty()).collect();
        self.overrides.forms.entry(address::with_keys(&address, &[])).or_default().insert(form);
        self.overrides.by_target.insert(address, values);
        Some(())
    }

    /// `None` after an error, and for values that are kept for the apply.
    fn values(&mut self, body: &Body, argument: &str, target: Target) -> Option<Value> {
        let Some(attribute) = body.attribute(argument) else { return Some(Value::object(Vec::new())) };
        let span = attribute.value.span;
        let (values, marks) =
            self.reader.accept(evaluate_alone(&attribute.value, self.reader.runtime))?.into_unmarked();
        let Some(dict) = values.as_dict() else {
            self.reader.error(span, "Invalid mock values", format!("\"{argument}\" must be an object."));
            return None;
        };
        let values = Value::object_with_keys(dict.keys().clone(), dict.values().to_vec());
        let values = values.map_elements(|value| value.clone().with_marks(marks));
        let Target::Resource(mode, type_name) = target else { return Some(values) };
        let values = match self.catalog.of_usual_provider(mode, type_name) {
            Some(schema) => {
                self.reader.accept(self.typed(&values, &schema).map_err(|error| error.at(span).into()))?
            }
            None => values,
        };
        let during = body.attribute("override_during").and_then(|found| found.value.as_keyword());
        (mode == Mode::Data || during.is_none_or(|during| during != "apply")).then_some(values)
    }

    /// Converts the attributes that are given, and adds none.
    fn typed(&self, values: &Value, schema: &Schema) -> Result<Value, Diagnostic> {
        let entries = values.as_dict().into_iter().flat_map(|dict| dict.iter()).map(|(name, value)| {
            let Some(member) = schema.get(name) else {
                let error =
                    Diagnostic::error("Invalid mock values", format!("There is no attribute \"{name}\"."));
                return Err(suggest(error, name, schema.names().iter().map(Str::as_str)));
            };
            if member.sensitive {
                self.reader.runtime.sources.conceal(name);
            }
            Ok((name.clone(), self.typed_member(name, value, member)?))
        });
        Ok(Value::object(entries.collect::<Result<_, _>>()?))
    }

    fn typed_member(&self, name: &str, value: &Value, member: &Member) -> Result<Value, Diagnostic> {
        match (&member.nested, value) {
            (Some(nested), Value::Object(_)) if member.is_settable() && nested.nesting != Nesting::Map => {
                self.typed(value, &nested.schema)
            }
            _ => fit(value, &member.ty, &Value::unknown).map_err(|error| {
                Diagnostic::error("Invalid mock values", format!("For \"{name}\", {error}."))
            }),
        }
    }
}

/// Evaluates an expression that may call functions, `unknown` among them, but refer to nothing.
pub fn evaluate_alone(expr: &Expr, runtime: &Runtime) -> Result<Value, Vec<Diagnostic>> {
    let mut evaluator = Evaluator::new(runtime);
    let value =
        evaluator.try_evaluate(expr, &Alone).map_err(|abort| Diagnostic::from(abort).at(expr.span))?;
    value.ok_or_else(|| evaluator.take_diagnostics())
}

struct Alone;

impl Scope for Alone {
    fn resolve(&self, _: &Reference, span: Span) -> Result<Resolved, Vec<Diagnostic>> {
        Err(Diagnostic::error("Variables not allowed", "A mock file can refer to nothing.").at(span).into())
    }

    fn dialect(&self, _: Span) -> Dialect {
        Dialect::Prompt
    }
}
