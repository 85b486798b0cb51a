//! The `lifecycle` block of a resource.

use tfsh_stdlib::Str;

use super::reader::{Layout, Reader};
use super::{Condition, IgnoreChanges, Lifecycle, Mode, Resource};
use crate::syntax::{Body, Diagnostic, Expr, Reference, Shape, references};

pub(super) const LAYOUT: Layout = Layout {
    attributes: &[
        ("create_before_destroy", Shape::Literal),
        ("prevent_destroy", Shape::Literal),
        ("ignore_changes", Shape::Syntax),
        ("replace_triggered_by", Shape::Syntax),
    ],
    blocks: &[("precondition", &[]), ("postcondition", &[]), ("action_trigger", &[])],
};

impl Reader<'_> {
    pub(super) fn lifecycle(&mut self, body: &Body, owner: &Resource) -> Lifecycle {
        let mut body = self.content(body, &LAYOUT);
        if owner.mode != Mode::Managed {
            for refused in body.attributes.drain(..) {
                let title = format!("Invalid {} resource lifecycle argument", owner.mode.keyword());
                self.error(refused.name_span, title, format!("Only a resource block has {}.", refused.name));
            }
        }
        self.flag(&body, "create_before_destroy");
        self.flag(&body, "prevent_destroy");
        let triggers = self.static_list(&body, "replace_triggered_by");
        triggers.iter().for_each(|trigger| self.check_trigger(trigger));
        Lifecycle {
            preconditions: self.conditions_of(owner, &body, "precondition"),
            postconditions: self.conditions_of(owner, &body, "postcondition"),
            ignore_changes: self.ignore_changes(&body),
            replace_triggered_by: triggers.to_vec(),
        }
    }

    fn conditions_of(&mut self, owner: &Resource, body: &Body, kind: &str) -> Vec<Condition> {
        let conditions = self.conditions(body, kind);
        for expr in conditions.iter().flat_map(|found| [&found.condition, &found.error_message]) {
            if references(expr).iter().any(|(reference, _)| refers_to(reference, owner)) {
                let detail = format!("{} cannot refer to itself by its address.", owner.address());
                let error = Diagnostic::error(format!("Invalid reference in {kind}"), detail).at(expr.span);
                self.report(error.hint("In a postcondition, write self."));
            }
        }
        conditions
    }

    fn ignore_changes(&mut self, body: &Body) -> IgnoreChanges {
        let Some(attribute) = body.attribute("ignore_changes") else { return IgnoreChanges::Nothing };
        if attribute.value.as_keyword().is_some_and(|word| word == "all") {
            return IgnoreChanges::All;
        }
        let mut paths = Vec::new();
        for item in self.static_list(body, "ignore_changes") {
            if item.as_string().is_some_and(|text| text == "*") {
                self.error(item.span, "Invalid ignore_changes wildcard", "Write ignore_changes = all.");
            } else {
                paths.extend(self.static_reference(item));
            }
        }
        IgnoreChanges::Paths(paths)
    }

    fn check_trigger(&mut self, trigger: &Expr) {
        let mut resources = 0;
        for (reference, span) in references(trigger) {
            let kind = match (reference.root.as_str(), reference.attribute(0).map(Str::as_str)) {
                ("each", Some("key")) | ("count", Some("index")) => continue,
                ("each", _) => "each ",
                ("count", _) => "count ",
                ("var" | "local" | "module" | "path" | "terraform" | "self", _) => "",
                _ => {
                    resources += 1;
                    continue;
                }
            };
            let title = format!("Invalid {kind}reference in replace_triggered_by expression");
            self.error(span, title, "Only resources, count.index and each.key may be used here.");
        }
        if resources != 1 {
            let detail = "Each element must refer to exactly one resource.";
            self.error(trigger.span, "Invalid replace_triggered_by expression", detail);
        }
    }
}

fn refers_to(reference: &Reference, resource: &Resource) -> bool {
    let (type_name, name) = if reference.root == resource.mode.keyword() {
        (reference.attribute(0), reference.attribute(1))
    } else if resource.mode == Mode::Managed {
        (Some(&reference.root), reference.attribute(0))
    } else {
        return false;
    };
    type_name == Some(&resource.type_name) && name == Some(&resource.name)
}
