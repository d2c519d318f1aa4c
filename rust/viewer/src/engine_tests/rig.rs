//! A fresh viewer, and a user's hands and eyes.

use std::io::Write;
use std::time::{Duration, Instant};

use demo::{Config, Dialect, Server};
use godot::classes::{Input, InputEventKey, InputEventMouseButton, InputEventMouseMotion, Window};
use godot::global::{Key, MouseButton};
use godot::prelude::*;

use crate::widgets::Sheet;
use crate::zappy_world::ZappyWorld;

const PATIENCE: Duration = Duration::from_secs(60);

pub struct Rig {
    pub world: Gd<ZappyWorld>,
    pub window: Gd<Window>,
    files: Vec<tempfile::NamedTempFile>,
}

impl Rig {
    pub async fn new(node: &Gd<Node>) -> Self {
        // Each test starts from the default settings.
        app::Folders::of_user()
            .config
            .into_iter()
            .for_each(|folder| drop(std::fs::remove_file(folder.join("settings.json"))));
        let (mut window, world) = (
            node.get_window().unwrap(),
            load::<PackedScene>("res://scenes/world.tscn").instantiate_as(),
        );
        window.set_size(Vector2i::new(1280, 720));
        window.add_child(&world);
        let rig = Self {
            world,
            window,
            files: Vec::new(),
        };
        rig.frames(3).await;
        rig
    }

    pub async fn frames(&self, count: u32) {
        for _ in 0..count {
            self.window
                .get_tree()
                .signals()
                .process_frame()
                .to_future()
                .await;
        }
    }

    pub async fn until(&self, what: &str, done: impl Fn(&app::App) -> bool) {
        let started = Instant::now();
        while !done(&self.world.bind().app()) {
            assert!(started.elapsed() < PATIENCE, "gave up waiting until {what}");
            self.frames(1).await;
        }
        self.frames(2).await;
    }

    /// The first node of that name, or below the first of several names parted by `/`.
    pub fn node<T: Inherits<Node>>(&self, path: &str) -> Gd<T> {
        let find = |node: Gd<Node>, name| {
            node.find_child_ex(name)
                .owned(false)
                .done()
                .unwrap_or_else(|| panic!("no node {path}"))
        };
        path.split('/')
            .fold(self.world.clone().upcast(), find)
            .cast()
    }

    pub fn words(&self, panel: &str) -> String {
        self.node::<Sheet>(&format!("{panel}/Sheet"))
            .bind()
            .easel
            .words()
    }

    pub async fn act(&self, action: &str) {
        assert!(self.world.bind().run_action(action.into()));
        self.frames(3).await;
    }

    /// Opens a log and waits, paused at its start, until it is read.
    pub async fn open(&mut self, log: &[u8]) {
        let mut file = tempfile::NamedTempFile::new().unwrap();
        file.write_all(log).unwrap();
        self.open_path(file.path().to_str().unwrap()).await;
        self.files.push(file);
    }

    pub async fn open_path(&self, path: &str) {
        self.world.bind().open_file(path.into());
        self.frames(2).await;
        self.until("the file is read", |app| {
            app.game().is_some() && app.loading_progress().is_none()
        })
        .await;
        self.world.bind().seek_to_line(1);
        self.act("to_start").await;
    }

    pub async fn click(&self, at: Vector2) {
        let mut motion = InputEventMouseMotion::new_gd();
        motion.set_position(at);
        Input::singleton().parse_input_event(&motion);
        self.press(at, MouseButton::LEFT).await;
    }

    pub async fn click_on(&self, path: &str) {
        self.click(
            self.node::<godot::classes::Control>(path)
                .get_global_rect()
                .center(),
        )
        .await;
    }

    pub async fn press(&self, at: Vector2, button: MouseButton) {
        for pressed in [true, false] {
            let mut event = InputEventMouseButton::new_gd();
            event.set_position(at);
            event.set_button_index(button);
            event.set_pressed(pressed);
            Input::singleton().parse_input_event(&event);
        }
        self.frames(4).await;
    }

    pub async fn key(&self, key: Key) {
        for pressed in [true, false] {
            let mut event = InputEventKey::new_gd();
            event.set_keycode(key);
            event.set_physical_keycode(key);
            event.set_unicode(
                u8::try_from(key.ord()).map_or(0, |ascii| ascii.to_ascii_lowercase().into()),
            );
            event.set_pressed(pressed);
            Input::singleton().parse_input_event(&event);
            self.frames(2).await;
        }
    }

    pub async fn type_in(&self, text: &str) {
        for letter in text.to_ascii_uppercase().bytes() {
            self.key(Key::from_ord(letter.into())).await;
        }
    }
}

impl Drop for Rig {
    fn drop(&mut self) {
        // At once, or it would take the next test's commands.
        self.window.remove_child(&self.world);
        self.world.queue_free();
    }
}

/// A whole demo game as a plain log.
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
