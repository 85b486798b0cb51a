//! Expressions to values, by Terraform's rules.

mod access;
mod call;
mod callback;
mod conditional;
mod constructors;
mod describe;
mod evaluator;
mod frames;
mod lookalike;
mod loops;
mod operators;
mod report;
mod runtime;
mod scope;
mod special_forms;
mod splat;
mod template;
mod trace;
mod type_constraint;
mod walk;

pub use describe::{describe, nearest};
pub use evaluator::{Evaluator, evaluate_constant};
pub use runtime::Runtime;
pub use scope::{Dialect, Resolved, Scope, is_type_keyword};
pub use special_forms::hidden_type_warning;
pub use trace::Traced;
pub use type_constraint::type_constraint;
