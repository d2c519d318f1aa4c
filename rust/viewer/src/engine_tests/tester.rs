//! A fresh viewer for one test, and the means to use it as a user does.

use std::io::Write;
use std::net::{TcpListener, TcpStream};
use std::time::{Duration, Instant};

use demo::{Config, Dialect, Server};
use godot::classes::{
    Control, Input, InputEventKey, InputEventMouseButton, InputEventMouseMotion, ResourceLoader,
    Window,
};
use godot::global::{Key, MouseButton, MouseButtonMask};
use godot::prelude::*;

use crate::widgets::RowList;
use crate::zappy_world::ZappyWorld;

/// How long a test waits for anything before it fails.
const TIMEOUT: Duration = Duration::from_secs(60);
const WINDOW_SIZE: Vector2i = Vector2i::new(1280, 720);

/// A greeting and a map with two players: #7 of red at (3, 2), and #8 of blue.
pub const SMALL_GAME: &[u8] =
    b"WELCOME\nmsz 6 6\nsgt 20\ntna red\ntna blue\nbct 1 1 2 0 0 0 0 0 0\n\
    pnw #7 3 2 2 4 red\npin #7 3 2 12 0 0 5 0 0 0\npnw #8 0 5 1 1 blue\n";

/// Owns a viewer, sends it input, and reads what it shows.
pub struct Tester {
    /// The root of the viewer's scene.
    pub world: Gd<ZappyWorld>,
    /// The window that the viewer is in.
    pub window: Gd<Window>,
    /// The logs that have been opened, which are deleted with the tester.
    files: Vec<tempfile::NamedTempFile>,
}

impl Tester {
    /// Starts a viewer with the default settings, in the window that holds `node`.
    pub async fn new(node: &Gd<Node>) -> Self {
        Self::with_world(node, new_world()).await
    }

    /// Starts this world, which a test may have edited as a user of the editor would.
    pub async fn with_world(node: &Gd<Node>, world: Gd<ZappyWorld>) -> Self {
        if let Some(folder) = desktop::Folders::of_user().config {
            let settings = folder.join("settings.json");
            if settings.exists() {
                std::fs::remove_file(settings).unwrap();
            }
        }
        let mut window = node.get_window().unwrap();
        window.set_size(WINDOW_SIZE);

        window.add_child(&world);
        let tester = Self {
            world,
            window,
            files: Vec::new(),
        };
        tester.frames(3).await;
        tester
    }

    /// Ends this viewer, and starts another world in its place.
    pub async fn restart(self, world: Gd<ZappyWorld>) -> Self {
        let window = self.window.clone().upcast();
        drop(self);
        Self::with_world(&window, world).await
    }

    /// Lets some frames pass.
    pub async fn frames(&self, count: u32) {
        for _ in 0..count {
            let tree = self.window.get_tree();
            tree.signals().process_frame().to_future().await;
        }
    }

    /// Lets frames pass until `done` holds, and then until the panels show it.
    pub async fn until(&self, what: &str, mut done: impl FnMut(&app::App) -> bool) {
        let started = Instant::now();
        while !done(&self.world.bind().app()) {
            assert!(started.elapsed() < TIMEOUT, "gave up waiting until {what}");
            self.frames(1).await;
        }
        self.frames(2).await;
    }

    /// Waits for the camera to stop.
    pub async fn until_camera_rests(&self) {
        self.until("the camera rests", |app| !app.camera().is_moving())
            .await;
    }

    /// Finds the first node of a name, at any depth. `A/B` is the first `B` below the first `A`.
    pub fn node<T: Inherits<Node>>(&self, path: &str) -> Gd<T> {
        let mut node = self.world.clone().upcast::<Node>();
        for name in path.split('/') {
            let Some(found) = node.find_child_ex(name).owned(false).done() else {
                panic!("there is no node {path}");
            };
            node = found;
        }
        node.cast()
    }

    /// Gives a control's place in the window.
    pub fn rect(&self, path: &str) -> Rect2 {
        self.node::<Control>(path).get_global_rect()
    }

    /// Says whether a control is on show.
    pub fn shows(&self, path: &str) -> bool {
        self.node::<Control>(path).is_visible_in_tree()
    }

    /// Reads the words that a panel's list shows.
    pub fn words(&self, panel: &str) -> String {
        let list = self.node::<RowList>(&format!("{panel}/List"));
        list.bind().renderer.words()
    }

    /// Does what the button or key of that name does.
    pub async fn act(&self, action: &str) {
        assert!(self.world.bind().run_action(action.into()));
        self.frames(3).await;
    }

    /// Opens a log and waits, paused at its start, until it is read.
    pub async fn open(&mut self, log: &[u8]) {
        let mut file = tempfile::NamedTempFile::new().unwrap();
        file.write_all(log).unwrap();
        let path = file.path().to_str().unwrap();
        self.world.bind().open_file(path.into());
        self.files.push(file);
        self.frames(2).await;
        self.until("the file is read", |app| {
            app.game().is_some() && app.loading_progress().is_none()
        })
        .await;
        // Seeking to a line pauses.
        self.world.bind().seek_to_line(1);
        self.act("to_start").await;
    }

    /// Moves the pointer, with no button down.
    pub async fn point_at(&self, at: Vector2) {
        send_motion(at, MouseButtonMask::default());
        self.frames(3).await;
    }

