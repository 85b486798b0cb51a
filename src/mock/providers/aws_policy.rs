//! `aws_iam_policy_document`: statements, merged with other documents, as the provider writes them.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize, Serializer};
use serde_json::{Value as Json, json};
use tfsh_stdlib::Value;

use super::{Draft, Outcome, string};
use crate::mock::values::{field, items, text};
use crate::syntax::Diagnostic;

const LATEST_VERSION: &str = "2012-10-17";

#[derive(Default, Deserialize, Serialize)]
#[serde(default, rename_all = "PascalCase")]
struct Document {
    #[serde(alias = "version", skip_serializing_if = "String::is_empty")]
    version: String,
    #[serde(alias = "id", skip_serializing_if = "String::is_empty")]
    id: String,
    #[serde(alias = "statement", skip_serializing_if = "Vec::is_empty")]
    statement: Vec<Statement>,
}

#[derive(Default, Deserialize, Serialize)]
#[serde(default, rename_all = "PascalCase")]
struct Statement {
    #[serde(alias = "sid", skip_serializing_if = "is_blank")]
    sid: Option<String>,
    #[serde(alias = "effect", skip_serializing_if = "is_blank")]
    effect: Option<String>,
    #[serde(alias = "action", skip_serializing_if = "Json::is_null")]
    action: Json,
    #[serde(skip_serializing_if = "Json::is_null")]
    not_action: Json,
    #[serde(alias = "resource", skip_serializing_if = "Json::is_null")]
    resource: Json,
    #[serde(skip_serializing_if = "Json::is_null")]
    not_resource: Json,
    #[serde(alias = "principal", skip_serializing_if = "Json::is_null")]
    principal: Json,
    #[serde(skip_serializing_if = "Json::is_null")]
    not_principal: Json,
    #[serde(alias = "condition", skip_serializing_if = "BTreeMap::is_empty", serialize_with = "conditions")]
    condition: Conditions,
}

/// By test and by variable, a value or a list of them.
type Conditions = BTreeMap<String, BTreeMap<String, Json>>;

fn is_blank(text: &Option<String>) -> bool {
    text.as_ref().is_none_or(String::is_empty)
}

fn conditions<S: Serializer>(conditions: &Conditions, serializer: S) -> Result<S::Ok, S::Error> {
    let written = |values: &Json| match values {
        Json::Array(values) => one_or_list(values.clone()),
        Json::Bool(_) => values.to_string().into(),
        other => other.clone(),
    };
    let tests = conditions.iter().map(|(test, variables)| {
        // The provider drops a number that is not in quotes.
        let kept = variables.iter().filter(|(_, values)| !values.is_number());
        (test, kept.map(|(name, values)| (name, written(values))).collect::<BTreeMap<_, _>>())
    });
    serializer.collect_map(tests.filter(|(_, variables)| !variables.is_empty()))
}

pub fn document(draft: &mut Draft) -> Outcome {
    draft.set("version", LATEST_VERSION.into());
    draft.derive(["id", "json", "minified_json"], draft.arguments, |arguments| {
        let document = merged(arguments).map_err(|mistake| {
            Diagnostic::error(
                format!("writing IAM Policy Document: {mistake}"),
                "The provider would refuse this.",
            )
        })?;
        let [pretty, minified] = [serde_json::to_string_pretty, serde_json::to_string]
            .map(|write| escape_html(&write(&document).unwrap_or_default()));
        Ok([hash(&pretty), pretty, minified].map(|text| Some(text.into())))
    })
}

fn merged(arguments: &Value) -> Result<Document, String> {
    let mut merged = Document::default();
    let mut sids = FxHashSet::default();
    for (position, source) in documents(arguments, "source")? {
        if let Some(sid) = repeated_sid(&source, &mut sids) {
            return Err(format!("merging source document {position}: duplicate Sid ({sid})"));
        }
        merged.merge(source);
    }
    let version = text(arguments, "version").map_or(LATEST_VERSION, |version| version).to_owned();
    let statement = items(arguments, "statement").iter().map(statement).collect();
    let own = Document { version, id: text(arguments, "policy_id").map_or("", |id| id).into(), statement };
    if let Some(sid) = repeated_sid(&own, &mut FxHashSet::default()) {
        return Err(format!("duplicate Sid ({sid}). Remove the Sid or ensure the Sid is unique."));
    }
    merged.merge(own);
    documents(arguments, "override")?.into_iter().for_each(|(_, document)| merged.merge(document));
    Ok(merged)
}

/// `role` is "source" or "override".
fn documents(arguments: &Value, role: &str) -> Result<Vec<(usize, Document)>, String> {
    let texts = items(arguments, &format!("{role}_policy_documents")).iter().map(string).enumerate();
    let read = |(position, text)| match serde_json::from_str(text) {
        Ok(document) => Ok((position, document)),
        Err(error) => Err(format!("merging {role} document {position}: {error}")),
    };
    texts.filter(|(_, text)| !text.is_empty()).map(read).collect::<Result<Vec<_>, _>>().map(
        |mut documents| {
            let statements =
                documents.iter_mut().flat_map(|(_, document): &mut (_, Document)| &mut document.statement);
            statements
                .flat_map(|found| [&mut found.principal, &mut found.not_principal])
                .for_each(sort_principals);
            documents
        },
    )
}

