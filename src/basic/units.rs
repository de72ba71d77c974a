//! The second stage: text to Spectrum characters and escaped bytes.
//!
//! | Escape | Meaning |
//! |---|---|
//! | `\a` to `\u`, in either case | A user-defined graphic |
//! | `\` and two of space `'` `.` `:` | A block graphic, by its left and right halves |
//! | `\*`, `` \` ``, `\\`, `\@` | ©, £, `\`, `@` |
//! | `\{16}`, `\{0x10}`, `\#016` | A byte |
//! | `\{i2p1}`, with `i` `p` `f` `b` `o`; `\{vi}`, `\{vn}` | Colour control codes |

use std::ops::Range;

use super::Diagnostic;
use super::charset::{
    self, BRIGHT_CONTROL, COPYRIGHT, FIRST_BLOCK, FIRST_UDG, FLASH_CONTROL, INK_CONTROL,
    INVERSE_CONTROL, OVER_CONTROL, PAPER_CONTROL,
};

/// One Spectrum code and the text that gave it.
#[derive(Clone, Debug)]
pub struct Unit {
    pub code: u8,
    /// Given by number: such a byte is always stored, and never helps to spell a keyword.
    pub raw: bool,
    pub span: Range<usize>,
}

/// Decodes `text[span]`, escapes included.
pub fn decode(text: &str, span: Range<usize>) -> Result<Vec<Unit>, Diagnostic> {
    let mut units = Vec::with_capacity(span.len());
    let mut start = span.start;
    while let Some(first) = text[start..span.end].chars().next() {
        let mut end = start + first.len_utf8();
        if first == '\\' {
            let rest = &text[end..span.end];
            let (escape, length) = escape(rest).map_err(|message| {
                let shown = rest.chars().next().map_or(0, char::len_utf8);
                Diagnostic::error(start..end + shown, message)
            })?;
            end += length;
            let unit = |code, raw| Unit { code, raw, span: start..end };
            match escape {
                Escape::Character(code) => units.push(unit(code, false)),
                Escape::Bytes(codes) => units.extend(codes.into_iter().map(|c| unit(c, true))),
            }
        } else {
            units.push(Unit { code: character(first, start)?, raw: false, span: start..end });
        }
        start = end;
    }
    Ok(units)
}

/// The code of the character that stands at `offset` in the text.
pub fn character(character: char, offset: usize) -> Result<u8, Diagnostic> {
    charset::code(character).ok_or_else(|| {
        let (shown, number) = (character.escape_debug(), u32::from(character));
        Diagnostic::error(
            offset..offset + character.len_utf8(),
            format!("the Spectrum has no character `{shown}` (U+{number:04X})"),
        )
    })
}

enum Escape {
    Character(u8),
    Bytes(Vec<u8>),
}

/// Reads what follows a backslash, and gives its length.
fn escape(text: &str) -> Result<(Escape, usize), &'static str> {
    const UNKNOWN: &str = r"unknown escape; a backslash itself is written `\\`";
    match *text.as_bytes() {
        [letter @ (b'a'..=b'u' | b'A'..=b'U'), ..] => {
            Ok((Escape::Character(FIRST_UDG + (letter.to_ascii_lowercase() - b'a')), 1))
        }
        [b'*', ..] => Ok((Escape::Character(COPYRIGHT), 1)),
        [code @ (b'\\' | b'@' | b'`'), ..] => Ok((Escape::Character(code), 1)),
        [b'#', ..] => text
            .get(1..4)
            .and_then(|digits| byte(digits, 10))
            .map(|code| (Escape::Bytes(vec![code]), 4))
            .ok_or(r"expected three digits from 000 to 255 after `\#`"),
        [b'{', ..] => {
            let (inside, _) = text[1..].split_once('}').ok_or("expected `}` to end this escape")?;
            let codes = braced(&inside.to_ascii_lowercase()).ok_or(
                r"expected a byte from 0 to 255, as in `\{16}`, or colours, as in `\{i2p7}`",
            )?;
            Ok((Escape::Bytes(codes), inside.len() + 2))
        }
        [left, right, ..] => half_block(left)
            .zip(half_block(right))
            .map(|(left, right)| (Escape::Character(FIRST_BLOCK | left << 1 | right), 2))
            .ok_or(UNKNOWN),
        _ => Err(UNKNOWN),
    }
}

/// The bits of a block graphic's right half. Those of the left are one place higher.
fn half_block(picture: u8) -> Option<u8> {
    match picture {
        b' ' => Some(0b000),
        b'\'' => Some(0b001),
        b'.' => Some(0b100),
        b':' => Some(0b101),
        _ => None,
    }
}

fn byte(digits: &str, radix: u32) -> Option<u8> {
    u8::from_str_radix(digits, radix).ok().filter(|_| !digits.starts_with('+'))
}

fn braced(inside: &str) -> Option<Vec<u8>> {
    if let Some(hex) = inside.strip_prefix("0x") {
        return Some(vec![byte(hex, 16)?]);
    }
    if !inside.starts_with(|c: char| c.is_ascii_lowercase()) {
        return Some(vec![byte(inside, 10)?]);
    }
    let controls: Option<Vec<_>> = inside.as_bytes().chunks(2).map(colour_control).collect();
    Some(controls?.concat())
}

fn colour_control(pair: &[u8]) -> Option<[u8; 2]> {
    let (control, digit) = match *pair {
        [b'v', b'i'] => (INVERSE_CONTROL, b'1'),
        [b'v', b'n'] => (INVERSE_CONTROL, b'0'),
        [b'i', digit] => (INK_CONTROL, digit),
        [b'p', digit] => (PAPER_CONTROL, digit),
        [b'f', digit] => (FLASH_CONTROL, digit),
        [b'b', digit] => (BRIGHT_CONTROL, digit),
        [b'o', digit] => (OVER_CONTROL, digit),
        _ => return None,
    };
    digit.is_ascii_digit().then(|| [control, digit - b'0'])
}