    /// Moves the pointer and clicks.
    pub async fn click(&self, at: Vector2) {
        send_motion(at, MouseButtonMask::default());
        self.press(at, MouseButton::LEFT).await;
    }

    /// Clicks in the middle of a control.
    pub async fn click_on(&self, path: &str) {
        self.click(self.rect(path).center()).await;
    }

    /// Presses and releases a button of the mouse, or turns its wheel by a notch.
    pub async fn press(&self, at: Vector2, button: MouseButton) {
        send_press(at, button);
        send_release(at, button);
        self.frames(4).await;
    }

    /// Drags with the left button from one point to another, and lets go there.
    pub async fn drag(&self, from: Vector2, to: Vector2) {
        self.point_at(from).await;
        send_press(from, MouseButton::LEFT);
        for share in [0.5, 1.0] {
            send_motion(from.lerp(to, share), MouseButtonMask::LEFT);
            self.frames(2).await;
        }
        send_release(to, MouseButton::LEFT);
        self.frames(3).await;
    }

    /// Presses and releases a key of a QWERTY keyboard.
    pub async fn key(&self, key: Key) {
        let mut event = InputEventKey::new_gd();
        event.set_keycode(key);
        event.set_physical_keycode(key);
        if let Ok(ascii) = u8::try_from(key.ord()) {
            event.set_unicode(ascii.to_ascii_lowercase().into());
        }
        self.tap(&event).await;
    }

    /// Presses and releases the key that an event describes.
    pub async fn tap(&self, key: &Gd<InputEventKey>) {
        for pressed in [true, false] {
            let mut event = key.duplicate_resource();
            event.set_pressed(pressed);
            Input::singleton().parse_input_event(&event);
            self.frames(2).await;
        }
    }

    /// Types letters, digits and spaces.
    pub async fn type_in(&self, text: &str) {
        for letter in text.to_ascii_uppercase().bytes() {
            self.key(Key::from_ord(letter.into())).await;
        }
    }
}

impl Drop for Tester {
    fn drop(&mut self) {
        // The viewer leaves the tree at once, or it would take the next test's input.
        self.window.remove_child(&self.world);
        self.world.queue_free();
    }
}

fn send_motion(at: Vector2, buttons: MouseButtonMask) {
    let mut motion = InputEventMouseMotion::new_gd();
    motion.set_position(at);
    motion.set_button_mask(buttons);
    Input::singleton().parse_input_event(&motion);
}

fn button_event(at: Vector2, button: MouseButton) -> Gd<InputEventMouseButton> {
    let mut event = InputEventMouseButton::new_gd();
    event.set_position(at);
    event.set_button_index(button);
    event
}

fn send_press(at: Vector2, button: MouseButton) {
    let mut event = button_event(at, button);
    event.set_pressed(true);
    Input::singleton().parse_input_event(&event);
}

fn send_release(at: Vector2, button: MouseButton) {
    Input::singleton().parse_input_event(&button_event(at, button));
}

/// Makes the viewer's scene, outside the tree.
pub fn new_world() -> Gd<ZappyWorld> {
    load::<PackedScene>("res://scenes/world.tscn").instantiate_as()
}

/// Lists the path of every scene of the project.
pub fn scene_paths() -> Vec<String> {
    let mut folders = vec!["res://scenes/".to_owned()];
    let mut scenes = Vec::new();
    while let Some(folder) = folders.pop() {
        for name in ResourceLoader::singleton()
            .list_directory(&folder)
            .as_slice()
        {
            let path = format!("{folder}{name}");
            if path.ends_with('/') {
                folders.push(path);
            } else if path.ends_with(".tscn") {
                scenes.push(path);
            }
        }
    }
    scenes
}

/// Lists a node and all the nodes below it.
pub fn subtree(root: &Gd<Node>) -> Vec<Gd<Node>> {
    let mut nodes = vec![root.clone()];
    nodes.extend(root.find_children_ex("*").owned(false).done().iter_shared());
    nodes
}

/// Plays a whole demo game, and returns it as a plain log.
pub fn demo_log(seed: u64) -> Vec<u8> {
    let mut log = Vec::new();
    Server::play(
        Config::new(12, 24, seed),
        Dialect::REFERENCE_2025,
        20_000,
        |_, _, bytes| log.extend_from_slice(bytes),
    );
    log
}

/// Waits for the viewer to connect to a test's own server, and sends it some lines.
pub async fn serve(tester: &Tester, listener: &TcpListener, lines: &[u8]) -> TcpStream {
    listener.set_nonblocking(true).unwrap();
    let mut accepted = None;
    tester
        .until("the viewer connects", |_| {
            accepted = listener.accept().ok();
            accepted.is_some()
        })
        .await;
    let (mut stream, _address) = accepted.unwrap();
    // On some systems a stream inherits the listener's mode.
    stream.set_nonblocking(false).unwrap();
    stream.write_all(lines).unwrap();
    stream
}

/// Starts a server, has the viewer watch it, and waits until its game is on show.
pub async fn watch_live(tester: &Tester, lines: &[u8]) -> TcpStream {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = listener.local_addr().unwrap().port();
    let host = "127.0.0.1".into();
    tester.world.bind().connect_to_server(host, port.into());
    let stream = serve(tester, &listener, lines).await;
    tester.until("the game shows", app::App::shows_zappy).await;
    stream
}
