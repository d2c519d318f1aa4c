//! What `ZappyWorld`'s signals hand to their listeners: a way to read the game at the playhead.

mod records;

use std::cell::{Ref, RefCell};
use std::rc::Rc;

use analysis::standings;
use app::App;
use godot::meta::shape::GodotShape;
use godot::prelude::*;
use world::{PlayerId, Position};

use records::{ZappyPlayer, ZappyPlayhead, ZappyTeam, ZappyTile};

/// Answers questions about the game at the playhead, which is the moment on screen.
///
/// [ZappyWorld]'s signals carry it, and it is also [member ZappyWorld.view]. Each answer is a copy that does not
/// change afterwards, so ask again after the next signal.
#[derive(GodotClass)]
#[class(tool, init)]
pub struct ZappyView {
    pub(crate) app: Rc<RefCell<App>>,
    /// How many frames have had something to tell.
    pub(crate) frame: u64,
}

#[godot_api]
impl ZappyView {
    /// Returns the living player that has this id, or null.
    #[func]
    fn get_player(&self, id: i64) -> Option<Gd<ZappyPlayer>> {
        let app = self.app.borrow();
        let world = app.playback()?.world();
        let player = world.player(PlayerId(id.try_into().ok()?))?;
        Some(ZappyPlayer::of(player, world))
    }

    /// Returns every living player.
    #[func]
    fn get_players(&self) -> Array<Gd<ZappyPlayer>> {
        let mut players = Array::new();
        if let Some(playback) = self.app.borrow().playback() {
            for player in playback.world().players() {
                players.push(&ZappyPlayer::of(player, playback.world()));
            }
        }
        players
    }

    /// Returns the player that the user has selected, or null if no living player is selected.
    #[func]
    fn get_selected_player(&self) -> Option<Gd<ZappyPlayer>> {
        let app = self.app.borrow();
        let game = app.game()?;
        Some(ZappyPlayer::of(
            game.selected_player()?,
            game.playback.world(),
        ))
    }

    /// Returns the map's width and height in tiles, or zeroes while there is no map.
    #[func]
    fn get_map_size(&self) -> Vector2i {
        let app = self.app.borrow();
        match app.playback().and_then(|playback| playback.world().size()) {
            Some(size) => Vector2i::new(size.width().into(), size.height().into()),
            None => Vector2i::ZERO,
        }
    }

    /// Returns a tile, or null if the map has no such tile.
    #[func]
    fn get_tile(&self, x: i64, y: i64) -> Option<Gd<ZappyTile>> {
        let app = self.app.borrow();
        let world = app.playback()?.world();
        let position = Position::new(x.try_into().ok()?, y.try_into().ok()?);
        if !world.size()?.contains(position) {
            return None;
        }
        Some(ZappyTile::of(position, world))
    }

    /// Returns the teams as the scoreboard ranks them, the leader first.
    #[func]
    fn get_teams(&self) -> Array<Gd<ZappyTeam>> {
        let mut teams = Array::new();
        if let Some(game) = self.app.borrow().game() {
            for standing in standings(game.playback.world()) {
                teams.push(&ZappyTeam::of(&standing, game));
            }
        }
        teams
    }

    /// Returns where the playhead is and how it moves, or null while there is no game.
    #[func]
    fn get_playhead(&self) -> Option<Gd<ZappyPlayhead>> {
        Some(ZappyPlayhead::of(self.app.borrow().game()?))
    }
}

/// A [`ZappyView`] as a method in Rust receives it, with the whole app to read.
#[derive(Debug)]
pub struct View {
    app: Rc<RefCell<App>>,
    /// The signals of one frame all carry the same number, so a node that hears two can do its work once.
    pub frame: u64,
}

impl View {
    /// Lends the viewer's state, for reading.
    pub fn app(&self) -> Ref<'_, App> {
        self.app.borrow()
    }
}

impl GodotConvert for View {
    type Via = Gd<ZappyView>;

    fn godot_shape() -> GodotShape {
        Self::Via::godot_shape()
    }
}

impl FromGodot for View {
    fn try_from_godot(view: Gd<ZappyView>) -> Result<Self, ConvertError> {
        let view = view.bind();
        Ok(Self {
            app: Rc::clone(&view.app),
            frame: view.frame,
        })
    }
}
