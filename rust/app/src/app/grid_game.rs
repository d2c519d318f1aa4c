//! What is particular to a grid game: its view, its drawings, and the input that goes to its program.

use std::collections::BTreeSet;

use geometry::{Bounds, Canvas, Vec2};
use history::Mode;
use overlay::{Button, Config, Input, InputKinds, KeyAction, KeyStroke, Modifiers, Zone};
use words::tr;

use super::App;
use crate::panels;
use crate::{Changes, SystemRequest, WindowRequest};

/// The room that a window needs round a board for its panels, in interface pixels.
const ROOM_FOR_PANELS: Vec2 = Vec2::new(96.0, 200.0);

/// How the user and the program of a live grid game stand with each other.
#[derive(Debug, Default)]
pub(super) struct GridInput {
    /// What the program has asked for.
    wanted: InputKinds,
    /// Whether the user has taken the keyboard back for the viewer's own keys.
    is_keyboard_taken_back: bool,
    /// The keys whose press the program was told of, and whose release it is owed.
    held_keys: BTreeSet<String>,
}

/// What has been made of a grid game's config.
#[derive(Debug)]
pub(super) struct GridView {
    /// How many of the screen's pixels make one interface pixel.
    pub screen_scale: f32,
    /// The config that the window's size was last suited to.
    config: Config,
}

impl Default for GridView {
    fn default() -> Self {
        Self {
            screen_scale: 1.0,
            config: Config::default(),
        }
    }
}

/// Returns whether a key stays the viewer's while a game has the keyboard: Esc, the function keys,
/// and Ctrl+Q.
pub fn is_viewers_key(stroke: &KeyStroke) -> bool {
    let number = stroke.key.strip_prefix('f').unwrap_or_default();
    let is_function_key = number.parse::<u8>().is_ok();
    let is_quit = stroke.key == "q" && (stroke.modifiers.ctrl || stroke.modifiers.meta);
    stroke.key == "escape" || is_function_key || is_quit
}

