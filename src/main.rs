//! The `cassini` program.

fn main() {}
