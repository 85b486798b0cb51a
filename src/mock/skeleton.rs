//! The mock blocks that would settle what is not known offline.

use std::collections::{BTreeMap, BTreeSet};

use hcl::{Block, Body, Expression, Identifier, ObjectKey};
use tfsh_stdlib::{Origin, Reason, Type, is_identifier};

use super::address::{self, Target};
use super::{MockState, Schema};
use crate::config::Mode;

impl MockState {
    /// One block for each owner among the origins that are not known offline, with blank values of the
    /// right types. What no mock can give is listed in comments.
    pub fn skeleton(&self, origins: &[&Origin]) -> String {
        let mut owners: BTreeMap<&str, BTreeSet<&str>> = BTreeMap::new();
        let mut comments = BTreeSet::new();
        for Origin { owner, attribute, reason, .. } in origins {
            match reason {
                _ if reason.is_after_apply() => {}
                Reason::VariableWithoutValue => {
                    let name = owner.trim_start_matches("var.");
                    comments.insert(format!("# {owner} has no value. Give it one with -var {name}=VALUE.\n"));
                }
                _ if matches!(address::target(owner), None | Some(Target::Resource(Mode::Ephemeral, _))) => {
                    comments.insert(format!("# {owner} cannot be mocked.\n"));
                }
                _ => _ = owners.entry(owner).or_default().insert(attribute),
            }
        }
        let body: Body =
            owners.iter().filter_map(|(owner, paths)| self.override_block(owner, paths)).collect();
        let (comments, blocks) =
            (String::from_iter(comments), hcl::format::to_string(&body).unwrap_or_default());
        let gap = if comments.is_empty() || blocks.is_empty() { "" } else { "\n" };
        format!("{comments}{gap}{blocks}")
    }

    fn override_block(&self, owner: &str, paths: &BTreeSet<&str>) -> Option<Block> {
        let (kind, argument, schema) = match address::target(owner)? {
            Target::Module => ("override_module", "outputs", None),
            Target::Resource(Mode::Data, name) => ("override_data", "values", self.schema(Mode::Data, name)),
            Target::Resource(mode, name) => ("override_resource", "values", self.schema(mode, name)),
        };
        let paths: Vec<Vec<_>> =
            paths.iter().map(|path| address::segments(path).iter().map(|found| found.0).collect()).collect();
        let values = blanks(schema.as_deref(), &paths.iter().map(Vec::as_slice).collect::<Vec<_>>());
        // An address is in HCL's syntax already, and an unchecked name is written as it is.
        let target = Expression::Variable(hcl::expr::Variable::unchecked(owner));
        Some(Block::builder(kind).add_attribute(("target", target)).add_attribute((argument, values)).build())
    }
}

/// An object with a blank value at the end of each path.
fn blanks(schema: Option<&Schema>, paths: &[&[&str]]) -> Expression {
    let mut members: BTreeMap<&str, Vec<&[&str]>> = BTreeMap::new();
    for (name, rest) in paths.iter().filter_map(|path| path.split_first()) {
        members.entry(name).or_default().extend(Some(rest).filter(|rest| !rest.is_empty()));
    }
    let entry = |(name, inner): (&str, Vec<&[&str]>)| {
        let member = schema.and_then(|schema| schema.get(name));
        let value = match member.and_then(|member| member.nested.as_ref()) {
            Some(nested) if !inner.is_empty() => blanks(Some(&nested.schema), &inner),
            _ => member.map_or(Expression::Null, |member| blank(&member.ty)),
        };
        (key(name), value)
    };
    Expression::Object(members.into_iter().map(entry).collect())
}

fn blank(ty: &Type) -> Expression {
    match ty {
        Type::Dynamic => Expression::Null,
        Type::Bool => false.into(),
        Type::Number => 0.into(),
        Type::String => "".into(),
        Type::List(_) | Type::Set(_) | Type::Tuple(_) => Expression::Array(Vec::new()),
        Type::Map(_) | Type::Object(_) => Expression::Object(hcl::Object::new()),
    }
}

fn key(name: &str) -> ObjectKey {
    if is_identifier(name) && name != "for" { Identifier::unchecked(name).into() } else { name.into() }
}
