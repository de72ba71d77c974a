//! The tape deck.

use std::collections::VecDeque;

use crate::formats::tape::Tape;

#[derive(Clone, Default, PartialEq, Eq)]
pub struct Deck {
    ahead: VecDeque<Vec<u8>>,
}

impl Deck {
    /// Queues a tape behind whatever is still to be played.
    pub fn insert(&mut self, tape: &Tape) {
        self.ahead.extend(tape.data_blocks().map(|block| block.bytes));
    }

    /// Winds past the next block and returns its bytes, flag and checksum included.
    pub fn take_block(&mut self) -> Option<Vec<u8>> {
        self.ahead.pop_front()
    }
}
