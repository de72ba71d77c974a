//! The host's keyboard as one ordered stream. Polling minifb would miss quick taps.

use std::sync::mpsc::{Receiver, Sender, channel};

use minifb::{InputCallback, Key, Window};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HostEvent {
    Down(Key),
    Up(Key),
    /// What the host's layout made of the last key. Never a control character.
    Character(char),
}

struct Forward {
    sender: Sender<HostEvent>,
    follows_key: bool,
}

impl Forward {
    fn send(&mut self, event: HostEvent) {
        self.follows_key = matches!(event, HostEvent::Down(_));
        // The receiver goes only as the window closes.
        let _ = self.sender.send(event);
    }
}

impl InputCallback for Forward {
    fn add_char(&mut self, code: u32) {
        match char::from_u32(code) {
            // Tools that type text for you send its line ends as a key that minifb has no name for.
            Some('\n') if !self.follows_key => {
                [true, false].into_iter().for_each(|down| self.set_key_state(Key::Enter, down));
            }
            // Return and backspace come as keys as well.
            Some(character) if !character.is_control() => {
                self.send(HostEvent::Character(character))
            }
            _ => self.follows_key = false,
        }
    }

    fn set_key_state(&mut self, key: Key, down: bool) {
        self.send(if down { HostEvent::Down(key) } else { HostEvent::Up(key) });
    }
}

pub fn listen(window: &mut Window) -> Receiver<HostEvent> {
    let (sender, receiver) = channel();
    window.set_input_callback(Box::new(Forward { sender, follows_key: false }));
    receiver
}

/// Which of the host's keys are down.
#[derive(Default)]
pub struct HostKeys {
    down: Vec<Key>,
    /// Whether the last press, and so the character after it, was the host's auto-repeat.
    pub is_repeating: bool,
}

impl HostKeys {
    pub fn note(&mut self, event: HostEvent) {
        match event {
            HostEvent::Down(key) => {
                self.is_repeating = self.down.contains(&key);
                if !self.is_repeating {
                    self.down.push(key);
                }
            }
            HostEvent::Up(key) => {
                self.down.retain(|&other| other != key);
                self.is_repeating = false;
            }
            HostEvent::Character(_) => {}
        }
    }

    fn any(&self, keys: [Key; 2]) -> bool {
        keys.iter().any(|key| self.down.contains(key))
    }

    pub fn shift(&self) -> bool {
        self.any([Key::LeftShift, Key::RightShift])
    }

    /// Ctrl without Alt: Windows reports AltGr as the two together.
    pub fn control(&self) -> bool {
        self.any([Key::LeftCtrl, Key::RightCtrl]) && !self.any([Key::LeftAlt, Key::RightAlt])
    }
}

/// What a key types, unshifted, where minifb names it for that.
pub fn character_of(key: Key) -> Option<char> {
    match key {
        Key::Apostrophe => Some('\''),
        Key::Comma => Some(','),
        Key::Minus => Some('-'),
        Key::Period => Some('.'),
        Key::Semicolon => Some(';'),
        // minifb numbers the digits and letters as base 36 does.
        _ => char::from_digit(key as u32, 36),
    }
}
