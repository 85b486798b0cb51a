//! The aws provider's predictions, and its small data sources that call no API.

use tfsh_stdlib::{Str, Type, Value};

use super::aws_regions::{self, Region};
use super::{Draft, Outcome, merge_strings, string, unknown_merge};
use crate::mock::values::{field, items};
use crate::syntax::Diagnostic;

/// The services whose principals end in the Chinese partition's own suffix.
const CHINESE_PRINCIPALS: [&str; 5] = ["codedeploy", "ec2", "elasticmapreduce", "logs", "s3"];

/// `tags_all` is the provider's default tags and the resource's own, less those that are ignored.
pub fn tags(draft: &mut Draft) -> Outcome {
    if draft.schema.get("tags_all").is_none() {
        return Ok(());
    }
    let defaults = draft.setting("default_tags").and_then(only_block);
    let defaults =
        defaults.and_then(|block| if block.is_known() { field(block, "tags") } else { Some(block) });
    let layers = [defaults, draft.argument("tags")];
    let Some(merged) = merge_strings(&layers) else {
        draft.set("tags_all", unknown_merge(&layers));
        return Ok(());
    };
    let ignored = draft.setting("ignore_tags").and_then(only_block);
    let listed = |name| ignored.map_or(&[][..], |block| items(block, name)).iter().filter_map(Value::as_str);
    let is_ignored = |key: &Str| {
        listed("keys").any(|listed| listed == key)
            || listed("key_prefixes").any(|start| key.starts_with(&**start))
    };
    let (merged, marks) = merged.into_unmarked();
    let entries =
        merged.as_dict().into_iter().flat_map(|dict| dict.iter()).filter(|(key, _)| !is_ignored(key));
    let entries: Vec<_> = entries.map(|(key, value)| (key.clone(), value.clone())).collect();
    // The older SDK cannot tell an empty map or string from none, and leaves those to the apply.
    let has_blank =
        entries.is_empty() || entries.iter().any(|(_, value)| string(value.unmarked()).is_empty());
    let tags = match has_blank && draft.schema.is_legacy() {
        true => Value::unknown(Type::map(Type::String)),
        false => Value::map(Type::String, entries).with_marks(marks),
    };
    draft.set("tags_all", tags);
    Ok(())
}

/// A provider's nested blocks are a tuple, except that in JSON syntax one may stand alone.
fn only_block(blocks: &Value) -> Option<&Value> {
    blocks.as_seq().map_or(Some(blocks), |blocks| blocks.first())
}

/// Predicts attributes from the data source's region, if one is set anywhere.
fn in_region<const N: usize>(
    draft: &mut Draft,
    names: [&str; N],
    compute: impl FnOnce(&str, Region) -> [String; N],
) -> Outcome {
    let region = draft.argument("region").or(draft.argument("name")).or(draft.setting("region"));
    let Some(region) = region else { return Ok(()) };
    if draft.schema.get("region").is_some() {
        draft.set("region", region.clone());
    }
    draft.derive(names, region, |name| {
        Ok(match aws_regions::find(string(name)) {
            Some(region) => compute(string(name), region).map(|text| Some(text.into())),
            None => names.map(|_| None),
        })
    })
}

pub fn partition(draft: &mut Draft) -> Outcome {
    in_region(draft, ["id", "partition", "dns_suffix", "reverse_dns_prefix"], |_, region| {
        let reversed = region.dns_suffix.rsplit('.').collect::<Vec<_>>().join(".");
        [region.partition.into(), region.partition.into(), region.dns_suffix.into(), reversed]
    })
}

pub fn region(draft: &mut Draft) -> Outcome {
    if draft.argument("endpoint").is_some() {
        return Ok(());
    }
    in_region(draft, ["id", "name", "description", "endpoint"], |name, region| {
        [name.into(), name.into(), region.description.into(), format!("ec2.{name}.{}", region.dns_suffix)]
    })
}

pub fn service_principal(draft: &mut Draft) -> Outcome {
    let Some(service) = draft.argument("service_name").and_then(Value::as_str) else { return Ok(()) };
    in_region(draft, ["id", "name", "suffix"], |name, region| {
        let suffix =
            if CHINESE_PRINCIPALS.contains(&service.as_str()) { region.dns_suffix } else { "amazonaws.com" };
        [format!("{service}.{name}.{suffix}"), format!("{service}.{suffix}"), suffix.into()]
    })
}

pub fn arn(draft: &mut Draft) -> Outcome {
    let Some(arn) = draft.argument("arn") else { return Ok(()) };
    draft.derive(["id", "partition", "service", "region", "account", "resource"], arn, |arn| {
        let arn = string(arn);
        match <[&str; 6]>::try_from(arn.splitn(6, ':').collect::<Vec<_>>()) {
            Ok(["arn", partition, service, region, account, resource]) => {
                Ok([arn, partition, service, region, account, resource].map(|part| Some(part.into())))
            }
            _ => {
                let detail =
                    format!("{arn:?} is not of the form arn:PARTITION:SERVICE:REGION:ACCOUNT:RESOURCE.");
                Err(Diagnostic::error("Invalid ARN Value", detail))
            }
        }
    })
}
