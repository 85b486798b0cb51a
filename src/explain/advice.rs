//! The remedy for a refused `count` or `for_each`. An expression is offered only after it has passed.

use tfsh_stdlib::{Reason, Span, StepKind, Value};

use super::keys::{KeyFix, find_key};
use super::reshape::{argument_of, list_as_map};
use super::rewrite::{Draft, Trial, enclosing};
use super::text::{counted, some_of};
use super::trail::Trails;
use crate::graph::{Feed, Flaw, Instances, Meta};
use crate::syntax::{Expr, ExprKind};

const KEYS_SHOWN: usize = 4;
const KEYS_WIDTH: usize = 80;
const SETS_TRIED: usize = 3;
/// Of a longer expression, only the new key is shown.
const MAX_SHOWN_LINES: usize = 16;
const MAX_SHOWN_BYTES: usize = 1000;

const MOVED: &str = "Changing keys changes the addresses of instances that already exist.\n\
                     Add moved blocks to keep them.";

pub fn remedies(trial: &mut Trial, flaw: &Flaw, value: &Value, trails: &Trails) -> Vec<String> {
    let argument = trial.sources().snippet(trial.refusal.expr.span);
    let operand = match trial.refusal.expr.kind {
        ExprKind::Conditional(_) => format!("({argument})"),
        _ => argument.clone(),
    };
    let simple = match (trial.refusal.meta, flaw, value.kind_name()) {
        (_, Flaw::Unknown, _) => return for_unknown(trial, value, trails),
        (Meta::Count, Flaw::WrongType, "bool") => format!("{operand} ? 1 : 0"),
        (Meta::Count, Flaw::WrongType, kind) if kind != "string" => format!("length({argument})"),
        (_, Flaw::Null, _) if argument == "null" => return Vec::new(),
        (Meta::Count, Flaw::Null, _) => format!("coalesce({argument}, 0)"),
        (Meta::ForEach, Flaw::Null, "set") => format!("coalesce({argument}, toset([]))"),
        (Meta::ForEach, Flaw::Null, _) => format!("coalesce({argument}, {{}})"),
        (Meta::ForEach, Flaw::NullElement, _) => {
            format!("toset([for item in {argument} : item if item != null])")
        }
        (Meta::ForEach, Flaw::Sensitive, kind) => {
            let hint = match kind {
                "map" | "object" => {
                    "go over toset(nonsensitive(keys(...))), and look each value up by each.key"
                }
                _ => "wrap them in nonsensitive(...)",
            };
            return vec![format!("If the keys are no secret, {hint}.")];
        }
        (Meta::ForEach, Flaw::WrongType, "number") => {
            return vec!["For a number of instances, use count.".into()];
        }
        (Meta::ForEach, Flaw::WrongType, "string") => format!("toset([{argument}])"),
        (Meta::ForEach, Flaw::WrongType | Flaw::ElementType(_), _) => {
            return for_list(trial, &argument, value, trails);
        }
        _ => return Vec::new(),
    };
    offer(trial, &simple).into_iter().collect()
}

/// The hint for new text in the place of the argument, if it passes.
fn offer(trial: &mut Trial, text: &str) -> Option<String> {
    let draft = trial.redraft(&trial.argument(), text)?;
    let instances = trial.outcome(&draft)?;
    Some(format!("This passes:\n{}", shown(trial, &draft, &instances)?))
}

/// For a list, a tuple, or a set of anything but strings.
fn for_list(trial: &mut Trial, list: &str, value: &Value, trails: &Trails) -> Vec<String> {
    let items = value.elements();
    let all = |test: fn(&Value) -> bool| !items.is_empty() && items.iter().all(test);
    let by_item = |list: &str| format!("{{ for item in {list} : item => item }}");
    let mut plain = vec![format!("toset({list})")];
    let mut keyed = vec![by_item(list)];
    if items.iter().any(|item| !item.is_known()) {
        keyed.insert(0, list_as_map(&trial.refusal.expr, &trial.sources()));
    }
    if are_maps(items) {
        let merged = trial.redraft(&trial.argument(), &format!("merge({list}...)"));
        let entries: usize = items.iter().map(|map| map.elements().len()).sum();
        if merged
            .and_then(|draft| trial.outcome(&draft))
            .is_some_and(|instances| instances.count() == entries)
        {
            plain = vec![format!("merge({list}...)")];
        }
        keyed =
            vec![format!("merge([for group in {list} : {{ for name, item in group : name => item }}]...)")];
    } else if all(|item| item.as_seq().is_some_and(|inner| inner.iter().all(|item| item.as_dict().is_some())))
    {
        keyed.insert(0, by_item(&format!("flatten({list})")));
    }
    if let Some(hint) = plain.iter().find_map(|text| offer(trial, text)) {
        return vec![hint];
    }
    let fix = keyed.iter().find_map(|text| key_for_text(trial, &trial.argument(), text));
    let general = || "Make it a map whose keys are known before apply, or a set of strings.".to_owned();
    match fix {
        None if value.is_wholly_known() || !value.is_known() => vec![general()],
        fix => key_hints(trial, fix, trails, trial.refusal.expr.span),
    }
}

