//! Runs a session, as fast as the host allows, until its steps are done or cannot be.

use clap::Args;

use super::ending::Failure;
use super::outputs::{OutputOptions, Outputs};
use super::setup::{Loaded, Setup};
use super::steps::{Steps, parse_time};
use crate::host::Result;
use crate::machine::TStates;
use crate::session::{Session, Status};

/// Loading comes before the program's own time, and is bounded by this: an hour.
const LONGEST_LOAD: TStates = TStates::from_frames(180_000);

#[derive(Args, Clone)]
pub struct RunOptions {
    #[command(flatten)]
    pub setup: Setup,

    /// Give up after this much emulated time, counted from the start of the program
    #[arg(long, value_name = "TIME", default_value = "3600s", value_parser = parse_time, help_heading = "Machine")]
    pub timeout: TStates,

    #[command(flatten)]
    pub steps: Steps,

    #[command(flatten)]
    pub outputs: OutputOptions,
}

pub struct Run {
    pub session: Session,
    pub loaded: Loaded,
    pub outputs: Outputs,
    timeout: TStates,
}

impl Run {
    /// Reads the inputs and checks the outputs.
    pub fn new(options: &RunOptions) -> Result<Self> {
        let mut loaded = options.setup.load()?;
        loaded.settings.keep_transcript = options.outputs.transcript;
        let outputs = options.outputs.check(&loaded.inputs)?;
        let mut session = loaded.switch_on();
        for step in &options.steps.0 {
            session.push(step.clone());
        }
        let timeout = options.timeout;
        Ok(Self { session, loaded, outputs, timeout })
    }

    /// Does the steps and lets the machine settle. `each_frame` may show progress.
    pub fn finish(
        &mut self,
        each_frame: &mut dyn FnMut(&Session),
    ) -> std::result::Result<(), Failure> {
        let session = &mut self.session;
        let ending = loop {
            let limit = if session.has_started() { self.timeout } else { LONGEST_LOAD };
            match session.status() {
                Status::Done => break Ok(()),
                Status::Stuck(obstacle) => {
                    break Err(Failure::of_obstacle(&obstacle, session, &self.loaded));
                }
                Status::Busy if session.elapsed() < limit => {}
                Status::Busy if session.seems_done() => break Ok(()),
                Status::Busy => break Err(Failure::of_timeout(limit, session)),
            }
            session.run_frame();
            each_frame(session);
        };
        // An error report is the cause of whatever else went wrong.
        match session.failure() {
            Some(report) => Err(Failure::of_report(report, session, &self.loaded)),
            None => ending,
        }
    }
}
