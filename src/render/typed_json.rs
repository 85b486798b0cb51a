//! JSON that tells everything about a value: its data, its type, and which parts are unknown or hidden.

use tfsh_stdlib::formats::json;
use tfsh_stdlib::{Budget, CallError, Value};

use super::ValueOptions;

/// The key, in a mask of unknowns, that stands for the attributes that an open object does not list.
const OTHER_ATTRIBUTES: &str = "*";

pub(super) fn encode(value: &Value, options: ValueOptions, budget: &Budget) -> Result<String, CallError> {
    let view = View { hides: !options.show_sensitive };
    let mut out = String::from("{\"value\":");
    json::write(&mut out, &view.data(value), budget)?;
    out.push_str(",\"type\":");
    json::write_type(&mut out, &options.ty(value));
    out.push_str(",\"unknown\":");
    json::write(&mut out, &view.unknown_mask(value), budget)?;
    out.push_str(",\"sensitive\":");
    json::write(&mut out, &sensitive_mask(value), budget)?;
    out.push('}');
    Ok(out)
}

#[derive(Clone, Copy)]
struct View {
    hides: bool,
}

impl View {
    fn is_hidden(self, value: &Value) -> bool {
        self.hides && !value.marks().is_empty()
    }

    /// The value with a null for each unknown or hidden part.
    fn data(self, value: &Value) -> Value {
        if self.is_hidden(value) || !value.is_known() {
            Value::NULL
        } else if value.is_wholly_known() && (!self.hides || value.deep_marks().is_empty()) {
            value.unmark_deep().0
        } else {
            reshaped(value, |item| self.data(item))
        }
    }

    fn unknown_mask(self, value: &Value) -> Value {
        if value.is_wholly_known() || !value.is_known() || self.is_hidden(value) {
            return (!value.is_wholly_known()).into();
        }
        let mask = reshaped(value, |item| self.unknown_mask(item));
        match mask.as_dict().filter(|_| value.is_open()) {
            Some(dict) => {
                let listed = dict.iter().map(|(key, item)| (key.clone(), item.clone()));
                Value::object(listed.chain([(OTHER_ATTRIBUTES.into(), true.into())]).collect())
            }
            None => mask,
        }
    }
}

fn sensitive_mask(value: &Value) -> Value {
    if value.deep_marks().is_empty() || !value.marks().is_empty() {
        (!value.marks().is_empty()).into()
    } else {
        reshaped(value, sensitive_mask)
    }
}

/// A tuple or object of the same shape as a container, with other elements.
fn reshaped(container: &Value, change: impl Fn(&Value) -> Value) -> Value {
    let items = container.unmarked().elements().iter().map(change).collect();
    match container.unmarked().as_dict() {
        Some(dict) => Value::object_with_keys(dict.keys().clone(), items),
        None => Value::tuple(items),
    }
}
