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
            if self.applied.replace(app.quality()) == Some(app.quality()) {
                return;
            }
            let is_high = app.quality() == Quality::High;
            let (from, to) = if is_high {
                ("_low.", "_high.")
            } else {
                ("_high.", "_low.")
            };
            for mut material in self.materials.iter_shared() {
                let twin = material
                    .get_shader()
                    .map(|shader| load::<Shader>(&shader.get_path().replace(from, to)));
                material.set_shader(twin.as_ref());
            }
            self.sun.set_visible(is_high);
            self.environment.set_glow_enabled(is_high);
            self.base().get_viewport().into_iter().for_each(|mut it| {
                it.set_msaa_3d(if is_high {
                    Msaa::MSAA_4X
                } else {
                    Msaa::DISABLED
                })
            });
        });
    }
}
