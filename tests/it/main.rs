//! The `pacproof` command, end to end.

mod bound;
