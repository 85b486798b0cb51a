//! Checking a body against what its block may hold, and reading constant arguments.

use tfsh_stdlib::{Span, Str, Type, Value, convert};

use crate::eval::{Runtime, evaluate_constant, nearest};
use crate::syntax::{Attribute, Block, Body, Diagnostic, Label, Shape, is_identifier};

/// The arguments and nested blocks that Terraform itself defines for a kind of block.
pub struct Layout {
    pub attributes: &'static [(&'static str, Shape)],
    /// Each type of block, with the names of its labels.
    pub blocks: &'static [(&'static str, &'static [&'static str])],
}

impl Layout {
    fn attribute(&self, name: &str) -> Option<Shape> {
        self.attributes.iter().find(|(known, _)| *known == name).map(|(_, shape)| *shape)
    }

    fn labels(&self, kind: &str) -> Option<&'static [&'static str]> {
        self.blocks.iter().find(|(known, _)| *known == kind).map(|(_, labels)| *labels)
    }

    fn shape(&self, name: &str) -> Option<Shape> {
        self.attribute(name).or_else(|| Some(Shape::Blocks(self.labels(name)?.len())))
    }

    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        self.attributes.iter().map(|(name, _)| *name).chain(self.blocks.iter().map(|(name, _)| *name))
    }
}

/// Reads bodies, and collects what is wrong with them.
pub struct Reader<'a> {
    pub runtime: &'a Runtime,
    pub diagnostics: &'a mut Vec<Diagnostic>,
}

