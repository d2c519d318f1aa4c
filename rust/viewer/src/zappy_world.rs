//! The root node, which owns the app and offers scripts its signals and methods.

#![expect(
    clippy::too_many_arguments,
    reason = "signals carry the seven resource counts as plain integers"
)]

mod announcing;
mod starting;

use std::cell::{Ref, RefCell};
use std::rc::Rc;

use app::{App, Changes, Command, Selection, SignalTracker};
use godot::classes::Engine;
use godot::classes::notify::Node3DNotification;
use godot::prelude::*;
use history::Transport;
use launch::Render;

use crate::commands::ZappyCommand;
use crate::connection::{Reports, Requests, Startup};
use crate::false_alarms::without_false_alarms;
use crate::render_job::RenderJob;
use crate::sample::Sample;
use crate::view::ZappyView;

/// The camera reaches any goal within this time.
const SECONDS_OF_ANY_GLIDE: f64 = 2.0;

/// The root of the viewer. It owns the playhead, and its signals report the game there.
///
/// The signals that carry a [ZappyView] each say that one part of the window is out of date, once a frame at most.
/// Connect a panel to those that it needs, and have it ask the view.
///
/// The others report single changes in the game, at most once a frame for each tile or player, and cost nothing while
/// nobody listens. Going back in time emits [signal world_reset] and announces everything again, so a listener
/// that mirrors them is always right. What the server has not told is -1 for a place, 0 for a number and empty for a name.
#[derive(GodotClass)]
#[class(tool, init, base = Node3D)]
pub struct ZappyWorld {
    /// Whether games watched live are recorded into the user's data folder.
    #[export]
    #[init(val = true)]
    record_games: bool,
    /// Answers questions about the game at the playhead.
    #[var(no_set, usage_flags = [SCRIPT_VARIABLE])]
    #[init(val = ZappyView::new_gd())]
    view: Gd<ZappyView>,
    /// What to show in place of a real game. It is set before the node enters the tree.
    pub sample: Option<Sample>,
    app: Rc<RefCell<App>>,
    /// Commands wait here for the next frame, so that a node may send one while it is being told of this one.
    commands: RefCell<Vec<Command>>,
    signal_tracker: SignalTracker,
    /// What to render, until its file has been read.
    render_to_begin: Option<Render>,
    render: Option<RenderJob>,
    base: Base<Node3D>,
}

#[godot_api]
impl INode3D for ZappyWorld {
    fn ready(&mut self) {
        // The scene that is being edited must stay as it is. The editor's preview runs a copy of it.
        if Engine::singleton().is_editor_hint() && self.sample.is_none() {
            self.base_mut().set_process(false);
            return;
        }
        self.view.bind_mut().app = Rc::clone(&self.app);
        self.start();
        // Once now, so that the panels are laid out before the first picture.
        self.step(0.0);
    }

    fn process(&mut self, delta: f64) {
        // By the first frame, the connection has read the whole of a render's file.
        if let Some(render) = self.render_to_begin.take() {
            self.step(0.0);
            self.render = Some(RenderJob::begin(render, &mut self.app.borrow_mut()));
        }
        // The editor's preview is a still, in which the camera should be at its goal at once.
        if Engine::singleton().is_editor_hint() {
            self.step(SECONDS_OF_ANY_GLIDE);
            return;
        }
        self.step(delta);
        if let Some(viewport) = self.base().get_viewport()
            && let Some(render) = &mut self.render
            && let Some(status) = render.after_frame(&mut self.app.borrow_mut(), &viewport)
        {
            viewport.get_tree().quit_ex().exit_code(status).done();
        }
    }

    fn exit_tree(&mut self) {
        // Lets go of the games, even while a listener still holds the view.
        self.app.take();
    }

    /// The children are freed here, and not by the engine a moment later, so that its false alarms can be left out.
    fn on_notification(&mut self, what: Node3DNotification) {
        if what == Node3DNotification::PREDELETE && !Engine::singleton().is_editor_hint() {
            let world = self.base_mut();
            without_false_alarms(|| {
                for child in world.get_children().iter_shared() {
                    child.free();
                }
            });
        }
    }
}

