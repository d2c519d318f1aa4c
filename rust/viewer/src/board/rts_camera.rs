//! The camera, and the input that moves it.

use app::steering::{self, HELD_ACTIONS, RADIANS_PER_PIXEL};
use app::{CameraMove, Command, StyleChange};
use geometry::BoardStyle;
use godot::classes::{
    Camera3D, ICamera3D, Input, InputEvent, InputEventMagnifyGesture, InputEventMouseButton,
    InputEventMouseMotion, InputEventPanGesture,
};
use godot::global::{MouseButton, MouseButtonMask};
use godot::prelude::*;

use crate::commands::ZappyCommand;
use crate::convert::{vec2, vector3};
use crate::view::View;

/// The distance to the nearest thing that the camera draws.
const NEAR: f32 = 0.05;

const PIXELS_PER_GESTURE: f32 = 12.0;

/// An orthographic camera that frames the map when it arrives, and stays within it. It has perspective while it rides with a player.
#[derive(GodotClass)]
#[class(tool, init, base = Camera3D)]
pub struct RtsCamera {
    /// How steeply it looks down on the island.
    #[export(range = (20.0, 90.0, degrees))]
    #[var(set)]
    #[init(val = BoardStyle::default().camera_pitch.to_degrees())]
    pitch_degrees: f32,
    /// How fast the keys pan, in pixels a second at any zoom.
    #[export]
    #[init(val = steering::PAN_SPEED)]
    pan_speed: f32,
    /// How fast the keys turn, in radians a second.
    #[export]
    #[init(val = steering::TURN_SPEED)]
    turn_speed: f32,
    /// How much one notch of the wheel zooms.
    #[export(range = (1.01, 2.0))]
    #[init(val = steering::WHEEL_ZOOM)]
    zoom_step: f32,
    /// Only presses that reached the camera count, not those typed into a field or a menu.
    held: [bool; HELD_ACTIONS.len()],
    base: Base<Camera3D>,
}

#[godot_api]
impl ICamera3D for RtsCamera {
    fn ready(&mut self) {
        self.send_style();
    }

    fn unhandled_input(&mut self, event: Gd<InputEvent>) {
        for (action, is_held) in HELD_ACTIONS.iter().zip(&mut self.held) {
            if event
                .is_action_pressed_ex(action.name)
                .exact_match(true)
                .done()
            {
                *is_held = true;
            }
        }
        if let Some(movement) = self.pointer_move(event) {
            self.steer(movement);
        }
    }

    fn process(&mut self, delta: f64) {
        let mut held = Vec::new();
        for (action, is_held) in HELD_ACTIONS.iter().zip(&mut self.held) {
            if *is_held {
                held.push(action);
                // The key is looked at after the move, so a tap shorter than a frame still moves once.
                *is_held = Input::singleton().is_action_pressed(action.name);
            }
        }
        let seconds = delta as f32;
        for movement in
            steering::held_moves(&held, self.pan_speed * seconds, self.turn_speed * seconds)
        {
            self.steer(movement);
        }
    }
}

#[godot_api]
impl RtsCamera {
    /// The user has panned, turned or zoomed.
    #[signal]
    fn steered(command: Gd<ZappyCommand>);

    /// [member pitch_degrees] has been set.
    #[signal]
    fn restyled(command: Gd<ZappyCommand>);

    /// Sets [member pitch_degrees].
    #[func]
    fn set_pitch_degrees(&mut self, value: f32) {
        self.pitch_degrees = value;
        self.send_style();
    }

    #[func]
    fn _on_camera_moved(&mut self, view: View) {
        let view = view.app().camera().engine_view();
        let basis = Basis::from_cols(vector3(view.right), vector3(view.up), vector3(view.back));
        let transform = Transform3D::new(basis, vector3(view.position));
        self.base_mut().set_transform(transform);
        match view.field_of_view {
            Some(angle) => self
                .base_mut()
                .set_perspective(angle.to_degrees(), NEAR, view.depth),
            None => self
                .base_mut()
                .set_orthogonal(view.height, NEAR, view.depth),
        }
    }
}

impl RtsCamera {
    fn send_style(&mut self) {
        let pitch = StyleChange::CameraPitch(self.pitch_degrees.to_radians());
        let command = ZappyCommand::of(Command::Restyle(pitch));
        self.signals().restyled().emit(&command);
    }

    fn steer(&mut self, movement: CameraMove) {
        let command = ZappyCommand::of(Command::Camera(movement));
        self.signals().steered().emit(&command);
    }

    fn pointer_move(&self, event: Gd<InputEvent>) -> Option<CameraMove> {
        match_class! { event,
            motion @ InputEventMouseMotion => drag_move(&motion),
            button @ InputEventMouseButton => self.wheel_move(&button),
            pinch @ InputEventMagnifyGesture => Some(CameraMove::Zoom {
                factor: pinch.get_factor(),
                pointer: Some(vec2(pinch.get_position())),
            }),
            swipe @ InputEventPanGesture => {
                Some(CameraMove::Pan(-vec2(swipe.get_delta()) * PIXELS_PER_GESTURE))
            },
            _ => None,
        }
    }

    fn wheel_move(&self, button: &Gd<InputEventMouseButton>) -> Option<CameraMove> {
        if !button.is_pressed() {
            return None;
        }
        let way = match button.get_button_index() {
            MouseButton::WHEEL_UP => 1.0,
            MouseButton::WHEEL_DOWN => -1.0,
            _ => return None,
        };
        // A trackpad scrolls in fractions of a notch. Some mice tell no amount at all.
        let notches = if button.get_factor() > 0.0 {
            button.get_factor()
        } else {
            1.0
        };
        Some(CameraMove::Zoom {
            factor: self.zoom_step.powf(way * notches),
            pointer: Some(vec2(button.get_position())),
        })
    }
}

fn drag_move(motion: &Gd<InputEventMouseMotion>) -> Option<CameraMove> {
    let pixels = vec2(motion.get_relative());
    match motion.get_button_mask() {
        MouseButtonMask::RIGHT => Some(CameraMove::Turn(-pixels.x * RADIANS_PER_PIXEL)),
        MouseButtonMask::MIDDLE => Some(CameraMove::Pan(pixels)),
        _ => None,
    }
}
