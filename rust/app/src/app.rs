//! The viewer's whole state, and what a front may read of it.
//!
//! Each part of the state has a type of its own. The modules below this one hold what involves
//! several parts: `handle` takes commands, `reports` takes news from outside, and `update` lets
//! time pass.

mod controls;
mod files;
mod game_clock;
mod game_commands;
mod grid_game;
mod handle;
mod relay;
mod render;
mod reports;
mod screens;
mod sources;
mod update;
mod views;

use geometry::{BoardInstances, Camera, Daylight, PileLists, Terrain};
use history::Playback;
use launch::RenderCamera;
use session::Status;
use words::{Language, Text};

use crate::board_view::BoardView;
use crate::changes::ChangeTracker;
use crate::games::Games;
use crate::messages::Messages;
use crate::recordings::RecordingList;
use crate::sounds::SoundPicker;
use crate::source_state::{SourceKind, SourceState};
use crate::{Changes, CopyOf, Quality, Settings, ShownGame, SystemRequest, WindowRequest};
pub use controls::Control;
pub use grid_game::is_viewers_key;
use grid_game::{GridInput, GridView};
use screens::WindowState;
pub(crate) use views::Ride;

/// How the viewer was started. None of it changes while it runs.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// Whether it starts in presentation mode.
    pub starts_presenting: bool,
    /// Whether it draws for `zappy_gui render`, with nobody watching.
    pub is_rendering: bool,
    /// Whether it may send a server nothing after the first requests.
    pub is_passive: bool,
    /// Whether the processor does the drawing, for want of a GPU.
    pub has_software_renderer: bool,
    /// The language to speak unless the settings name one.
    pub system_language: Language,
}

/// The viewer. The [crate's documentation](crate) says how to drive it.
#[derive(Debug, Default)]
pub struct App {
    options: Options,
    settings: Settings,
    window: WindowState,
    /// Real seconds since the start. Every time "on the app's clock" is one of these.
    clock: f64,

    /// The server or the file that games come from.
    pub(crate) source: Option<SourceState>,
    /// Why there is no game, or why it has stopped coming.
    trouble: Option<Text>,
    pub(crate) games: Games,
    /// The start menu's list, from when it was asked for until a game is shown.
    pub(crate) recordings: Option<RecordingList>,
    /// What the open "Save a copy" dialog is about.
    pending_copy: Option<CopyOf>,

    board: BoardView,
    /// Where the camera looks, while it draws for `zappy_gui render`.
    render_camera: RenderCamera,
    grid_view: GridView,
    grid_input: GridInput,
    pub(crate) messages: Messages,
    sounds: SoundPicker,

    changes: ChangeTracker,
    window_requests: Vec<WindowRequest>,
    system_requests: Vec<SystemRequest>,
}

impl App {
    /// Makes a viewer that shows its start menu. From now on, this thread speaks its language.
    pub fn new(options: Options, settings: Settings) -> Self {
        let mut app = Self {
            options,
            settings,
            ..Self::default()
        };
        app.window.is_presenting = options.starts_presenting;
        words::set_language(app.language());
        app
    }

    /// Returns what the window is to do, and has not been asked yet.
    pub fn take_window_requests(&mut self) -> Vec<WindowRequest> {
        std::mem::take(&mut self.window_requests)
    }

    /// Returns what the driver is to do, in order. It must do so before it reports anything more.
    pub fn take_system_requests(&mut self) -> Vec<SystemRequest> {
        std::mem::take(&mut self.system_requests)
    }

    /// Returns the game that is being watched.
    pub fn game(&self) -> Option<&ShownGame> {
        self.games.shown.as_ref()
    }

    /// Returns that game's playhead and state.
    pub fn playback(&self) -> Option<&Playback> {
        Some(&self.game()?.playback)
    }

    /// Returns what the board shows: the game, or the still one behind the start menu.
    pub fn on_board(&self) -> Option<&ShownGame> {
        self.games.on_board()
    }

