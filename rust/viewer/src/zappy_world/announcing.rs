//! Emits the signals of one frame.

use app::{Changes, Listeners, Place, Signal, WindowRequest};
use godot::prelude::*;

use super::ZappyWorld;
use crate::convert::{text, vector2};

/// The signals that tell of players, eggs and rituals.
const ENTITY_SIGNALS: [&str; 9] = [
    "player_spawned",
    "player_moved",
    "player_leveled",
    "player_inventory_updated",
    "player_died",
    "egg_laid",
    "egg_removed",
    "incantation_started",
    "incantation_ended",
];

/// What the signal `board_clicked` carries after a click that hit no player.
const NOBODY: i64 = -1;

impl ZappyWorld {
    /// Emits a signal for each part of the window that must be brought up to date.
    ///
    /// What decides whether a node shows at all comes before what fills it.
    pub(super) fn announce_changes(&mut self, changes: Changes) {
        let view = self.view.clone();
        if changes.contains(Changes::GAME) {
            self.signals().game_changed().emit(&view);
        }
        if changes.contains(Changes::SETTINGS) {
            self.signals().settings_changed().emit(&view);
        }
        if changes.contains(Changes::MENU) {
            self.signals().menu_changed().emit(&view);
        }
        if changes.contains(Changes::TAB) {
            self.signals().tab_changed().emit(&view);
        }
        if changes.contains(Changes::SELECTION) {
            self.signals().selection_changed().emit(&view);
        }
        if changes.contains(Changes::CONTROLS) {
            self.signals().controls_changed().emit(&view);
        }
        if changes.contains(Changes::CAMERA) {
            self.signals().camera_moved().emit(&view);
        }
        if changes.contains(Changes::TILES) {
            self.signals().tiles_changed().emit(&view);
        }
        if changes.contains(Changes::TINT) {
            self.signals().tint_changed().emit(&view);
        }
        if changes.contains(Changes::PICTURE) {
            self.signals().picture_changed().emit(&view);
        }
        if changes.contains(Changes::PANELS) {
            self.signals().panels_changed().emit(&view);
        }
    }

    /// Emits the signal that asks a node to do what the app wants of the window.
    pub(super) fn announce_request(&mut self, request: WindowRequest) {
        let volume = self.app().settings().volume;
        let mut signals = self.signals();
        match request {
            WindowRequest::Quit => signals.quit_requested().emit(),
            WindowRequest::ChooseFile => signals.file_requested().emit(),
            WindowRequest::ChooseCopyPath(name) => signals.copy_path_requested().emit(&text(&name)),
            WindowRequest::ChoosePagePath(name) => signals.page_path_requested().emit(&text(&name)),
            WindowRequest::Resize(pixels) => signals.resize_requested().emit(vector2(pixels)),
            WindowRequest::FocusSearch => signals.search_requested().emit(),
            WindowRequest::Copy(copied) => signals.text_copied().emit(&text(&copied)),
            WindowRequest::Play(sound) => {
                let name = format!("{sound:?}");
                signals.sound_requested().emit(&text(&name), volume);
            }
            WindowRequest::ConnectionError(cause) => signals.connection_error().emit(&text(&cause)),
            WindowRequest::Picked(player) => {
                let id = player.map_or(NOBODY, |id| id.0.into());
                signals.board_clicked().emit(id);
            }
        }
    }

    /// Emits the signals that say how the game differs from the last frame's.
    pub(super) fn announce_game(&mut self) {
        let node = self.to_gd();
        let heard = |names: &[&str]| names.iter().any(|name| node.has_connections(*name));
        let listeners = || Listeners {
            tiles: heard(&["tile_updated"]),
            entities: heard(&ENTITY_SIGNALS),
            texts: heard(&["broadcast", "server_message"]),
        };
        let signals = self
            .signal_tracker
            .signals_for(self.app.borrow().playback(), listeners);
        for signal in signals {
            self.emit(signal);
        }
    }

    fn emit(&mut self, signal: Signal) {
        let mut signals = self.signals();
        match signal {
            Signal::WorldReset => signals.world_reset().emit(),
            Signal::MapInitialized { width, height } => {
                signals.map_initialized().emit(width, height);
            }
            Signal::TileUpdated {
                at: Place { x, y },
                stock: [q0, q1, q2, q3, q4, q5, q6],
            } => {
                signals
                    .tile_updated()
                    .emit(x, y, q0, q1, q2, q3, q4, q5, q6);
            }
            Signal::TeamRegistered(name) => signals.team_registered().emit(&text(&name)),
            Signal::PlayerSpawned {
                id,
                at: Place { x, y },
                orientation,
                level,
                team,
            } => {
                signals
                    .player_spawned()
                    .emit(id, x, y, orientation, level, &text(&team));
            }
            Signal::PlayerMoved {
                id,
                at: Place { x, y },
                orientation,
            } => signals.player_moved().emit(id, x, y, orientation),
            Signal::PlayerLeveled { id, level } => signals.player_leveled().emit(id, level),
            Signal::PlayerInventoryUpdated {
                id,
                at: Place { x, y },
                stock: [q0, q1, q2, q3, q4, q5, q6],
            } => {
                signals
                    .player_inventory_updated()
                    .emit(id, x, y, q0, q1, q2, q3, q4, q5, q6);
            }
            Signal::PlayerDied(id) => signals.player_died().emit(id),
            Signal::EggLaid {
                egg,
                parent,
                at: Place { x, y },
            } => signals.egg_laid().emit(egg, parent, x, y),
            Signal::EggRemoved(egg) => signals.egg_removed().emit(egg),
            Signal::IncantationStarted {
                at: Place { x, y },
                level,
                ids,
            } => signals.incantation_started().emit(x, y, level, &ids.into()),
            Signal::IncantationEnded {
                at: Place { x, y },
                success,
            } => signals.incantation_ended().emit(x, y, i64::from(success)),
            Signal::Broadcast { id, message } => signals.broadcast().emit(id, &text(&message)),
            Signal::TimeUpdated(time_unit) => signals.time_updated().emit(time_unit),
            Signal::ServerMessage(message) => signals.server_message().emit(&text(&message)),
            Signal::GameOver(team) => signals.game_over().emit(&text(&team)),
        }
    }
}
