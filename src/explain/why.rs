//! `:why`: where each unknown in a value comes from.

use tfsh_stdlib::{Origin, Reason, Step, StepKind, Value};

use super::text::{Columns, counted, snippet, some_of, without_keys};
use super::trail::{End, Trail, Trails};
use crate::graph::{Errors, Workspace};
use crate::render::{Markup, Sink, Style};
use crate::syntax::{Diagnostic, Expr, Sources};

const TRAILS_SHOWN: usize = 12;
const ADDRESSES_SHOWN: usize = 3;
const ATTRIBUTES_SHOWN: usize = 6;
/// A longer path keeps this many steps at each end, and those where the unknown spread.
const STEPS_AT_EACH_END: usize = 8;

pub fn why(workspace: &mut Workspace, expr: &Expr) -> Result<Markup, Errors> {
    let value = workspace.traced(|workspace| workspace.evaluate(expr))?;
    let runtime = &workspace.runtime;
    let trails = Trails::of_value(&value, &runtime.budget).map_err(Diagnostic::from)?;
    let mut out = Markup::new();
    out.line(Style::Heading, &verdict(&value, trails.parts));
    write_trails(&mut out, &trails, TRAILS_SHOWN, &runtime.sources);
    Ok(out)
}

fn verdict(value: &Value, parts: usize) -> String {
    let when = if value.cause().is_only_offline() { "not known offline" } else { "known after apply" };
    match value {
        _ if value.is_wholly_known() => "The value is known. Nothing in it waits for the apply.".to_owned(),
        _ if !value.is_known() => format!("The whole value is {when}."),
        Value::Marked(_) => format!("Part of the value is {when}."),
        Value::Set(_) => {
            format!("The set has {}, so its size is {when} too.", counted(parts, "unknown element"))
        }
        _ if value.is_open() => "Not every attribute of the value is known.".to_owned(),
        _ => {
            let shape = if value.as_dict().is_some() { "keys are" } else { "length is" };
            format!("The {shape} known, but the value has {}.", counted(parts, "unknown part"))
        }
    }
}

pub(super) fn write_trails(out: &mut Markup, trails: &Trails, shown: usize, sources: &Sources) {
    let (first, rest) = trails.trails.split_at(trails.trails.len().min(shown));
    for trail in first {
        out.plain("\n");
        write_trail(out, trail, sources);
    }
    let count = rest.iter().map(|trail| trail.origins.len()).sum::<usize>() + trails.left_out;
    if count > 0 {
        let addresses = rest.iter().map(|trail| trail.origins[0].address());
        out.line(Style::Plain, &format!("\nAlso from {}.", some_of(addresses, ADDRESSES_SHOWN, count)));
    }
}

fn write_trail(out: &mut Markup, trail: &Trail, sources: &Sources) {
    let origin = &trail.origins[0];
    out.push(Style::Code, &heading(&trail.origins));
    if let Some(span) = origin.span {
        out.push(Style::Faint, &format!("  {}", sources.locate(span)));
    }
    for line in reason(origin).lines() {
        out.plain("\n  ");
        out.plain(line);
    }
    out.plain("\n");
    // A template that is also the key is one place, and the later step says more about it.
    let steps: Vec<_> =
        trail.steps.chunk_by(|a, b| a.span == b.span && !a.kind.widens()).filter_map(<[_]>::last).collect();
    let (mut lines, mut skipped, mut spreads) = (Columns::default(), 0, 0);
    for (position, step) in steps.iter().enumerate() {
        spreads += usize::from(step.kind.widens());
        let is_near_end = position.min(steps.len() - 1 - position) < STEPS_AT_EACH_END;
        let is_early_spread = step.kind.widens() && spreads <= STEPS_AT_EACH_END;
        if !is_near_end && !is_early_spread {
            skipped += 1;
            continue;
        }
        if skipped > 0 {
            lines.push([(
                Style::Faint,
                format!("-> ({})", counted(std::mem::take(&mut skipped), "more step")),
            )]);
        }
        let place = sources.locate(step.span).to_string();
        lines.push([(Style::Plain, format!("-> {}", label(step, sources))), (Style::Faint, place)]);
        lines.push_note(spread(&step.kind));
    }
    match &trail.end {
        End::Part(path) if !path.is_empty() && !steps.is_empty() => {
            lines.push([(Style::Plain, format!("-> {path} of the value"))]);
        }
        End::Part(_) => {}
        End::Deferral => lines.push_note(Some("this defers the data source".to_owned())),
    }
    lines.write(out);
}

