//! How keys and the pointer move the camera, which is the same in every front.

use geometry::Vec2;
use history::Transport;

use crate::{CameraMove, Command};

/// How fast the keys pan, in pixels a second at any zoom.
pub const PAN_SPEED: f32 = 760.0;
/// How fast the keys turn, in radians a second.
pub const TURN_SPEED: f32 = 1.8;
/// How much one notch of the wheel zooms.
pub const WHEEL_ZOOM: f32 = 1.2;
/// How far a drag with the right button turns the board for each pixel.
pub const RADIANS_PER_PIXEL: f32 = 0.006;
/// How many pixels a press may wander and still be a click.
pub const CLICK_SLACK: f32 = 5.0;

/// An action that moves the camera for as long as its key is down.
#[derive(Debug)]
pub struct HeldAction {
    /// Its name in the InputMap.
    pub name: &'static str,
    /// The way that it drags the board.
    pub pan: Vec2,
    /// The way that it turns the board.
    pub turn: f32,
}

/// Every action that is held down.
pub static HELD_ACTIONS: [HeldAction; 6] = [
    pan("pan_left", Vec2::X),
    pan("pan_right", Vec2::NEG_X),
    pan("pan_up", Vec2::Y),
    pan("pan_down", Vec2::NEG_Y),
    turn("turn_left", -1.0),
    turn("turn_right", 1.0),
];

const fn pan(name: &'static str, pan: Vec2) -> HeldAction {
    HeldAction {
        name,
        pan,
        turn: 0.0,
    }
}

const fn turn(name: &'static str, turn: f32) -> HeldAction {
    HeldAction {
        name,
        pan: Vec2::ZERO,
        turn,
    }
}

/// Returns one frame's moves for the actions that are held. In that frame, the keys pan by
/// `pixels` and turn by `radians`.
pub fn held_moves(held: &[&HeldAction], pixels: f32, radians: f32) -> Vec<CameraMove> {
    let pan: Vec2 = held.iter().map(|action| action.pan).sum();
    let turn: f32 = held.iter().map(|action| action.turn).sum();
    let mut moves = Vec::new();
    if pan != Vec2::ZERO {
        moves.push(CameraMove::Pan(pan.normalize() * pixels));
    }
    if turn != 0.0 {
        moves.push(CameraMove::Turn(turn * radians));
    }
    moves
}

/// Says whether holding a command's key down sends the command again and again.
pub fn repeats(command: &Command) -> bool {
    use Transport::{Marker, Skip, StepAction, StepEvent};
    matches!(
        command,
        Command::Transport(StepEvent(_) | StepAction(_) | Skip(_) | Marker(_))
            | Command::Camera(CameraMove::Zoom { .. })
    )
}
