//! Bad usage, or a file that cannot be read, understood or written.

use std::fmt::Display;
use std::io;
use std::path::{Path, PathBuf};

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot read {}: {source}", path.display())]
    Read { path: PathBuf, source: io::Error },
    #[error("cannot write {}: {source}", path.display())]
    Write { path: PathBuf, source: io::Error },
    #[error("{}: {reason}", path.display())]
    File { path: PathBuf, reason: String },
    /// Mistakes in a text, each already laid out with its place.
    #[error("{0}")]
    Annotated(String),
    #[error("{0}")]
    Usage(String),
}

impl Error {
    pub fn file(path: &Path, reason: impl Display) -> Self {
        let (path, reason) = (path.to_owned(), reason.to_string());
        Self::File { path, reason }
    }
}
