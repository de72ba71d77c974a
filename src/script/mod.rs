//! A headless run: its options, steps and outputs, and how it ended.

mod ending;
mod outputs;
mod run;
mod setup;
mod steps;

pub use ending::{Exit, Failure};
pub use run::{Run, RunOptions};
pub use setup::Loaded;
