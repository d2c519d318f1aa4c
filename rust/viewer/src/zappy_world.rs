//! The root node, which owns the app and offers scripts its signals and methods.

#![expect(
    clippy::too_many_arguments,
    reason = "signals carry the seven resource counts as plain integers"
)]

use std::cell::{Ref, RefCell};
use std::rc::Rc;

use app::{
    App, Changes, Command, Listeners, Options, Place, Selection, Settings, Signal, SignalTracker,
    WindowRequest,
};
use desktop::{DriverOptions, Folders};
use godot::classes::notify::Node3DNotification;
use godot::classes::{Os, RenderingServer};
use godot::prelude::*;
use history::Transport;
use launch::{Launch, Render};

use crate::commands;
use crate::connection::{Reports, Startup};
use crate::convert::text;
use crate::frame::Frame;
use crate::quiet::quietly;
use crate::render_job::RenderJob;

/// The names by which renderers without a GPU are known, in lower case.
const SOFTWARE_RENDERERS: [&str; 5] = [
    "llvmpipe",
    "softpipe",
    "swiftshader",
    "basic render",
    "software",
];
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

/// The root of the viewer. It owns the playhead, and its signals report the game there.
///
/// Signals come after the state has changed, at most once a frame for each tile or player, and cost nothing while
/// nobody listens. Going back in time emits [signal world_reset] and announces everything again, so a listener
/// that mirrors them is always right. What the server has not told is -1 for a place, 0 for a number and empty for a name.
#[derive(GodotClass)]
#[class(init, base = Node3D)]
pub struct ZappyWorld {
    /// Whether games watched live are recorded into the user's data folder.
    #[export]
    #[init(val = true)]
    record_games: bool,
    app: Rc<RefCell<App>>,
    signal_tracker: SignalTracker,
    /// What to render, until its file has been read.
    render_to_begin: Option<Render>,
    render: Option<RenderJob>,
    base: Base<Node3D>,
}

#[godot_api]
impl INode3D for ZappyWorld {
    fn ready(&mut self) {
        let launch = read_launch();
        let settings = self.start_connection(&launch);
        let options = Options {
            starts_presenting: launch.present,
            is_rendering: launch.render.is_some(),
            is_passive: launch.passive,
            has_software_renderer: has_software_renderer(),
        };
        let mut app = App::new(options, settings);
        if let Some(source) = launch.source {
            app.start(source);
        }
        self.render_to_begin = launch.render;
        self.app.replace(app);
        // Once now, so that the panels are laid out before the first picture.
        self.step(0.0);
    }

    fn process(&mut self, delta: f64) {
        // By the first frame, the connection has read the whole of a render's file.
        if let Some(render) = self.render_to_begin.take() {
            self.step(0.0);
            self.render = Some(RenderJob::begin(render, &mut self.app.borrow_mut()));
        }
        self.step(delta);
        if let Some(viewport) = self.base().get_viewport()
            && let Some(render) = &mut self.render
            && let Some(status) = render.after_frame(&self.app.borrow(), &viewport)
        {
            viewport.get_tree().quit_ex().exit_code(status).done();
        }
    }

    fn exit_tree(&mut self) {
        // Lets go of the games, even while a listener still holds a frame.
        self.app.take();
    }

    /// The children are freed here, and not by the engine a moment later, so that it can be done quietly.
    fn on_notification(&mut self, what: Node3DNotification) {
        if what == Node3DNotification::PREDELETE && !Os::singleton().is_debug_build() {
            let world = self.base_mut();
            quietly(|| {
                for child in world.get_children().iter_shared() {
                    child.free();
                }
            });
        }
    }
}

#[godot_api]
impl ZappyWorld {
    /// Forget everything: the game has changed, or time has gone back.
    #[signal]
    fn world_reset();
    /// The map's size is known.
    #[signal]
    fn map_initialized(width: i64, height: i64);
    /// A tile's counts of food and of the six stones, in protocol order.
    #[signal]
    fn tile_updated(x: i64, y: i64, q0: i64, q1: i64, q2: i64, q3: i64, q4: i64, q5: i64, q6: i64);
    /// A team has appeared.
    #[signal]
    fn team_registered(name: GString);
    /// A player has joined. Orientation is 1 to 4 for north, east, south and west.
    #[signal]
    fn player_spawned(id: i64, x: i64, y: i64, orientation: i64, level: i64, team: GString);
    /// A player has moved or turned.
    #[signal]
    fn player_moved(id: i64, x: i64, y: i64, orientation: i64);
    /// A player's level has changed.
    #[signal]
    fn player_leveled(id: i64, level: i64);
    /// What a player holds has changed.
    #[signal]
    fn player_inventory_updated(
        id: i64,
        x: i64,
        y: i64,
        q0: i64,
        q1: i64,
        q2: i64,
        q3: i64,
        q4: i64,
        q5: i64,
        q6: i64,
    );
    /// A player has starved or left.
    #[signal]
    fn player_died(id: i64);
    /// An egg is on the map. A starting egg's player is -1.
    #[signal]
    fn egg_laid(egg_id: i64, player_id: i64, x: i64, y: i64);
    /// An egg has hatched or been destroyed.
    #[signal]
    fn egg_removed(egg_id: i64);
    /// A ritual has begun, among players who are at this level.
    #[signal]
    fn incantation_started(x: i64, y: i64, level: i64, ids: PackedInt64Array);
    /// A ritual has ended: 1 in success, 0 otherwise.
    #[signal]
    fn incantation_ended(x: i64, y: i64, result: i64);
    /// A player's latest broadcast. Bots write it, so show it as plain text.
    #[signal]
    fn broadcast(id: i64, message: GString);
    /// The time unit, in ticks a second.
    #[signal]
    fn time_updated(t: i64);
    /// Text from the server.
    #[signal]
    fn server_message(message: GString);
    /// A team has won.
    #[signal]
    fn game_over(team: GString);
    /// A server or a file has failed, and why.
    #[signal]
    fn connection_error(message: GString);
    /// Something has changed. The built-in nodes draw from this.
    #[signal]
    fn frame_ready(frame: Gd<Frame>);
    /// The viewer is starting. [ZappyConnection] answers with the user's settings.
    #[signal]
    fn starting(startup: Gd<Startup>);

