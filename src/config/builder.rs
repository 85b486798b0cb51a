//! From the files of a folder to its module.

use std::collections::hash_map::Entry;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use tfsh_stdlib::{Span, Str};

use super::overrides::missing_base;
use super::reader::{Layout, Reader};
use super::variable::INVALID_DEFAULT;
use super::{Broken, Declaration, Local, Mode, Module, Name};
use crate::syntax::{Attribute, Block, Body, Diagnostic, Shape};

const FILE: Layout = Layout {
    attributes: &[],
    blocks: &[
        ("resource", &["type", "name"]),
        ("variable", &["name"]),
        ("output", &["name"]),
        ("locals", &[]),
        ("data", &["type", "name"]),
        ("module", &["name"]),
        ("provider", &["name"]),
        ("terraform", &[]),
        ("check", &["name"]),
        ("ephemeral", &["type", "name"]),
        ("action", &["type", "name"]),
        ("moved", &[]),
        ("import", &[]),
        ("removed", &[]),
        ("required_providers", &[]),
    ],
};

/// A parsed file, or the blocks of one entry at the prompt.
pub(super) struct File<'a> {
    pub body: &'a Body,
    pub syntax_errors: &'a [Diagnostic],
    pub is_override: bool,
}

/// A declaration that override files may still change.
struct Draft {
    name: Name,
    text: Text,
    error: Option<Diagnostic>,
    overridden_at: Option<Span>,
}

enum Text {
    Block(Block),
    Local(Attribute),
}

impl Text {
    fn header(&self) -> Span {
        match self {
            Text::Block(block) => block.header_span(),
            Text::Local(attribute) => attribute.name_span,
        }
    }

    fn extent(&self) -> Span {
        match self {
            Text::Block(block) => block.span(),
            Text::Local(attribute) => attribute.span(),
        }
    }
}

#[derive(Default)]
pub(super) struct Builder {
    module: Module,
    drafts: Vec<Draft>,
    positions: FxHashMap<Name, usize>,
    /// Where each block of settings that may occur once was seen.
    settings: FxHashMap<Str, Span>,
}

impl Builder {
    /// Override files must come last.
    pub fn add(&mut self, reader: &mut Reader, file: &File) {
        for block in reader.content(file.body, &FILE).blocks {
            match block.kind.as_str() {
                "locals" => {
                    for local in reader.arguments(&block.body, Shape::Attribute) {
                        self.add_draft(reader, file, Name::Local(local.name.clone()), Text::Local(local));
                    }
                }
                "terraform" => self.add_settings(reader, file, &block),
                "check" if file.is_override => reader.refuse_override(&block),
                "moved" | "import" | "removed" => reader.check_refactoring(&block, file.is_override),
                "required_providers" => {
                    let detail = "Put this block inside a terraform block.";
                    reader.error(block.kind_span, "Invalid required_providers block", detail);
                }
                _ => {
                    if let Some(name) = name_of(reader, &block) {
                        self.add_draft(reader, file, name, Text::Block(block));
                    }
                }
            }
        }
    }

    fn add_settings(&mut self, reader: &mut Reader, file: &File, terraform: &Block) {
        for block in reader.settings(terraform) {
            let title = match block.kind.as_str() {
                "required_providers" => {
                    reader.required_providers(&block.body, &mut self.module);
                    "Duplicate required providers configuration"
                }
                "backend" => "Duplicate 'backend' configuration block",
                "cloud" => "Duplicate HCP Terraform configurations",
                _ => continue,
            };
            // An override file's setting replaces the others, so it conflicts with none.
            if !file.is_override
                && let Some(first) = self.settings.insert(block.kind.clone(), block.header_span())
            {
                reader.report(duplicate(title.into(), &block.kind, block.header_span(), first));
            }
        }
    }

    fn add_draft(&mut self, reader: &mut Reader, file: &File, name: Name, text: Text) {
        let error = first_error_within(file.syntax_errors, text.extent());
        match self.positions.entry(name) {
            Entry::Occupied(base) => {
                let base = &mut self.drafts[*base.get()];
                let refusal = if file.is_override {
                    reader
                        .attempt(|reader| Some(base.apply_override(reader, text)))
                        .map(|text| base.text = text)
                        .err()
                } else {
                    let error = redeclared(&base.name, text.header(), base.text.header());
                    reader.report(error.clone());
                    Some(error)
                };
                base.error = base.error.take().or(error).or(refusal);
            }
            // A provider's default configuration exists even with no block.
            Entry::Vacant(slot) if file.is_override && !is_default_provider(slot.key()) => {
                if let Some(title) = missing_base(slot.key()) {
                    reader.error(text.header(), title, format!("No ordinary file declares {}.", slot.key()));
                }
            }
            Entry::Vacant(slot) => {
                let name = slot.key().clone();
                slot.insert(self.drafts.len());
                self.drafts.push(Draft { name, text, error, overridden_at: None });
            }
        }
    }

