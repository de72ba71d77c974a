//! The user's files and terminal: reading, recognising, writing whole, and saying what is wrong.

mod error;
mod examples;
mod input;
mod output;
pub mod signals;
mod source;
pub mod terminal;

pub use error::{Error, Result};
pub use examples::{EXAMPLES, Example};
pub use input::{Contents, find_rom, inspect, open, open_tape, read};
pub use output::{Output, extension};
pub use source::Source;
