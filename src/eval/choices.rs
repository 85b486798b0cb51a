//! What a conditional last gave, so that a loop which picks from the same large results converts them once.

use rustc_hash::FxHashMap;
use tfsh_stdlib::{Span, Value};

/// Below this many bytes, converting a result costs about as much as remembering it.
const WORTH_REMEMBERING: u64 = 1024;

struct Choice {
    results: [Value; 2],
    chosen: Value,
}

/// By the place of the conditional and the value of its condition.
#[derive(Default)]
pub(super) struct Choices(FxHashMap<(Span, bool), Choice>);

impl Choices {
    pub fn recall(&self, place: Span, condition: bool, results: [&Value; 2]) -> Option<Value> {
        let choice = self.0.get(&(place, condition))?;
        let is_same = |(a, b): (&Value, &Value)| match (a, b) {
            (Value::Null(a), Value::Null(b)) => a == b,
            _ => a.is_same_container(b),
        };
        choice.results.iter().zip(results).all(is_same).then(|| choice.chosen.clone())
    }

    pub fn remember(&mut self, place: Span, condition: bool, results: [&Value; 2], chosen: &Value) {
        if results.iter().any(|result| result.summary().size() >= WORTH_REMEMBERING) {
            self.0.insert(
                (place, condition),
                Choice { results: results.map(Value::clone), chosen: chosen.clone() },
            );
        }
    }
}
