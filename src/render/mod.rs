//! Values, plans and diagnostics as styled text. Colour is applied last.

mod markup;

pub use markup::{Look, Markup, Printer, Sink, Style};
