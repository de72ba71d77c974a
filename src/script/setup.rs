//! The options that say which machine to switch on and what to load into it.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::PathBuf;

use clap::Args;

use super::Reading;
use crate::basic::Autostart;
use crate::host::{self, Contents, Result, Source};
use crate::rom::Rom;
use crate::session::{Session, Settings, Software, Step};

#[derive(Args, Clone, Default)]
pub struct Setup {
    /// A listing or a tape; - is standard input. With none, the machine boots to BASIC
    pub file: Option<PathBuf>,

    /// The ROM. Otherwise CASSINI_ROM, then roms/48.rom, then the bundled one
    #[arg(long, value_name = "FILE", help_heading = "Machine")]
    pub rom: Option<PathBuf>,

    /// Put a tape in the deck for the program's own LOAD
    #[arg(long, value_name = "FILE", help_heading = "Machine")]
    pub tape: Option<PathBuf>,

    #[command(flatten)]
    pub reading: Reading,
}

/// The listing behind a program, and where each line of BASIC stands in it.
#[derive(Clone)]
pub struct Origin {
    pub source: Source,
    pub places: BTreeMap<u16, Range<usize>>,
}

/// A [`Setup`] with its files read.
#[derive(Clone)]
pub struct Loaded {
    rom: Rom,
    pub rom_path: Option<PathBuf>,
    pub software: Software,
    pub settings: Settings,
    pub origin: Option<Origin>,
    /// Every file read, which no output may replace.
    pub inputs: Vec<PathBuf>,
    /// Warnings and notes about the files, laid out.
    pub remarks: String,
}

impl Setup {
    pub fn load(&self) -> Result<Loaded> {
        let (rom, rom_path) = host::find_rom(self.rom.as_deref())?;
        let mut loaded = Loaded {
            rom,
            inputs: [&self.file, &self.tape, &rom_path].into_iter().flatten().cloned().collect(),
            rom_path,
            software: Software::Nothing,
            settings: Settings::default(),
            origin: None,
            remarks: String::new(),
        };
        if let Some(path) = &self.file {
            let opened = host::open(path, &self.reading.options())?;
            loaded.remarks = opened.remarks.text();
            loaded = loaded.with(opened.contents);
        }
        if let Some((tape, remarks)) = self.tape.as_deref().map(host::open_tape).transpose()? {
            loaded.remarks.insert_str(0, &remarks.text());
            loaded.settings.tape = Some(tape);
        }
        Ok(loaded)
    }
}

impl Loaded {
    /// The same machine, to run `contents`.
    pub fn with(mut self, contents: Contents) -> Self {
        self.software = match contents {
            Contents::Snapshot(_) | Contents::Screen(_) => Software::Nothing,
            Contents::Tape(tape) => Software::Tape(tape),
            Contents::Listing(source, listing) => {
                let line = match listing.autostart {
                    Autostart::Line(line) => Some(line),
                    Autostart::Unstated | Autostart::Never => None,
                };
                self.remarks += &source.annotate_all(&listing.diagnostics);
                self.origin = Some(Origin { source, places: listing.places });
                Software::Program(listing.program, line)
            }
        };
        self
    }

    pub fn switch_on(&self, steps: &[Step]) -> Session {
        let mut session = Session::new(&self.rom, &self.software, &self.settings);
        steps.iter().for_each(|step| session.push(step.clone()));
        session
    }
}
