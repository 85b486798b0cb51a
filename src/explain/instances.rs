//! `:for_each` and `:count`, and the same explanation for the errors of a block.

use std::rc::Rc;

use tfsh_stdlib::{Value, is_identifier};

use super::advice::remedies;
use super::rewrite::Trial;
use super::text::{Columns, counted, some_of};
use super::trail::Trails;
use super::why::write_trails;
use crate::graph::{Errors, Flaw, Instances, Key, Meta, Refusal, Site, Workspace};
use crate::render::{Markup, Sink, Style, brief};
use crate::syntax::{Diagnostic, Expr};

const TRAILS_SHOWN: usize = 3;
const INDEXES_SHOWN: usize = 10;
const VALUE_WIDTH: usize = 72;

/// The instances that `expr` would give as a block's `count` or `for_each`, or Terraform's error.
pub fn instances(workspace: &mut Workspace, meta: Meta, expr: Expr) -> Result<Markup, Errors> {
    let site = Site { is_planning: true, ..workspace.entry_site(&expr)? };
    let value = workspace.evaluate_at(&site, &expr)?;
    let instances = match meta.judge(&value) {
        Ok(instances) => instances,
        Err(flaw) => {
            let error = meta.error(&flaw, &value, expr.span);
            return Err(advise(workspace, &Refusal { meta, expr: Rc::new(expr), site, error }).into());
        }
    };
    let (mut out, count) = (Markup::new(), instances.count());
    match &instances {
        Instances::Unlisted(cause) => {
            workspace.warn(meta.unlisted(cause, expr.span, workspace.mock()));
            out.line(Style::Unknown, "(not known offline)");
        }
        _ if !value.marks().is_empty() => out.line(Style::Plain, "A valid count, which is sensitive."),
        _ if count == 0 => out.line(Style::Heading, "0 instances"),
        Instances::Each(..) => {
            out.line(Style::Heading, &format!("{}:", counted(count, "instance")));
            let mut lines = Columns::default();
            for key in instances.keys() {
                workspace.runtime.budget.poll().map_err(Diagnostic::from)?;
                let shown = match &key {
                    Key::Each(_, each) if !matches!(value, Value::Set(_)) => preview(each),
                    _ => String::new(),
                };
                lines.push([(Style::Key, key.address("").to_string()), (Style::Plain, shown)]);
            }
            lines.write(&mut out);
        }
        _ => {
            out.push(Style::Heading, &format!("{}: ", counted(count, "instance")));
            let indexes = instances.keys().map(|key| key.address(""));
            let listed = match count {
                ..=INDEXES_SHOWN => some_of(indexes, count, count),
                _ => format!("[0] to [{}]", count - 1),
            };
            out.line(Style::Key, &listed);
        }
    }
    Ok(out)
}

/// One line of `each.value`. Of an object too long for it, the known strings and numbers are shown.
fn preview(value: &Value) -> String {
    let whole = brief(value, VALUE_WIDTH);
    let Some(dict) = value.as_dict().filter(|_| whole.contains('…')) else { return whole };
    let is_telling =
        |item: &Value| item.as_number().is_some() || item.as_str().is_some_and(|text| !text.is_empty());
    let (mut shown, mut width) = (Vec::new(), 0);
    for (name, item) in dict.iter().filter(|(name, item)| is_identifier(name) && is_telling(item)) {
        let entry = format!("{name} = {}", brief(item, VALUE_WIDTH / 2));
        if width + entry.len() <= VALUE_WIDTH {
            width += entry.len() + 2;
            shown.push(entry);
        }
    }
    match dict.len() - shown.len() {
        more if more > 0 && !shown.is_empty() => format!("{{ {}, … {more} more }}", shown.join(", ")),
        _ => whole,
    }
}

/// The refusal's error, with the origin and path of its unknowns and with a remedy.
pub(crate) fn advise(workspace: &mut Workspace, refusal: &Refusal) -> Diagnostic {
    workspace.traced(|workspace| advised(workspace, refusal)).unwrap_or_else(|| refusal.error.clone())
}

fn advised(workspace: &mut Workspace, refusal: &Refusal) -> Option<Diagnostic> {
    let value = workspace.peek_at(&refusal.site, &refusal.expr)?;
    let flaw = refusal.meta.judge(&value).err()?;
    let (mut error, runtime) = (refusal.error.clone(), Rc::clone(&workspace.runtime));
    let trails = Trails::after_apply(&value.cause(), &runtime.budget).ok()?;
    let is_list_of_unknowns = !value.is_known() || value.elements().iter().any(|item| !item.is_known());
    if matches!(flaw, Flaw::Unknown) || matches!(flaw, Flaw::WrongType) && is_list_of_unknowns {
        if let (Meta::ForEach, Value::Set(_)) = (refusal.meta, &value) {
            error.detail.push_str("\nThe elements of a set are its keys, so one unknown element is enough.");
        }
        let mut paths = Markup::new();
        write_trails(&mut paths, &trails, TRAILS_SHOWN, &runtime.sources);
        error.detail = format!("{}\n{paths}", error.detail);
    }
    error.hints = remedies(&mut Trial::new(workspace, refusal), &flaw, &value, &trails);
    Some(error)
}
