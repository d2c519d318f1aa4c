//! The views in which the world wraps: the repeated map, the torus, and riding with a player.

use geometry::{BoardShape, Eyes, Seat};
use world::Life;

use super::App;
use crate::board_view::picture_inputs;
use crate::steering::RADIANS_PER_PIXEL;
use crate::{CameraMove, Changes, Selection, ShownGame};

/// While riding, a drag turns the head by this share of what the right button turns the board.
const DRAG_SHARE_OF_TURN: f32 = 0.4;

/// The user's wish to see the game as a player does.
///
/// It outlasts the player, so that the ride goes on when the playhead goes back into its life.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ride {
    life: Life,
    seat: Seat,
}

impl App {
    /// Starts to ride with the selected player, or else with one of the highest level. Or stops.
    pub(super) fn toggle_ride(&mut self) {
        if self.camera().is_riding() {
            self.end_ride();
        } else if let Some(life) = self.game().and_then(player_to_ride_with) {
            self.start_ride(life);
        }
    }

    /// Selects a player, and rides with it whenever it is alive.
    pub(super) fn start_ride(&mut self, life: Life) {
        self.change_game(|game| {
            game.select(Some(Selection::Player(life)));
            game.ride = Some(Ride {
                life,
                seat: Seat::default(),
            });
        });
    }

    /// Ends a ride if the user has asked to be shown anything but a player.
    pub(super) fn end_ride_to_show(&mut self, selection: Option<Selection>) {
        if !matches!(selection, Some(Selection::Player(_))) {
            self.end_ride();
        }
    }

    /// Gives the board a shape, or makes it an island again if it has that shape on screen.
    pub(super) fn toggle_shape(&mut self, shape: BoardShape) {
        if self.shows_shape(shape) {
            self.set_shape(BoardShape::Island);
        } else {
            self.set_shape(shape);
        }
    }

    /// Goes round the shapes of the board.
    pub(super) fn step_shape(&mut self) {
        self.set_shape(match self.camera().shape() {
            BoardShape::Island => BoardShape::Repeated,
            BoardShape::Repeated => BoardShape::Torus,
            BoardShape::Torus => BoardShape::Island,
        });
    }

    /// Returns whether the board is seen from above, in some shape.
    pub(super) fn shows_shape(&self, shape: BoardShape) -> bool {
        self.camera().shape() == shape && !self.camera().is_riding()
    }

    pub(super) fn set_shape(&mut self, shape: BoardShape) {
        if !self.shows_zappy() {
            return;
        }
        self.end_ride();
        self.board.is_on_winners = false;
        self.board.camera.set_shape(shape);
        self.changes.add(Changes::VIEW);
    }

    /// Has a move of the camera adjust the seat of a ride. Returns whether that used it up.
    pub(super) fn steer_ride(&mut self, movement: CameraMove) -> bool {
        let is_riding = self.camera().is_riding();
        let Some(ride) = self
            .games
            .shown
            .as_mut()
            .and_then(|game| game.ride.as_mut())
        else {
            return false;
        };
        match movement {
            CameraMove::Frame | CameraMove::GoTo(_) => {
                self.end_ride();
                return false;
            }
            _ if !is_riding => return false,
            CameraMove::Zoom { factor, .. } => ride.seat.zoom(factor),
            CameraMove::Turn(radians) => ride.seat.turn(radians),
            CameraMove::Pan(pixels) => ride
                .seat
                .turn(pixels.x * RADIANS_PER_PIXEL * DRAG_SHARE_OF_TURN),
        }
        true
    }

    /// Puts the camera where the ride has got to, for this frame.
    pub(super) fn update_view(&mut self) {
        if let Some(game) = &mut self.games.shown
            && let Some(selected) = game.selected_life()
            && let Some(ride) = &mut game.ride
        {
            ride.life = selected;
        }
        let eyes = self.eyes_of_ride();
        let is_zappy = self.shows_zappy();
        let camera = &mut self.board.camera;
        if eyes.is_some() != camera.is_riding() {
            self.changes.add(Changes::INTERFACE);
        }
        if eyes != camera.eyes() {
            camera.set_eyes(eyes);
            self.changes.add(Changes::VIEW);
        }
        // A grid game does not wrap, and the start menu has the island behind it.
        if !is_zappy && camera.wraps() {
            camera.set_shape(BoardShape::Island);
            camera.arrive();
            self.changes.add(Changes::VIEW);
        }
    }

    fn end_ride(&mut self) {
        self.change_game(|game| game.ride = None);
    }

    fn eyes_of_ride(&self) -> Option<Eyes> {
        let game = self.game()?;
        let ride = game.ride?;
        let mut inputs = picture_inputs(game, self.camera(), &self.settings)?;
        if self.settings.reduced_motion {
            // Every step and turn is then over at once, so the view cuts and does not swing.
            inputs.tick = f64::INFINITY;
        }
        let player = inputs
            .world
            .players()
            .find(|player| player.life == ride.life)?;
        Eyes::of(&inputs, player, ride.seat)
    }
}

fn player_to_ride_with(game: &ShownGame) -> Option<Life> {
    let highest = || {
        game.playback
            .world()
            .players()
            .max_by_key(|player| player.level)
    };
    Some(game.selected_player().or_else(highest)?.life)
}
