//! The app with all that drives it and shows it, and the work of one frame.

use std::rc::Rc;

use app::gamepad::Gamepad;
use app::{App, Changes, Command, Options};
use wasm_bindgen::JsValue;

use crate::address::Address;
use crate::board::{Board, Surface};
use crate::driver::Driver;
use crate::hud::Hud;
use crate::input::Keyboard;
use crate::resources::Resources;
use crate::system::System;
use crate::{commands, dom, input};

/// A tab that is out of sight gets no frames. On its return, no more time than this has passed.
const LONGEST_FRAME_SECONDS: f64 = 1.0;

/// How long a frame may spend on reading, while there is a game to watch.
const READING_MILLIS: f64 = 20.0;
/// The same while the user waits for a game, or for the moment that the address names.
const HURRIED_READING_MILLIS: f64 = 100.0;

/// The name under which the browser's timeline notes the first picture of a game.
const FIRST_PICTURE_MARK: &str = "first-picture";

/// The whole page.
pub struct Page {
    app: App,
    driver: Driver,
    address: Address,
    keyboard: Keyboard,
    gamepad: Gamepad,
    system: System,
    board: Board,
    hud: Hud,
    /// When the last frame ran, in the milliseconds of [`dom::now`].
    last_frame_at: f64,
    has_shown_a_game: bool,
}

impl Page {
    /// Sets everything up, and begins to bring the game that the page was made for.
    pub fn new(resources: Rc<Resources>) -> Result<Self, JsValue> {
        let surface = Surface::plain();
        let options = Options {
            // A visitor only watches.
            is_passive: true,
            has_software_renderer: surface.as_ref().is_some_and(Surface::is_software),
            system_language: System::language(),
            ..Options::default()
        };
        let mut app = App::new(options, System::load_settings());
        let address = Address::new();
        let driver = Driver::start(&mut app, address.wanted_game())?;
        input::listen_to_board();
        Ok(Self {
            app,
            driver,
            address,
            keyboard: Keyboard::new(Rc::clone(&resources)),
            gamepad: Gamepad::default(),
            system: System::new(Rc::clone(&resources)),
            board: Board::new(surface, Rc::clone(&resources)),
            hud: Hud::new(&resources),
            last_frame_at: dom::now(),
            has_shown_a_game: false,
        })
    }

    /// Takes in what has arrived and what the user has done, lets time pass, and shows the result.
    pub fn run_frame(&mut self) {
        let now = dom::now();
        let seconds = ((now - self.last_frame_at) / 1000.0).min(LONGEST_FRAME_SECONDS);
        self.last_frame_at = now;

        self.bring_games();
        self.keyboard.move_camera(seconds as f32);
        input::poll_gamepad(&mut self.gamepad, &self.app, seconds as f32);
        for command in commands::take() {
            self.app.handle(command);
        }
        let mut changes = self.app.update(seconds);
        self.hud.show(&self.app, changes);

        // The panels have now taken their room, which the board must be framed beside.
        if let Some(screen) = self.hud.new_screen(&self.app) {
            self.app.handle(screen);
            self.app.handle(Command::Refresh);
            let more_changes = self.app.update(0.0);
            self.hud.show(&self.app, more_changes);
            changes |= more_changes;
        }
        self.board.show(&self.app, changes);

        for request in self.app.take_window_requests() {
            self.system.carry_out(request, &self.app, &self.driver);
        }
        self.system.follow_fullscreen(&self.app);
        self.address.write(&self.app);
        self.mark_first_picture(changes);
    }

    fn bring_games(&mut self) {
        let is_user_waiting = self.app.game().is_none() || self.address.is_waiting();
        let millis = if is_user_waiting {
            HURRIED_READING_MILLIS
        } else {
            READING_MILLIS
        };
        self.driver.work(&mut self.app, dom::now() + millis);
        if self.driver.has_caught_up() {
            self.address
                .go_to_wanted_moment(&mut self.app, &self.driver);
        }
    }

    fn mark_first_picture(&mut self, changes: Changes) {
        if self.has_shown_a_game || self.app.game().is_none() || changes.is_empty() {
            return;
        }
        self.has_shown_a_game = true;
        if let Some(performance) = dom::window().performance() {
            // Only a benchmark would miss the mark.
            let _ = performance.mark(FIRST_PICTURE_MARK);
        }
    }
}
