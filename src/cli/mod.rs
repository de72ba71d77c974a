//! The command line.

mod build;
mod convert;
mod extras;
mod info;
mod list;
mod play;
mod run;
mod test;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::host::{signals, terminal};
use crate::script::{Exit, RunOptions};

/// A 48K ZX Spectrum: paste a BASIC listing, see it run, and pin it with a test
#[derive(Parser)]
#[command(name = "cassini", version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,

    #[command(flatten)]
    play: play::Options,
}

#[derive(Subcommand)]
enum Command {
    /// Open the window; this is what `cassini [FILE]` does
    Play(Box<play::Options>),
    /// Run a program with no window, as fast as the host allows
    Run(Box<RunOptions>),
    /// Run .zxtest scripts against their golden files
    Test(test::Options),
    /// Turn a listing into a tape
    Build(build::Options),
    /// Print the BASIC in a file as text that builds again
    List(list::Options),
    /// Convert between formats, by the extension of OUT
    Convert(convert::Options),
    /// Show the blocks of a tape, or the state of a snapshot
    Info(info::Options),
}

/// The `cassini` program, on this process's arguments.
pub fn main() -> ExitCode {
    signals::survive_size_limit();
    let cli = Cli::parse();
    let outcome = match cli.command.unwrap_or(Command::Play(Box::new(cli.play))) {
        Command::Play(options) => play::play(&options),
        Command::Run(options) => run::run(&options),
        Command::List(options) => list::list(&options).map_err(Into::into),
        Command::Test(options) => test::test(&options),
        Command::Convert(options) => convert::convert(&options).map_err(Into::into),
        Command::Info(options) => info::info(&options).map_err(Into::into),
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
