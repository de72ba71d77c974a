//! A whole listing to a program.

use std::collections::BTreeMap;
use std::ops::Range;

use super::program::LINE_HEADER_LEN;
use super::syntax::{self, Form, Names};
use super::text::{self, LogicalLine};
use super::{Diagnostic, Program, Severity, units};

/// The longest text that is read: a hundred times the largest program.
pub(super) const MAX_TEXT_LEN: usize = 4 << 20;
/// The bytes from PROG (23755) to RAMTOP (65367) on a 48K that has just been switched on.
pub(super) const MAX_PROGRAM_LEN: usize = 65367 - 23755;

/// How to read a listing.
#[derive(Clone, Debug, Default)]
pub struct Options {}

/// Where the listing itself says that the program starts once loaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Autostart {
    /// The listing does not say.
    Unstated,
    /// It waits for RUN.
    Never,
    /// It starts at this line.
    Line(u16),
}

/// A listing that was read without error.
#[derive(Clone, Debug)]
pub struct Listing {
    pub program: Program,
    pub autostart: Autostart,
    /// The text of each line, from its number to its end.
    pub places: BTreeMap<u16, Range<usize>>,
    /// Warnings and notes.
    pub diagnostics: Vec<Diagnostic>,
}

/// Builds the program that typing `text` into the ROM's editor would give.
///
/// # Errors
///
/// The first fault of every bad line, with the warnings and notes, in the order of the text.
pub fn read_listing(text: &str, _options: &Options) -> Result<Listing, Vec<Diagnostic>> {
    if text.len() > MAX_TEXT_LEN {
        return Err(vec![Diagnostic::whole_text_error(format!(
            "the listing is {} bytes long, and the limit is {MAX_TEXT_LEN}",
            text.len()
        ))]);
    }
    if super::exact::is_exact(text) {
        return super::exact::read(text);
    }
    let names = assigned_names(text);
    let mut editor = Editor::default();
    for line in text::logical_lines(text) {
        if let Err(error) = line.and_then(|line| editor.enter(text, &line, &names)) {
            editor.diagnostics.push(error);
        }
    }
    editor.finish()
}

/// Any line may use a name that a later one assigns, so this takes a pass of its own.
fn assigned_names(text: &str) -> Names {
    let mut names = Names::default();
    for line in text::logical_lines(text).flatten() {
        if let Ok(units) = units::decode(text, line.body) {
            syntax::survey(&units, &mut names);
        }
    }
    names
}

struct EnteredLine {
    place: Range<usize>,
    body: Vec<u8>,
}

/// Keeps lines as the ROM's editor does: in order, with the last word on each number.
#[derive(Default)]
struct Editor {
    lines: BTreeMap<u16, EnteredLine>,
    diagnostics: Vec<Diagnostic>,
}

impl Editor {
    fn enter(&mut self, text: &str, line: &LogicalLine, names: &Names) -> Result<(), Diagnostic> {
        let number = line.number;
        let (earlier, warning) = if line.body.is_empty() {
            let earlier = self.lines.remove(&number);
            let effect = if earlier.is_some() { "deletes the earlier one" } else { "is left out" };
            (earlier, Some(format!("line {number} is empty, so it {effect}")))
        } else {
            let units = units::decode(text, line.body.clone())?;
            let syntax::Checked { bytes: body, warnings } =
                syntax::statements(&units, names, Form::Stored)?;
            self.diagnostics.extend(warnings);
            let earlier = self.lines.insert(number, EnteredLine { place: line.span.clone(), body });
            let warning = earlier
                .is_some()
                .then(|| format!("line {number} is repeated, and replaces the earlier one"));
            (earlier, warning)
        };
        if let Some(message) = warning {
            self.diagnostics.push(Diagnostic::new(Severity::Warning, line.span.clone(), message));
        }
        if let Some(earlier) = earlier {
            let message = format!("this is the earlier line {number}");
            self.diagnostics.push(Diagnostic::new(Severity::Note, earlier.place, message));
        }
        Ok(())
    }

    fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(|diagnostic| diagnostic.severity == Severity::Error)
    }

    fn finish(mut self) -> Result<Listing, Vec<Diagnostic>> {
        let size: usize = self.lines.values().map(|line| LINE_HEADER_LEN + line.body.len()).sum();
        if size > MAX_PROGRAM_LEN {
            self.diagnostics.push(Diagnostic::whole_text_error(format!(
                "the program takes {size} bytes, and a 48K Spectrum has {MAX_PROGRAM_LEN} for BASIC"
            )));
        } else if size == 0 && !self.has_errors() {
            self.diagnostics
                .push(Diagnostic::whole_text_error("the listing has no lines of BASIC"));
        }
        if self.has_errors() {
            return Err(self.diagnostics);
        }
        let mut program = Program::default();
        let mut places = BTreeMap::new();
        for (number, line) in self.lines {
            program.push_line(number, &line.body);
            places.insert(number, line.place);
        }
        Ok(Listing {
            program,
            autostart: Autostart::Unstated,
            places,
            diagnostics: self.diagnostics,
        })
    }
}
