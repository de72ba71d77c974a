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
pub fn run(rom: &[u8], mut tap: &[u8], keys: &[u8], frames: u64) -> Memory {
    let mut memory = Memory([rom, &[0; 0xC000]].concat());
    let mut cpu = Cpu::new_z80();
    let mut keys = b"\xEF\"\"\r".iter().chain(keys);
    for frame in 0..frames {
        while cpu.cycle_count() < (frame + 1) * FRAME {
            cpu.signal_interrupt(cpu.cycle_count() < frame * FRAME + 32);
            match cpu.registers().pc() {
                PAUSE_1 => return memory,
                WAIT_KEY1 if memory.peek(FLAGS) & NEW_KEY == 0 => {
                    if let Some(&key) = keys.next() {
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
