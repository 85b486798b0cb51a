//! The warning for values that print alike and are unequal only by their kinds.

use tfsh_stdlib::{Span, Value, with_article};

use super::walk::Walk;
use crate::syntax::{BinaryOperator, Diagnostic};

const TITLE: &str = "Same elements, different types";

type Kinds = (&'static str, &'static str);

impl Walk<'_> {
    /// `left` and `right` are unmarked and not equal.
    #[inline]
    pub fn warn_of_lookalikes(&mut self, left: &Value, right: &Value, operator: BinaryOperator, span: Span) {
        let mut kinds = None;
        if (left.as_seq().is_some() || left.as_dict().is_some())
            && look_alike(left, right, &mut kinds)
            && let Some(kinds) = kinds
            && !self.state.frames.is_secret()
            && self.state.report.wants(TITLE, Some(span))
        {
            self.state.report.add(warning(kinds, left.elements().is_empty(), operator).at(span));
        }
    }
}

/// Whether the two have the same elements throughout. Notes the first kinds that differ.
fn look_alike(left: &Value, right: &Value, kinds: &mut Option<Kinds>) -> bool {
    let same_shape = match (left.as_dict().zip(right.as_dict()), left.as_seq().zip(right.as_seq())) {
        (Some((left, right)), _) => {
            left.keys().same_as(right.keys()) && left.open().or(right.open()).is_none()
        }
        (_, Some((left, right))) => left.len() == right.len(),
        _ => return left.is_known() && left.decide_equal(right) == Some(true),
    };
    if same_shape && left.kind_name() != right.kind_name() {
        kinds.get_or_insert((left.kind_name(), right.kind_name()));
    }
    same_shape
        && left.elements().iter().zip(right.elements()).all(|(left, right)| look_alike(left, right, kinds))
}

fn warning((left, right): Kinds, is_empty: bool, operator: BinaryOperator) -> Diagnostic {
    let detail = format!(
        "This {} is {} only because the left side has {} where the right side has {}.",
        operator.symbol(),
        operator == BinaryOperator::NotEqual,
        with_article(left),
        with_article(right),
    );
    let common =
        ["set", "list", "map"].into_iter().find(|kind| [left, right].contains(kind)).unwrap_or("list");
    Diagnostic::warning(TITLE, detail).hint(match is_empty {
        true => "To test for emptiness, compare length() with 0.".into(),
        false => format!("Convert both sides with to{common}()."),
    })
}
