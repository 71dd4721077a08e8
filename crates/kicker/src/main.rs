//! The `kicker` program.

fn main() {}