impl Columns {
    fn push_note(&mut self, note: Option<String>) {
        if let Some(note) = note {
            self.push([(Style::Warning, format!("   ^ {note}"))]);
        }
    }
}

fn heading(origins: &[Origin]) -> String {
    let (first, total) = (&origins[0], origins.len());
    if total <= ADDRESSES_SHOWN && origins.iter().all(|origin| origin.address().len() <= 48) || total == 1 {
        return some_of(origins.iter().map(Origin::address), total, total);
    }
    let mut attributes: Vec<_> = origins.iter().map(|origin| without_keys(&origin.attribute)).collect();
    attributes.sort();
    attributes.dedup();
    attributes.retain(|attribute| !attribute.is_empty() && *attribute != without_keys(&first.attribute));
    let others = match attributes.len() {
        0 => "others like it".to_owned(),
        count => some_of(attributes.iter().map(|name| format!(".{name}")), ATTRIBUTES_SHOWN, count),
    };
    let joint = if attributes.len() > 1 { "," } else { " and" };
    format!("{}{joint} {others} ({total} in all)", first.address())
}

fn reason(origin: &Origin) -> String {
    let owner = &origin.owner;
    let is_ephemeral = without_keys(owner).rsplit('.').nth(2) == Some("ephemeral");
    let deferred =
        if is_ephemeral { "It is opened during apply" } else { "The data source is read during apply" };
    match &origin.reason {
        Reason::Computed => "Computed by the provider during apply.".to_owned(),
        Reason::DeferredByArgument { argument, .. } => {
            format!("{deferred}: its argument \"{argument}\" is not known until then.")
        }
        Reason::DeferredByDependency { resource } => format!(
            "{deferred}: it waits for {resource}, which has a change pending.\n\
             That takes a direct reference, or a depends_on in it or in a module call around it."
        ),
        Reason::Mocked => "Mocked with unknown(), which stands for a value known after apply.".to_owned(),
        Reason::ImpureFunction => {
            "It gives a new result on each call, so a plan leaves it for the apply.".to_owned()
        }
        Reason::VariableWithoutValue => "Not known offline: the variable has no value.".to_owned(),
        Reason::NeedsApi => {
            "Not known offline: Terraform would read it from an API during the plan. --mock can supply it."
                .to_owned()
        }
        Reason::ModuleNotInstalled => {
            "Not known offline: the module is not installed. Run terraform init, or use --mock.".to_owned()
        }
        Reason::ProviderDefault => {
            "Not known offline: it is not set, and the provider may fill it in during the plan.".to_owned()
        }
        Reason::ProviderFunction => "Not known offline: only the provider can run this function.".to_owned(),
    }
}

fn label(step: &Step, sources: &Sources) -> String {
    match &step.kind {
        StepKind::Named(address) => address.to_string(),
        StepKind::UnknownCollection => format!("each element of {}", snippet(sources, step.span)),
        _ => snippet(sources, step.span),
    }
}

/// How a partly known value became wholly unknown at this step.
fn spread(kind: &StepKind) -> Option<String> {
    Some(match kind {
        StepKind::UnknownKey => "an unknown key makes the whole object unknown".to_owned(),
        StepKind::UnknownCondition => "an unknown condition makes the whole result unknown".to_owned(),
        StepKind::UnknownIndex => "an unknown index could pick any element".to_owned(),
        StepKind::UnknownElement => {
            "the provider makes a whole collection unknown if one element is".to_owned()
        }
        StepKind::WideningCall(name) => {
            format!("an unknown element makes the whole result of {name} unknown")
        }
        _ => return None,
    })
}
