//! Writes a file whole or not at all, and never over an input.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

use super::{Error, Result, terminal};

/// A path that has been found fit to write. `-` is standard output.
#[derive(Clone)]
pub struct Output(PathBuf);

/// The extension in lower case, or nothing.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

impl Output {
    /// Finds out now, before any long work, whether `path` can be written.
    pub fn check(path: &Path, inputs: &[PathBuf]) -> Result<Self> {
        let output = Self(path.to_owned());
        if inputs.iter().any(|input| same_file::is_same_file(input, path).unwrap_or(false)) {
            return Err(Error::file(path, "this is an input, so it will not be written over"));
        }
        if path.is_dir() {
            return Err(output.error(io::ErrorKind::IsADirectory.into()));
        }
        if !output.is_stdout() && !output.is_device() {
            output
                .open()
                .and_then(AtomicWriteFile::discard)
                .map_err(|error| output.error(error))?;
        }
        Ok(output)
    }

    /// `path`, and then that with -2, -3 and so on in its name.
    pub fn numbered(path: &Path) -> impl Iterator<Item = PathBuf> {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let later = (2u32..)
            .map(move |number| path.with_file_name(format!("{stem}-{number}.{}", extension(path))));
        std::iter::once(path.to_owned()).chain(later)
    }

    /// Writes the first of the [numbered](Self::numbered) files that does not exist.
    pub fn write_new(path: &Path, bytes: &[u8]) -> Result<Self> {
        let mut output = Self(path.to_owned());
        for name in Self::numbered(path) {
            output.0 = name;
            match File::create_new(&output.0) {
                Ok(_) => break,
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
                Err(error) => return Err(output.error(error)),
            }
        }
        // The empty file only claimed the name.
        output.write(bytes).inspect_err(|_| drop(fs::remove_file(&output.0)))?;
        Ok(output)
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    /// Whether the two would end up as one file. Neither need exist yet.
    pub fn is_same(&self, other: &Self) -> bool {
        let folder = |output: &Self| Path::new(".").join(&output.0).parent()?.canonicalize().ok();
        self.0.file_name() == other.0.file_name()
            && folder(self) == folder(other)
            && !self.is_device()
    }

    pub fn write(&self, bytes: &[u8]) -> Result<()> {
        self.copy_from(&mut &*bytes)
    }

    pub fn copy_from(&self, contents: &mut dyn Read) -> Result<()> {
        if self.is_stdout() {
            return terminal::print_from(contents);
        }
        let written = if self.is_device() {
            File::create(&self.0).and_then(|mut device| io::copy(contents, &mut device)).map(drop)
        } else {
            self.open()
                .and_then(|mut file| io::copy(contents, &mut file).and_then(|_| file.commit()))
        };
        written.map_err(|error| self.error(error))
    }

    fn is_stdout(&self) -> bool {
        self.0 == Path::new("-")
    }

    /// A device or a pipe is written to, not replaced.
    fn is_device(&self) -> bool {
        fs::metadata(&self.0).is_ok_and(|metadata| !metadata.is_file())
    }

    /// Follows a symbolic link, so that the file changes and the link stays.
    fn open(&self) -> io::Result<AtomicWriteFile> {
        AtomicWriteFile::open(self.0.canonicalize().as_ref().unwrap_or(&self.0))
    }

    fn error(&self, source: io::Error) -> Error {
        let path = self.0.clone();
        Error::Write { path, source }
    }
}