impl App {
    /// Turns a grid game's board and the drawings at the playhead into shapes and texts to draw.
    pub fn lay_out_drawings(&self) -> Canvas<'_> {
        let Some(game) = self.game() else {
            return Canvas::new(self.camera(), None);
        };
        let mut canvas = Canvas::new(self.camera(), game.terrain.as_deref());
        match &game.history().board {
            Some(board) => geometry::draw_board(&mut canvas, board.zones().board),
            // Presentation mode hides what bots draw.
            None if self.is_presenting() => return canvas,
            None => panels::draw_bot_marks(&mut canvas, game),
        }
        if game.playback.scene().senders().next().is_some() {
            canvas.players = self.board.player_places(game, &self.settings);
        }
        geometry::draw_scene(
            &mut canvas,
            game.playback.scene(),
            game.playback.scene_tick(),
            game.playback.picture_tick(),
            &game.hidden_senders,
        );
        canvas
    }

    /// Returns whether clicks or keys would go to the game's program now.
    pub fn is_played(&self) -> bool {
        self.is_sent_to_game(InputKinds::CLICK) || self.could_keys_go_to_game()
    }

    /// Returns whether keys go to the game's program now, but for [the viewer's](is_viewers_key).
    pub fn do_keys_go_to_game(&self) -> bool {
        self.could_keys_go_to_game() && !self.grid_input.is_keyboard_taken_back
    }

    /// Returns whether they would, unless the user has taken the keyboard back.
    pub(crate) fn could_keys_go_to_game(&self) -> bool {
        self.is_sent_to_game(InputKinds::KEY)
    }

    /// Input goes out only while the user sees the game as it is now, with no menu over it.
    fn is_sent_to_game(&self, kind: InputKinds) -> bool {
        let Some(playback) = self.playback() else {
            return false;
        };
        let is_live = playback.playhead().mode == Mode::Live && playback.span().live;
        is_live && self.menu().is_none() && self.grid_input.wanted.contains(kind)
    }

    pub(super) fn set_wanted_input(&mut self, wanted: InputKinds) {
        let newly_wanted = wanted.difference(self.grid_input.wanted);
        self.grid_input.wanted = wanted;
        self.changes.add(Changes::INTERFACE);
        if newly_wanted.contains(InputKinds::KEY) {
            self.grid_input.is_keyboard_taken_back = false;
            self.notify(tr!("notice-keys-to-game"));
        }
    }

    pub(super) fn click_game(&mut self, pixel: Vec2, button: Button, modifiers: Modifiers) {
        if !self.is_sent_to_game(InputKinds::CLICK) {
            return;
        }
        let Some(game) = self.game() else {
            return;
        };
        let place = self.camera().place_under(pixel);
        let top = game.renderable_at(place);
        let click = Input::Click {
            button,
            tile: place.floor().as_ivec2().to_array(),
            position: place.to_array(),
            id: top.map(|renderable| renderable.look.id.clone()),
            modifiers,
        };
        self.system_requests.push(SystemRequest::SendInput(click));
    }

    pub(super) fn type_into_game(&mut self, stroke: KeyStroke) {
        let is_news = match stroke.action {
            KeyAction::Press => {
                self.do_keys_go_to_game()
                    && !is_viewers_key(&stroke)
                    && self.grid_input.held_keys.insert(stroke.key.clone())
            }
            KeyAction::Release => self.grid_input.held_keys.remove(&stroke.key),
        };
        if is_news {
            self.system_requests
                .push(SystemRequest::SendInput(Input::Key(stroke)));
        }
    }

    pub(super) fn toggle_game_keys(&mut self) {
        if self.could_keys_go_to_game() {
            let input = &mut self.grid_input;
            input.is_keyboard_taken_back = !input.is_keyboard_taken_back;
        }
    }

    /// Tells the program that every held key has come up, so that none seems held for ever.
    pub(super) fn release_game_keys(&mut self) {
        for key in self.grid_input.held_keys.clone() {
            self.type_into_game(KeyStroke {
                action: KeyAction::Release,
                key,
                modifiers: Modifiers::default(),
            });
        }
    }

    /// Does a grid game's part of a frame, once the playhead has moved.
    pub(super) fn update_grid_game(&mut self) {
        if !self.do_keys_go_to_game() {
            self.release_game_keys();
        }
        let Some(board) = self.game().and_then(|game| game.history().board.as_ref()) else {
            return;
        };
        let config = board.config();
        let whole = board.zones().whole;
        let image_count = board.image_count();

        self.frame_zone(whole, &config);
        if self.changes.has(Changes::GAME) || config != self.grid_view.config {
            self.suit_window_to(&config, whole);
            self.grid_view.config = config;
            self.board.camera.arrive();
            self.changes.add(Changes::VIEW);
        }
        if let Some(game) = &mut self.games.shown
            && game.known_images != image_count
        {
            game.known_images = image_count;
            self.changes.add(Changes::PICTURE);
        }
    }

    /// Keeps the camera's overview on the zone, which grows in a live game that names none.
    fn frame_zone(&mut self, whole: Zone, config: &Config) {
        let mut bounds = Bounds::flat(whole);
        // A render has made the picture's size from the tile's, and the board fills that picture.
        if let Some(tile_size) = config.tile_size
            && !self.is_rendering()
        {
            bounds = bounds.with_tile_pixels(tile_size as f32 / self.grid_view.screen_scale);
        }
        self.board.camera.set_bounds(bounds);
    }

    /// Gives the window the game's `resolution`, or else room for all its tiles at its `tileSize`.
    fn suit_window_to(&mut self, config: &Config, whole: Zone) {
        if self.is_rendering() {
            return;
        }
        let Some(picture) = config.picture_size(whole) else {
            return;
        };
        let mut size = Vec2::from(picture.map(|side| side as f32));
        if config.resolution.is_none() {
            let scale = self.grid_view.screen_scale;
            let present_size = self.camera().screen().size() * scale;
            size = present_size.max(size + ROOM_FOR_PANELS * scale);
        }
        self.window_requests.push(WindowRequest::Resize(size));
    }
}
