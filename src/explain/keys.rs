//! Finding a key for a `for` expression among what its loops know before the apply.

use rustc_hash::{FxHashMap, FxHashSet};
use tfsh_stdlib::{Budget, Span, Str, Type, Value, convert};

use super::rewrite::{Draft, Edit, Trial, enclosing};
use crate::graph::{Instances, write_member};
use crate::syntax::{Expr, ExprKind, For, Sources};

/// How far into an element a part of a key is looked for.
const MAX_DEPTH: usize = 3;
const MAX_MEMBERS: usize = 200;
const MAX_CANDIDATES: usize = 20;
const MAX_PARTS: usize = 5;
const SEPARATORS: [&str; 3] = ["/", ":", "|"];

/// A rewritten expression that Terraform accepts.
pub struct KeyFix {
    pub draft: Draft,
    pub instances: Instances,
    pub key: String,
    /// Whether the key includes a position in a list, which shifts when the list changes.
    pub is_positional: bool,
    /// A longer key that passes too, and keeps the known parts of the old one.
    pub fuller_key: Option<String>,
}

/// Something that a key could be made of, with its text in each turn of the loops.
struct Candidate {
    text: String,
    /// The loop whose key this is.
    key_of: Option<usize>,
    is_position: bool,
    /// Its place among the loops and their members, as written.
    rank: usize,
    values: Vec<Str>,
    /// Equal for equal values, and below `distinct`.
    classes: Vec<usize>,
    distinct: usize,
}

/// A `for` around the key, with names for its key variable, which differ if it has none yet.
struct Loop<'a> {
    each: &'a For,
    span: Span,
    key_name: String,
    index_name: String,
}

/// The fewest parts that make the key at `key` unique. Positions are used only if nothing else will do.
pub fn find_key(trial: &mut Trial, draft: &Draft, key: Span) -> Option<KeyFix> {
    let sources = trial.sources();
    let loops = loops_around(&draft.expr, key, &sources)?;
    let probe = trial.redraft(draft, &probe(&loops, &sources))?;
    let mut turns = vec![trial.value(&probe)?];
    for _ in &loops {
        turns = turns
            .iter()
            .map(|level| level.as_seq().map(|items| items.to_vec()))
            .collect::<Option<Vec<_>>>()?
            .concat();
    }
    if turns.is_empty() {
        return None;
    }
    let old = OldKey::new(loops.last()?.each.key.as_ref()?, &sources);
    let candidates = candidates(&loops, &turns, &old);
    let stable: Vec<_> = candidates.iter().filter(|found| !found.is_position).take(MAX_CANDIDATES).collect();
    let with_positions = || {
        let positions = candidates.iter().filter(|found| found.is_position);
        fewest(&positions.chain(stable.iter().copied()).collect::<Vec<_>>(), turns.len(), trial.budget())
    };
    let parts = fewest(&stable, turns.len(), trial.budget()).or_else(with_positions)?;
    let mut attempt = |parts: &[&Candidate]| {
        let text = old.rebuilt(parts)?;
        let named = parts.iter().filter_map(|part| loops[part.key_of?].naming_key(&part.text, &sources));
        let draft = trial.edit(draft, named.chain([(key.range(), text.clone())]).collect())?;
        Some((trial.outcome(&draft)?, draft, text))
    };
    let (instances, draft, key) = attempt(&parts)?;
    let is_dropped = |found: &&Candidate| old.has(found) && parts.iter().all(|part| part.text != found.text);
    let fuller: Vec<_> = parts.iter().copied().chain(candidates.iter().filter(is_dropped)).collect();
    let fuller_key = (fuller.len() > parts.len()).then(|| attempt(&fuller)).flatten().map(|(.., key)| key);
    Some(KeyFix {
        draft,
        instances,
        key,
        is_positional: parts.iter().any(|part| part.is_position),
        fuller_key,
    })
}

