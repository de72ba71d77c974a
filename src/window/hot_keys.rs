//! The keys that work the emulator and not the Spectrum.

use minifb::Key;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum HotKey {
    Help,
    CommandLine,
    GameMode,
    Pause,
    FastForward,
    QuickSave,
    QuickLoad,
    Screenshot,
    Restart,
    Nmi,
    Reset,
}

pub const HOT_KEYS: [(Key, HotKey, &str); 11] = [
    (Key::F1, HotKey::Help, "this help"),
    (Key::F2, HotKey::CommandLine, "spell out BASIC"),
    (Key::F3, HotKey::GameMode, "game mode"),
    (Key::F4, HotKey::Pause, "pause"),
    (Key::F5, HotKey::FastForward, "fast-forward"),
    (Key::F6, HotKey::QuickSave, "quick save"),
    (Key::F7, HotKey::QuickLoad, "quick load"),
    (Key::F8, HotKey::Screenshot, "screenshot"),
    (Key::F9, HotKey::Restart, "load file again"),
    (Key::F10, HotKey::Nmi, "NMI"),
    (Key::F12, HotKey::Reset, "reset"),
];

impl HotKey {
    pub fn on(key: Key) -> Option<Self> {
        HOT_KEYS.iter().find(|(bound, ..)| *bound == key).map(|&(_, hot_key, _)| hot_key)
    }

    /// The name of its key.
    pub fn name(self) -> String {
        let bound = HOT_KEYS.iter().filter(|(_, hot_key, _)| *hot_key == self);
        bound.map(|(key, ..)| format!("{key:?}")).collect()
    }
}
