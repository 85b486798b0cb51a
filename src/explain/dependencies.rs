//! `:deps`: what a block waits for, and what waits for it.

use rustc_hash::FxHashSet;
use tfsh_stdlib::Span;

use super::text::{Columns, short_line, snippet, some_of, without_keys};
use super::wiring::{Role, Vertex, Wire, Wiring};
use crate::eval::nearest;
use crate::graph::{EdgeKind, Errors, Meta, Workspace};
use crate::render::{Markup, Sink, Style};
use crate::syntax::{Diagnostic, Sources};

/// Values further along a chain are listed without more indentation.
const MAX_INDENT: usize = 8;
const SHARED_SHOWN: usize = 3;

/// Takes the text of one address, or of two to ask whether the first waits for the second.
pub fn dependencies(workspace: &mut Workspace, addresses: Span) -> Result<Markup, Errors> {
    let wiring = Wiring::new(workspace).map_err(Diagnostic::from)?;
    let report = Report { wiring: &wiring, sources: &workspace.runtime.sources };
    let scope = &workspace.nodes[workspace.focus_module()].path;
    let text = without_keys(&report.sources.snippet(addresses));
    let words = text
        .split([' ', '\t', ','])
        .filter(|word| !word.is_empty())
        .take_while(|word| !word.starts_with('#'));
    let found = words.map(|word| report.find(word, scope).map_err(|error| error.at(addresses)));
    let mut out = Markup::new();
    match found.collect::<Result<Vec<_>, _>>()?[..] {
        [subject] => report.write_both_ways(subject, &mut out),
        [first, second] => report.write_relation(first, second, &mut out),
        _ => {
            return Err(Diagnostic::error("Invalid address", "Write :deps ADDRESS, or :deps A B.")
                .at(addresses)
                .into());
        }
    }
    Ok(out)
}

struct Report<'a> {
    wiring: &'a Wiring,
    sources: &'a Sources,
}

