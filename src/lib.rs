//! A cycle-exact 48K ZX Spectrum: paste a BASIC listing, see it run, and pin it with a test.
// Parts of the lower layers serve only the window.
#![cfg_attr(not(feature = "sound"), allow(dead_code, unused_imports))]

// Each group imports only from the groups above it; docs/architecture.md has their jobs.
mod z80;

mod basic;
mod formats;

mod machine;

mod rom;

mod session;

mod capture;
mod host;

mod script;

#[cfg(feature = "window")]
mod window;

mod cli;

pub use cli::main;
