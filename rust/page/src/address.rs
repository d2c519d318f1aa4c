//! Keeps the moment and the selection in the page's address, after its `#`.

use std::cell::Cell;
use std::rc::Rc;

use app::{App, Bookmark, Command};
use wasm_bindgen::JsValue;
use web_sys::Event;

use crate::dom;
use crate::driver::Driver;

/// Browsers refuse a page that changes its address much more often than this.
const MILLIS_BETWEEN_WRITES: f64 = 400.0;

/// The link between the address and the app.
pub struct Address {
    /// What the address asked for, until the game has been read that far.
    wanted: Rc<Cell<Option<Bookmark>>>,
    written: Bookmark,
    next_write_at: f64,
}

impl Address {
    /// Reads the address, and goes on doing so whenever the user changes it.
    pub fn new() -> Self {
        let wanted = Rc::new(Cell::new(read()));
        let on_change = Rc::clone(&wanted);
        dom::listen(&dom::window(), "hashchange", move |_: &Event| {
            on_change.set(read());
        });
        Self {
            wanted,
            written: Bookmark::default(),
            next_write_at: 0.0,
        }
    }

    /// Returns which of a file's games the address asks for.
    pub fn wanted_game(&self) -> Option<usize> {
        self.wanted.get()?.game
    }

    /// Returns whether the address names a moment that is not on show yet.
    pub fn is_waiting(&self) -> bool {
        self.wanted.get().is_some()
    }

    /// Brings the app to what the address has asked for. The game must have been read by now.
    pub fn go_to_wanted_moment(&mut self, app: &mut App, driver: &Driver) {
        let Some(bookmark) = self.wanted.get() else {
            return;
        };
        let Some(game) = app.game() else {
            return;
        };
        let is_another_game = bookmark
            .game
            .is_some_and(|number| number != game.history().start.number);
        if is_another_game && let Some(name) = driver.file_name() {
            app.handle(Command::Open {
                path: name.into(),
                game: bookmark.game,
            });
            return;
        }
        self.wanted.set(None);
        for command in bookmark.commands(game) {
            app.handle(command);
        }
    }

    /// Writes what the app shows into the address, without adding to the browser's history.
    pub fn write(&mut self, app: &App) {
        if self.is_waiting() || dom::now() < self.next_write_at {
            return;
        }
        let bookmark = Bookmark::of(app);
        if bookmark == self.written {
            return;
        }
        self.written = bookmark;
        self.next_write_at = dom::now() + MILLIS_BETWEEN_WRITES;
        if let Ok(history) = dom::window().history() {
            // A page inside another program's preview may have no address to change.
            let _ =
                history.replace_state_with_url(&JsValue::NULL, "", Some(&format!("#{bookmark}")));
        }
    }
}

fn read() -> Option<Bookmark> {
    let fragment = dom::window().location().hash().ok()?;
    let bookmark = Bookmark::parse(fragment.trim_start_matches('#'));
    (bookmark != Bookmark::default()).then_some(bookmark)
}
