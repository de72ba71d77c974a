//! The playhead.

use super::flow::Flow;
use super::signal::{Pulse, Signal, Stage};
use super::{Block, Body, Tape};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// Its length is never 0.
    Pulse(Pulse),
    /// The tape asks to be stopped. The next event is what follows when it is started again.
    Stop,
    /// Given again each time that it is asked for.
    End,
}

/// A place on a tape; the default is the beginning. It does not hold the tape, so every call must
/// be given the same one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Cursor {
    pub(super) flow: Flow,
    pub(super) signal: Signal,
}

impl Cursor {
    /// How many integers [`Self::position`] gives.
    pub const WORDS: usize = 11;

    /// Plays on. The machine is a 48K, so "stop if 48K" stops.
    #[inline]
    pub fn next(&mut self, tape: &Tape) -> Event {
        while let Some(block) = self.flow.block(tape) {
            match self.signal.next(&block.body) {
                Some(Pulse { length: 0, .. }) => {}
                Some(pulse) => return Event::Pulse(pulse),
                None => {
                    self.leave_block(tape);
                    if matches!(*block.body, Body::Stop { .. }) {
                        return Event::Stop;
                    }
                }
            }
        }
        Event::End
    }

    /// The level to hold after a stop or the end. It finishes the last pulse with an edge.
    pub fn level(&self) -> bool {
        self.signal.level
    }

    /// The block of the last pulse, until the next event is asked for; at the start, or after a
    /// stop or a skip, the block to come. `None` at the end.
    pub fn block<'a>(&self, tape: &'a Tape) -> Option<&'a Block> {
        self.flow.block(tape)
    }

    /// Whether nothing of this block has been played, or only some of its pilot tone.
    pub fn is_before_data(&self, tape: &Tape) -> bool {
        match self.block(tape).map(|block| &*block.body) {
            None => false,
            // The runs after the first are sync pulses, or anything else.
            Some(Body::Runs(_) | Body::Generalized(_)) => {
                (self.signal.stage, self.signal.item) == (Stage::Pilot, 0)
            }
            Some(_) => self.signal.stage == Stage::Pilot,
        }
    }

    /// Winds to the start of the block that is played next, with the level that playing would give.
    pub fn skip_block(&mut self, tape: &Tape) {
        if let Some(block) = self.block(tape) {
            while self.signal.next(&block.body).is_some() {}
            self.leave_block(tape);
        }
    }

    fn leave_block(&mut self, tape: &Tape) {
        let end = Flow { block: tape.blocks().len() as u32, ..self.flow };
        self.flow = self.flow.next(tape).unwrap_or(end);
        self.signal.enter(Stage::Pilot);
    }

    /// The place as integers, for a snapshot.
    pub fn position(&self) -> [u32; Self::WORDS] {
        let split = |pair: Option<(u32, u16)>| pair.map_or((0, 0), |(at, n)| (at + 1, n.into()));
        let (start, passes) = split(self.flow.in_loop);
        let (caller, nth) = split(self.flow.in_call);
        let Signal { stage, item, repeats, pulse, level, last } = self.signal;
        let (block, stage, level) = (self.flow.block, stage as u32, level.into());
        let last = last.map_or(0, |level| 1 + u32::from(level));
        [block, start, passes, caller, nth, stage, item, repeats, pulse, level, last]
    }

    /// The inverse of [`Self::position`]. `None` if playing `tape` never leads to that block.
    pub fn at_position(tape: &Tape, position: [u32; Self::WORDS]) -> Option<Self> {
        let [block, start, passes, caller, nth, stage, item, repeats, pulse, level, last] =
            position;
        let join = |at: u32, n: u32| at.checked_sub(1).zip(u16::try_from(n).ok());
        let flow = Flow { block, in_loop: join(start, passes), in_call: join(caller, nth) };
        let stage = *Stage::ALL.get(stage as usize)?;
        let last = last.checked_sub(1).map(|level| level != 0);
        let signal = Signal { stage, item, repeats, pulse, level: level != 0, last };
        // Only the route from the beginning is known to end.
        let is_reached = block as usize == tape.blocks().len()
            || Flow::default().route(tape).any(|step| step == flow);
        is_reached.then_some(Self { flow, signal })
    }
}

impl Tape {
    /// Every pulse and stop, from the beginning to the end.
    pub fn events(&self) -> impl Iterator<Item = Event> {
        let mut cursor = Cursor::default();
        std::iter::from_fn(move || Some(cursor.next(self)).filter(|event| *event != Event::End))
    }
}
