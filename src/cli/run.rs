//! `cassini run`.

use std::time::Duration;

use indicatif::ProgressBar;

use crate::host::{signals, terminal};
use crate::script::{Failure, Run, RunOptions};
use crate::session::Session;

/// A run shorter than this, on the user's clock, shows no progress.
const PATIENCE: Duration = Duration::from_millis(700);
const FRAMES_PER_UPDATE: u64 = 512;

pub fn run(options: &RunOptions) -> Result<(), Failure> {
    let mut run = Run::new(options, options.load()?)?;
    terminal::show(&run.loaded.remarks);
    signals::defer_interrupts();

    let progress = ProgressBar::new_spinner();
    let ending = run
        .settle(&mut |session| show_progress(&progress, session))
        .and_then(|()| run.check_report());
    progress.finish_and_clear();

    let written = run.outputs.write_files(&run.session);
    let printed = terminal::print(run.outputs.printed(&run.session));
    if let Err(error) = written.and(printed) {
        terminal::show(&ending.err().map(|failure| failure.message).unwrap_or_default());
        return Err(error.into());
    }
    ending
}

fn show_progress(progress: &ProgressBar, session: &Session) {
    if session.machine().frames().is_multiple_of(FRAMES_PER_UPDATE) && progress.elapsed() > PATIENCE
    {
        let next =
            session.next_step().map_or("settling".to_owned(), |step| format!("next: {step}"));
        let seconds = session.elapsed().seconds();
        progress.set_message(terminal::printable(format!("{seconds:.0}s emulated, {next}")));
        progress.tick();
    }
}
