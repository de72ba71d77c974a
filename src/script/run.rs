//! Runs a session, as fast as the host allows, until its steps are done or cannot be.

use clap::Args;

use super::ending::Failure;
use super::outputs::{OutputOptions, Outputs};
use super::setup::{Loaded, Setup};
use super::steps::{Steps, parse_time};
use crate::host::Result;
use crate::machine::{TIMING, TStates};
use crate::session::{Session, Status};

/// The timeout unless another is given, and the bound on loading, which comes before that.
const AN_HOUR: TStates = TStates(3600 * TIMING.clock_hz as u64);

#[derive(Args, Clone)]
pub struct RunOptions {
    #[command(flatten)]
    pub setup: Setup,

    /// Give up after this much emulated time, counted from the start of the program [default: 3600s; in the window, never]
    #[arg(long, value_name = "TIME", value_parser = parse_time, help_heading = "Machine")]
    pub timeout: Option<TStates>,

    #[command(flatten)]
    pub steps: Steps,

    #[command(flatten)]
    pub outputs: OutputOptions,
}

impl RunOptions {
    pub fn load(&self) -> Result<Loaded> {
        let mut loaded = self.setup.load()?;
        loaded.settings.keep_transcript = self.outputs.transcript;
        Ok(loaded)
    }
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
        let loaded = options.load()?;
        let outputs = options.outputs.check(&loaded.inputs)?;
        let session = loaded.switch_on(&options.steps.0);
        let timeout = options.timeout.unwrap_or(AN_HOUR);
        Ok(Self { session, loaded, outputs, timeout })
    }

    /// Does the steps and lets the machine settle. `each_frame` may show progress.
    pub fn finish(
        &mut self,
        each_frame: &mut dyn FnMut(&Session),
    ) -> std::result::Result<(), Failure> {
        let session = &mut self.session;
        let ending = loop {
            let limit = if session.has_started() { self.timeout } else { AN_HOUR };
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
