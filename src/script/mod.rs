//! A headless run: its options, steps and outputs, and how it ended.

mod ending;
mod outputs;
mod reading;
mod run;
mod setup;
mod steps;

pub use ending::{Exit, Failure};
pub use reading::Reading;
pub use run::{Run, RunOptions};
pub use setup::Loaded;
