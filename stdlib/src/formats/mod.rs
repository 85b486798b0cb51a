//! JSON, YAML and CSV.
