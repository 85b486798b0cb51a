//! `:graph`: the edges as text for a drawing tool. An arrow points at what is waited for.

use std::fmt::Write;

use super::wiring::{Role, Vertex, Wire, Wiring};
use crate::graph::{EdgeKind, Errors, Workspace};
use crate::syntax::Diagnostic;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    Mermaid,
    Dot,
}

pub fn diagram(workspace: &mut Workspace, notation: Notation) -> Result<String, Errors> {
    let Wiring(vertices) = &Wiring::new(workspace).map_err(Diagnostic::from)?;
    let is_drawn = |vertex: &Vertex| match vertex.role {
        Role::Block | Role::Value => true,
        // A module that can be looked into is drawn as its contents, unless something waits for all of it.
        Role::Module => {
            vertex.is_opaque
                || vertex.waits_for.is_empty()
                || vertex.awaited_by.iter().any(|wire| wire.kind != EdgeKind::Contents)
        }
        Role::Setting => !vertex.awaited_by.is_empty(),
    };
    let drawn: Vec<_> = vertices.iter().map(is_drawn).collect();
    let mut out = String::from(match notation {
        Notation::Mermaid => "flowchart RL\n",
        Notation::Dot => "digraph {\n  rankdir = RL\n",
    });
    let listed = || vertices.iter().enumerate().filter(|(position, _)| drawn[*position]);
    // Addresses hold no keys, only identifiers and dots, so they need no escapes.
    for (position, Vertex { address, role, .. }) in listed() {
        _ = match (notation, matches!(role, Role::Block | Role::Module)) {
            (Notation::Mermaid, true) => writeln!(out, "  n{position}[\"{address}\"]"),
            (Notation::Mermaid, false) => writeln!(out, "  n{position}([\"{address}\"])"),
            (Notation::Dot, true) => writeln!(out, "  \"{address}\" [shape = box]"),
            (Notation::Dot, false) => writeln!(out, "  \"{address}\""),
        };
    }
    for (from, vertex) in listed() {
        for Wire { other, kind, .. } in vertex.waits_for.iter().filter(|wire| drawn[wire.other]) {
            let label = match kind {
                EdgeKind::Repetition(meta) => Some(meta.name()),
                EdgeKind::DependsOn => Some("depends_on"),
                _ => None,
            };
            let (start, end) = (&vertex.address, &vertices[*other].address);
            _ = match (notation, label) {
                (Notation::Mermaid, Some(label)) => writeln!(out, "  n{from} -->|{label}| n{other}"),
                (Notation::Mermaid, None) => writeln!(out, "  n{from} --> n{other}"),
                (Notation::Dot, Some(label)) => {
                    writeln!(out, "  \"{start}\" -> \"{end}\" [label = \"{label}\"]")
                }
                (Notation::Dot, None) => writeln!(out, "  \"{start}\" -> \"{end}\""),
            };
        }
    }
    if notation == Notation::Dot {
        out.push_str("}\n");
    }
    Ok(out)
}
