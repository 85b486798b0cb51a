//! The command line.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};

use crate::shell::{Options, PlanArguments, Setup};

use crate::lessons::{LearnArguments, TestArguments};

const EXAMPLES: &str = "\
Examples:
  tfsh                                      Open a prompt on the current folder
  tfsh -e 'setproduct([\"a\", \"b\"], [1, 2])'  Print one value
  tfsh -C infra -e ':why local.members'     Trace an unknown to its origin
  tfsh -o json -e local.rules | jq .        Hand a value to another program
  tfsh --input u=users.csv -e 'var.u[*].id' Query a data file
  echo var.region | tfsh console            Stand in for terraform console

Terraform's spellings, such as -var and -chdir=DIR, work too. At the prompt, :help lists the commands.
Exit status: 0 on success, 1 after an error, 2 for wrong usage.";

/// A shell for Terraform's expression language, on mock state with unknowns.
/// It reads the configuration in the current folder, and needs no init, provider or credentials.
/// With no FILE and no -e, it opens a prompt, or runs the entries piped to it.
#[derive(Parser)]
#[command(name = "tfsh", version, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
#[command(args_override_self = true, verbatim_doc_comment)]
pub(super) struct Arguments {
    #[command(subcommand)]
    pub action: Option<Action>,

    #[command(flatten)]
    pub shell: Shell,

    /// Print no colour (also set by NO_COLOR)
    #[arg(long, global = true, help_heading = "Input and output")]
    pub no_color: bool,
}

#[derive(Args)]
pub(super) struct Shell {
    /// A script to run; - is standard input
    pub file: Option<PathBuf>,

    /// Run an expression, definition or :command, after FILE; may be repeated
    #[arg(short, long, value_name = "ENTRY", allow_hyphen_values = true)]
    pub eval: Vec<String>,

    /// Run the entries that follow an error, and still exit with 1
    #[arg(long)]
    pub keep_going: bool,

    #[command(flatten)]
    pub options: Options,
}

#[derive(Subcommand)]
pub(super) enum Action {
    /// Stand in for `terraform console`
    ///
    /// Piped, it takes one Terraform expression a line and prints the last value, in Terraform's bytes.
    #[command(after_help = "Example:\n  echo 'jsonencode(local.tags)' | tfsh console -var-file=prod.tfvars")]
    Console {
        /// Evaluate against a first plan, not against the stored state
        #[arg(long)]
        plan: bool,

        #[command(flatten)]
        setup: Setup,
    },

    /// Preview the instances and outputs that the configuration declares
    ///
    /// It runs no provider, and computes no diff against state.
    #[command(after_help = "Example:\n  tfsh plan -var-file=prod.tfvars module.network")]
    Plan(PlanArguments),

    /// Print mock blocks for what is not known offline, to fill in and pass with --mock
    #[command(after_help = "Example:\n  tfsh mock > offline.tfmock.hcl")]
    Mock(Setup),

    /// Take a course in collection transforms and unknown values, or write one
    #[command(after_help = "Examples:\n  tfsh learn\n  tfsh learn --new ours && tfsh learn ours")]
    Learn(LearnArguments),

    /// Run the tfsh blocks of Markdown files as transcripts, and check lessons
    #[command(after_help = "Examples:\n  tfsh test README.md docs/\n  tfsh test --update docs/")]
    Test(TestArguments),

    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(tfsh completions bash)")]
    Completions {
        /// The shell to complete in
        shell: clap_complete::Shell,
    },
}