impl Report<'_> {
    fn vertex(&self, position: usize) -> &Vertex {
        &self.wiring.0[position]
    }

    /// Takes an address in the scope or a full one, which may go on to an attribute.
    fn find(&self, word: &str, scope: &str) -> Result<usize, Diagnostic> {
        let exact = |address: &str| self.wiring.0.iter().position(|vertex| vertex.address == address);
        let as_output = |address: &str| {
            address.rsplit_once('.').and_then(|(call, name)| exact(&format!("{call}.output.{name}")))
        };
        let prefixes =
            if scope.is_empty() { vec![String::new()] } else { vec![format!("{scope}."), String::new()] };
        let word = word.strip_prefix("resource.").unwrap_or(word);
        for (prefix, kind) in prefixes.iter().flat_map(|prefix| [(prefix, ""), (prefix, "local.")]) {
            let full = format!("{prefix}{kind}{word}");
            let ends = std::iter::once(full.len()).chain(full.rmatch_indices('.').map(|(dot, _)| dot));
            let mut shortened = ends.filter(|end| *end > prefix.len()).map(|end| &full[..end]);
            let found = shortened
                .find_map(|address| exact(address).or_else(|| as_output(address)).zip(Some(address)));
            // A step after a module's name that leads nowhere is a mistake, unless the module cannot be seen.
            let is_meant = |(position, address): &(usize, &str)| {
                let vertex = self.vertex(*position);
                *address == full || vertex.role != Role::Module || vertex.is_opaque
            };
            if let Some((position, _)) = found.filter(is_meant) {
                return Ok(position);
            }
        }
        let error = Diagnostic::error("Invalid address", format!("Nothing is declared as {word}."));
        Err(match nearest(word, self.wiring.0.iter().map(|vertex| vertex.address.as_str())) {
            Some(near) => error.hint(format!("Did you mean {near}?")),
            None => error,
        })
    }

    fn write_both_ways(&self, subject: usize, out: &mut Markup) {
        let (address, inside) = (&self.vertex(subject).address, self.wiring.with_contents(subject));
        let awaited = self.tree(&inside, |vertex| &vertex.waits_for, false);
        out.line(
            Style::Heading,
            &format!("{address} waits for{}", if awaited.rows() == 0 { " nothing." } else { ":" }),
        );
        awaited.write(out);
        let waiting = self.tree(&inside, |vertex| &vertex.awaited_by, true);
        out.line(
            Style::Heading,
            if waiting.rows() == 0 { "Nothing waits for it." } else { "These wait for it:" },
        );
        waiting.write(out);
        if let Some(cycle) = self.wiring.reach(&[subject]).path(&[subject]) {
            out.line(Style::Error, "It waits for itself, which is a cycle:");
            self.path(&cycle).write(out);
        }
    }

    /// The edges that leave `inside`, followed through values as far as the next blocks.
    fn tree(&self, inside: &[usize], wires: fn(&Vertex) -> &Vec<Wire>, is_reverse: bool) -> Columns {
        let own: FxHashSet<_> = inside.iter().copied().collect();
        let leaving =
            |position: usize| wires(self.vertex(position)).iter().filter(|wire| !own.contains(&wire.other));
        let mut pending: Vec<_> =
            inside.iter().flat_map(|position| leaving(*position)).map(|wire| (wire, 0)).collect();
        pending.reverse();
        let (mut lines, mut opened) = (Columns::default(), FxHashSet::default());
        while let Some((wire, depth)) = pending.pop() {
            let vertex = self.vertex(wire.other);
            // That a module waits for its own contents matters only if something waits for the module.
            let is_holder = is_reverse && wire.kind == EdgeKind::Contents;
            let is_repeat = wire.span.is_none() && opened.contains(&wire.other);
            if is_repeat || is_holder && vertex.awaited_by.is_empty() {
                continue;
            }
            lines.push(self.line(wire, &"  ".repeat(depth.min(MAX_INDENT))));
            if (is_holder || matches!(vertex.role, Role::Value | Role::Setting)) && opened.insert(wire.other)
            {
                pending.extend(leaving(wire.other).rev().map(|wire| (wire, depth + 1)));
            }
        }
        lines
    }

    fn write_relation(&self, first: usize, second: usize, out: &mut Markup) {
        let [a, b] = [first, second].map(|position| &self.vertex(position).address);
        let [in_a, in_b] = [first, second].map(|position| self.wiring.with_contents(position));
        let (from_a, from_b) = (self.wiring.reach(&in_a), self.wiring.reach(&in_b));
        if let Some(path) = from_a.path(&in_b) {
            out.line(Style::Success, &format!("Yes: {a} waits for {b}."));
            return self.path(&path).write(out);
        }
        out.line(Style::Warning, &format!("No: {a} does not wait for {b}."));
        if let Some(path) = from_b.path(&in_a) {
            out.line(Style::Plain, &format!("It is {b} that waits for {a}:"));
            return self.path(&path).write(out);
        }
        let shared = from_a
            .order
            .iter()
            .filter(|position| from_b.has(**position))
            .map(|position| self.vertex(*position));
        let shared: Vec<_> =
            shared.filter(|vertex| vertex.role != Role::Setting).map(|vertex| &vertex.address).collect();
        if !shared.is_empty() {
            let shared = some_of(&shared, SHARED_SHOWN, shared.len());
            out.line(Style::Plain, &format!("Both use {shared}, but that makes no edge between them."));
        }
        let is_local = |address: &str| !address.starts_with("module.") || address.matches('.').count() == 1;
        if [first, second].iter().all(|end| matches!(self.vertex(*end).role, Role::Block | Role::Module))
            && is_local(a)
            && is_local(b)
        {
            let loops = |position: usize| {
                self.vertex(position)
                    .waits_for
                    .iter()
                    .any(|wire| wire.kind == EdgeKind::Repetition(Meta::ForEach))
            };
            let chained =
                if loops(first) && loops(second) { format!(", as in for_each = {b}") } else { String::new() };
            out.push(Style::Hint, "Hint: ");
            out.line(
                Style::Plain,
                &format!("Only a reference makes an edge{chained}.\n  Or add depends_on = [{b}]."),
            );
        }
    }

    fn path(&self, wires: &[Wire]) -> Columns {
        let mut lines = Columns::default();
        wires.iter().for_each(|wire| lines.push(self.line(wire, "-> ")));
        lines
    }

    /// The other end of an edge, what makes the edge, and where.
    fn line(&self, wire: &Wire, prefix: &str) -> [(Style, String); 3] {
        let address = &self.vertex(wire.other).address;
        let quoted = |argument: &str| {
            let Some(span) = wire.span else { return String::new() };
            let line = short_line(self.sources, span).filter(|line| line.starts_with(argument));
            line.unwrap_or_else(|| match (argument, snippet(self.sources, span)) {
                ("", reference) => format!("... {reference} ..."),
                (_, reference) => format!("{argument} = ... {reference} ..."),
            })
        };
        let how = match wire.kind {
            EdgeKind::Reference => quoted(""),
            EdgeKind::Repetition(meta) => quoted(meta.name()),
            EdgeKind::DependsOn => quoted("depends_on"),
            EdgeKind::Provider => "provider configuration".to_owned(),
            EdgeKind::Expansion | EdgeKind::Contents => "part of the module".to_owned(),
        };
        let place = wire.span.map(|span| self.sources.locate(span).to_string()).unwrap_or_default();
        [(Style::Code, format!("{prefix}{address}")), (Style::Plain, how), (Style::Faint, place)]
    }
}
