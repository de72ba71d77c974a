//! The command line.

mod build;
mod run;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::host::terminal;
use crate::script::{Exit, RunOptions};

/// A 48K ZX Spectrum: paste a BASIC listing, see it run, and pin it with a test
#[derive(Parser)]
#[command(name = "cassini", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Run a program with no window, as fast as the host allows
    Run(Box<RunOptions>),
    /// Turn a listing into a tape
    Build(build::Options),
}

/// The `cassini` program, on this process's arguments.
pub fn main() -> ExitCode {
    let outcome = match Cli::parse().command {
        Command::Run(options) => run::run(&options),
        Command::Build(options) => build::build(&options).map_err(Into::into),
    };
    let exit = outcome.map_or_else(
        |failure| {
            terminal::show(&failure.message);
            failure.exit
        },
        |()| Exit::Success,
    );
    ExitCode::from(exit as u8)
}
