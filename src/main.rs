//! The `pacproof` command.

fn main() {}
