//! Follows a tape's route without playing it, to measure it and to find where it goes wrong.

use std::sync::Arc;

use super::flow::Flow;
use super::signal::{Signal, T_PER_MS};
use super::{Block, Body, Damage, Fault, T_PER_SECOND, Tape, parity};

const MAX_HOURS: u64 = 12;
const MAX_PULSES: u64 = 150_000_000;
/// Blocks played, counting each pass through a loop.
const MAX_STEPS: usize = 2_000_000;
pub const T_PER_HOUR: u64 = 3600 * T_PER_SECOND as u64;

#[derive(Clone, Copy, Default)]
struct Extent {
    pulses: u64,
    t_states: u64,
}

impl Extent {
    fn add(&mut self, pulses: u64, length: impl Into<u64>) {
        self.pulses += pulses;
        self.t_states += pulses * length.into();
    }

    fn excess(&self) -> Option<Damage> {
        if self.t_states > MAX_HOURS * T_PER_HOUR {
            Some(Damage::PastLimit(MAX_HOURS, "hours of playing"))
        } else {
            (self.pulses > MAX_PULSES).then_some(Damage::PastLimit(MAX_PULSES, "pulses"))
        }
    }

    /// Counting stops once it is past a limit.
    fn of(body: &Body) -> Self {
        let mut extent = Self::default();
        match body {
            Body::Data(data) => {
                if let Some(leader) = data.leader {
                    extent.add(leader.count.into(), leader.pilot);
                    leader.sync.into_iter().for_each(|length| extent.add(1, length));
                }
                let ones = data.bits.ones() as u64;
                extent.add(2 * ones, data.one);
                extent.add(2 * (data.bits.count as u64 - ones), data.zero);
                extent.add(1, u32::from(data.pause) * T_PER_MS);
            }
            Body::Tone(run) => extent.add(run.count.into(), run.length),
            _ => {
                let mut signal = Signal::default();
                while let Some(pulse) = signal.next(body).filter(|_| extent.excess().is_none()) {
                    extent.add(1, pulse.length);
                }
            }
        }
        extent
    }
}

#[derive(Default)]
struct Survey {
    total: Extent,
    warnings: Vec<Fault>,
}

impl Survey {
    fn warn(&mut self, block: &Block, damage: Damage) {
        self.warnings.push(Fault::at(block, damage));
    }

    fn follow(&mut self, tape: &Tape) -> Result<(), Fault> {
        let blocks = tape.blocks();
        let mut extents = vec![None; blocks.len()];
        let (mut flow, mut landmark) = (Flow::default(), Flow::default());
        let mut steps = 0_usize;
        while let Some(block) = flow.block(tape) {
            let fatal = |damage| Fault::at(block, damage);
            let extent = *extents[flow.block as usize].get_or_insert_with(|| {
                self.note_strays(flow, block, blocks);
                Extent::of(&block.body)
            });
            self.total.pulses += extent.pulses;
            self.total.t_states += extent.t_states;
            let next = flow.next(tape).ok_or_else(|| fatal(Damage::JumpsOutside))?;
            steps += 1;
            // Brent's search for a cycle: the landmark moves up at each power of two.
            if next == landmark {
                return Err(endless(tape, next));
            } else if let Some(damage) = self.total.excess() {
                return Err(fatal(damage));
            } else if steps > MAX_STEPS {
                return Err(fatal(Damage::PastLimit(MAX_STEPS as u64, "blocks played")));
            } else if steps.is_power_of_two() {
                landmark = next;
            }
            flow = next;
        }
        if let Some((start, _)) = flow.in_loop {
            self.warn(&blocks[start as usize], Damage::LoopWithoutEnd);
        }
        if let Some((caller, _)) = flow.in_call {
            self.warn(&blocks[caller as usize], Damage::CallWithoutReturn);
        }
        Ok(())
    }

    fn note_strays(&mut self, flow: Flow, block: &Block, blocks: &[Block]) {
        match (&*block.body, flow.in_loop, flow.in_call) {
            (Body::LoopStart(_), Some((start, _)), _) => {
                self.warn(&blocks[start as usize], Damage::LoopWithoutEnd);
            }
            (Body::Call(_), _, Some((caller, _))) => {
                self.warn(&blocks[caller as usize], Damage::CallWithoutReturn);
            }
            (Body::LoopEnd, None, _) => self.warn(block, Damage::EndWithoutLoop),
            (Body::Return, _, None) => self.warn(block, Damage::ReturnWithoutCall),
            (Body::Skipped(id), ..) => self.warn(block, Damage::Skipped(*id)),
            _ => {}
        }
    }
}

/// Blames the furthest block of the cycle through `start`, which must be one that leads back.
fn endless(tape: &Tape, start: Flow) -> Fault {
    let cycle = start.route(tape).skip(1).take_while(|flow| *flow != start);
    let (length, furthest) =
        cycle.fold((1, start.block), |(length, block), flow| (length + 1, flow.block.max(block)));
    let damage = if length == 1 { Damage::JumpsToItself } else { Damage::Endless };
    Fault::at(&tape.blocks()[furthest as usize], damage)
}

impl Tape {
    /// How long it plays, in T-states.
    pub fn duration(&self) -> u64 {
        let mut survey = Survey::default();
        // Only tapes spliced together can be past a limit, and then this is the length up to it.
        let _ = survey.follow(self);
        survey.total.t_states
    }

    /// Finds the faults of the route and the checksums. The tape is cut before a fatal one, which
    /// leaves a route that ends.
    pub fn check(&mut self) -> Vec<Fault> {
        let mut survey = Survey::default();
        let fatal = survey.follow(self).err();
        if let Some(fault) = &fatal {
            Arc::make_mut(&mut self.blocks).truncate(fault.block - 1);
        }
        for data in self.data_blocks().filter(|data| parity(&data.bytes) != 0) {
            survey.warn(&self.blocks()[data.block - 1], Damage::BadChecksum);
        }
        let mut faults = survey.warnings;
        faults.sort_by_key(|fault| fault.block);
        faults.dedup();
        faults.extend(fatal);
        faults
    }
}
