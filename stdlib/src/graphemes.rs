//! Characters as people count them.
