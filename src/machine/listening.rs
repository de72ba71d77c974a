//! Tells a program that is listening to the tape from one that is polling the keyboard.
//!
//! Both read port $FE in a tight loop. But a machine is plain data, so a copy can be asked: a
//! loader goes another way if EAR is inverted, and the same way if some keys are.

use super::Machine;
use super::hardware::EAR_INPUT;

/// A loader reads at least once for every pulse, and this many pilot pulses fill a frame.
const FEWEST_READS: u32 = 32;
/// Enough reads to span a bit, or the gaps between two edges.
const READS_TO_COMPARE: usize = 100;
const MOST_INSTRUCTIONS: usize = 8000;
/// Two keys, so that parity stays; and not SPACE's, for which loaders look.
const SOME_KEYS: u8 = 0x18;

impl Machine {
    /// Call this between two frames.
    pub fn is_listening_to_tape(&self) -> bool {
        self.last_frame_log().ula_reads >= FEWEST_READS && {
            let (plain, counts) = self.path(0);
            // A loop that tests the whole byte is a loader only if it is timing something.
            self.path(EAR_INPUT).0 != plain && (counts || self.path(SOME_KEYS).0 == plain)
        }
    }

    /// The addresses that the CPU would go through if these bits of port $FE were inverted, and
    /// whether it would count its reads in B.
    fn path(&self, inverted: u8) -> (Vec<u16>, bool) {
        let mut copy = self.clone();
        copy.hardware.inverted_inputs = inverted;
        let (mut path, mut counters) = (Vec::new(), Vec::new());
        while !copy.cpu.halted
            && path.len() < MOST_INSTRUCTIONS
            && counters.len() < READS_TO_COMPARE
        {
            let reads = copy.hardware.video.current.ula_reads;
            copy.step();
            path.push(copy.cpu.pc);
            if copy.hardware.video.current.ula_reads != reads {
                counters.push(copy.cpu.bc.to_be_bytes()[0]);
            }
        }
        let steps = counters.windows(2).filter(|pair| pair[0].abs_diff(pair[1]) == 1).count();
        (path, steps > READS_TO_COMPARE / 2)
    }
}
