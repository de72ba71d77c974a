//! The first stage: text to logical lines.

use std::ops::{Range, RangeInclusive};

use super::Diagnostic;

/// The numbers that the ROM's editor accepts.
const LINE_NUMBERS: RangeInclusive<u16> = 1..=9999;
const BYTE_ORDER_MARK: char = '\u{FEFF}';

/// One line of the program, as byte ranges of the text.
pub struct LogicalLine {
    pub number: u16,
    /// From the first digit of the number to the end of the body.
    pub span: Range<usize>,
    /// What follows the number and its spaces.
    pub body: Range<usize>,
}

impl LogicalLine {
    /// Reads the number at the start of `text[span]`, if it has one.
    pub fn read(text: &str, span: Range<usize>) -> Result<Option<Self>, Diagnostic> {
        let line = text[span.clone()].trim_start();
        let start = span.end - line.len();
        let rest = line.trim_start_matches(|c: char| c.is_ascii_digit());
        let digits = start..span.end - rest.len();
        if digits.is_empty() {
            return Ok(None);
        }
        match text[digits.clone()].parse() {
            Ok(number) if LINE_NUMBERS.contains(&number) => Ok(Some(Self {
                number,
                span: start..span.end,
                body: span.end - rest.trim_start().len()..span.end,
            })),
            _ => Err(Diagnostic::error(digits, "expected a line number from 1 to 9999")),
        }
    }
}

/// The program's lines in the order of the text, without blank lines and `#` comments.
pub fn logical_lines(text: &str) -> impl Iterator<Item = Result<LogicalLine, Diagnostic>> {
    let mut offset = 0;
    text.split(['\n', '\r']).filter_map(move |physical| {
        let end = offset + physical.len();
        offset = end + 1;
        let line = physical.trim_start_matches(BYTE_ORDER_MARK).trim_start();
        if line.is_empty() || line.starts_with('#') {
            return None;
        }
        let span = end - line.len()..end;
        let unnumbered = || Diagnostic::error(span.clone(), "expected a line number");
        Some(LogicalLine::read(text, span.clone()).and_then(|line| line.ok_or_else(unnumbered)))
    })
}
