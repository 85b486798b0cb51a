//! `:doc` for a resource type or a data source, from its schema.

use crate::config::Mode;
use crate::mock::{Member, MockState, Schema, Syntax, Unset};
use crate::render::{Sink, Style, brief, brief_type};
use crate::shell::Screen;

const TYPE_WIDTH: usize = 40;
const MODES: [(&str, Mode, &str); 3] = [
    ("", Mode::Managed, "resource"),
    ("data.", Mode::Data, "data"),
    ("ephemeral.", Mode::Ephemeral, "ephemeral"),
];

/// Describes `TYPE` or `data.TYPE`, or a nested block such as `TYPE.ingress`. Tells whether there is one.
pub(super) fn write_type_doc(screen: &mut Screen, mock: &MockState, name: &str) -> bool {
    let only = MODES[1..].iter().find(|(prefix, ..)| name.starts_with(prefix));
    let mut path = name[only.map_or(0, |(prefix, ..)| prefix.len())..].split('.');
    let type_name = path.next().unwrap_or_default();
    let mut modes = only.map_or(&MODES[..], std::slice::from_ref).iter();
    let Some((keyword, mut schema)) =
        modes.find_map(|&(_, mode, keyword)| Some((keyword, mock.schema(mode, type_name)?)))
    else {
        return false;
    };
    let mut heading = format!("{keyword} \"{type_name}\"");
    // A step that names no block, such as a resource's own name, is passed over.
    for step in path {
        if let Some(nested) = schema.get(step).and_then(|member| member.nested.as_ref()) {
            heading.extend([", ", step]);
            schema = nested.schema.clone();
        }
    }
    screen.line(Style::Heading, &heading);
    write_members(screen, &schema);
    if let Some((block, _)) = schema.iter().find(|(_, member)| member.nested.is_some()) {
        screen.line(Style::Faint, &format!("To see inside one: :doc {name}.{block}"));
    }
    true
}

fn write_members(screen: &mut Screen, schema: &Schema) {
    let type_of = |member: &Member| match member.syntax {
        Syntax::Argument => brief_type(&member.ty, TYPE_WIDTH).to_string(),
        Syntax::Blocks | Syntax::Either => format!("block ({})", member.ty.kind_name()),
    };
    let mut rows: Vec<_> = schema.iter().map(|(name, member)| (name, type_of(member), member)).collect();
    rows.sort_by_key(|(.., member)| (!member.required, !member.is_settable()));
    let name_width = rows.iter().map(|row| row.0.chars().count()).max().unwrap_or(0);
    let type_width = rows.iter().map(|row| row.1.chars().count()).max().unwrap_or(0);
    for (name, ty, member) in rows {
        screen.push(Style::Key, &format!("  {:name_width$}  ", name.as_str()));
        screen.push(Style::Type, &format!("{ty:type_width$}  "));
        screen.plain(&role(member));
        screen.line(Style::Hidden, if member.sensitive { ", sensitive" } else { "" });
    }
}

fn role(member: &Member) -> String {
    match &member.unset {
        _ if member.required => "required".into(),
        _ if !member.is_settable() => "computed".into(),
        Unset::Default(value) => format!("optional, default {}", brief(value, TYPE_WIDTH)),
        Unset::FromProvider => "optional, else the provider's".into(),
        _ if member.computed => "optional, else computed".into(),
        _ => "optional".into(),
    }
}
