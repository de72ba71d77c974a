//! SkoolKit's contended simulator, through its own commands. Python's start-up is not counted.

use std::path::Path;
use std::process::{Command, Stdio};

use crate::timed;

pub fn is_installed() -> bool {
    Command::new("trace.py").arg("--version").output().is_ok()
}

fn seconds(folder: &Path, program: &str, args: &[&str]) -> f64 {
    let run = |args: &[&str]| {
        let mut command = Command::new(program);
        command.args(args).current_dir(folder).stdout(Stdio::null());
        let (seconds, status) = timed(|| command.status().unwrap());
        assert!(status.success(), "{program} {args:?}");
        seconds
    };
    run(args) - run(&["--version"])
}

/// Runs a snapshot for this long, and leaves the machine in skoolkit.z80.
pub fn trace(folder: &Path, snapshot: &str, t_states: u64) -> f64 {
    seconds(folder, "trace.py", &["--cmio", "-M", &t_states.to_string(), snapshot, "skoolkit.z80"])
}

/// Loads a tape as pulses, and leaves the machine in skoolkit.z80.
pub fn load(folder: &Path, tape: &str) -> f64 {
    seconds(folder, "tap2sna.py", &["-c", "cmio=1", "-c", "fast-load=0", tape, "skoolkit.z80"])
}
