//! The lessons layer.
