//! Puts a 2D picture behind the 3D world, in place of its sky.

use godot::classes::environment::BgMode;
use godot::classes::{CanvasLayer, Control, Environment};
use godot::prelude::*;

/// What lies behind the things on the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum BackdropKind {
    /// The sky is one more thing in 3D.
    #[default]
    UsualSky,
    /// The sky is painted in 2D.
    FlatSky,
    /// The sky and the island are copied from a picture that was drawn earlier.
    KeptPicture,
}

/// Stands in for the 3D sky on a machine without a graphics card. [KeptScenery] drives it.
#[derive(GodotClass)]
#[class(init, base = CanvasLayer)]
pub struct Backdrop {
    /// The usual sky, which is hidden while something stands in for it.
    #[export]
    sky: Option<Gd<Node3D>>,
    #[init(node = "FlatSky")]
    flat_sky: OnReady<Gd<Control>>,
    #[init(node = "Copy")]
    copy_of_picture: OnReady<Gd<Control>>,
    kind: BackdropKind,
    /// It is kept from its first use, since it can no longer be found while the scene is closing.
    environment: Option<Gd<Environment>>,
    base: Base<CanvasLayer>,
}

impl Backdrop {
    /// Returns what is shown.
    pub fn kind(&self) -> BackdropKind {
        self.kind
    }

    /// Shows one kind of backdrop. A world that has no environment keeps its usual sky.
    pub fn switch_to(&mut self, kind: BackdropKind) {
        if kind == self.kind {
            return;
        }
        let Some(mut environment) = self.environment.clone().or_else(|| self.find_environment())
        else {
            return;
        };
        let is_usual = kind == BackdropKind::UsualSky;
        if is_usual {
            environment.set_background(BgMode::CLEAR_COLOR);
        } else {
            // With this background, the 2D layers up to this one lie behind the 3D world.
            environment.set_background(BgMode::CANVAS);
            environment.set_canvas_max_layer(self.base().get_layer());
        }
        self.environment = Some(environment);
        self.kind = kind;

        self.flat_sky.set_visible(kind == BackdropKind::FlatSky);
        self.copy_of_picture
            .set_visible(kind == BackdropKind::KeptPicture);
        if let Some(sky) = &mut self.sky
            && sky.is_instance_valid()
        {
            sky.set_visible(is_usual);
        }
    }

    fn find_environment(&self) -> Option<Gd<Environment>> {
        self.base()
            .get_viewport()?
            .find_world_3d()?
            .get_environment()
    }
}
