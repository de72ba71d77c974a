//! rustzx-core as a 48K. It always draws, so where no picture is wanted its pixels go nowhere.

use rustzx_core::host::{
    BufferCursor, Duration, FrameBuffer, FrameBufferSource, Host, HostContext, RomFormat, RomSet,
    Snapshot, Stopwatch, StubDebugInterface, StubIoExtender, Tape,
};
use rustzx_core::zx::machine::ZXMachine;
use rustzx_core::zx::video::colors::{ZXBrightness, ZXColor};
use rustzx_core::{EmulationMode, Emulator, RustzxSettings};

use crate::ROM;

struct Desk<const DRAWS: bool>;

impl<const DRAWS: bool> Host for Desk<DRAWS> {
    type Context = Self;
    type TapeAsset = BufferCursor<Vec<u8>>;
    type FrameBuffer = Pixels<DRAWS>;
    type EmulationStopwatch = Self;
    type IoExtender = StubIoExtender;
    type DebugInterface = StubDebugInterface;
}

impl<const DRAWS: bool> HostContext<Self> for Desk<DRAWS> {
    fn frame_buffer_context(&self) {}
}

impl<const DRAWS: bool> Stopwatch for Desk<DRAWS> {
    fn new() -> Self {
        Self
    }
    fn measure(&self) -> Duration {
        Duration::ZERO
    }
}

struct Pixels<const DRAWS: bool> {
    width: usize,
    colours: Vec<u8>,
}

impl<const DRAWS: bool> FrameBuffer for Pixels<DRAWS> {
    type Context = ();
    fn new(width: usize, height: usize, _: FrameBufferSource, (): ()) -> Self {
        Self { width, colours: vec![0; width * height] }
    }
    fn set_color(&mut self, x: usize, y: usize, colour: ZXColor, brightness: ZXBrightness) {
        if DRAWS {
            self.colours[y * self.width + x] = colour as u8 | (brightness as u8) << 3;
        }
    }
}

struct Rom;

impl RomSet for Rom {
    type Asset = BufferCursor<&'static [u8]>;
    fn format(&self) -> RomFormat {
        RomFormat::Binary16KPages
    }
    fn next_asset(&mut self) -> Option<Self::Asset> {
        Some(BufferCursor::new(ROM))
    }
}

/// Runs a .sna for some frames, with any tape playing, and returns the memory.
pub fn run<const DRAWS: bool>(sna: &[u8], tap: Option<&[u8]>, frames: u64) -> Vec<u8> {
    let settings = RustzxSettings {
        machine: ZXMachine::Sinclair48K,
        emulation_mode: EmulationMode::FrameCount(frames as usize),
        tape_fastload_enabled: false,
        kempston_enabled: false,
        mouse_enabled: false,
    };
    let mut emulator = Emulator::<Desk<DRAWS>>::new(settings, Desk).unwrap();
    emulator.load_rom(Rom).unwrap();
    emulator.load_snapshot(Snapshot::Sna(BufferCursor::new(sna))).unwrap();
    if let Some(tap) = tap {
        emulator.load_tape(Tape::Tap(BufferCursor::new(tap.to_vec()))).unwrap();
        emulator.play_tape();
    }
    emulator.emulate_frames(Duration::MAX).unwrap();
    std::hint::black_box(&emulator.screen_buffer().colours);
    (0..=u16::MAX).map(|address| emulator.peek(address)).collect()
}