    #[func]
    fn _on_reported(&self, mut reports: Gd<Reports>) {
        let mut app = self.app.borrow_mut();
        for report in reports.bind_mut().list.drain(..) {
            app.receive(report);
        }
    }

    /// Starts watching a server, waiting for it if need be, and closes any menu.
    #[func]
    pub fn connect_to_server(&self, host: GString, port: i64) {
        commands::send(Command::Connect {
            host: host.to_string(),
            port: port.to_string(),
        });
    }

    /// Opens a recording, a plain log or a grid game.
    #[func]
    pub fn open_file(&self, path: GString) {
        commands::send(Command::Open {
            path: path.to_string().into(),
            game: None,
        });
    }

    /// Pauses just after a line of the game, counted from 1.
    #[func]
    pub fn seek_to_line(&self, line: u32) {
        commands::send(Command::Transport(Transport::Line(line)));
    }

    /// Selects a living player and brings the camera to it. Any other id clears the selection.
    #[func]
    pub fn select_player(&self, id: i64) {
        let life = self.life_of(id);
        commands::send(Command::Select(life.map(Selection::Player)));
    }

    /// Does what the button or key of that name does, such as "play_pause". Returns whether the name is known.
    #[func]
    pub fn run_action(&self, name: GString) -> bool {
        let Some(action) = app::Action::named(&name.to_string()) else {
            return false;
        };
        commands::send(action.command.clone());
        true
    }
}

impl ZappyWorld {
    /// Lends the viewer's state, for reading.
    pub fn app(&self) -> Ref<'_, App> {
        self.app.borrow()
    }

    /// Has the connection set itself up, and returns the settings that it read.
    fn start_connection(&mut self, launch: &Launch) -> Settings {
        let is_rendering = launch.render.is_some();
        let mut folders = Folders::of_user();
        if !self.record_games {
            folders.recordings = None;
        }
        // A render must look the same for every user.
        if is_rendering {
            folders.config = None;
        }
        let options = DriverOptions {
            folders,
            is_passive: launch.passive,
            overlay_port: launch.overlay_port,
            templates: launch.templates.clone().map(Into::into),
            waits_for_files: is_rendering,
            web: launch.web.clone(),
            page: None,
            opened_folder: launch.folder.clone().map(Into::into),
        };
        let startup = Gd::from_object(Startup {
            options,
            settings: Settings::default(),
        });
        self.signals().starting().emit(&startup);
        startup.bind().settings.clone()
    }

    fn life_of(&self, id: i64) -> Option<world::Life> {
        let id = world::PlayerId(id.try_into().ok()?);
        Some(self.app().playback()?.world().player(id)?.life)
    }

    /// Hands the app the frame's commands, lets time pass, and tells every listener what has changed.
    fn step(&mut self, seconds: f64) {
        let mut app = self.app.borrow_mut();
        for command in commands::take() {
            app.handle(command);
        }
        let changes = app.update(seconds);
        let window_requests = app.take_window_requests();
        let system_requests = app.take_system_requests();
        // Listeners borrow the app too.
        drop(app);
        if changes.is_empty() && window_requests.is_empty() && system_requests.is_empty() {
            return;
        }
        if changes.intersects(Changes::PICTURE | Changes::GAME) {
            self.announce_game();
        }
        for request in &window_requests {
            if let WindowRequest::ConnectionError(message) = request {
                self.signals().connection_error().emit(&text(message));
            }
        }
        let frame = Gd::from_object(Frame {
            app: Rc::clone(&self.app),
            changes,
            window_requests,
            system_requests,
        });
        self.signals().frame_ready().emit(&frame);
    }

    /// Emits the signals that say how the game differs from the last frame's.
    fn announce_game(&mut self) {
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

/// Reads what the command asked the window to do. If that fails, the start menu says why.
fn read_launch() -> Launch {
    match Launch::from_environment() {
        Ok(launch) => launch,
        Err(error) => {
            let notice = format!("{} is not understood: {error}", launch::VARIABLE);
            commands::send(Command::Notify(notice));
            Launch::default()
        }
    }
}

fn has_software_renderer() -> bool {
    let adapter = RenderingServer::singleton().get_video_adapter_name();
    let adapter = adapter.to_string().to_lowercase();
    SOFTWARE_RENDERERS.iter().any(|name| adapter.contains(name))
}
