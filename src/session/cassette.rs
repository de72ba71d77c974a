//! The cassette recorder as a person uses it: it serves the ROM's LOAD and catches its SAVE.

use crate::formats::tape::{MAX_BLOCKS, Tape};
use crate::machine::Machine;
use crate::rom::{Firmware, Hook, traps};

/// More than a shelf of cassettes. Past it, a runaway program's SAVEs are not kept.
pub const MAX_SAVED_BYTES: usize = 16 << 20;

#[derive(Clone, Default)]
pub struct Cassette {
    pub saved: Tape,
    saved_bytes: usize,
    /// Whether the search now going on has been through the saved blocks.
    offered_saved: bool,
    loading_data: bool,
}

impl Cassette {
    pub fn is_full(&self) -> bool {
        self.saved_bytes > MAX_SAVED_BYTES || self.saved.blocks().len() >= MAX_BLOCKS
    }

    /// At [`Hook::LoadBytes`]. Returns false if there is no tape left to play.
    pub fn load(&mut self, machine: &mut Machine) -> bool {
        if traps::is_load_broken_off(machine) {
            return true;
        }
        self.loading_data = traps::wants_data(machine);
        let block = machine.deck().take_block().or_else(|| {
            // With nothing else to play, rewind what was saved, for VERIFY or to load it back.
            if !std::mem::replace(&mut self.offered_saved, true) {
                machine.deck().insert(&self.saved);
            }
            machine.deck().take_block()
        });
        block.map(|block| traps::load(machine, &block)).is_some()
    }

    /// At [`Hook::SaveBytes`].
    pub fn save(&mut self, machine: &mut Machine, firmware: &Firmware) {
        let block = traps::block_to_save(machine);
        self.saved_bytes += block.len();
        if !self.is_full() {
            self.saved.push(block);
            self.end_search();
            if let Some(tape_return) = firmware.address_of(Hook::TapeReturn) {
                traps::skip_save(machine, tape_return);
            }
        }
    }

    /// At [`Hook::TapeReturn`]. Returns true if it was a file's data that has been read.
    pub fn finish_block(&mut self) -> bool {
        let loaded_data = std::mem::take(&mut self.loading_data);
        if loaded_data {
            self.end_search();
        }
        loaded_data
    }

    pub fn end_search(&mut self) {
        self.offered_saved = false;
    }
}