impl Reader<'_> {
    pub fn report(&mut self, diagnostic: Diagnostic) {
        self.diagnostics.push(diagnostic);
    }

    pub fn error(&mut self, span: Span, title: impl Into<String>, detail: impl Into<String>) {
        self.report(Diagnostic::error(title, detail).at(span));
    }

    /// Reports the diagnostics of a failure.
    pub fn accept<T>(&mut self, result: Result<T, Vec<Diagnostic>>) -> Option<T> {
        result.map_err(|errors| self.diagnostics.extend(errors)).ok()
    }

    /// Runs `read`, and fails with the first error that it reports.
    pub fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Result<T, Diagnostic> {
        let start = self.diagnostics.len();
        let result = read(self);
        match self.diagnostics[start..].iter().find(|diagnostic| diagnostic.is_error()) {
            Some(error) => Err(error.clone()),
            None => Ok(result.expect("a reader that gives up reports why")),
        }
    }

    /// The members of `body` that `layout` defines, and the rest.
    pub fn split(&mut self, body: &Body, layout: &Layout) -> (Body, Body) {
        let (mut defined, mut rest);
        if body.is_json() {
            let unread = body.retain(|name| layout.shape(name).is_some());
            let shape = |name: &str| layout.shape(name).unwrap_or(Shape::Attribute);
            defined = unread.read(shape, self.diagnostics).into_owned();
            rest = body.retain(|name| layout.shape(name).is_none());
        } else {
            (defined, rest) = (Body::empty(body.span), Body::empty(body.span));
            (defined.attributes, rest.attributes) =
                body.attributes.iter().cloned().partition(|found| layout.attribute(&found.name).is_some());
            (defined.blocks, rest.blocks) =
                body.blocks.iter().cloned().partition(|found| layout.labels(&found.kind).is_some());
        }
        defined.blocks.retain(|block| self.has_labels(block, layout.labels(&block.kind).unwrap_or_default()));
        (defined, rest)
    }

    /// The members of `body` that `layout` defines. Any other is an error.
    pub fn content(&mut self, body: &Body, layout: &Layout) -> Body {
        let (defined, rest) = self.split(body, layout);
        for attribute in &rest.attributes {
            let mut error = unsupported_argument(attribute, layout.names());
            if body.is_json() {
                error.title = "Extraneous JSON object property".into();
            } else if layout.labels(&attribute.name).is_some() {
                error.hints = vec![format!("\"{}\" is a block: remove the equals sign.", attribute.name)];
            }
            self.report(error);
        }
        for block in &rest.blocks {
            let mut error = unsupported_block(block, layout.names());
            if layout.attribute(&block.kind).is_some() {
                error.hints = vec![format!("\"{}\" is an argument: add an equals sign.", block.kind)];
            }
            self.report(error);
        }
        defined
    }

    /// The arguments of a body whose names are the user's own, and that may hold no block.
    pub fn arguments(&mut self, body: &Body, shape: Shape) -> Vec<Attribute> {
        let body = body.read(|_| shape, self.diagnostics);
        if let Some(block) = body.blocks.first() {
            let kind = &block.kind;
            let error = Diagnostic::error(format!("Unexpected \"{kind}\" block"), "Only arguments go here.");
            self.report(error.at(block.kind_span).hint(format!("For an object, write {kind} = {{ ... }}.")));
        }
        body.into_owned().attributes
    }

    pub fn has_labels(&mut self, block: &Block, expected: &[&str]) -> bool {
        let kind = &block.kind;
        let (title, span) = match (expected.get(block.labels.len()), block.labels.get(expected.len())) {
            (Some(missing), _) => (format!("Missing {missing} for {kind}"), block.header_span()),
            (_, Some(extra)) => (format!("Extraneous label for {kind}"), extra.span),
            (None, None) => return true,
        };
        let labels: String = expected.iter().map(|label| format!(" \"{}\"", label.to_uppercase())).collect();
        self.error(span, title, format!("This block is written {kind}{labels} {{ ... }}."));
        false
    }

    pub fn required<'b>(&mut self, body: &'b Body, name: &str) -> Option<&'b Attribute> {
        let found = body.attribute(name);
        if found.is_none() {
            self.report(missing_argument(name, body.span));
        }
        found
    }

    /// The first block of a kind that may occur once. `what` names it in the error.
    pub fn single<'b>(&mut self, body: &'b Body, kind: &'b str, what: &str) -> Option<&'b Block> {
        let mut blocks = body.blocks_of(kind);
        let first = blocks.next()?;
        for repeat in blocks {
            let error = Diagnostic::error(format!("Duplicate {what} block"), "There may be only one.");
            self.report(error.at(repeat.header_span()).label(first.header_span(), "the first is here"));
        }
        Some(first)
    }

    /// Adds to `rest` what a `_` block holds: arguments that have the names of meta-arguments.
    pub fn with_escaped(&mut self, meta: &Body, rest: Body) -> Body {
        match self.single(meta, "_", "escaping") {
            Some(block) => rest.join(&block.body),
            None => rest,
        }
    }

    pub fn refuse_reserved_blocks(&mut self, meta: &Body, reserved: &[&str], owner: &str) {
        for block in meta.blocks.iter().filter(|block| reserved.contains(&block.kind.as_str())) {
            let detail = format!("A {owner} block cannot hold a \"{}\" block.", block.kind);
            self.error(block.kind_span, format!("Reserved block type name in {owner} block"), detail);
        }
    }

    pub fn check_label(&mut self, label: &Label, title: &str) {
        self.check_name(&label.text, label.span, title);
    }

    pub fn check_name(&mut self, name: &str, span: Span, title: &str) {
        if !is_identifier(name) {
            let detail = "A name starts with a letter or an underscore, and goes on with letters, digits, \
                          underscores and dashes.";
            self.error(span, title, detail);
        }
    }

    pub fn flag(&mut self, body: &Body, name: &str) -> Option<bool> {
        self.constant(body.attribute(name)?, &Type::Bool)?.as_bool()
    }

    pub fn text(&mut self, body: &Body, name: &str) -> Option<Str> {
        self.constant(body.attribute(name)?, &Type::String)?.as_str().cloned()
    }

    fn constant(&mut self, attribute: &Attribute, ty: &Type) -> Option<Value> {
        let value = self.accept(evaluate_constant(&attribute.value, self.runtime));
        let converted = value.and_then(|value| convert(&value, ty).ok()).filter(|value| !value.is_null());
        if converted.is_none() {
            let detail = format!("\"{}\" must be a constant {ty}.", attribute.name);
            self.error(attribute.value.span, "Unsuitable value type", detail);
        }
        converted
    }
}

/// `body` is the span of the block's braces.
pub fn missing_argument(name: &str, body: Span) -> Diagnostic {
    let brace = Span { end: body.end.min(body.start + 1), ..body };
    Diagnostic::error("Missing required argument", format!("This block must set \"{name}\".")).at(brace)
}

pub fn unsupported_argument<'a>(found: &Attribute, known: impl Iterator<Item = &'a str>) -> Diagnostic {
    let detail = format!("There is no argument named \"{}\" here.", found.name);
    suggest(Diagnostic::error("Unsupported argument", detail).at(found.name_span), &found.name, known)
}

pub fn unsupported_block<'a>(found: &Block, known: impl Iterator<Item = &'a str>) -> Diagnostic {
    let detail = format!("There is no block of type \"{}\" here.", found.kind);
    suggest(Diagnostic::error("Unsupported block type", detail).at(found.kind_span), &found.kind, known)
}

pub fn suggest<'a>(error: Diagnostic, name: &str, known: impl Iterator<Item = &'a str>) -> Diagnostic {
    match nearest(name, known) {
        Some(near) => error.hint(format!("Did you mean \"{near}\"?")),
        None => error,
    }
}
