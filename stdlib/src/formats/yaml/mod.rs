//! YAML 1.1, as `yamldecode` reads it and `yamlencode` writes it.

mod events;
mod read;
mod scalar;
mod timestamp;
mod write;

pub use read::read;
pub use write::encode;
