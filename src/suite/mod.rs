//! Golden tests: scripts, the things that they expect, and suites of them.

mod expectation;
mod golden;
mod junit;
mod runner;
mod script;
mod trial;

pub use expectation::{Expectation, Subject};
pub use junit::junit;
pub use runner::{Shard, Suite};
#[cfg(any(fuzzing, all(test, feature = "bundled-rom")))]
pub use script::Script;
pub use trial::Trial;
