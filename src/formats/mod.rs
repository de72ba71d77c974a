//! The Spectrum's files, from bytes to values and back. No I/O.

pub mod screen;
pub mod tape;
