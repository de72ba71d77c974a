//! Results go to stdout; notes and errors go to stderr.

use std::fmt::Display;
use std::io::{self, Write};

use annotate_snippets::{Group, Level, Renderer};

use super::{Error, Result};

/// How many characters are kept at each end of a long line of a message.
const MESSAGE_ENDS: usize = 250;

pub fn print(bytes: impl AsRef<[u8]>) -> Result<()> {
    print_from(&mut bytes.as_ref())
}

/// Writes a result. A reader that has gone away, as `head` does, has had all that it wanted.
pub fn print_from(contents: &mut dyn io::Read) -> Result<()> {
    let mut stdout = io::stdout().lock();
    outcome_of(io::copy(contents, &mut stdout).and_then(|_| stdout.flush()))
}

/// Fails if stdout would refuse any write at all.
pub fn check_stdout() -> Result<()> {
    // Rust's own buffer would not pass an empty write on.
    #[cfg(unix)]
    if let Ok(stdout) = std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned() {
        return outcome_of(std::fs::File::from(stdout).write(&[]).map(drop));
    }
    Ok(())
}

fn outcome_of(written: io::Result<()>) -> Result<()> {
    match written {
        Err(source) if source.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::Write { path: "standard output".into(), source })
        }
        _ => Ok(()),
    }
}

/// Writes text that has been laid out, with its colours if stderr shows them.
pub fn show(text: &str) {
    if !text.is_empty() {
        // There is nowhere left to report that stderr has failed.
        let _ = writeln!(anstream::stderr(), "{}", text.trim_end());
    }
}

/// Text that has been laid out, without its colours.
pub fn plain(text: &str) -> String {
    anstream::adapter::strip_str(text).to_string()
}

/// `text` with its control characters made visible, so that it cannot command a terminal.
pub fn printable(text: impl Display) -> String {
    let mut safe = String::new();
    for character in text.to_string().chars() {
        match character {
            '\n' => safe.push('\n'),
            _ if character.is_control() => safe.extend(character.escape_default()),
            _ => safe.push(character),
        }
    }
    safe
}

/// A message made [`printable`], without the middle of any line that quotes too much.
pub fn brief(message: impl Display) -> String {
    let shorten = |line: &str| {
        let start = line.char_indices().nth(MESSAGE_ENDS);
        match start.zip(line.char_indices().nth_back(MESSAGE_ENDS)) {
            Some(((cut, _), (rest, _))) if cut < rest => {
                format!("{}...{}", &line[..cut], &line[rest..])
            }
            _ => line.to_owned(),
        }
    };
    Vec::from_iter(printable(message).split('\n').map(shorten)).join("\n")
}

/// A message with no place, laid out like those that have one.
pub fn headline(level: Level<'_>, message: impl Display) -> String {
    Renderer::styled().render(&[Group::with_title(level.primary_title(brief(message)))])
}

pub fn note(message: impl Display) {
    show(&headline(Level::NOTE, message));
}

pub fn warning(message: impl Display) {
    show(&headline(Level::WARNING, message));
}

pub fn describe(error: &Error) -> String {
    match error {
        Error::Annotated(text) => text.clone(),
        _ => headline(Level::ERROR, error),
    }
}
