//! The viewer's whole state, and what nodes may read of it.

mod backdrop;
mod controls;
mod game;
mod handle;
mod render;
mod saving;
mod sources;
mod update;

use std::path::PathBuf;
use std::sync::Arc;

use ::sources::{Background, Original};
use geometry::{BoardInstances, Camera, Daylight, Hills, Vec2};
use history::{History, Playback};
use launch::{Launch, Source};
use network::Status;
use world::PlayerId;

use crate::cues::Cues;
use crate::director::Director;
use crate::library::Library;
use crate::watch::{Watch, WatchOptions};
use crate::{Command, Cue, Menu, Quality, Settings, Tab};
pub use controls::Control;
pub use game::ShownGame;

const NOTICE_SECONDS: f64 = 8.0;
/// A game that comes within this time opens without a flash of the start menu.
const START_MENU_DELAY: f64 = 0.4;
/// The end screen waits for the winning ritual's effect.
const END_SCREEN_DELAY: f64 = 1.2;
/// The smallest screen that the panels fit on, in interface pixels.
const SMALLEST_SCREEN: Vec2 = Vec2::new(1024.0, 600.0);
/// A presentation has fewer panels, so its type can be larger.
const PRESENTATION_SCREEN: Vec2 = Vec2::new(832.0, 480.0);

bitflags::bitflags! {
    /// What differs from the last frame.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Changes: u8 {
        /// Another game, or other hills.
        const GAME = 1;
        const CAMERA = 1 << 1;
        const TILES = 1 << 2;
        /// Anything on the board.
        const PICTURE = 1 << 3;
        /// What panels say. While a game runs this comes a few times a second, as fast as anyone reads.
        const PANELS = 1 << 4;
        /// What is open, enabled or switched on.
        const CONTROLS = 1 << 5;
        /// The playhead was sent somewhere.
        const SEEK = 1 << 6;
        /// The colours laid over the ground.
        const TINT = 1 << 7;
    }
}

/// What only the engine can do.
#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    Quit,
    ChooseFile,
    /// Asks where to save a copy, and suggests this name.
    ChooseCopyPath(String),
    FocusSearch,
    Copy(String),
    Play(Cue),
    ConnectionError(String),
    /// A click on the board hit this player, or nobody.
    Picked(Option<PlayerId>),
}

/// Where things are kept. With `None`, they are not.
#[derive(Clone, Debug, Default)]
pub struct Folders {
    pub config: Option<PathBuf>,
    pub recordings: Option<PathBuf>,
}

impl Folders {
    pub fn of_user() -> Self {
        let user = directories::ProjectDirs::from("", "", "zappy_gui");
        Self {
            config: user.as_ref().map(|it| it.config_dir().to_owned()),
            recordings: user.map(|it| it.data_dir().join("recordings")),
        }
    }
}

#[derive(Debug, Default)]
pub struct App {
    pub(crate) settings: Settings,
    settings_file: Option<PathBuf>,
    software_renderer: bool,
    rendering: bool,

    pub(crate) options: WatchOptions,
    pub(crate) watch: Option<Watch>,
    watch_began: f64,
    /// Why there is no game, or why it has stopped coming.
    pub(crate) trouble: Option<String>,
    pub(crate) game: Option<ShownGame>,
    pub(crate) offered: Option<Arc<History>>,
    /// Waiting for the last one's winner to have had its moment.
    next_game: Option<Arc<History>>,
    /// A still game behind the start menu.
    backdrop: Option<ShownGame>,
    pub(crate) library: Option<Library>,
    /// Why the live game on show is not being recorded.
    pub(crate) why_not_recorded: Option<String>,
    /// The game that the open "Save a copy" dialog is about.
    awaiting_copy_path: Option<Original>,
    /// Saves copies and closes what has been left, so that no frame waits for either.
    background: Background,

    camera: Camera,
    cast: BoardInstances,
    hills: Hills,
    pointer: Option<Vec2>,
    last_pick: Option<Vec2>,
    menus: Vec<Menu>,
    presenting: bool,
    fullscreen: bool,
    director: Director,
    cues: Cues,
    /// Games won by each team since this server was joined.
    pub(crate) tally: indexmap::IndexMap<Arc<str>, u32>,
    /// Each with the time at which it goes.
    pub(crate) notice: Option<(String, f64)>,
    pub(crate) milestone: Option<(world::TeamId, world::Level, f64)>,

    /// Real seconds since the start.
    clock: f64,
    panels_due: f64,
    panels_stale: bool,
    /// What controls depend on and no command changes, as of the last frame.
    layout: (bool, bool, bool, Option<history::Mode>),
    changes: Changes,
    requests: Vec<Request>,
}

impl App {
    pub fn new(launch: &Launch, folders: Folders, software_renderer: bool) -> Self {
        let options = WatchOptions {
            passive: launch.passive,
            overlay_port: launch.overlay_port,
            recordings: folders.recordings,
        };
        let (rendering, presenting, changes) =
            (launch.render.is_some(), launch.present, Changes::all());
        let mut app = Self {
            options,
            software_renderer,
            rendering,
            presenting,
            changes,
            ..Self::default()
        };
        app.settings_file = folders
            .config
            .filter(|_| !rendering)
            .map(|folder| folder.join("settings.json"));
        match app.settings_file.as_deref().map(Settings::load) {
            Some(Ok(settings)) => app.settings = settings,
            Some(Err(broken)) => {
                app.settings_file.take_if(|_| !broken.set_aside);
                app.notify(broken.message);
            }
            None => {}
        }
        match launch.source.clone() {
            Some(Source::Server { host, port }) => app.handle(Command::Connect {
                host,
                port: port.to_string(),
            }),
            Some(Source::File { path, game }) => app.handle(Command::Open {
                path: path.into(),
                game,
            }),
            Some(Source::Demo(demo)) => app.handle(Command::Demo(demo)),
            None => {}
        }
        app
    }