/// Whether these are maps of things to make instances of, and not such things themselves.
fn are_maps(items: &[Value]) -> bool {
    let Some(dicts) = items.iter().map(Value::as_dict).collect::<Option<Vec<_>>>() else { return false };
    let mut values = dicts.iter().flat_map(|dict| dict.values());
    let shares_no_key =
        matches!(dicts[..], [first, second, ..] if first.keys().iter().all(|key| second.get(key).is_none()));
    !dicts.is_empty() && (shares_no_key || values.all(|value| value.as_dict().is_some()))
}

/// Looks for a key for the object `for` in `text`, which is to replace `draft`.
fn key_for_text(trial: &mut Trial, draft: &Draft, text: &str) -> Option<KeyFix> {
    fn outermost_key(expr: &Expr) -> Option<Span> {
        match &expr.kind {
            ExprKind::For(each) => {
                each.key.as_ref().map(|key| key.span).or_else(|| outermost_key(&each.value))
            }
            _ => expr.children().into_iter().find_map(outermost_key),
        }
    }
    let draft = trial.redraft(draft, text)?;
    find_key(trial, &draft, outermost_key(&draft.expr)?)
}

fn for_unknown(trial: &mut Trial, value: &Value, trails: &Trails) -> Vec<String> {
    let (sources, is_count) = (trial.sources(), trial.refusal.meta == Meta::Count);
    let spread = trails.steps().find(|step| step.kind.widens());
    match spread.map(|step| (&step.kind, step.span)) {
        Some((StepKind::UnknownKey, key)) => {
            let fix = trial.holder(key).and_then(|draft| find_key(trial, &draft, key));
            key_hints(trial, fix, trails, key)
        }
        Some((StepKind::UnknownCondition, _)) => {
            let instead = match trails.trails[0].origins[0].reason {
                Reason::DeferredByArgument { .. } | Reason::DeferredByDependency { .. } => {
                    "such as the input that the data source is built from"
                }
                _ => "such as a bool variable, or whether an object around the value is null",
            };
            let hint = format!(
                "The condition decides which instances exist. Test something known before apply,\n{instead}."
            );
            vec![hint + &at_the_origin(trails)]
        }
        Some((StepKind::WideningCall(_), call)) if let Some(hint) = without_call(trial, call) => {
            vec![hint]
        }
        _ if !is_count && (spread.is_some() || matches!(value, Value::Set(_))) => {
            let originals: Vec<_> = trial.originals().collect();
            let sets = originals
                .iter()
                .filter_map(|draft| Some((draft, list_as_map(argument_of(&draft.expr, "toset")?, &sources))));
            let fix = sets.take(SETS_TRIED).find_map(|(draft, text)| key_for_text(trial, draft, &text));
            key_hints(trial, fix, trails, trial.refusal.expr.span)
        }
        _ => {
            let hint = match is_count {
                true => "Count something that is known before apply, such as the input that it is made from.",
                false => {
                    "Go over keys that are known before apply, and look the unknown values up by each.key."
                }
            };
            vec![hint.to_owned() + &at_the_origin(trails)]
        }
    }
}

/// A further line, where something can be done about the origin itself.
fn at_the_origin(trails: &Trails) -> String {
    let Some(origin) = trails.trails.first().map(|trail| &trail.origins[0]) else { return String::new() };
    match &origin.reason {
        Reason::Computed
            if trails
                .trails
                .iter()
                .flat_map(|trail| &trail.origins)
                .all(|other| other.owner == origin.owner) =>
        {
            format!("\nOr apply in two steps, first with -target='{}'.", origin.owner)
        }
        Reason::DeferredByDependency { resource } => {
            format!("\nOr let the plan read the data source: remove its link to {resource}.")
        }
        _ => String::new(),
    }
}

/// Leaves out a call that only tidies a list, and that cannot do so until it knows every element.
fn without_call(trial: &mut Trial, call: Span) -> Option<String> {
    let holder = trial.holder(call)?;
    let spread = *enclosing(&holder.expr, call).last()?;
    // `toset` keeps unknown elements, and it is the length of such a set that is unknown.
    let call = argument_of(spread, "length").unwrap_or(spread);
    let mut tidiers = ["distinct", "compact", "sort", "toset"].into_iter();
    let (name, list) = tidiers.find_map(|name| Some((name, argument_of(call, name)?)))?;
    let draft = trial.edit(&holder, vec![(call.span.range(), trial.sources().snippet(list.span))])?;
    let instances = trial.outcome(&draft)?;
    let shown = shown(trial, &draft, &instances)?;
    Some(format!("If {name} has nothing to change here, leave it out. This passes:\n{shown}"))
}

