//! The ways into the parsers, and the encodings that Terraform accepts in a file.

use std::rc::Rc;

use tfsh_stdlib::{FileId, Span};

use super::parser::{Parser, Place};
use super::{Body, Diagnostic, Entry, Expr, Source, Sources, TokenKind, json, tokens};

/// Parses a whole text as one expression, in which line breaks are spaces.
pub fn parse_expression(sources: &Sources, file: FileId) -> Result<Expr, Diagnostic> {
    Parser::new(&sources.get(file).text, Place::of(file, 0)).whole_expression()
}

/// Parses part of a text as one expression, such as the argument of a command.
pub fn parse_expression_in(sources: &Sources, span: Span) -> Result<Expr, Diagnostic> {
    let source = sources.get(span.file);
    Parser::new(source.slice(span), Place::of(span.file, span.start as usize)).typed().whole_expression()
}

/// Parses a whole text as a template, as `templatefile` does.
pub fn parse_template(sources: &Sources, file: FileId) -> Result<Expr, Diagnostic> {
    Parser::whole_template(&sources.get(file).text, Place::of(file, 0))
}

pub fn parse_entry(sources: &Sources, file: FileId) -> Result<Entry, Diagnostic> {
    Parser::new(&sources.get(file).text, Place::of(file, 0)).typed().entry()
}

/// Parses native syntax. After an error the rest of the body is still usable.
pub fn parse_body(sources: &Sources, file: FileId) -> (Body, Vec<Diagnostic>) {
    Parser::new(&sources.get(file).text, Place::of(file, 0)).whole_body()
}

/// Adds a `.tf` file to the sources and parses it, as JSON if its name ends in `.json`.
pub fn parse_config_file(sources: &Sources, name: &str, bytes: Vec<u8>) -> (Body, Vec<Diagnostic>) {
    parse_file(sources, name, bytes, json::config_body)
}

/// The same for tfvars. In JSON every property is an attribute, and strings are plain text.
pub fn parse_values_file(sources: &Sources, name: &str, bytes: Vec<u8>) -> (Body, Vec<Diagnostic>) {
    parse_file(sources, name, bytes, json::values_body)
}

type JsonReader = fn(&Rc<Source>, &mut Vec<Diagnostic>) -> Result<Body, Diagnostic>;

fn parse_file(
    sources: &Sources,
    name: &str,
    bytes: Vec<u8>,
    read_json: JsonReader,
) -> (Body, Vec<Diagnostic>) {
    let is_json = name.ends_with(".json");
    let nothing = |file, error| (Body::empty(Span { file, start: 0, end: 0 }), vec![error]);
    if matches!(bytes[..], [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [_, 0, _, 0, ..] | [0, _, 0, _, ..]) {
        let title = if is_json { "Invalid start of value" } else { "Invalid character encoding" };
        let error =
            Diagnostic::error(title, format!("{name} is saved as UTF-16, and Terraform reads only UTF-8."))
                .hint(
                    "Save it as UTF-8. In Windows PowerShell, \">\" writes UTF-16: use Set-Content instead.",
                );
        return nothing(sources.add(name, ""), error);
    }
    let (text, replaced) = decode(bytes);
    let source = sources.get(sources.add(name, text));
    if is_json {
        let mut errors = Vec::new();
        return read_json(&source, &mut errors)
            .map_or_else(|error| nothing(source.id, error), |body| (body, errors));
    }
    let (body, errors) = parse_body(sources, source.id);
    let Some(at) = first_outside_comments(&source.text, &replaced) else { return (body, errors) };
    let error = Diagnostic::error(
        "Invalid character encoding",
        "These bytes are not UTF-8, which Terraform requires.",
    )
    .at(Place::of(source.id, at).span(0..char::REPLACEMENT_CHARACTER.len_utf8()))
    .hint("Save the file as UTF-8.");
    (Body::empty(body.span), vec![error])
}

/// The text, and the offset of each replacement character that stands for invalid bytes.
fn decode(bytes: Vec<u8>) -> (String, Vec<usize>) {
    let mut replaced = Vec::new();
    let text = String::from_utf8(bytes).unwrap_or_else(|error| {
        let mut text = String::new();
        for chunk in error.as_bytes().utf8_chunks() {
            text.push_str(chunk.valid());
            for _ in chunk.invalid() {
                replaced.push(text.len());
                text.push(char::REPLACEMENT_CHARACTER);
            }
        }
        text
    });
    (text, replaced)
}

/// Terraform lets a comment hold any bytes.
fn first_outside_comments(text: &str, offsets: &[usize]) -> Option<usize> {
    let mut tokens = tokens(text).peekable();
    offsets.iter().copied().find(|&offset| {
        while tokens.next_if(|token| token.end <= offset).is_some() {}
        tokens.peek().is_none_or(|token| token.kind != TokenKind::Comment)
    })
}
