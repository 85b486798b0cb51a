//! `terraform_data`, and the small providers whose resources are replaced by any change.

use tfsh_stdlib::{Reason, Type, Value};

use super::{Draft, Outcome};
use crate::mock::compare::same;
use crate::mock::values::field;

/// `output` repeats `input`, but only once that has been applied.
pub fn terraform_data(draft: &mut Draft) -> Outcome {
    if draft.known.stored.is_none() {
        let id = draft.completion.unknown(&Type::String, "id".into(), Reason::Computed);
        draft.set("id", id.refine_not_null());
    }
    let applied = draft.known.member("input").stored;
    let output = match draft.argument("input") {
        None => Value::NULL,
        Some(input) if applied.is_some_and(|applied| same(input, applied)) => {
            // A stored plan may still be waiting for it.
            if draft.attribute("output").is_some_and(|output| !output.is_known()) {
                return Ok(());
            }
            input.clone()
        }
        Some(input) => Value::unknown(input.ty()),
    };
    draft.replace("output", output);
    Ok(())
}

/// Whether arguments that differ from the stored object's are known to replace it.
pub fn is_replaced(type_name: &str, arguments: &Value, stored: &Value) -> bool {
    if type_name != "terraform_data" {
        return ["null_", "random_", "local_"].iter().any(|provider| type_name.starts_with(provider));
    }
    match (field(arguments, "triggers_replace"), field(stored, "triggers_replace")) {
        (Some(set), Some(stored)) => !same(set, stored),
        (set, stored) => set.or(stored).is_some(),
    }
}