/// `place` is the key or argument at fault.
fn key_hints(trial: &Trial, fix: Option<KeyFix>, trails: &Trails, place: Span) -> Vec<String> {
    let mut hints = Vec::new();
    if !trails.trails.is_empty() && fix.as_ref().is_none_or(|fix| fix.is_positional) {
        let finding =
            if fix.is_some() { "Nothing known before apply tells the elements apart.\n" } else { "" };
        hints.push(match input_to_name(&trial.feeds, trails) {
            Some(feed) => format!(
                "{finding}Make {} ({}) a map with static keys,\nas in {{ name = VALUE }}, and build the instance keys from those.",
                feed.address,
                trial.sources().locate(feed.expr.span)
            ),
            None => format!("{finding}Use a map with static keys, as in {{ name = VALUE }}, and keep the unknowns in its values."),
        });
    }
    if let Some(KeyFix { draft, instances, key, is_positional, fuller_key }) = fix {
        let lead = match is_positional {
            true => "Keys by position pass, but they shift when the list changes:".to_owned(),
            false => format!("{key} is known and unique, so this passes:"),
        };
        let mut hint = match shown(trial, &draft, &instances) {
            Some(text) => format!("{lead}\n{text}"),
            None => format!(
                "{lead}\n{key} as the key at {}, for {}",
                trial.sources().locate(place),
                summary(&instances)
            ),
        };
        if let Some(fuller) = fuller_key.filter(|_| !is_positional) {
            hint.push_str(&format!("\nIf {key} may come to repeat, {fuller} passes too."));
        }
        hints.push(hint);
    }
    hints.extend((!trails.trails.is_empty()).then(|| MOVED.to_owned()));
    hints
}

/// The nearest list on the path whose own elements are unknown, or else the nearest list at all.
fn input_to_name<'a>(feeds: &'a [Feed], trails: &Trails) -> Option<&'a Feed> {
    let named = trails
        .steps()
        .filter_map(|step| if let StepKind::Named(name) = &step.kind { Some(name.as_str()) } else { None });
    let on_path: rustc_hash::FxHashSet<_> = named.collect();
    let origins = || trails.trails.iter().map(|trail| trail.origins[0].owner.as_str());
    let is_on_path =
        |feed: &&Feed| on_path.contains(&*feed.address) || origins().any(|owner| owner == feed.address);
    let lists = || feeds.iter().filter(|feed| feed.value.as_seq().is_some()).filter(is_on_path);
    // A list made by a loop or a call has the shape of its own input.
    let is_bare = |feed: &&Feed| feed.value.elements().iter().any(|item| !item.is_known());
    let is_input = |feed: &&Feed| feed.address.contains("var.");
    lists().filter(is_bare).find(is_input).or_else(|| lists().rfind(is_bare)).or_else(|| lists().next())
}

/// The draft as it would be written, and what it gives. `None` if it is too long to be of use.
fn shown(trial: &Trial, draft: &Draft, instances: &Instances) -> Option<String> {
    let sources = trial.sources();
    let original = draft.feed.as_ref().map_or(trial.refusal.expr.span, |feed| feed.expr.span);
    let text = sources.shown(draft.expr.span);
    // Out of its place, a secret literal might not be recognised as one.
    let has_secret = sources.shown(original) != sources.snippet(original);
    if has_secret || text.len() > MAX_SHOWN_BYTES || text.lines().count() > MAX_SHOWN_LINES {
        return None;
    }
    let indent =
        text.lines().skip(1).map(|line| line.len() - line.trim_start_matches([' ', '\t']).len()).min();
    let line = |(number, line): (usize, &str)| {
        format!("  {}\n", &line[indent.filter(|_| number > 0).unwrap_or(0)..])
    };
    let text: String = text.lines().enumerate().map(line).collect();
    let place =
        draft.feed.as_ref().map(|feed| format!("As {} ({}), it", feed.address, sources.locate(original)));
    Some(format!("{text}{} gives {}", place.as_deref().unwrap_or("It"), summary(instances)))
}

/// A count may be sensitive, so only keys are told.
fn summary(instances: &Instances) -> String {
    match instances {
        Instances::Each(keys, _) if !keys.is_empty() => {
            let fitting = (KEYS_WIDTH / (keys[0].len() + 6)).clamp(1, KEYS_SHOWN);
            let shown = some_of(instances.keys().map(|key| key.address("")), fitting, keys.len());
            format!("{}: {shown}.", counted(keys.len(), "instance"))
        }
        Instances::Each(..) => "no instances.".to_owned(),
        _ => "a valid count.".to_owned(),
    }
}
