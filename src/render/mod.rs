//! Values, plans and diagnostics as styled text. Colour is applied last.

mod brief;
mod diagnostic;
mod excerpt;
mod hcl;
mod markup;
mod output;
mod plain;
mod plan;
mod table;
mod typed_json;
mod types;
mod value;

pub use self::hcl::hcl_expression;
pub use brief::{brief, brief_type, brief_value, fit_text};
pub use diagnostic::write_diagnostic;
pub use markup::{Look, Markup, Printer, Sink, Style};
pub use output::{Format, Output};
pub use plan::{write_plan, write_plan_json};
pub use table::write_table;
pub use types::write_type;
pub use value::{ValueOptions, write_value};
