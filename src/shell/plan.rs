//! `tfsh plan`, `:plan` and `tfsh mock`.

use std::mem::ManuallyDrop;
use std::path::Path;

use clap::Args;
use rustc_hash::{FxHashMap, FxHashSet};
use tfsh_stdlib::{Cause, Event, Reason, Span, Value};

use super::commands::parse_address;
use super::{Errors, Invocation, Options, Purpose, Screen, Session, Setup, Status};
use crate::config::is_configuration_file;
use crate::graph::Plan;
use crate::mock::{Pattern, address_of};
use crate::render::{Sink, write_plan, write_plan_json};
use crate::syntax::{Diagnostic, Sources};

/// The command line of `tfsh plan`.
#[derive(Args)]
pub struct PlanArguments {
    /// List only the instances of this resource or module
    address: Option<String>,

    /// Print one JSON document, in the shape of `terraform show -json`
    #[arg(long)]
    json: bool,

    /// Print sensitive values
    #[arg(long)]
    show_sensitive: bool,

    #[command(flatten)]
    setup: Setup,
}

/// Runs `tfsh plan`.
pub fn plan(arguments: PlanArguments, screen: &mut Screen) -> Status {
    let PlanArguments { address, json, show_sensitive, setup } = arguments;
    let options = Options { show_sensitive, setup, ..Options::default() };
    let Some(mut session) = open(&options, json, screen) else { return Status::Failure };
    let only = address.or(options.setup.scope).map(|text| {
        let end = text.len() as u32;
        Span { file: session.sources().add("<address>", text), start: 0, end }
    });
    let mut plan = ManuallyDrop::new(session.plan(only));
    let files = session.host().list(Path::new(".")).unwrap_or_default();
    if !files.iter().any(|name| is_configuration_file(name)) {
        let error = Diagnostic::error("No configuration files", "This folder has no .tf or .tf.json file.");
        plan.diagnostics.push(error.hint("To work in another folder, use -C DIR."));
    }
    if json {
        write_plan_json(screen, &plan, session.sources(), session.value_options);
        let fails = |diagnostic: &Diagnostic| session.strict || diagnostic.is_error();
        return if plan.diagnostics.iter().any(fails) { Status::Failure } else { Status::Success };
    }
    write_plan(screen, &plan, session.workspace.mock(), session.value_options);
    let diagnostics = folded(&plan.diagnostics, session.sources());
    session.report(&diagnostics, screen);
    session.status()
}

/// Runs `tfsh mock`.
pub fn mock(setup: Setup, screen: &mut Screen) -> Status {
    let Some(mut session) = open(&setup.into(), false, screen) else { return Status::Failure };
    let mut plan = ManuallyDrop::new(session.plan(None));
    let skeleton = session.workspace.mock().skeleton(&worth_mocking(&plan).origins());
    screen.plain(&skeleton);
    plan.diagnostics.retain(Diagnostic::is_error);
    session.report(&plan.diagnostics, screen);
    if skeleton.is_empty() && plan.diagnostics.is_empty() {
        screen.notice("Nothing needs a mock: all that a real plan would know is known offline.");
    }
    session.status()
}

/// Runs `:plan`.
pub(super) fn command(
    session: &mut Session,
    invocation: &Invocation,
    screen: &mut Screen,
) -> Result<(), Errors> {
    let plan = session.plan((!invocation.is_bare()).then_some(invocation.span));
    screen.cutting(|sink| write_plan(sink, &plan, session.workspace.mock(), session.value_options));
    let (errors, warnings): (Errors, Errors) =
        folded(&plan.diagnostics, session.sources()).into_iter().partition(Diagnostic::is_error);
    session.report(&warnings, screen);
    if errors.is_empty() { Ok(()) } else { Err(errors) }
}

/// The diagnostics, with each warning that several places share given once.
fn folded(diagnostics: &[Diagnostic], sources: &Sources) -> Vec<Diagnostic> {
    const NAMED: usize = 3;
    let mut kept: Vec<(&Diagnostic, Vec<Span>)> = Vec::new();
    let mut positions = FxHashMap::default();
    for diagnostic in diagnostics {
        let text = (&diagnostic.title, &diagnostic.detail);
        let position = *positions.entry(text).or_insert(kept.len());
        match kept.get_mut(position).zip(diagnostic.span) {
            Some(((_, others), span)) if !diagnostic.is_error() => others.push(span),
            _ => kept.push((diagnostic, Vec::new())),
        }
    }
    let fold = |(first, others): (&Diagnostic, Vec<Span>)| {
        let places = others.iter().take(NAMED).map(|&span| sources.locate(span));
        let places: Vec<_> = places.map(|place| format!("{}:{}", place.name, place.line)).collect();
        match others.len() {
            0 => first.clone(),
            1..=NAMED => first.clone().note(format!("Also at {}", places.join(", "))),
            count => first.clone().note(format!("Also at {} and {} more", places.join(", "), count - NAMED)),
        }
    };
    kept.into_iter().map(fold).collect()
}

fn open(options: &Options, json: bool, screen: &mut Screen) -> Option<ManuallyDrop<Session>> {
    Session::open(options, Purpose::Plan { json }, Path::new("."), screen).map(ManuallyDrop::new)
}

impl Session {
    /// With `only`, the span of an address, the plan lists that resource or module alone.
    fn plan(&mut self, only: Option<Span>) -> Plan {
        let address = match only.map(|span| parse_address(self.sources(), span)).transpose() {
            Ok(reference) => reference.as_ref().map(address_of),
            Err(error) => return Plan { diagnostics: error.into(), ..Plan::default() },
        };
        let mut plan = self.workspace.plan();
        let Some((address, span)) = address.zip(only) else { return plan };
        let pattern = Pattern::new(&address);
        plan.outputs.clear();
        plan.instances.retain(|instance| pattern.covers(&instance.address));
        if plan.instances.is_empty() && !plan.diagnostics.iter().any(Diagnostic::is_error) {
            let detail = format!("The plan has no instance at {address}.");
            let hint = "Give a full address, such as aws_vpc.main or module.app[\"a\"].";
            plan.diagnostics.push(Diagnostic::warning("Nothing to list", detail).at(span).hint(hint));
        }
        plan
    }
}

/// The unknowns that reach an argument, an output or an expansion. Of a data source none of whose
/// attributes does, all that it reads.
fn worth_mocking(plan: &Plan) -> Cause {
    let (mut used, mut own) = (plan.offline.clone(), Vec::new());
    used.extend(plan.outputs.iter().map(|(_, value)| value.cause()));
    for instance in &plan.instances {
        for_each_cause(&instance.value, &mut |cause| match cause.event() {
            Some(Event::Origin(origin)) if origin.owner == instance.address => {
                own.extend(
                    matches!(origin.reason, Reason::NeedsApi).then(|| (&instance.address, cause.clone())),
                );
            }
            _ => used.push(cause.clone()),
        });
    }
    let used = Cause::join(used);
    let owners: FxHashSet<_> = used.origins().into_iter().map(|origin| &origin.owner).collect();
    let unused = own.into_iter().filter(|(owner, _)| !owners.contains(owner)).map(|(_, cause)| cause);
    Cause::join(unused.chain([used.clone()]))
}

fn for_each_cause(value: &Value, visit: &mut impl FnMut(&Cause)) {
    match value.unmarked() {
        _ if value.is_wholly_known() => {}
        Value::Unknown(unknown) => visit(unknown.cause()),
        container => {
            container.as_dict().and_then(|dict| dict.open()).into_iter().for_each(&mut *visit);
            container.elements().iter().for_each(|item| for_each_cause(item, visit));
        }
    }
}
