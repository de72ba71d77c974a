//! A headless run: its options, steps and outputs, and how it ended.

mod ending;
mod outputs;
mod profile;
mod reading;
mod recorder;
mod run;
mod setup;
mod steps;

pub use ending::{Exit, Failure};
pub use outputs::{Framing, Outputs, parse_speed};
#[cfg(any(fuzzing, all(test, feature = "bundled-rom")))]
pub use profile::table as profile_table;
pub use reading::{Reading, one_of};
pub use run::{Run, RunOptions};
pub use setup::Loaded;
pub use steps::STEPS;
