//! What a run leaves behind.

use std::path::PathBuf;

use clap::{Args, value_parser};

use super::reading::one_of;
use crate::capture::Picture;
use crate::formats::screen::Border;
use crate::host::{self, Error, Output, Result, terminal};
use crate::session::Session;

const MAX_SCALE: i64 = 16;
const BORDERS: [(&str, Border); 3] =
    [("none", Border::None), ("normal", Border::Normal), ("full", Border::Full)];

#[derive(Args, Clone)]
#[command(next_help_heading = "Outputs")]
pub struct OutputOptions {
    /// The screen as a .png, or its 6912 bytes as a .scr; may be repeated
    #[arg(long, value_name = "FILE")]
    pub screenshot: Vec<PathBuf>,

    /// How much border a picture has: 256×192, 320×240 or 352×296
    #[arg(long, default_value = "normal", value_parser = one_of(&BORDERS))]
    pub border: Border,

    /// Make pictures N times as large [default: 1; for the window, 3]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=MAX_SCALE))]
    pub scale: Option<u32>,

    /// Print the screen as 24 lines of text
    #[arg(long)]
    pub text: bool,

    /// Print all that the program printed, scrolled-off lines included
    #[arg(long)]
    pub transcript: bool,

    /// What the program SAVEd, as a .tap
    #[arg(long, value_name = "FILE")]
    pub save_tape: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Png,
    Scr,
    Tape,
}

/// [`OutputOptions`] whose files are known to be writable.
pub struct Outputs {
    options: OutputOptions,
    files: Vec<(Kind, Output)>,
}

impl OutputOptions {
    pub fn check(&self, inputs: &[PathBuf]) -> Result<Outputs> {
        let mut wanted = Vec::new();
        for path in &self.screenshot {
            wanted.push(match host::extension(path).as_str() {
                "png" => (Kind::Png, path),
                "scr" => (Kind::Scr, path),
                _ => return Err(Error::file(path, "a screenshot's name must end in .png or .scr")),
            });
        }
        wanted.extend(self.save_tape.iter().map(|path| (Kind::Tape, path)));

        let mut files: Vec<(Kind, Output)> = Vec::new();
        for (kind, path) in wanted {
            let output = Output::check(path, inputs)?;
            if files.iter().any(|(other, earlier)| *other != kind && earlier.is_same(&output)) {
                return Err(Error::file(path, "two outputs have this name"));
            }
            files.push((kind, output));
        }
        let options = self.clone();
        Ok(Outputs { options, files })
    }
}

impl Outputs {
    /// Writes every file that it can, and returns the first error.
    pub fn write_files(&self, session: &Session) -> Result<()> {
        let written =
            self.files.iter().map(|(kind, output)| self.write_file(*kind, output, session));
        written.fold(Ok(()), Result::and)
    }

    fn write_file(&self, kind: Kind, output: &Output, session: &Session) -> Result<()> {
        let invalid = |reason: &dyn std::fmt::Display| Error::file(output.path(), reason);
        let bytes = match kind {
            Kind::Scr => session.machine().memory().screen().to_vec(),
            Kind::Png => Picture::of_frame(
                &session.still(),
                self.options.border,
                self.options.scale.unwrap_or(1),
            )
            .to_png()
            .map_err(|error| invalid(&error))?,
            Kind::Tape if session.saved().is_empty() => {
                let path = output.path().display();
                terminal::note(format!("nothing was saved, so {path} was not written"));
                return Ok(());
            }
            Kind::Tape => session.saved().to_tap().map_err(|error| invalid(&error))?,
        };
        output.write(&bytes)
    }

    /// What is meant for stdout.
    pub fn printed(&self, session: &Session) -> String {
        let mut printed = session.transcript();
        if self.options.text {
            printed += &session.screen_text().to_string();
        }
        printed
    }
}