    pub fn finish(mut self, reader: &mut Reader) -> Module {
        if let Some((cloud, backend)) = self.settings.get("cloud").zip(self.settings.get("backend")) {
            let title = "Conflicting 'cloud' and 'backend' configuration blocks are present";
            let error = Diagnostic::error(title, "A module keeps its state in one place.").at(*cloud);
            reader.report(error.label(*backend, "the backend is here"));
        }
        let mut checked_data = Vec::new();
        for draft in self.drafts {
            let declaration = draft.declare(reader);
            if let Declaration::Check(check) = &declaration {
                checked_data.extend(check.data.clone());
            }
            self.module.insert(declaration);
        }
        for data in checked_data {
            let (name, span) = (data.address(), data.span);
            if let Some(first) = self.module.insert(Declaration::Resource(data)) {
                let error = redeclared(&name, span, first.span());
                reader.report(error.clone());
                self.module.insert(Declaration::Broken(Rc::new(Broken { name, span, error })));
            }
        }
        self.module
    }
}

impl Draft {
    fn apply_override(&mut self, reader: &mut Reader, over: Text) -> Text {
        self.overridden_at = Some(over.header());
        match (&self.text, over) {
            (Text::Block(base), Text::Block(over)) => {
                let body = Rc::new(reader.overridden(&self.name, base, &over.body));
                Text::Block(Block { body, ..base.clone() })
            }
            (_, over) => over,
        }
    }

    fn declare(self, reader: &mut Reader) -> Declaration {
        let start = reader.diagnostics.len();
        let read = reader.attempt(|reader| self.read(reader));
        if self.error.is_some() {
            // What a damaged block seems to lack is mostly an echo of the first error.
            reader.diagnostics.truncate(start);
        }
        for error in reader.diagnostics[start..].iter_mut().filter(|error| error.title == INVALID_DEFAULT) {
            error.span = self.overridden_at.or(error.span);
        }
        let span = self.text.header();
        let declared = self.error.map_or(read, Err);
        declared.unwrap_or_else(|error| Declaration::Broken(Rc::new(Broken { name: self.name, span, error })))
    }

    fn read(&self, reader: &mut Reader) -> Option<Declaration> {
        Some(match (&self.name, &self.text) {
            (_, Text::Local(local)) => {
                reader.check_name(&local.name, local.name_span, "Invalid local value name");
                let (name, value) = (local.name.clone(), Rc::clone(&local.value));
                Declaration::Local(Rc::new(Local { name, span: local.span(), value }))
            }
            (Name::Variable(_), Text::Block(block)) => Declaration::Variable(Rc::new(reader.variable(block))),
            (Name::Output(_), Text::Block(block)) => Declaration::Output(Rc::new(reader.output(block)?)),
            (Name::Call(_), Text::Block(block)) => Declaration::Call(Rc::new(reader.call(block)?)),
            (Name::Check(_), Text::Block(block)) => Declaration::Check(Rc::new(reader.check(block))),
            (Name::Resource(mode, ..), Text::Block(block)) => {
                Declaration::Resource(Rc::new(reader.resource(*mode, block, None)))
            }
            (Name::Provider(name), Text::Block(block)) => {
                Declaration::Provider(Rc::new(reader.provider(name.clone(), block)))
            }
            (Name::Local(_), Text::Block(_)) => unreachable!("a local is an attribute"),
        })
    }
}

/// `None` for a block that declares nothing which an expression can refer to.
fn name_of(reader: &mut Reader, block: &Block) -> Option<Name> {
    let label = |position: usize| block.labels[position].text.clone();
    Some(match block.kind.as_str() {
        "variable" => Name::Variable(label(0)),
        "output" => Name::Output(label(0)),
        "module" => Name::Call(label(0)),
        "check" => Name::Check(label(0)),
        "resource" => Name::Resource(Mode::Managed, label(0), label(1)),
        "data" => Name::Resource(Mode::Data, label(0), label(1)),
        "ephemeral" => Name::Resource(Mode::Ephemeral, label(0), label(1)),
        "provider" => Name::Provider(reader.provider_name(block)?),
        _ => return None,
    })
}

fn is_default_provider(name: &Name) -> bool {
    matches!(name, Name::Provider(provider) if provider.alias.is_none())
}

/// `errors` are in source order.
fn first_error_within(errors: &[Diagnostic], extent: Span) -> Option<Diagnostic> {
    let start = |error: &Diagnostic| error.span.map_or(0, |span| span.start);
    let first = errors.get(errors.partition_point(|error| start(error) < extent.start))?;
    (start(first) <= extent.end).then(|| first.clone())
}

fn redeclared(name: &Name, span: Span, first: Span) -> Diagnostic {
    let title = match name {
        Name::Variable(_) => "Duplicate variable declaration".into(),
        Name::Local(_) => "Duplicate local value definition".into(),
        Name::Output(_) => "Duplicate output definition".into(),
        Name::Call(_) => "Duplicate module call".into(),
        Name::Provider(_) => "Duplicate provider configuration".into(),
        Name::Check(name) => format!("Duplicate check \"{name}\" configuration"),
        Name::Resource(mode, type_name, _) => {
            format!("Duplicate {} \"{type_name}\" configuration", mode.keyword())
        }
    };
    duplicate(title, name, span, first)
}

fn duplicate(title: String, what: &dyn std::fmt::Display, span: Span, first: Span) -> Diagnostic {
    let detail = format!("A module may declare {what} only once.");
    Diagnostic::error(title, detail).at(span).label(first, "first declared here")
}
