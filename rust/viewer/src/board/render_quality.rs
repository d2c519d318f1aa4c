//! The two qualities of shading.

use app::{Quality, shading};
use godot::classes::viewport::Msaa;
use godot::classes::{Environment, Shader, ShaderMaterial};
use godot::prelude::*;

use crate::view::View;

/// Switches between cheap shading, and shadows with anti-aliasing and glow.
#[derive(GodotClass)]
#[class(init, base = Node)]
pub struct RenderQuality {
    /// Each has a shader whose name ends in _low, with a twin that ends in _high.
    #[export]
    materials: Array<Gd<ShaderMaterial>>,
    /// The high quality switches its glow on.
    #[export]
    environment: OnEditor<Gd<Environment>>,

    applied: Option<Quality>,
    base: Base<Node>,
}

#[godot_api]
impl RenderQuality {
    #[func]
    fn _on_settings_changed(&mut self, view: View) {
        let quality = view.app().quality();
        if self.applied != Some(quality) {
            self.apply(quality);
        }
        self.use_plain_pixels(shading::is_thrifty(&view.app()));
    }
}

#[godot_api]
impl INode for RenderQuality {
    fn exit_tree(&mut self) {
        self.use_plain_pixels(false);
    }
}

impl RenderQuality {
    /// A viewport that may be transparent has 8 bits a colour in place of 10, which a processor blends faster.
    fn use_plain_pixels(&self, is_plain: bool) {
        if let Some(mut viewport) = self.base().get_viewport()
            && viewport.has_transparent_background() != is_plain
        {
            viewport.set_transparent_background(is_plain);
        }
    }

    fn apply(&mut self, quality: Quality) {
        self.applied = Some(quality);
        for mut material in self.materials.iter_shared() {
            if let Some(shader) = material.get_shader() {
                material.set_shader(&twin_of(&shader, quality));
            }
        }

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