/// The innermost is the one whose key is at `key`.
fn loops_around<'a>(expr: &'a Expr, key: Span, sources: &Sources) -> Option<Vec<Loop<'a>>> {
    let text = sources.snippet(expr.span);
    let mut taken: FxHashSet<_> =
        text.split(|found: char| !found.is_alphanumeric() && found != '_').map(str::to_owned).collect();
    let mut loops = Vec::new();
    for outer in enclosing(expr, key) {
        if let ExprKind::For(each) = &outer.kind
            && !super::rewrite::contains(each.collection.span, key)
        {
            let mut name = |word: &str| {
                let mut fresh =
                    std::iter::once(word.to_owned()).chain((2..).map(|number| format!("{word}{number}")));
                each.key_name
                    .as_ref()
                    .map(Str::to_string)
                    .or_else(|| fresh.find(|name| taken.insert(name.clone())))
            };
            loops.push(Loop { each, span: outer.span, key_name: name("key")?, index_name: name("index")? });
        }
    }
    let innermost = loops.last()?.each;
    (innermost.key.as_ref()?.span == key && !innermost.grouped).then_some(loops)
}

/// Nested tuples that end in one tuple for each turn: every loop's key and value.
fn probe(loops: &[Loop], sources: &Sources) -> String {
    let variables: Vec<_> =
        loops.iter().map(|found| format!("{}, {}", found.key_name, found.each.value_name)).collect();
    let turn = format!("[{}]", variables.join(", "));
    loops.iter().zip(&variables).rev().fold(turn, |inner, (Loop { each, .. }, variables)| {
        let condition =
            each.condition.as_ref().map(|condition| format!("if {}", sources.snippet(condition.span)));
        let (collection, condition) = (sources.snippet(each.collection.span), condition.unwrap_or_default());
        format!("[for {variables} in {collection}\n: {inner} {condition}\n]")
    })
}

impl Loop<'_> {
    /// The edit that gives the loop a key variable, if it has none.
    fn naming_key(&self, name: &str, sources: &Sources) -> Option<Edit> {
        let after_keyword = sources.snippet(self.span).find("for")? + "for".len();
        let at = self.span.range().start + after_keyword;
        self.each.key_name.is_none().then(|| (at..at, format!(" {name},")))
    }
}

/// The likeliest first.
fn candidates(loops: &[Loop], turns: &[Value], old: &OldKey) -> Vec<Candidate> {
    let mut found = Vec::new();
    for (level, each) in loops.iter().enumerate() {
        let column =
            |offset| turns.iter().map(|turn| &turn.elements()[2 * level + offset]).collect::<Vec<_>>();
        let (keys, values) = (column(0), column(1));
        // A set's key is its value.
        if keys != values || keys.iter().all(|key| key.as_number().is_some()) {
            let is_position = keys.iter().any(|key| key.as_number().is_some());
            let key =
                Candidate::new(if is_position { &each.index_name } else { &each.key_name }.clone(), &keys);
            found.extend(key.map(|key| Candidate { key_of: Some(level), is_position, ..key }));
        }
        // The members of what an inner loop goes over are that loop's elements.
        let is_walked = |inner: &Loop| inner.each.collection.as_keyword() == Some(&each.each.value_name);
        if !loops[level + 1..].iter().any(is_walked) {
            add_members(each.each.value_name.to_string(), &values, MAX_DEPTH, &mut found);
        }
    }
    found.iter_mut().enumerate().for_each(|(rank, candidate)| candidate.rank = rank);
    found.sort_by_cached_key(|found| {
        let name = found.text.rsplit(['.', '_']).next().unwrap_or_default();
        let is_text =
            found.values.iter().any(|value| value.parse::<f64>().is_err() && value.parse::<bool>().is_err());
        let is_unwieldy =
            found.values.iter().any(|value| value.is_empty() || value.len() > 80 || value.contains('\n'));
        let is_name = matches!(name, "name" | "key" | "id");
        (
            is_unwieldy,
            found.key_of.is_none(),
            !old.has(found),
            !is_name,
            !is_text,
            std::cmp::Reverse(found.distinct),
        )
    });
    found
}

/// Adds `text` if its values are known and simple, or else the members that they all have.
fn add_members(text: String, values: &[&Value], depth: usize, found: &mut Vec<Candidate>) {
    let Some(first) = values.first().filter(|_| found.len() < MAX_MEMBERS) else { return };
    found.extend(Candidate::new(text.clone(), values));
    let is_fixed = |value: &&Value| value.elements().len() == first.elements().len();
    if depth == 0
        || matches!(first, Value::Set(_))
        || first.as_seq().is_some() && !values.iter().all(is_fixed)
    {
        return;
    }
    for position in 0..first.elements().len().min(MAX_MEMBERS) {
        let members = values.iter().map(|value| match first.as_dict() {
            Some(dict) => value.as_dict()?.get(&dict.keys()[position]),
            None => value.as_seq()?.get(position),
        });
        if let Some(members) = members.collect::<Option<Vec<_>>>() {
            let mut text = text.clone();
            write_member(&mut text, first, position);
            add_members(text, &members, depth - 1, found);
        }
    }
}

