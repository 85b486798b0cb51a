//! YAML 1.1, as `yamldecode` reads it and `yamlencode` writes it.

mod cursor;
mod properties;
mod read;
mod scalar;
mod structure;
mod text;
mod timestamp;
mod write;

pub use read::read;
pub use write::encode;
