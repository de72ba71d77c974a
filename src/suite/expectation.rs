//! What a script can expect of the machine.

use std::path::{Path, PathBuf};

use crate::host;

#[derive(Clone)]
pub enum Expectation {
    Text(String),
    Report(String),
    Golden(Subject, PathBuf),
}

/// What a golden file holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Subject {
    Png,
    Scr,
    Paper,
    Tape,
}

/// Takes a line's value as text and as a path.
type Parse = fn(&str, PathBuf) -> Result<Expectation, String>;

pub const EXPECTATIONS: [(&str, Parse); 5] = [
    ("expect-text", |text, _| Ok(Expectation::Text(text.to_owned()))),
    ("expect-report", |text, _| Ok(Expectation::Report(text.to_owned()))),
    ("expect-screen", |_, path| Expectation::screen(path)),
    ("expect-printer", |_, path| Expectation::golden(path, &[("png", Subject::Paper)])),
    ("expect-tape", |_, path| Expectation::golden(path, &[("tap", Subject::Tape)])),
];

impl Expectation {
    pub fn screen(path: PathBuf) -> Result<Self, String> {
        Self::golden(path, &[("png", Subject::Png), ("scr", Subject::Scr)])
    }

    fn golden(path: PathBuf, kinds: &[(&str, Subject)]) -> Result<Self, String> {
        match kinds.iter().find(|(extension, _)| *extension == host::extension(&path)) {
            Some(&(_, subject)) => Ok(Self::Golden(subject, path)),
            None => {
                let endings: Vec<_> =
                    kinds.iter().map(|(extension, _)| format!(".{extension}")).collect();
                Err(format!("expected a file whose name ends in {}", endings.join(" or ")))
            }
        }
    }

    pub fn file(&self) -> Option<&Path> {
        match self {
            Self::Golden(_, path) => Some(path),
            _ => None,
        }
    }
}
