//! Values, plans and diagnostics as styled text. Colour is applied last.

mod brief;
mod diagnostic;
mod excerpt;
mod markup;
mod types;
mod value;

pub use brief::{brief, brief_type, brief_value};
pub use diagnostic::write_diagnostic;
pub use markup::{Look, Markup, Printer, Sink, Style};
pub use types::write_type;
pub use value::{ValueOptions, write_value};
