//! Whether a partly unknown value could turn out to be a given known one.

use std::cmp::Ordering;

use tfsh_stdlib::{Bound, Number, Type, Unknown, Value};

/// Neither value may have marks.
pub fn could_become(partial: &Value, known: &Value) -> bool {
    let (some, all) = (partial.elements(), known.elements());
    let pairwise = || some.len() == all.len() && some.iter().zip(all).all(|(a, b)| could_become(a, b));
    match (partial, known) {
        (Value::Unknown(unknown), _) => admits(unknown, known),
        // Unknown elements have no place in the order yet, and may coincide.
        (Value::Set(_), Value::Set(_)) => {
            all.len() <= some.len()
                && some.iter().all(|a| all.iter().any(|b| could_become(a, b)))
                && all.iter().all(|b| some.iter().any(|a| could_become(a, b)))
        }
        (Value::List(_), Value::List(_)) | (Value::Tuple(_), Value::Tuple(_)) => pairwise(),
        (Value::Map(a), Value::Map(b)) | (Value::Object(a), Value::Object(b)) => {
            a.keys() == b.keys() && pairwise()
        }
        (Value::Null(_), Value::Null(_)) => true,
        _ => partial == known,
    }
}

fn admits(unknown: &Unknown, known: &Value) -> bool {
    let refinements = unknown.refinements();
    let is_within = |number: &Number, bound: Option<&Bound>, side: Ordering| {
        bound.is_none_or(|bound| {
            number.compare(&bound.number) == side || (bound.inclusive && *number == bound.number)
        })
    };
    let is_in_range = match known {
        Value::Null(_) => return !refinements.not_null,
        Value::String(text) => text.starts_with(refinements.prefix()),
        Value::Number(number) => {
            let (low, high) = refinements.bounds();
            is_within(number, low, Ordering::Greater) && is_within(number, high, Ordering::Less)
        }
        _ => (refinements.length().0..=refinements.length().1).contains(&known.elements().len()),
    };
    is_in_range && known.ty().conforms_to(unknown.ty())
}

#[test]
fn it_notices_each_kind_of_contradiction() {
    let mut session = crate::support::fixture_session();
    for (partial, fitting, contradicting) in [
        (r#""a-${unknown(string)}""#, r#""a-b""#, r#""b-a""#),
        ("upper(unknown(string))", r#""A""#, "tostring(null)"),
        ("unknown(bool) ? 1 : 3", "3", "4"),
        ("[1, unknown()]", "[1, 2]", "[2, 2]"),
        ("{ a = unknown() }", "{ a = 1 }", "{ b = 1 }"),
        ("toset([1, unknown(number)])", "toset([1])", "toset([2, 3])"),
    ] {
        let [partial, fitting, contradicting] =
            [partial, fitting, contradicting].map(|source| session.evaluate(source).unwrap());
        assert!(could_become(&partial, &fitting), "{partial:?}");
        assert!(!could_become(&partial, &contradicting), "{partial:?}");
    }
    assert!(!could_become(&Value::unknown(Type::String), &true.into()));
}
