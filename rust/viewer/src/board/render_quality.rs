//! The two qualities of shading.

use app::{Changes, Quality};
use godot::classes::viewport::Msaa;
use godot::classes::{DirectionalLight3D, Environment, Shader, ShaderMaterial};
use godot::prelude::*;

use crate::frame::Frame;

/// Switches between cheap shading, and shadows with anti-aliasing and glow.
#[derive(GodotClass)]
#[class(init, base = Node)]
pub struct RenderQuality {
    /// Each has a shader whose name ends in _low, with a twin that ends in _high.
    #[export]
    materials: Array<Gd<ShaderMaterial>>,
    #[export]
    environment: OnEditor<Gd<Environment>>,
    /// Low works out its light without one.
    #[export]
    sun: OnEditor<Gd<DirectionalLight3D>>,
    applied: Option<Quality>,
    base: Base<Node>,
}

#[godot_api]
impl RenderQuality {
    #[func]
    fn _on_frame(&mut self, frame: Gd<Frame>) {
        Frame::on(&frame, Changes::CONTROLS, |app| {
            if self.applied != Some(app.quality()) {
                self.apply(app.quality());
            }
        });
    }
}

impl RenderQuality {
    fn apply(&mut self, quality: Quality) {
        self.applied = Some(quality);
        for mut material in self.materials.iter_shared() {
            if let Some(shader) = material.get_shader() {
                material.set_shader(&twin_of(&shader, quality));
            }
        }
        self.sun.set_visible(quality == Quality::High);
        self.environment.set_glow_enabled(quality == Quality::High);
        if let Some(mut viewport) = self.base().get_viewport() {
            viewport.set_msaa_3d(match quality {
                Quality::Low => Msaa::DISABLED,
                Quality::High => Msaa::MSAA_4X,
            });
        }
    }
}

/// Loads the version of a shader that is written for a quality.
fn twin_of(shader: &Gd<Shader>, quality: Quality) -> Gd<Shader> {
    let path = shader.get_path();
    load(&match quality {
        Quality::Low => path.replace("_high.", "_low."),
        Quality::High => path.replace("_low.", "_high."),
    })
}
