//! `--var` and `--var-file`, whose order among each other decides which value wins.

use std::path::PathBuf;

use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches, value_parser};

use crate::config::Assignment;

/// Every `--var` and `--var-file`, in the order given.
#[derive(Clone, Debug, Default)]
pub struct Assignments(pub Vec<Assignment>);

impl Args for Assignments {
    fn augment_args(command: Command) -> Command {
        let option = |name| Arg::new(name).long(name).action(ArgAction::Append);
        let file = option("var-file").value_name("FILE").value_parser(value_parser!(PathBuf));
        command
            .arg(option("var").value_name("NAME=VALUE").help("Set a variable"))
            .arg(file.help("Set variables from a tfvars file"))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for Assignments {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let positions = |name| matches.indices_of(name).into_iter().flatten();
        let values = matches.get_many("var").into_iter().flatten().cloned().map(Assignment::Var);
        let files = matches.get_many("var-file").into_iter().flatten().cloned().map(Assignment::File);
        let mut all: Vec<_> = positions("var").zip(values).chain(positions("var-file").zip(files)).collect();
        all.sort_by_key(|&(position, _)| position);
        Ok(Assignments(all.into_iter().map(|(_, assignment)| assignment).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        self.0.extend(Self::from_arg_matches(matches)?.0);
        Ok(())
    }
}
