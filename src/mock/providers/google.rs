//! The google provider's predictions.

use tfsh_stdlib::Value;

use super::{Draft, Outcome, merge_strings, string, unknown_merge};

pub fn service_account(draft: &mut Draft) -> Outcome {
    let parts = ["account_id", "project"].iter().filter_map(|name| draft.attribute(name).cloned());
    draft.derive(["email", "member"], &Value::tuple(parts.collect()), |parts| {
        let [account, project] = parts.elements() else { return Ok([None, None]) };
        let email = format!("{}@{}.iam.gserviceaccount.com", string(account), string(project));
        Ok([Some(email.as_str().into()), Some(format!("serviceAccount:{email}").into())])
    })
}

/// A new resource's labels are its own, the provider's, and one that says Terraform made it.
pub fn labels(draft: &mut Draft) -> Outcome {
    let has_labels = ["labels", "terraform_labels"].iter().all(|name| draft.schema.get(name).is_some());
    if !has_labels || draft.known.stored.is_some() {
        return Ok(());
    }
    let attribution = Value::object(vec![("goog-terraform-provisioned".into(), "true".into())]);
    let is_attributed = draft.setting("add_terraform_attribution_label") != Some(&Value::Bool(false));
    let layers =
        [draft.setting("default_labels"), is_attributed.then_some(&attribution), draft.argument("labels")];
    let labels = merge_strings(&layers).unwrap_or_else(|| unknown_merge(&layers));
    draft.set("terraform_labels", labels.clone());
    draft.set("effective_labels", labels);
    Ok(())
}
