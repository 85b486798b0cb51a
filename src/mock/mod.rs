//! The mock layer.
