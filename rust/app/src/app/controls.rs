//! How the button of each command looks right now.
//!
//! A command that is not named here has a button that is always visible, enabled and not lit.

use history::{Direction, Mode, Transport};

use super::App;
use super::screens::{SCALE_STEP, SMALLEST_SCREEN};
use crate::{Command, Setting, ShownGame};

/// How a command's button looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Control {
    /// Whether it shows at all.
    pub visible: bool,
    /// Whether it can be pressed.
    pub enabled: bool,
    /// Whether it is lit, because it is switched on or is the current choice.
    pub active: bool,
}

impl App {
    /// Returns how the button for a command should look.
    pub fn control(&self, command: &Command) -> Control {
        Control {
            visible: self.is_visible(command),
            enabled: self.is_enabled(command),
            active: self.is_active(command),
        }
    }

    fn is_visible(&self, command: &Command) -> bool {
        match command {
            Command::WatchNewGame => self.games.offered.is_some(),
            Command::StepGame(_) => {
                let file = self.source.as_ref().and_then(|source| source.file());
                file.is_some_and(|file| file.game_count > 1)
            }
            Command::Tab(_)
            | Command::Transport(Transport::Marker(_))
            | Command::Ride
            | Command::Shape(_) => self.shows_zappy(),
            _ => true,
        }
    }

    fn is_enabled(&self, command: &Command) -> bool {
        match command {
            Command::StepGame(direction) => self.neighbouring_game(*direction).is_some(),
            Command::Set(Setting::InterfaceScale(Direction::Forward)) => self.has_room_to_grow(),
            Command::Steer(_) => self.game_clock().is_some(),
            Command::StepTimeUnit(_) => self.can_set_time_unit(),
            Command::SaveCopy | Command::Share => self.copy_name().is_some(),
            Command::OpenRecording | Command::DeleteRecording => self.picked_recording().is_some(),
            Command::ProposeDeletion(scope) => self.has_recordings_in(*scope),
            // The server's raw lines have no topic and no player.
            Command::LogTopic(_) | Command::LogSelection => {
                self.game().is_some_and(|game| !game.log.filter().raw)
            }
            _ => true,
        }
    }

    fn is_active(&self, command: &Command) -> bool {
        match command {
            Command::Steer(steering) => self.is_steering_active(*steering),
            Command::Tab(tab) => self.tab() == Some(*tab),
            Command::Chart(chart) => self.settings.chart == *chart,
            Command::ListGamepad => self.lists_gamepad(),
            Command::Ride => self.camera().is_riding(),
            Command::Shape(shape) => self.shows_shape(*shape),
            Command::ProposeDeletion(scope) => self.proposed_deletion() == Some(*scope),
            Command::Set(setting) => self.is_switched_on(*setting),
            _ => self
                .game()
                .is_some_and(|game| is_active_in_game(command, game)),
        }
    }

    fn is_switched_on(&self, setting: Setting) -> bool {
        match setting {
            Setting::Language(language) => self.settings.language == language,
            Setting::Quality(quality) => self.quality() == quality,
            Setting::Muted => self.settings.muted,
            Setting::DayCycle => self.settings.day_cycle,
            Setting::Grid => self.settings.grid,
            Setting::Labels => self.settings.labels,
            Setting::Ids => self.settings.ids,
            Setting::Minimap => self.settings.minimap,
            Setting::ReducedMotion => self.settings.reduced_motion,
            Setting::InterfaceScale(_) | Setting::Volume(_) => false,
        }
    }

    /// Returns whether the panels would still fit if the interface were one step larger.
    fn has_room_to_grow(&self) -> bool {
        let room = (self.camera().screen().size() / SMALLEST_SCREEN).min_element();
        room >= 1.0 + SCALE_STEP
    }
}

fn is_active_in_game(command: &Command, game: &ShownGame) -> bool {
    let playhead = game.playback.playhead();
    match command {
        Command::Transport(Transport::TogglePause) => playhead.mode != Mode::Paused,
        Command::Transport(Transport::Play(Direction::Back)) => playhead.mode == Mode::Rewinding,
        Command::Transport(Transport::End) => playhead.mode == Mode::Live,
        Command::Transport(Transport::Loop) => playhead.looped.is_some(),
        Command::Heat(heat) => game.heat == *heat,
        Command::LogTopic(topic) => game.log.filter().topics.contains(topic),
        Command::LogRaw => game.log.filter().raw,
        Command::LogSelection => game.log_keeps_to_selection,
        _ => false,
    }
}
