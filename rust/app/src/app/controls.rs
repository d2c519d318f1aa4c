//! How the button of each command looks right now.

use history::{Direction, Mode, Transport};
use network::Status;

use super::{App, SMALLEST_SCREEN};
use crate::{Command, Setting};

/// One step of the interface's scale takes up to this much more of the window.
const LEAST_ROOM_TO_GROW: f32 = 1.125;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Control {
    pub visible: bool,
    pub enabled: bool,
    /// Switched on, or the current choice.
    pub active: bool,
}

impl App {
    pub fn control(&self, command: &Command) -> Control {
        Control {
            visible: self.is_visible(command),
            enabled: self.is_enabled(command),
            active: self.is_active(command),
        }
    }

    pub fn can_set_time_unit(&self) -> bool {
        self.connection() == Some(&Status::Ready) && !self.options.passive
    }

    /// The server's latest, wherever the playhead is.
    pub fn server_time_unit(&self) -> Option<u32> {
        let history = self
            .offered
            .as_deref()
            .or(self.game().map(|game| game.history()))?;
        self.connection()
            .map(|_| history.index().time_scale.rate_at(f64::MAX) as u32)
    }

    fn is_visible(&self, command: &Command) -> bool {
        match command {
            Command::WatchNewGame => self.offered.is_some(),
            Command::StepGame(_) => self
                .watch
                .as_ref()
                .is_some_and(|watch| watch.feed.game_count() > 1),
            Command::Tab(_) | Command::Transport(Transport::Marker(_)) => self.shows_zappy(),
            _ => true,
        }
    }

    fn is_enabled(&self, command: &Command) -> bool {
        match command {
            Command::StepGame(way) => self.neighbouring_game(*way).is_some(),
            Command::Set(Setting::InterfaceScale(Direction::Forward)) => {
                (self.camera.screen().size() / SMALLEST_SCREEN).min_element() >= LEAST_ROOM_TO_GROW
            }
            Command::StepTimeUnit(_) => self.can_set_time_unit(),
            Command::SaveCopy => self.original_to_copy().is_some(),
            Command::OpenRecording | Command::DeleteRecording => self.picked_recording().is_some(),
            Command::LogTopic(_) | Command::LogSelection => {
                self.game().is_some_and(|game| !game.log.filter().raw)
            }
            _ => true,
        }
    }

    fn is_active(&self, command: &Command) -> bool {
        let settings = &self.settings;
        match (command, self.game()) {
            (Command::Tab(tab), _) => self.tab() == Some(*tab),
            (Command::Chart(chart), _) => settings.chart == *chart,
            (Command::DeleteRecording, _) => self
                .library
                .as_ref()
                .is_some_and(|library| library.delete_pending),
            (Command::Set(setting), _) => match setting {
                Setting::Quality(quality) => self.quality() == *quality,
                Setting::Muted => settings.muted,
                Setting::DayCycle => settings.day_cycle,
                Setting::Grid => settings.grid,
                Setting::Labels => settings.labels,
                Setting::Minimap => settings.minimap,
                Setting::ReducedMotion => settings.reduced_motion,
                Setting::InterfaceScale(_) | Setting::Volume(_) => false,
            },
            (Command::Transport(transport), Some(game)) => {
                match (transport, game.playback.playhead()) {
                    (Transport::TogglePause, playhead) => playhead.mode != Mode::Paused,
                    (Transport::Play(Direction::Back), playhead) => {
                        playhead.mode == Mode::Rewinding
                    }
                    (Transport::End, playhead) => playhead.mode == Mode::Live,
                    (Transport::Loop, playhead) => playhead.looped.is_some(),
                    _ => false,
                }
            }
            (Command::Heat(heat), Some(game)) => game.heat == *heat,
            (Command::LogTopic(topic), Some(game)) => game.log.filter().topics.contains(topic),
            (Command::LogRaw, Some(game)) => game.log.filter().raw,
            (Command::LogSelection, Some(game)) => game.log_keeps_to_selection,
            _ => false,
        }
    }
}
