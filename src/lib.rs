//! A shell for Terraform's expression language, on mock state with unknowns.
//!
//! A [`Shell`] runs the same entries as the `tfsh` program, and gives their values.
//!
//! ```
//! let mut shell = tfsh::Shell::new();
//! shell.run(r#"
//!     var.names = ["ana", "bo"]
//!     aws_iam_user.all = { for name in var.names : name => { arn = unknown(string) } }
//! "#)?;
//!
//! assert_eq!(shell.run("upper(var.names[0])")?, "\"ANA\"\n");
//!
//! let arns = shell.evaluate("values(aws_iam_user.all)[*].arn")?;
//! assert_eq!(arns.elements().len(), 2);
//! assert!(arns.is_known() && !arns.is_wholly_known());
//!
//! assert_eq!(shell.evaluate("var.names[2]").unwrap_err().title(), "Invalid index");
//! # Ok::<(), tfsh::Error>(())
//! ```

mod library;

pub use library::{Error, STACK_SIZE, Shell};
#[doc(no_inline)]
pub use tfsh_stdlib::{Type, Value};

// These serve the program and its tests, and may change in any release.
#[doc(hidden)]
pub mod cli;
#[doc(hidden)]
pub mod config;
#[doc(hidden)]
pub mod eval;
#[doc(hidden)]
pub mod explain;
#[doc(hidden)]
pub mod graph;
#[doc(hidden)]
pub mod host;
#[doc(hidden)]
pub mod lessons;
#[doc(hidden)]
pub mod mock;
#[doc(hidden)]
pub mod render;
#[doc(hidden)]
pub mod shell;
#[doc(hidden)]
pub mod syntax;
