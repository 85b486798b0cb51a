//! Values, plans and diagnostics as styled text. Colour is applied last.

mod diagnostic;
mod excerpt;
mod markup;

pub use diagnostic::write_diagnostic;
pub use markup::{Look, Markup, Printer, Sink, Style};
