use app::{CameraMove, Changes, Command};
use geometry::{Vec2, Vec3};
use godot::classes::{
    Camera3D, ICamera3D, Input, InputEvent, InputEventMagnifyGesture, InputEventMouseButton,
    InputEventMouseMotion, InputEventPanGesture,
};
use godot::global::{MouseButton, MouseButtonMask};
use godot::prelude::*;

use crate::commands;
use crate::convert::{vec2, vector3};
use crate::frame::Frame;

/// Each action with the way that it drags the board, and in z the way that it turns it.
const HELD: [(&str, Vec3); 6] = [
    ("pan_left", Vec3::X),
    ("pan_right", Vec3::NEG_X),
    ("pan_up", Vec3::Y),
    ("pan_down", Vec3::NEG_Y),
    ("turn_left", Vec3::NEG_Z),
    ("turn_right", Vec3::Z),
];
const RADIANS_A_PIXEL: f32 = 0.006;
const PIXELS_A_GESTURE: f32 = 12.0;

/// An orthographic camera that frames the map when it arrives, and stays within it.
#[derive(GodotClass)]
#[class(init, base = Camera3D)]
pub struct RtsCamera {
    /// Pixels a second, at any zoom.
    #[export]
    #[init(val = 760.0)]
    pan_speed: f32,
    /// Radians a second.
    #[export]
    #[init(val = 1.8)]
    turn_speed: f32,
    /// How much one notch of the wheel zooms.
    #[export(range = (1.01, 2.0))]
    #[init(val = 1.2)]
    zoom_step: f32,
    /// Only presses that reached the camera count, not those typed into a field or a menu.
    held: [bool; HELD.len()],
    base: Base<Camera3D>,
}

#[godot_api]
impl ICamera3D for RtsCamera {
    fn unhandled_input(&mut self, event: Gd<InputEvent>) {
        for ((action, _), held) in HELD.iter().zip(&mut self.held) {
            *held |= event.is_action_pressed_ex(*action).exact_match(true).done();
        }
        self.pointer_move(event)
            .into_iter()
            .for_each(|movement| commands::send(Command::Camera(movement)));
    }

    fn process(&mut self, delta: f64) {
        let mut way = Vec3::ZERO;
        for ((action, own), held) in HELD.iter().zip(&mut self.held).filter(|(_, held)| **held) {
            // A tap shorter than a frame still moves once.
            (way, *held) = (way + *own, Input::singleton().is_action_pressed(*action));
        }
        if way.truncate() != Vec2::ZERO {
            commands::send(Command::Camera(CameraMove::Pan(
                way.truncate().normalize() * self.pan_speed * delta as f32,
            )));
        }
        if way.z != 0.0 {
            commands::send(Command::Camera(CameraMove::Turn(
                way.z * self.turn_speed * delta as f32,
            )));
        }
    }
}

#[godot_api]
impl RtsCamera {
    #[func]
    fn _on_frame(&mut self, frame: Gd<Frame>) {
        Frame::on(&frame, Changes::CAMERA, |app| {
            let (axes, position, height, depth) = app.camera().placement();
            let [right, up, back] = axes.map(vector3);
            self.base_mut().set_transform(Transform3D::new(
                Basis::from_cols(right, up, back),
                vector3(position),
            ));
            self.base_mut().set_orthogonal(height, 0.05, depth);
        });
    }
}

impl RtsCamera {
    fn pointer_move(&self, event: Gd<InputEvent>) -> Option<CameraMove> {
        match_class! { event,
            motion @ InputEventMouseMotion => match motion.get_button_mask() {
                MouseButtonMask::RIGHT => Some(CameraMove::Turn(-motion.get_relative().x * RADIANS_A_PIXEL)),
                MouseButtonMask::MIDDLE => Some(CameraMove::Pan(vec2(motion.get_relative()))),
                _ => None,
            },
            button @ InputEventMouseButton => {
                // A trackpad scrolls in fractions of a notch.
                let notches = if button.get_factor() > 0.0 { button.get_factor() } else { 1.0 };
                let zoom = |notches: f32| CameraMove::Zoom { factor: self.zoom_step.powf(notches), pointer: Some(vec2(button.get_position())) };
                match button.get_button_index() {
                    MouseButton::WHEEL_UP if button.is_pressed() => Some(zoom(notches)),
                    MouseButton::WHEEL_DOWN if button.is_pressed() => Some(zoom(-notches)),
                    _ => None,
                }
            },
            pinch @ InputEventMagnifyGesture => Some(CameraMove::Zoom { factor: pinch.get_factor(), pointer: Some(vec2(pinch.get_position())) }),
            swipe @ InputEventPanGesture => Some(CameraMove::Pan(-vec2(swipe.get_delta()) * PIXELS_A_GESTURE)),
            _ => None,
        }
    }
}
