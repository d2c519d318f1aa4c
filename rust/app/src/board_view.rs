//! How the board is looked at: the camera, who moves it, and the pointer.

use geometry::{
    BoardInstances, BoardStyle, Bounds, Camera, Figure, PictureInputs, PlayerPlace, Rect, TILE,
    Terrain, Vec2, winners_tile,
};
use history::Mode;
use world::{Level, Position, WorldState};

use crate::director::Director;
use crate::shown_game::tick_of_win_before;
use crate::{CameraMove, Selection, Settings, ShownGame};

/// How close the camera comes to something that the user jumps to, in pixels a tile.
const REVEAL_TILE_PIXELS: f32 = 76.0;

/// The same for a click on the minimap, after which the user wants to see the surroundings.
const MINIMAP_TILE_PIXELS: f32 = REVEAL_TILE_PIXELS * 0.4;

/// The same for a bot, round whom its `Look` is written out: so many pixels for the whole width of
/// what it sees, and no more than the second figure for one tile.
const LOOK_WIDTH_PIXELS: f32 = 560.0;
const MOST_LOOK_TILE_PIXELS: f32 = 120.0;

/// How many tiles the close-up of the winners spans.
const WINNERS_TILES: f32 = 6.5;

/// A click within this many pixels of the last one is on the same spot.
const SAME_SPOT_PIXELS: f32 = 4.0;

/// An arrangement of the whole window. The board is framed anew for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum ScreenKind {
    #[default]
    NoGame,
    Game,
    Presentation,
    End,
}

/// What decides how much of the window is left for the board.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Layout {
    pub screen: ScreenKind,
    pub has_side_panel: bool,
}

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
    /// The layout for which the front last told the free area.
    layout: Layout,
    /// Whether the side panel has opened or closed since the board was framed.
    has_panel_moved: bool,
    /// Whether the board is shown as a presentation shows it.
    fills_screen: bool,
    /// Whether the end screen was open in the last frame.
    was_game_over: bool,
    /// Whether the camera went to the winners by itself, and has not been moved since.
    pub is_on_winners: bool,
}

impl BoardView {
    /// Frames a new game, and forgets the last one.
    pub fn show(&mut self, game: &ShownGame) {
        let bounds = match &game.terrain {
            Some(terrain) if self.fills_screen => Some(Bounds::filling(terrain)),
            _ => game.bounds(),
        };
        if let Some(bounds) = bounds {
            self.camera.show(bounds);
        }
        self.has_panel_moved = false;
        self.director = Director::default();
        self.was_game_over = false;
        self.is_on_winners = false;
    }

    /// Frames the board anew if a presentation has begun or ended. Returns whether one has.
    pub fn fill_screen(&mut self, game: &ShownGame, is_presenting: bool) -> bool {
        let has_changed = self.fills_screen != is_presenting;
        if has_changed {
            self.fills_screen = is_presenting;
            self.show(game);
        }
        has_changed
    }

    /// Takes the window's size, and the part of it that no panel covers.
    pub fn set_screen(&mut self, size: Vec2, mut free: Rect, layout: Layout) {
        // The top bar of a presentation holds only the clock, which is above the scoreboard.
        if layout.screen == ScreenKind::Presentation {
            free.min.y = 0.0;
        }
        let before = std::mem::replace(&mut self.layout, layout);
        if size != self.camera.screen().size() || layout.screen != before.screen {
            self.has_panel_moved = false;
        } else if layout.has_side_panel != before.has_side_panel {
            self.has_panel_moved = true;
        }
        // A click opens the side panel, and what was clicked must stay under the pointer.
        if self.has_panel_moved {
            self.camera.set_free_area_in_place(free);
        } else {
            self.camera.set_screen(size, free);
        }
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

    /// Brings the camera close enough to the selected player to read what it has seen.
    pub fn come_close_to_bot(&mut self, game: &ShownGame) {
        if let Some(player) = game.selected_player()
            && let Some(tile) = player.position
        {
            let tiles_across = 2 * player.level.unwrap_or(Level::FIRST).get() + 1;
            let pixels = MOST_LOOK_TILE_PIXELS.min(LOOK_WIDTH_PIXELS / f32::from(tiles_across));
            self.camera.look_at(Terrain::center_of(tile), pixels);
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

    /// Returns where each player is drawn, for the drawings that follow one.
    pub fn player_places<'a>(
        &self,
        game: &'a ShownGame,
        settings: &Settings,
    ) -> Vec<PlayerPlace<'a>> {
        let world = game.playback.world();
        let place = |player, feet: Vec2| PlayerPlace {
            player,
            feet: feet / TILE,
        };
        // Where the map wraps, figures have been moved to their copies of it, and drawings are not.
        if self.camera.wraps()
            && let Some(inputs) = picture_inputs(game, &self.camera, settings)
        {
            let walking = |player| Some(place(player, inputs.walk_point(player)?.at));
            return world.players().filter_map(walking).collect();
        }
        let standing = |figure: &Figure| {
            let feet = Vec2::new(figure.feet.x, figure.feet.z);
            Some(place(world.player(figure.id)?, feet))
        };
        self.instances.figures.iter().filter_map(standing).collect()
    }

    /// Builds the players, eggs, effects and guides for the playhead.
    pub fn build_instances(&mut self, game: &ShownGame, settings: &Settings, screen: ScreenKind) {
        // Rewound to before the line that tells the map, there is nothing to stand on.
        if let Some(inputs) = picture_inputs(game, &self.camera, settings)
            && inputs.world.size().is_some()
        {
            let mut guides = game.guides();
            guides.shows_ids = settings.ids;
            guides.is_celebration = screen == ScreenKind::End;
            // The scene behind a menu or the winners is there to be looked at, and not to be read.
            guides.shows_rulers = settings.grid
                && !self.camera.wraps()
                && matches!(screen, ScreenKind::Game | ScreenKind::Presentation);
            self.instances
                .build_for_view(&inputs, game.history(), &guides);
        } else {
            self.instances.clear();
        }
    }
}

/// Gathers all that the picture depends on. A grid game has no such picture.
pub(crate) fn picture_inputs<'a>(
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