impl Candidate {
    fn new(text: String, values: &[&Value]) -> Option<Candidate> {
        let as_key = |value: &&Value| match value {
            Value::String(_) | Value::Number(_) | Value::Bool(_) => {
                convert(value, &Type::String).ok()?.as_str().cloned()
            }
            _ => None,
        };
        let values: Vec<_> = values.iter().map(as_key).collect::<Option<_>>()?;
        let mut seen = FxHashMap::default();
        let class = |value| {
            let next = seen.len();
            *seen.entry(value).or_insert(next)
        };
        let classes = values.iter().map(class).collect();
        let distinct = seen.len();
        Some(Candidate { text, key_of: None, is_position: false, rank: 0, values, classes, distinct })
    }
}

fn fewest<'c>(candidates: &[&'c Candidate], turns: usize, budget: &Budget) -> Option<Vec<&'c Candidate>> {
    if !are_unique(candidates, turns) {
        return None;
    }
    (1..=MAX_PARTS).find_map(|size| choose(candidates, size, &mut Vec::new(), turns, budget))
}

/// The first way to add `more` candidates to those chosen so that they are unique together.
fn choose<'c>(
    from: &[&'c Candidate],
    more: usize,
    chosen: &mut Vec<&'c Candidate>,
    turns: usize,
    budget: &Budget,
) -> Option<Vec<&'c Candidate>> {
    budget.poll().ok()?;
    if more == 0 {
        return are_unique(chosen, turns).then(|| chosen.clone());
    }
    (0..from.len()).find_map(|position| {
        chosen.push(from[position]);
        let found = choose(&from[position + 1..], more - 1, chosen, turns, budget);
        chosen.pop();
        found
    })
}

fn are_unique(parts: &[&Candidate], turns: usize) -> bool {
    let combinations = parts.iter().fold(1_usize, |product, part| product.saturating_mul(part.distinct));
    let mut seen = FxHashSet::default();
    combinations >= turns
        && (0..turns).all(|turn| seen.insert(parts.iter().map(|part| part.classes[turn]).collect::<Vec<_>>()))
}

/// The key as it was written, whose order and separator a new one keeps.
struct OldKey {
    parts: Vec<String>,
    separator: Option<String>,
}

impl OldKey {
    fn new(key: &Expr, sources: &Sources) -> OldKey {
        let parts = match &key.kind {
            ExprKind::Template(parts) => &parts[..],
            _ => std::slice::from_ref(key),
        };
        let is_separator =
            |text: &&Str| text.len() <= 2 && text.chars().all(|found| " -_/:.+|,".contains(found));
        let separator = parts.iter().filter_map(Expr::as_string).find(is_separator).map(Str::to_string);
        let computed = parts.iter().filter(|part| part.as_string().is_none());
        OldKey { parts: computed.map(|part| sources.snippet(part.span)).collect(), separator }
    }

    fn has(&self, candidate: &Candidate) -> bool {
        self.parts.contains(&candidate.text)
    }

    /// The source of a key made of `parts`, with a separator that keeps the turns apart.
    fn rebuilt(&self, parts: &[&Candidate]) -> Option<String> {
        if let [only] = parts {
            return Some(only.text.clone());
        }
        // A new part takes the place of the first one that goes.
        let vacant = self.parts.iter().position(|old| parts.iter().all(|part| part.text != *old));
        let mut parts = parts.to_vec();
        parts.sort_by_key(|part| (self.parts.iter().position(|old| *old == part.text).or(vacant), part.rank));
        let keeps_apart = |separator: &&str| {
            let key = |turn: usize| {
                parts.iter().map(|part| part.values[turn].as_str()).collect::<Vec<_>>().join(separator)
            };
            let mut seen = FxHashSet::default();
            (0..parts[0].values.len()).all(|turn| seen.insert(key(turn)))
        };
        let separator = self.separator.as_deref().into_iter().chain(SEPARATORS).find(keeps_apart)?;
        let interpolations: Vec<_> = parts.iter().map(|part| format!("${{{}}}", part.text)).collect();
        Some(format!("\"{}\"", interpolations.join(separator)))
    }
}