#[godot_api]
impl ZappyWorld {
    /// Another game is on the board, or none, or the board has another style.
    #[signal]
    fn game_changed(view: Gd<ZappyView>);
    /// One of the user's settings has changed.
    #[signal]
    fn settings_changed(view: Gd<ZappyView>);
    /// Another menu is on top, or none.
    #[signal]
    fn menu_changed(view: Gd<ZappyView>);
    /// Another tab of the side panel is open, or none.
    #[signal]
    fn tab_changed(view: Gd<ZappyView>);
    /// The user has selected something else, or nothing.
    #[signal]
    fn selection_changed(view: Gd<ZappyView>);
    /// Something else is open, possible or switched on, which buttons should show.
    #[signal]
    fn controls_changed(view: Gd<ZappyView>);
    /// The camera has moved.
    #[signal]
    fn camera_moved(view: Gd<ZappyView>);
    /// What lies on the tiles has changed.
    #[signal]
    fn tiles_changed(view: Gd<ZappyView>);
    /// The colours that are laid over the ground have changed, such as those of a heat map.
    #[signal]
    fn tint_changed(view: Gd<ZappyView>);
    /// Something on the board looks different. While a game plays, this comes with every frame.
    #[signal]
    fn picture_changed(view: Gd<ZappyView>);
    /// What the panels say may have changed. While a game plays, this comes ten times a second.
    #[signal]
    fn panels_changed(view: Gd<ZappyView>);
    /// The last signal of a frame in which anything has changed.
    #[signal]
    fn frame_ready(view: Gd<ZappyView>);

    /// The viewer is starting. [ZappyConnection] answers with the user's settings.
    #[signal]
    fn starting(startup: Gd<Startup>);
    /// The viewer needs a socket, a file or a thread. [ZappyConnection] sees to that.
    #[signal]
    fn system_requested(requests: Gd<Requests>);
    /// A rare event should be heard. The volume is the user's setting, from 0 to 1.
    #[signal]
    fn sound_requested(cue: GString, volume: f32);
    /// The user wants to choose a file to open.
    #[signal]
    fn file_requested();
    /// The user wants to choose where a copy of a game is saved.
    #[signal]
    fn copy_path_requested(suggested_name: GString);
    /// The user wants to choose where a game is saved as a web page.
    #[signal]
    fn page_path_requested(suggested_name: GString);
    /// A grid game asks for a window of this size, in the screen's own pixels.
    #[signal]
    fn resize_requested(pixels: Vector2);
    /// The user wants to type a search of the log.
    #[signal]
    fn search_requested();
    /// The user has copied text, which belongs on the clipboard.
    #[signal]
    fn text_copied(text: GString);
    /// A click on the board hit this player, or missed: then the id is -1.
    #[signal]
    fn board_clicked(id: i64);
    /// The user wants to close the window.
    #[signal]
    fn quit_requested();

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

    /// Takes what the user did. Every node's commands end here.
    #[func]
    fn _on_command(&self, command: Gd<ZappyCommand>) {
        self.queue(command.bind().command.clone());
    }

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
        self.queue(Command::Connect {
            host: host.to_string(),
            port: port.to_string(),
        });
    }

    /// Opens a recording, a plain log or a grid game.
    #[func]
    pub fn open_file(&self, path: GString) {
        self.queue(Command::Open {
            path: path.to_string().into(),
            game: None,
        });
    }

    /// Pauses just after a line of the game, counted from 1.
    #[func]
    pub fn seek_to_line(&self, line: u32) {
        self.queue(Command::Transport(Transport::Line(line)));
    }

    /// Selects a living player and brings the camera to it. Any other id clears the selection.
    #[func]
    pub fn select_player(&self, id: i64) {
        let life = self.life_of(id);
        self.queue(Command::Select(life.map(Selection::Player)));
    }

    /// Does what the button or key of that name does, such as "play_pause". Returns whether the name is known.
    #[func]
    pub fn run_action(&self, name: GString) -> bool {
        let Some(action) = app::Action::named(&name.to_string()) else {
            return false;
        };
        self.queue(action.command.clone());
        true
    }
}

impl ZappyWorld {
    /// Lends the viewer's state, for reading.
    pub fn app(&self) -> Ref<'_, App> {
        self.app.borrow()
    }

    /// Has a command carried out in the next frame.
    pub fn queue(&self, command: Command) {
        self.commands.borrow_mut().push(command);
    }

    fn life_of(&self, id: i64) -> Option<world::Life> {
        let id = world::PlayerId(id.try_into().ok()?);
        Some(self.app().playback()?.world().player(id)?.life)
    }

    /// Hands the app the frame's commands, lets time pass, and tells every listener what has changed.
    fn step(&mut self, seconds: f64) {
        let mut app = self.app.borrow_mut();
        for command in self.commands.take() {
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
        self.view.bind_mut().frame += 1;
        if !system_requests.is_empty() {
            let requests = Gd::from_object(Requests {
                list: system_requests,
            });
            self.signals().system_requested().emit(&requests);
        }
        if changes.intersects(Changes::PICTURE | Changes::GAME) {
            self.announce_game();
        }
        self.announce_changes(changes);
        for request in window_requests {
            self.announce_request(request);
        }
        let view = self.view.clone();
        self.signals().frame_ready().emit(&view);
    }
}
