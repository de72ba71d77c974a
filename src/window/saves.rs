//! Puts what a program SAVEs on disk at once, and never over a file that was there.

use std::path::{Path, PathBuf};

use crate::formats::tape::{Header, Tape};
use crate::host::{Error, Output, Result};

pub struct Saves {
    /// `--save-tape`, which takes every block; and the file that it came to be.
    chosen: Option<(PathBuf, Option<Output>)>,
    /// How many blocks have been dealt with.
    kept: usize,
}

/// Writes a new file at `path`; or, if that cannot be done, one of that name in the temporary folder.
pub fn keep(path: &Path, bytes: &[u8]) -> Result<Output> {
    Output::write_new(path, bytes).or_else(|error| {
        let elsewhere = std::env::temp_dir().join(path.file_name().unwrap_or_default());
        Output::write_new(&elsewhere, bytes).map_err(|_| error)
    })
}

/// A Spectrum file's name as one that is safe on any host.
fn file_name(header: Option<Header>) -> PathBuf {
    let safe = |&code: &u8| match code {
        b' ' | b'.' | b'-' | b'+' => char::from(code),
        _ if code.is_ascii_alphanumeric() => char::from(code),
        _ => '_',
    };
    let name: String = header.iter().flat_map(|header| header.name.iter().map(safe)).collect();
    match name.trim_matches([' ', '.', '-']) {
        "" => "saved.tap".into(),
        name => format!("{name}.tap").into(),
    }
}

impl Saves {
    pub fn new(chosen: Option<PathBuf>) -> Self {
        Self { chosen: chosen.map(|path| (path, None)), kept: 0 }
    }

    /// Writes any new blocks, and says where. A header waits for its data, unless `is_closing`.
    pub fn update(&mut self, saved: &Tape, is_closing: bool) -> Option<Result<PathBuf>> {
        if saved.blocks().len() <= self.kept {
            return None;
        }
        let new = Vec::from_iter(saved.data_blocks().skip(self.kept).map(|block| block.bytes));
        if Header::parse(new.last()?).is_some() && !is_closing {
            return None;
        }
        self.kept = saved.blocks().len();
        let new = Tape::from_blocks(new);
        let tap =
            |tape: &Tape, path: &Path| tape.to_tap().map_err(|error| Error::file(path, error));
        let output = match &mut self.chosen {
            Some((path, Some(output))) => {
                tap(saved, path).and_then(|tap| output.write(&tap)).map(|()| output.clone())
            }
            Some((path, file)) => tap(saved, path)
                .and_then(|tap| keep(path, &tap))
                .inspect(|output| *file = Some(output.clone())),
            None => {
                let path = file_name(new.headers().next());
                tap(&new, &path).and_then(|tap| keep(&path, &tap))
            }
        };
        Some(output.map(|output| output.path().to_owned()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::basic::Program;

    #[test]
    fn a_name_stays_in_the_folder() {
        let named = |name: &[u8]| {
            file_name(Tape::of_program(name, &Program::default(), None).headers().next())
        };
        assert_eq!(named(b"sat 23.4"), Path::new("sat 23.4.tap"));
        assert_eq!(named(b"../a\\\x1b\xF5"), Path::new("_a___.tap"));
        assert_eq!(named(b".."), Path::new("saved.tap"));
    }
}
