//! How the board is looked at: the camera, who moves it, and the pointer.

use geometry::{
    BoardInstances, BoardStyle, Camera, Figure, PictureInputs, Terrain, Vec2, winners_tile,
};
use history::Mode;
use world::{Position, WorldState};

use crate::director::Director;
use crate::shown_game::tick_of_win_before;
use crate::{CameraMove, Selection, Settings, ShownGame};

/// How close the camera comes to something that the user jumps to, in pixels a tile.
const REVEAL_TILE_PIXELS: f32 = 76.0;

/// The same for a click on the minimap, after which the user wants to see the surroundings.
const MINIMAP_TILE_PIXELS: f32 = REVEAL_TILE_PIXELS * 0.4;

/// How many tiles the close-up of the winners spans.
const WINNERS_TILES: f32 = 6.5;

/// A click within this many pixels of the last one is on the same spot.
const SAME_SPOT_PIXELS: f32 = 4.0;

#[derive(Debug, Default)]
pub(crate) struct BoardView {
    pub camera: Camera,
    pub director: Director,
    /// The players, eggs and effects as they were last built.
    pub instances: BoardInstances,
    pub style: BoardStyle,
    /// Where the pointer is, while it is over the board.
    pub pointer: Option<Vec2>,
    last_click: Option<Vec2>,
    /// Whether the end screen was open in the last frame.
    was_game_over: bool,
    /// Whether the camera went to the winners by itself, and has not been moved since.
    pub is_on_winners: bool,
}

impl BoardView {
    /// Frames a new game, and forgets the last one.
    pub fn show(&mut self, game: &ShownGame) {
        if let Some(bounds) = game.bounds() {
            self.camera.show(bounds);
        }
        self.director = Director::default();
        self.was_game_over = false;
        self.is_on_winners = false;
    }

    /// Moves the camera as the user asks.
    pub fn move_camera(&mut self, game: &mut ShownGame, movement: CameraMove) {
        self.is_on_winners = false;
        match movement {
            CameraMove::Zoom { factor, pointer } => {
                // A followed player stays in the middle, wherever the pointer is.
                let fixed_point = if game.is_following { None } else { pointer };
                self.camera.zoom(factor, fixed_point);
            }
            CameraMove::Turn(radians) => {
                // A grid game is always seen upright.
                if game.terrain.is_some() {
                    self.camera.turn(radians);
                }
            }
            CameraMove::Pan(pixels) => {
                game.is_following = false;
                self.camera.pan(pixels);
            }
            CameraMove::GoTo(share) => {
                game.is_following = false;
                if let Some(terrain) = &game.terrain {
                    self.camera
                        .look_at(share * terrain.extent(), MINIMAP_TILE_PIXELS);
                }
            }
            CameraMove::Frame => {
                game.is_following = false;
                self.camera.frame();
            }
        }
    }

    /// Selects something, and brings the camera to it.
    pub fn reveal(&mut self, game: &mut ShownGame, selection: Option<Selection>) {
        game.select(selection);
        game.explain_selection();
        self.is_on_winners = false;
        if let Some(Selection::Broadcast(_)) = selection {
            // Everyone hears it, so everyone is shown.
            self.camera.frame();
        } else if let Some(tile) = game.selected_tile() {
            self.camera
                .look_at(Terrain::center_of(tile), REVEAL_TILE_PIXELS);
        }
    }

    /// Selects the player under a click, or else the tile. Returns the player that was hit.
    pub fn click(&mut self, game: &mut ShownGame, pixel: Vec2) -> Option<Figure> {
        // Clicking one spot again goes on to the next player of a crowd.
        let is_same_spot = self
            .last_click
            .is_some_and(|last| last.distance(pixel) < SAME_SPOT_PIXELS);
        self.last_click = Some(pixel);
        let to_skip = if is_same_spot {
            game.selected_life()
        } else {
            None
        };

        let figure = self.instances.pick(&self.camera, pixel, to_skip).copied();
        let selection = match figure {
            Some(figure) => Some(Selection::Player(figure.life)),
            None => self.tile_under(game, pixel).map(Selection::Tile),
        };
        game.select(selection);
        figure
    }

    /// Returns the tile at a pixel of the window, or `None` off the board or before there is one.
    pub fn tile_under(&self, game: &ShownGame, pixel: Vec2) -> Option<Position> {
        self.camera.tile_under(pixel, game.terrain.as_deref()?)
    }

    /// Goes to the winners as the end screen opens. A view that the user chose is left alone,
    /// except in a presentation.
    pub fn go_to_winners(&mut self, world: &WorldState, is_presenting: bool) {
        if self.was_game_over {
            return;
        }
        self.was_game_over = true;
        let may_move = is_presenting || self.camera.is_framed();
        if may_move && let Some(tile) = winners_tile(world) {
            self.camera
                .close_up(Terrain::center_of(tile), WINNERS_TILES);
            self.is_on_winners = true;
        }
    }

    /// Goes back to the whole board as the end screen closes.
    pub fn leave_winners(&mut self) {
        self.was_game_over = false;
        if self.is_on_winners {
            self.is_on_winners = false;
            self.camera.frame();
        }
    }

    /// Keeps the camera on the selected player, if the user has asked for that.
    pub fn follow_player(&mut self, game: &ShownGame, settings: &Settings) {
        if game.is_following
            && let Some(player) = game.selected_player()
            && let Some(inputs) = picture_inputs(game, &self.camera, settings)
            && let Some(point) = inputs.walk_point(player)
        {
            // Asking for no pixels a tile leaves the zoom as it is.
            self.camera.look_at(point.at, 0.0);
        }
    }

    /// Builds the players, eggs, effects and guides for the playhead.
    pub fn build_instances(&mut self, game: &ShownGame, settings: &Settings) {
        // Rewound to before the line that tells the map, there is nothing to stand on.
        if let Some(inputs) = picture_inputs(game, &self.camera, settings)
            && inputs.world.size().is_some()
        {
            self.instances
                .build(&inputs, game.history(), &game.guides());
        } else {
            self.instances.clear();
        }
    }
}

/// Gathers all that the picture depends on. A grid game has no such picture.
fn picture_inputs<'a>(
    game: &'a ShownGame,
    camera: &'a Camera,
    settings: &Settings,
) -> Option<PictureInputs<'a>> {
    let playback = game.pictured();
    let playhead = playback.playhead();
    let speed = if playhead.mode == Mode::Paused {
        1.0
    } else {
        playhead.speed
    };
    Some(PictureInputs {
        world: playback.world(),
        compass: game.compass(),
        terrain: game.terrain.as_deref()?,
        camera,
        looks: &game.looks,
        tick: playback.picture_tick(),
        rate: playback.rate(),
        speed,
        won_at: tick_of_win_before(playback),
        focus: game.focus,
        labels: settings.labels,
        reduced_motion: settings.reduced_motion,
    })
}