fn sort_principals(principals: &mut Json) {
    match principals {
        Json::Object(types) if types.is_empty() => *principals = Json::Null,
        Json::Object(types) => {
            let lists = types.values_mut().filter_map(Json::as_array_mut);
            lists.for_each(|list| list.sort_by(|a, b| b.as_str().cmp(&a.as_str())));
        }
        _ => {}
    }
}

fn repeated_sid(document: &Document, seen: &mut FxHashSet<String>) -> Option<String> {
    let mut sids = document.statement.iter().filter_map(|statement| statement.sid.clone());
    sids.find(|sid| !sid.is_empty() && !seen.insert(sid.clone()))
}

impl Document {
    /// A statement replaces an earlier one with its Sid.
    fn merge(&mut self, other: Document) {
        if !other.id.is_empty() {
            self.id = other.id;
        }
        self.version = other.version.max(std::mem::take(&mut self.version));
        let sids = self.statement.iter().map(|statement| statement.sid.clone());
        let mut positions: BTreeMap<_, _> = sids.zip(0..).collect();
        for statement in other.statement {
            let end = self.statement.len();
            match *positions.entry(statement.sid.clone()).or_insert(end) {
                position if position < end && !is_blank(&statement.sid) => {
                    self.statement[position] = statement
                }
                _ => self.statement.push(statement),
            }
        }
    }
}

fn statement(block: &Value) -> Statement {
    let names = |name| match items(block, name) {
        [] => Json::Null,
        names => one_or_list(strings(names.iter().rev())),
    };
    let mut condition = Conditions::new();
    for block in in_provider_order(items(block, "condition")) {
        let [test, variable] =
            ["test", "variable"].map(|name| field(block, name).map_or("", string).to_owned());
        let values = condition.entry(test).or_default().entry(variable).or_insert(json!([]));
        values
            .as_array_mut()
            .into_iter()
            .for_each(|values| values.extend(strings(items(block, "values").iter())));
    }
    Statement {
        sid: text(block, "sid").map(ToString::to_string),
        effect: Some(text(block, "effect").map_or("Allow", |effect| effect).into()),
        action: names("actions"),
        not_action: names("not_actions"),
        resource: names("resources"),
        not_resource: names("not_resources"),
        principal: principals(items(block, "principals")),
        not_principal: principals(items(block, "not_principals")),
        condition,
    }
}

fn principals(blocks: &[Value]) -> Json {
    let mut types: BTreeMap<&str, Vec<Json>> = BTreeMap::new();
    for block in in_provider_order(blocks) {
        let identifiers = strings(items(block, "identifiers").iter().rev());
        types.entry(field(block, "type").map_or("", string)).or_default().extend(identifiers);
    }
    match (blocks, types.get("*").map(Vec::as_slice)) {
        ([], _) => Json::Null,
        ([_], Some([everyone])) if everyone == "*" => json!("*"),
        _ => types.into_iter().map(|(kind, identifiers)| (kind, one_or_list(identifiers))).collect(),
    }
}

/// `&{` is how a configuration writes the `${` of a policy variable.
fn strings<'a>(values: impl Iterator<Item = &'a Value>) -> Vec<Json> {
    values.filter(|value| !value.is_null()).map(|value| string(value).replace("&{", "${").into()).collect()
}

fn one_or_list(values: Vec<Json>) -> Json {
    <[Json; 1]>::try_from(values).map_or_else(Json::Array, |[only]| only)
}

/// The provider keeps a set in the order of its elements' checksums, as decimal text.
fn in_provider_order(set: &[Value]) -> Vec<&Value> {
    let mut items: Vec<_> = set.iter().collect();
    items.sort_by_cached_key(|item| hash(&hashed_form(item)));
    items
}

fn hashed_form(value: &Value) -> String {
    match value {
        Value::Object(block) => {
            block.iter().map(|(name, value)| format!("{name}:{}", hashed_form(value))).collect()
        }
        Value::List(list) => format!("({});", list.iter().map(hashed_form).collect::<String>()),
        Value::Set(set) => {
            format!("{{{}}};", in_provider_order(set).into_iter().map(hashed_form).collect::<String>())
        }
        other => format!("{};", string(other)),
    }
}

fn hash(text: &str) -> String {
    crc32fast::hash(text.as_bytes()).to_string()
}

fn escape_html(json: &str) -> String {
    let escape =
        |text: String, special: char| text.replace(special, &format!("\\u{:04x}", u32::from(special)));
    ['<', '>', '&', '\u{2028}', '\u{2029}'].into_iter().fold(json.to_owned(), escape)
}
