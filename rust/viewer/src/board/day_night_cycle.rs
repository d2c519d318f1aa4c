//! The light and the sky.

use app::{Quality, shading};
use geometry::Daylight;
use godot::classes::DirectionalLight3D;
use godot::prelude::*;

use super::set_globals;
use crate::convert::vector3;
use crate::view::View;

/// The sun, and a sky that runs through day, dusk, night and dawn on game time.
#[derive(GodotClass)]
#[class(tool, init, base = Node3D)]
pub struct DayNightCycle {
    /// The length of a day, in seconds of game time.
    #[export(range = (10.0, 3600.0))]
    #[init(val = shading::DAY_SECONDS)]
    day_seconds: f64,
    #[init(node = "Sun")]
    sun: OnReady<Gd<DirectionalLight3D>>,
    shown: Option<Daylight>,
    base: Base<Node3D>,
}

#[godot_api]
impl DayNightCycle {
    /// The light changes slowly, so it keeps the pace of the panels.
    #[func]
    fn _on_panels_changed(&mut self, view: View) {
        self.show_light(view.app().daylight(self.day_seconds));
    }

    #[func]
    fn _on_settings_changed(&mut self, view: View) {
        // The low quality works out its light without one.
        self.sun.set_visible(view.app().quality() == Quality::High);
    }
}

impl DayNightCycle {
    fn show_light(&mut self, light: Daylight) {
        if self.shown == Some(light) {
            return;
        }
        self.shown = Some(light);
        set_globals(shading::daylight_uniforms(&light));
        self.sun
            .set_basis(Basis::looking_at(-vector3(light.sun_direction)));
    }
}
