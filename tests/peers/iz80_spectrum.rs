//! A bare Spectrum around the iz80 CPU: no contention, and keys put straight into LAST_K. It shares
//! nothing with Cassini but the ROM.

use iz80::{Cpu, Machine, Reg8, Reg16};

const FRAME: u64 = 69_888;
const LD_BYTES: u16 = 0x0556;
const SA_LD_RET: u16 = 0x053F;
const WAIT_KEY1: u16 = 0x15DE;
const PAUSE_1: u16 = 0x1F3D;
const LAST_K: u16 = 23560;
const FLAGS: u16 = 23611;
const NEW_KEY: u8 = 0x20;
const CARRY: u8 = 1;

pub struct Memory(pub Vec<u8>);

impl Machine for Memory {
    fn peek(&mut self, address: u16) -> u8 {
        self.0[usize::from(address)]
    }
    fn poke(&mut self, address: u16, value: u8) {
        if address >= 0x4000 {
            self.0[usize::from(address)] = value;
        }
    }
    fn port_in(&mut self, _: u16) -> u8 {
        0xBF
    }
    fn port_out(&mut self, _: u16, _: u8) {}
}

/// Types `LOAD ""` and then `keys`, loads `tap`, and runs to the first PAUSE or for `frames`.
pub fn run(rom: &[u8], tap: &[u8], keys: &[u8], frames: u64) -> Memory {
    let memory = Memory([rom, &[0; 0xC000]].concat());
    go(Cpu::new_z80(), memory, tap, b"\xEF\"\"\r".iter().chain(keys).copied(), frames)
}

fn go(
    mut cpu: Cpu,
    mut memory: Memory,
    mut tap: &[u8],
    mut keys: impl Iterator<Item = u8>,
    frames: u64,
) -> Memory {
    for frame in 0..frames {
        while cpu.cycle_count() < (frame + 1) * FRAME {
            cpu.signal_interrupt(cpu.cycle_count() < frame * FRAME + 32);
            match cpu.registers().pc() {
                PAUSE_1 => return memory,
                WAIT_KEY1 if memory.peek(FLAGS) & NEW_KEY == 0 => {
                    if let Some(key) = keys.next() {
                        memory.poke(LAST_K, key);
                        memory.0[usize::from(FLAGS)] |= NEW_KEY;
                    }
                }
                LD_BYTES => {
                    let length = usize::from(u16::from_le_bytes([tap[0], tap[1]]));
                    let registers = cpu.registers();
                    let start = registers.get16(Reg16::IX);
                    for (address, &byte) in (start..).zip(&tap[3..length + 1]) {
                        memory.poke(address, byte);
                    }
                    tap = &tap[length + 2..];
                    registers.set16(Reg16::IX, start + length as u16 - 2);
                    registers.set8(Reg8::F, CARRY);
                    registers.set_pc(SA_LD_RET);
                }
                _ => {}
            }
            cpu.execute_instruction(&mut memory);
        }
    }
    memory
}

/// Runs a 48K .sna, which must be in IM 1, to the first PAUSE or for `frames`.
#[allow(dead_code, reason = "only the benchmark uses it")]
pub fn resume(rom: &[u8], sna: &[u8], frames: u64) -> Memory {
    use Reg16::{AF, BC, DE, HL, IX, IY, SP};
    let word = |at: usize| u16::from_le_bytes([sna[at], sna[at + 1]]);
    let mut memory = Memory([rom, &sna[27..]].concat());
    let mut cpu = Cpu::new_z80();
    // iz80 shows neither its second set of registers nor IFF1, so instructions set them.
    let obey = |cpu: &mut Cpu, code: &[u8]| {
        let mut scrap = Memory(code.to_vec());
        cpu.registers().set_pc(0);
        while usize::from(cpu.registers().pc()) < code.len() {
            cpu.execute_instruction(&mut scrap);
        }
    };
    [(HL, 1), (DE, 3), (BC, 5), (AF, 7)]
        .into_iter()
        .for_each(|(pair, at)| cpu.registers().set16(pair, word(at)));
    // EXX; EX AF,AF'; IM 1; and EI or DI.
    obey(&mut cpu, &[0xD9, 0x08, 0xED, 0x56, if sna[19] & 4 == 0 { 0xF3 } else { 0xFB }]);
    for (pair, at) in [(HL, 9), (DE, 11), (BC, 13), (IY, 15), (IX, 17), (AF, 21)] {
        cpu.registers().set16(pair, word(at));
    }
    cpu.registers().set_pc(memory.peek16(word(23)));
    cpu.registers().set16(SP, word(23) + 2);
    go(cpu, memory, &[], std::iter::empty(), frames)
}
