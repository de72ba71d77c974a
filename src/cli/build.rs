//! `cassini build`.

use std::path::{Path, PathBuf};

use clap::Args;

use crate::basic::{self, Autostart};
use crate::formats::tape::{NAME_LENGTH, Tape};
use crate::host::{self, Contents, Error, Output, Result, terminal};

const LAST_LINE: u16 = 9999;

#[derive(Args)]
pub struct Options {
    /// The listing; - is standard input
    listing: PathBuf,

    /// The tape to write; - is standard output [default: the listing's name with .tap]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// The line to start from once loaded, or none [default: the first]
    #[arg(short, long, value_name = "LINE|none", value_parser = parse_autostart)]
    autostart: Option<Autostart>,

    /// The program's name on the tape, up to ten characters [default: the listing's name]
    #[arg(short, long, value_parser = parse_name)]
    name: Option<Name>,
}

#[derive(Clone)]
struct Name(Vec<u8>);

fn parse_autostart(text: &str) -> std::result::Result<Autostart, String> {
    match text.parse() {
        Ok(line @ ..=LAST_LINE) => Ok(Autostart::Line(line)),
        _ if text == "none" => Ok(Autostart::Never),
        _ => Err(format!("expected a line number up to {LAST_LINE}, or none")),
    }
}

fn parse_name(text: &str) -> std::result::Result<Name, String> {
    match basic::text_keys(text).map_err(|error| error.message)? {
        name if name.len() <= NAME_LENGTH => Ok(Name(name)),
        _ => Err(format!("a name on tape has at most {NAME_LENGTH} characters")),
    }
}

/// As much of a file's name as a tape can carry.
fn name_after(path: &Path) -> Name {
    let stem = path.file_stem().filter(|&stem| stem != "-").unwrap_or("program".as_ref());
    let code = |c: char| u8::try_from(c).ok().filter(|c| (b' '..=b'~').contains(c)).unwrap_or(b'_');
    Name(stem.to_string_lossy().chars().map(code).collect())
}

pub fn build(options: &Options) -> Result<()> {
    let path = &options.listing;
    let opened = host::open(path, &basic::Options::default())?;
    terminal::show(&opened.remarks.text());
    let Contents::Listing(source, listing) = opened.contents else {
        return Err(Error::file(path, "this is not a listing"));
    };
    terminal::show(&source.annotate_all(&listing.diagnostics));

    let autostart = match options.autostart.unwrap_or(listing.autostart) {
        Autostart::Unstated => listing.program.first_line(),
        Autostart::Line(line) => Some(line),
        Autostart::Never => None,
    };
    let name = options.name.clone().unwrap_or_else(|| name_after(path));
    let tape = Tape::of_program(&name.0, &listing.program, autostart);

    let beside = || if path == Path::new("-") { path.clone() } else { path.with_extension("tap") };
    let output =
        Output::check(&options.output.clone().unwrap_or_else(beside), std::slice::from_ref(path))?;
    output.write(&tape.to_tap().map_err(|error| Error::file(output.path(), error))?)
}
