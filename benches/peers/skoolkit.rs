//! SkoolKit's contended simulator, through its own commands.

use std::path::Path;
use std::process::{Command, Stdio};

use crate::timed;

/// How long one of its commands takes to do nothing, if it is installed.
pub fn start_up() -> Option<f64> {
    let (seconds, output) = timed(|| Command::new("trace.py").arg("--version").output());
    output.ok().map(|_| seconds)
}

fn seconds(folder: &Path, program: &str, args: &[&str]) -> f64 {
    let mut command = Command::new(program);
    command.args(args).current_dir(folder).stdout(Stdio::null());
    let (seconds, status) = timed(|| command.status().unwrap());
    assert!(status.success(), "{program} {args:?}");
    seconds
}

/// Runs a snapshot for this long, and leaves the machine in skoolkit.z80.
pub fn trace(folder: &Path, snapshot: &str, t_states: u64) -> f64 {
    seconds(folder, "trace.py", &["--cmio", "-M", &t_states.to_string(), snapshot, "skoolkit.z80"])
}

/// Loads a tape as pulses, and leaves the machine in skoolkit.z80.
pub fn load(folder: &Path, tape: &str) -> f64 {
    seconds(folder, "tap2sna.py", &["-c", "cmio=1", "-c", "fast-load=0", tape, "skoolkit.z80"])
}