    /// Returns the ground of what the board shows, once its size is known.
    pub fn terrain(&self) -> Option<&Terrain> {
        self.on_board()?.terrain.as_deref()
    }

    /// Returns the camera.
    pub fn camera(&self) -> &Camera {
        &self.board.camera
    }

    /// Returns the players, eggs and effects to draw.
    pub fn instances(&self) -> &BoardInstances {
        &self.board.instances
    }

    /// Replaces the contents of `lists` with the piles of resources to draw.
    pub fn build_piles(&self, lists: &mut PileLists) {
        if let Some(game) = self.on_board()
            && let Some(tiles) = game.pictured().world().tiles()
            && let Some(terrain) = &game.terrain
        {
            geometry::piles_for_view(tiles, terrain, self.camera(), lists);
            self.board
                .instances
                .remove_piles_under_crowds(terrain, lists);
        } else {
            *lists = PileLists::default();
        }
    }

    /// Returns the user's settings.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Returns how the connection stands, while a server or the demo is watched.
    pub fn connection(&self) -> Option<&Status> {
        self.source.as_ref()?.status()
    }

    /// Returns the server that is watched or waited for, as `host:port`. The demo is none.
    pub fn server(&self) -> Option<&str> {
        let source = self.source.as_ref()?;
        match source.kind {
            SourceKind::Server(_) => Some(&source.name),
            SourceKind::Demo(_)
            | SourceKind::Play { .. }
            | SourceKind::Programs(_)
            | SourceKind::File(_) => None,
        }
    }

    /// Returns a share from 0 to 1 while a file is being read.
    pub fn loading_progress(&self) -> Option<f32> {
        self.source.as_ref()?.file()?.progress
    }

    /// Returns why there is no game, or why it has stopped coming.
    pub fn trouble(&self) -> Option<&str> {
        self.trouble.as_deref()
    }

    /// Returns the language that the user chose, or else the system's.
    ///
    /// A render comes from the command line, which speaks English on every machine.
    pub fn language(&self) -> Language {
        if self.options.is_rendering {
            return Language::English;
        }
        self.settings
            .language
            .unwrap_or(self.options.system_language)
    }

    /// Returns the quality that the user chose, or else the one that suits the renderer.
    pub fn quality(&self) -> Quality {
        match self.settings.quality {
            Some(chosen) => chosen,
            None if self.options.has_software_renderer => Quality::Low,
            None => Quality::High,
        }
    }

    /// Returns whether the processor does the drawing, for want of a GPU.
    pub fn has_software_renderer(&self) -> bool {
        self.options.has_software_renderer
    }

    /// Returns how many of the screen's own pixels make one interface pixel.
    pub(crate) fn screen_scale(&self) -> f32 {
        self.grid_view.screen_scale
    }

    /// Returns whether it draws for `zappy_gui render`, with nobody watching.
    pub fn is_rendering(&self) -> bool {
        self.options.is_rendering
    }

    /// Returns the light at the playhead, where a day lasts so many seconds of game time.
    pub fn daylight(&self, day_seconds: f64) -> Daylight {
        let seconds = match self.game() {
            Some(game) if self.settings.day_cycle => game.seconds(),
            _ => 0.0,
        };
        let time_of_day = (seconds / day_seconds).fract();
        Daylight::at(time_of_day as f32)
    }

    fn notify(&mut self, text: String) {
        self.messages.notify(text, self.clock);
        self.changes.add(Changes::INTERFACE);
    }

    fn switch_language(&mut self) {
        words::set_language(self.language());
        if let Some(game) = &mut self.games.shown {
            game.log.search_again();
        }
        self.changes.add(Changes::all());
    }

    /// Every change of the settings goes through here, so that it is saved.
    fn change_settings(&mut self, change: impl FnOnce(&mut Settings)) {
        let before = self.settings.clone();
        change(&mut self.settings);
        if self.settings.language != before.language {
            self.switch_language();
        }
        if self.settings != before {
            self.changes.add(Changes::SETTINGS);
            self.system_requests
                .push(SystemRequest::SaveSettings(self.settings.clone()));
        }
    }
}
