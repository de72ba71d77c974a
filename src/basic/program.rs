//! A program as it lies in memory.

use super::charset::ENTER;

/// A line's number, high byte first, and its length, low byte first.
pub(super) const LINE_HEADER_LEN: usize = 4;
/// The ROM takes a higher number for the start of the variables.
const MAX_STORED_NUMBER: u16 = 0x3FFF;

/// A BASIC program and the variables saved with it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Program {
    /// The bytes from PROG to VARS.
    pub lines: Vec<u8>,
    /// The bytes from VARS on, without the $80 that ends them.
    pub variables: Vec<u8>,
}

/// One stored line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line<'a> {
    pub number: u16,
    /// The bytes that the line's length counts, so with its final ENTER.
    pub body: &'a [u8],
}

impl Program {
    /// The number of the first line.
    pub fn first_line(&self) -> Option<u16> {
        self.lines().next().map(|line| line.number)
    }

    /// The lines in stored order. One whose length runs past the end is cut there.
    pub fn lines(&self) -> impl Iterator<Item = Line<'_>> {
        let mut rest = self.lines.as_slice();
        std::iter::from_fn(move || {
            let (header, tail) = rest.split_first_chunk::<LINE_HEADER_LEN>()?;
            let number = u16::from_be_bytes([header[0], header[1]]);
            let length = usize::from(u16::from_le_bytes([header[2], header[3]]));
            if number > MAX_STORED_NUMBER {
                return None;
            }
            let body;
            (body, rest) = tail.split_at(length.min(tail.len()));
            Some(Line { number, body })
        })
    }

    /// Appends a line. The caller has checked that the program fits in memory.
    pub(super) fn push_line(&mut self, number: u16, body: &[u8]) {
        debug_assert_eq!(body.last(), Some(&ENTER));
        self.lines.extend(number.to_be_bytes());
        self.lines.extend((body.len() as u16).to_le_bytes());
        self.lines.extend(body);
    }
}
