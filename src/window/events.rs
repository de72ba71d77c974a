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

struct Forward(Sender<HostEvent>);

impl InputCallback for Forward {
    fn add_char(&mut self, code: u32) {
        // Return and backspace come as keys as well.
        if let Some(character) = char::from_u32(code).filter(|character| !character.is_control()) {
            let _ = self.0.send(HostEvent::Character(character));
        }
    }

    fn set_key_state(&mut self, key: Key, down: bool) {
        let _ = self.0.send(if down { HostEvent::Down(key) } else { HostEvent::Up(key) });
    }
}

pub fn listen(window: &mut Window) -> Receiver<HostEvent> {
    let (sender, receiver) = channel();
    window.set_input_callback(Box::new(Forward(sender)));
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