    pub fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.requests)
    }

    /// The game being watched.
    pub fn game(&self) -> Option<&ShownGame> {
        self.game.as_ref()
    }

    pub fn playback(&self) -> Option<&Playback> {
        self.game().map(|game| &game.playback)
    }

    /// What the board shows: the game, or the one behind the start menu.
    pub fn on_board(&self) -> Option<&ShownGame> {
        self.game().or(self.backdrop.as_ref())
    }

    pub fn camera(&self) -> &Camera {
        &self.camera
    }

    pub fn cast(&self) -> &BoardInstances {
        &self.cast
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn connection(&self) -> Option<&Status> {
        self.watch.as_ref()?.link().map(network::Link::status)
    }

    /// The server being watched or waited for, as `host:port`.
    pub fn server(&self) -> Option<&str> {
        self.watch
            .as_ref()
            .filter(|watch| watch.link().is_some() && !watch.is_demo())
            .map(|watch| watch.name.as_str())
    }

    /// From 0 to 1 while a file is being read.
    pub fn loading_progress(&self) -> Option<f32> {
        self.watch.as_ref()?.feed.progress()
    }

    pub fn trouble(&self) -> Option<&str> {
        self.trouble.as_deref()
    }

    pub fn quality(&self) -> Quality {
        self.settings.quality.unwrap_or(if self.software_renderer {
            Quality::Low
        } else {
            Quality::High
        })
    }

    pub fn has_software_renderer(&self) -> bool {
        self.software_renderer
    }

    /// The menu on top.
    pub fn menu(&self) -> Option<Menu> {
        self.menus.last().copied()
    }

    pub fn is_presenting(&self) -> bool {
        self.presenting
    }

    pub fn is_rendering(&self) -> bool {
        self.rendering
    }

    pub fn is_fullscreen(&self) -> bool {
        self.fullscreen || self.presenting
    }

    pub fn shows_start_menu(&self) -> bool {
        let arriving = self.watch.is_some()
            && self.trouble.is_none()
            && self.clock < self.watch_began + START_MENU_DELAY;
        self.game.is_none() && !self.rendering && !arriving && !self.awaits_a_show()
    }

    /// A presentation is waiting for its server, which is none of the audience's business.
    pub fn awaits_a_show(&self) -> bool {
        self.presenting
            && self.game.is_none()
            && self
                .connection()
                .is_some_and(|status| !matches!(status, Status::Failed(_)))
    }

    /// The timeline, the tabs and the buttons.
    pub fn shows_tools(&self) -> bool {
        self.game.is_some() && !self.presenting && !self.rendering
    }

    /// Whether the game is Zappy, and not a grid game.
    pub fn shows_zappy(&self) -> bool {
        self.game().is_some_and(|game| game.terrain.is_some())
    }

    pub fn tab(&self) -> Option<Tab> {
        self.settings
            .tab
            .filter(|_| self.shows_tools() && self.shows_zappy() && !self.shows_end_screen())
    }

    pub fn shows_end_screen(&self) -> bool {
        self.game()
            .filter(|game| {
                !game.end_dismissed && !self.rendering && game.playback.world().winner().is_some()
            })
            .is_some_and(|game| {
                let (playback, end) = (&game.playback, game.playback.history().index().end());
                end.is_some_and(|end| {
                    playback.now().tick >= end.tick + END_SCREEN_DELAY * playback.rate()
                })
            })
    }

    pub fn shows_tally(&self) -> bool {
        self.tally.values().sum::<u32>() > u32::from(!self.presenting)
    }

    pub fn daylight(&self, day_seconds: f64) -> Daylight {
        let seconds = self
            .game()
            .filter(|_| self.settings.day_cycle)
            .map_or(0.0, ShownGame::seconds);
        Daylight::at((seconds / day_seconds).fract() as f32)
    }

    /// Screen pixels an interface pixel. It grows with the window, and never past where the panels stop fitting.
    pub fn interface_scale(&self, window: Vec2, display_scale: f32) -> f32 {
        let is_on_stage = self.presenting && self.menus.is_empty() && !self.shows_start_menu();
        let fitting = (window
            / if is_on_stage {
                PRESENTATION_SCREEN
            } else {
                SMALLEST_SCREEN
            })
        .min_element();
        let natural = (fitting / 1.5).max(display_scale).max(1.0);
        let wanted = if self.presenting {
            fitting
        } else {
            natural * self.settings.interface_scale
        };
        // In eighths, so that lines stay sharp.
        ((wanted.min(fitting) * 8.0).floor() / 8.0).max(0.125)
    }

    fn notify(&mut self, notice: String) {
        self.notice = Some((notice, self.clock + NOTICE_SECONDS));
        self.changes |= Changes::PANELS | Changes::CONTROLS;
    }

    fn save_settings(&mut self) {
        if let Some(Err(error)) = self
            .settings_file
            .as_deref()
            .map(|path| self.settings.save(path))
        {
            self.settings_file = None;
            self.notify(format!("Settings cannot be saved: {error}"));
        }
    }
}
