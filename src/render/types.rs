//! Types, to the byte as `type()` prints them in `terraform console`.

use tfsh_stdlib::Type;

use super::{Sink, Style};

const STEP: usize = 4;

/// Writes a type, with no line break after it.
pub fn write_type(sink: &mut (impl Sink + ?Sized), ty: &Type) {
    write_indented(sink, ty, 0);
}

fn write_indented(sink: &mut (impl Sink + ?Sized), ty: &Type, indent: usize) {
    sink.push(Style::Type, ty.kind_name());
    let unnamed = |ty| (None, ty);
    match ty {
        Type::Tuple(elements) => write_parts(sink, ["([", "])"], elements.iter().map(unnamed), indent),
        Type::Object(object) => {
            let attributes = object.iter().map(|(name, ty)| (Some(name.as_str()), ty));
            write_parts(sink, ["({", "})"], attributes, indent);
        }
        _ => match ty.element() {
            Some(element @ (Type::Tuple(_) | Type::Object(_))) => {
                write_parts(sink, ["(", ")"], std::iter::once(unnamed(element)), indent);
            }
            Some(element) => {
                sink.plain("(");
                write_indented(sink, element, indent);
                sink.plain(")");
            }
            None => {}
        },
    }
}

fn write_parts<'a>(
    sink: &mut (impl Sink + ?Sized),
    [open, close]: [&str; 2],
    parts: impl ExactSizeIterator<Item = (Option<&'a str>, &'a Type)>,
    indent: usize,
) {
    sink.plain(open);
    if parts.len() > 0 {
        sink.plain("\n");
        for (name, ty) in parts {
            if sink.is_full() {
                return;
            }
            sink.spaces(indent + STEP);
            if let Some(name) = name {
                sink.push(Style::Key, name);
                sink.plain(": ");
            }
            write_indented(sink, ty, indent + STEP);
            sink.plain(",\n");
        }
        sink.spaces(indent);
    }
    sink.plain(close);
}
