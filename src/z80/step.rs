//! Fetching one instruction and finding its page.
//!
//! Only the unprefixed page is inlined into the caller's loop. Each prefix costs a call.

use super::opcode::{HL, IX, IY, Index, dispatch};
use super::{Bus, Cpu, Last};

impl Cpu {
    /// Runs one instruction, or one round of a repeating one. Returns false after a HALT: from
    /// then until an interrupt, call [`halted_fetch`](Self::halted_fetch) instead.
    #[inline(always)]
    pub fn step(&mut self, bus: &mut impl Bus) -> bool {
        self.fetch_and_execute::<HL>(bus)
    }

    #[inline(always)]
    fn fetch_and_execute<const XY: Index>(&mut self, bus: &mut impl Bus) -> bool {
        let opcode = self.fetch_opcode(bus);
        dispatch!(opcode, OP => self.execute::<OP, XY>(bus))
    }

    /// What follows DD or FD: the main page with IX or IY for HL, 4 T later.
    ///
    /// Only the last of a run of these prefixes counts. Each earlier one is a step of its own, so
    /// that a memory full of them still returns to the caller.
    #[inline(never)]
    pub(super) fn index_page<const XY: Index>(&mut self, bus: &mut impl Bus) -> bool {
        if matches!(bus.peek(self.pc), IX | IY) {
            self.last = Last::Prefix;
            return true;
        }
        self.fetch_and_execute::<XY>(bus)
    }
}
