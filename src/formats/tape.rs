//! Tapes as the ROM records them, and the .tap file: each block behind its length.

use crate::basic::Program;

pub const HEADER_FLAG: u8 = 0x00;
pub const DATA_FLAG: u8 = 0xFF;
pub const NAME_LENGTH: usize = 10;
/// A header's first parameter from here up means that the program does not start by itself.
const NO_AUTOSTART: u16 = 0x8000;
/// The longest block that a .tap's 16-bit length can describe.
pub const MAX_TAP_BLOCK: usize = 0xFFFF;

/// Each block is a flag, the payload and a checksum.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tape {
    pub blocks: Vec<Vec<u8>>,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum TapError {
    #[error("block {block}, at offset {offset}, is cut off")]
    CutOff { block: usize, offset: usize },
    #[error("block {block} is longer than a .tap can hold ({MAX_TAP_BLOCK} bytes)")]
    TooLong { block: usize },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Program = 0,
    Numbers = 1,
    Characters = 2,
    Code = 3,
}

/// The 17 bytes that describe the block after them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Header {
    pub kind: FileKind,
    pub name: [u8; NAME_LENGTH],
    pub length: u16,
    /// A program's first line to run, or the address of code.
    pub start: u16,
    /// A program's length without its variables.
    pub variables_at: u16,
}

impl Header {
    pub fn parse(block: &[u8]) -> Option<Self> {
        let [HEADER_FLAG, kind, name @ .., l0, l1, s0, s1, v0, v1, _] = block else {
            return None;
        };
        use FileKind::*;
        Some(Self {
            kind: *[Program, Numbers, Characters, Code].get(usize::from(*kind))?,
            name: name.try_into().ok()?,
            length: u16::from_le_bytes([*l0, *l1]),
            start: u16::from_le_bytes([*s0, *s1]),
            variables_at: u16::from_le_bytes([*v0, *v1]),
        })
    }

    fn block(&self) -> Vec<u8> {
        let mut payload = vec![self.kind as u8];
        payload.extend(self.name);
        payload.extend([self.length, self.start, self.variables_at].map(u16::to_le_bytes).concat());
        block(HEADER_FLAG, &payload)
    }
}

/// A file's name as the ROM stores it: ten characters, padded with spaces.
pub fn padded_name(name: &[u8]) -> [u8; NAME_LENGTH] {
    std::array::from_fn(|i| name.get(i).copied().unwrap_or(b' '))
}

/// The XOR of the bytes. It is zero for a sound block.
pub fn parity(bytes: &[u8]) -> u8 {
    bytes.iter().fold(0, |parity, byte| parity ^ byte)
}

/// Puts the flag before `payload` and the checksum after it.
pub fn block(flag: u8, payload: &[u8]) -> Vec<u8> {
    [&[flag], payload, &[flag ^ parity(payload)]].concat()
}

impl Tape {
    /// What `SAVE name LINE autostart` records.
    pub fn of_program(name: &[u8], program: &Program, autostart: Option<u16>) -> Self {
        let payload = [&program.lines[..], &program.variables].concat();
        let header = Header {
            kind: FileKind::Program,
            name: padded_name(name),
            length: payload.len() as u16,
            start: autostart.unwrap_or(NO_AUTOSTART),
            variables_at: program.lines.len() as u16,
        };
        Self { blocks: vec![header.block(), block(DATA_FLAG, &payload)] }
    }

    pub fn headers(&self) -> impl Iterator<Item = Header> {
        self.blocks.iter().filter_map(|block| Header::parse(block))
    }

    pub fn from_tap(file: &[u8]) -> Result<Self, TapError> {
        let mut tape = Self::default();
        let mut rest = file;
        while !rest.is_empty() {
            let (bytes, after) = rest
                .split_first_chunk()
                .and_then(|(length, rest)| {
                    rest.split_at_checked(u16::from_le_bytes(*length).into())
                })
                .ok_or(TapError::CutOff {
                    block: tape.blocks.len() + 1,
                    offset: file.len() - rest.len(),
                })?;
            tape.blocks.push(bytes.to_vec());
            rest = after;
        }
        Ok(tape)
    }

    pub fn to_tap(&self) -> Result<Vec<u8>, TapError> {
        let mut file = Vec::new();
        for (block, bytes) in (1..).zip(&self.blocks) {
            let length = u16::try_from(bytes.len()).map_err(|_| TapError::TooLong { block })?;
            file.extend(length.to_le_bytes());
            file.extend(bytes);
        }
        Ok(file)
    }
}
