//! The light and the sky.

use app::Changes;
use geometry::Daylight;
use godot::classes::DirectionalLight3D;
use godot::prelude::*;

use super::set_global;
use crate::convert::vector3;
use crate::frame::Frame;

/// The sun, and a sky that runs through day, dusk, night and dawn on game time.
#[derive(GodotClass)]
#[class(init, base = Node3D)]
pub struct DayNightCycle {
    /// The length of a day, in seconds of game time.
    #[export(range = (10.0, 3600.0))]
    #[init(val = 180.0)]
    day_seconds: f64,
    #[init(node = "Sun")]
    sun: OnReady<Gd<DirectionalLight3D>>,
    shown: Option<Daylight>,
    base: Base<Node3D>,
}

#[godot_api]
impl DayNightCycle {
    #[func]
    fn _on_frame(&mut self, frame: Gd<Frame>) {
        Frame::on(&frame, Changes::PANELS, |app| {
            let light = app.daylight(self.day_seconds);
            if self.shown == Some(light) {
                return;
            }
            self.shown = Some(light);
            let colors = [
                ("sun_light", light.sun),
                ("ambient_light", light.ambient),
                ("sky_top", light.sky_top),
                ("sky_bottom", light.sky_bottom),
            ];
            for (name, color) in colors {
                set_global(name, vector3(color.truncate()));
            }
            set_global("sun_direction", vector3(light.sun_direction));
            set_global("stars", light.stars);
            self.sun
                .set_basis(Basis::looking_at(-vector3(light.sun_direction)));
        });
    }
}
