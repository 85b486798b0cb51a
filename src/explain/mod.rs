//! The explain layer.
