//! Where the host's keys go, and what is drawn over the picture.

use minifb::Key;

use super::canvas::{Canvas, WHITE};
use super::command_line::CommandLine;
use super::events::{HostEvent, HostKeys};
use super::game::Game;
use super::hot_keys::HotKey;
use super::player::Player;
use super::{help, typing};

#[derive(Clone, PartialEq, Eq)]
pub enum Overlay {
    None,
    Help,
    Banner(String),
}

impl Overlay {
    pub fn draw(&self, canvas: &mut Canvas) {
        match self {
            Self::None => {}
            Self::Help => help::draw(canvas),
            Self::Banner(text) => canvas.banner(text, WHITE),
        }
    }
}

#[derive(Default)]
pub struct Console {
    host: HostKeys,
    command_line: CommandLine,
    shows_help: bool,
}

impl Console {
    pub fn handle(&mut self, event: HostEvent, player: &mut Player) {
        self.host.note(event);
        let pressed = match event {
            HostEvent::Down(key) if !self.host.is_repeating => Some(key),
            _ => None,
        };
        if let Some(hot_key) = pressed.and_then(HotKey::on) {
            self.obey(hot_key, player);
        } else if pressed == Some(Key::Escape) && self.shows_help {
            self.shows_help = false;
        } else if self.command_line.is_open {
            if let Some(command) = self.command_line.edit(event) {
                player.session.enter(command);
            }
        } else if pressed == Some(Key::Escape) && player.mistake.is_some() {
            player.mistake = None;
        } else if let Some(game) = &mut player.game {
            game.note(event);
        } else if pressed == Some(Key::Escape) {
            player.session.press_break();
        // The host repeats faster than the ROM listens, and would go on typing after the release.
        } else if !(self.host.is_repeating && player.session.has_typed_ahead()) {
            for keys in typing::presses(event, &self.host) {
                self.shows_help = false;
                player.session.type_keys(keys);
            }
        }
    }

    /// No release is reported for a key that is let go in another window.
    pub fn release_all(&mut self, player: &mut Player) {
        self.host = HostKeys::default();
        player.game.iter_mut().for_each(Game::release_all);
    }

    fn obey(&mut self, hot_key: HotKey, player: &mut Player) {
        match hot_key {
            HotKey::Help => self.shows_help ^= true,
            HotKey::CommandLine => {
                (self.command_line.is_open, self.shows_help) = (!self.command_line.is_open, false);
                player.game.iter_mut().for_each(Game::release_all);
            }
            HotKey::GameMode => player.game = player.game.is_none().then(Game::new),
            HotKey::Pause => player.is_paused ^= true,
            HotKey::FastForward => player.toggle_fast_forward(),
            HotKey::QuickSave => player.quick_save(),
            HotKey::QuickLoad => player.quick_load(),
            HotKey::Screenshot => player.screenshot(),
            HotKey::Restart => player.reload(false),
            HotKey::Nmi => player.session.press_nmi(),
            HotKey::Reset => player.reset(),
        }
    }

    pub fn overlay(&self, player: &Player) -> Overlay {
        if self.shows_help {
            Overlay::Help
        } else if self.command_line.is_open {
            Overlay::Banner(self.command_line.text())
        } else {
            let text = player.notice().or(player.mistake.as_deref());
            text.map_or(Overlay::None, |text| Overlay::Banner(text.to_owned()))
        }
    }
}
