//! Reads the user's files. Content decides what a file is, not its name.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::{Error, Result, Source};
use crate::basic::{self, Listing};
use crate::formats::tape::Tape;
use crate::rom::Rom;

/// Room for both sides of a cassette as a CD-quality mono WAV.
const MAX_FILE_BYTES: u64 = 512 << 20;
const ROM_VARIABLE: &str = "CASSINI_ROM";
const LOCAL_ROM: &str = "roms/48.rom";

pub enum Contents {
    Listing(Source, Listing),
    Tape(Tape),
}

/// All of a file, or of standard input for `-`.
fn read(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut take = |reader: &mut dyn Read| reader.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes);
    let length = if path == Path::new("-") {
        take(&mut io::stdin())
    } else {
        File::open(path).and_then(|mut file| take(&mut file))
    };
    match length {
        Ok(length) if length as u64 <= MAX_FILE_BYTES => Ok(bytes),
        Ok(_) => {
            Err(Error::file(path, format!("larger than the limit of {} MB", MAX_FILE_BYTES >> 20)))
        }
        Err(source) => Err(Error::Read { path: path.to_owned(), source }),
    }
}

pub fn open(path: &Path, options: &basic::Options) -> Result<Contents> {
    let bytes = read(path)?;
    // Every tape's header holds a zero, and no text does unless it is UTF-16.
    if bytes.contains(&0) && encoding_rs::Encoding::for_bom(&bytes).is_none() {
        let tape = Tape::from_tap(&bytes).map_err(|error| Error::file(path, error))?;
        return Ok(Contents::Tape(tape));
    }
    let source = Source::decode(path, &bytes);
    match basic::read_listing(&source.text, options) {
        Ok(listing) => Ok(Contents::Listing(source, listing)),
        Err(diagnostics) => Err(Error::Annotated(source.annotate_all(&diagnostics))),
    }
}

pub fn open_tape(path: &Path) -> Result<Tape> {
    Tape::from_tap(&read(path)?).map_err(|error| Error::file(path, error))
}

/// The ROM and its file: the one chosen, else `CASSINI_ROM`, else roms/48.rom, else the bundled one.
pub fn find_rom(chosen: Option<&Path>) -> Result<(Rom, Option<PathBuf>)> {
    let path = chosen
        .map(Path::to_owned)
        .or_else(|| {
            std::env::var_os(ROM_VARIABLE).filter(|path| !path.is_empty()).map(PathBuf::from)
        })
        .or_else(|| Some(PathBuf::from(LOCAL_ROM)).filter(|path| path.exists()));
    let rom = match &path {
        Some(path) => Rom::new(&read(path)?).map_err(|error| Error::file(path, error))?,
        None => Rom::bundled().ok_or_else(|| {
            Error::Usage(format!(
                "this build has no ROM of its own; give one with --rom or {ROM_VARIABLE}, or put it in {LOCAL_ROM}"
            ))
        })?,
    };
    Ok((rom, path))
}
