//! The small map in the corner.

use app::App;
use app::graphics::{self, MinimapSizes};
use geometry::Rect;
use godot::classes::{Control, IControl, InputEvent};
use godot::prelude::*;

use crate::commands::{self, ZappyCommand};
use crate::convert::vec2;
use crate::view::View;
use crate::widgets::{DrawList, Ink, Renderer, drag_of, theme_constants};

/// The whole map from above, with the camera's frame. It shows once the camera has left the overview.
#[derive(GodotClass)]
#[class(tool, init, base = Control)]
pub struct Minimap {
    /// The space between the map and the edge of its card, in pixels.
    #[export]
    #[init(val = 4.0)]
    margin: f32,
    #[init(val = OnReady::from_base_fn(Ink::of))]
    ink: OnReady<Ink>,
    #[init(val = OnReady::from_base_fn(read_sizes))]
    sizes: OnReady<MinimapSizes>,
    renderer: Renderer,
    /// The map as it was last laid out.
    map: graphics::Minimap,
    base: Base<Control>,
}

#[godot_api]
impl IControl for Minimap {
    fn draw(&mut self) {
        self.renderer.draw(&self.base().clone(), &self.ink);
    }

    fn gui_input(&mut self, event: Gd<InputEvent>) {
        if let Some(at) = drag_of(&event) {
            commands::send(&self.base(), self.map.command_at(vec2(at)));
        }
    }
}

#[godot_api]
impl Minimap {
    /// The user has clicked on the map.
    #[signal]
    fn commanded(command: Gd<ZappyCommand>);

    #[func]
    fn _on_panels_changed(&mut self, view: View) {
        self.update(&view.app());
    }

    #[func]
    fn _on_camera_moved(&mut self, view: View) {
        self.update(&view.app());
    }
}

impl Minimap {
    fn update(&mut self, app: &App) {
        let is_shown = graphics::Minimap::is_shown(app);
        self.base_mut().set_visible(is_shown);
        let room = Rect::from_size(vec2(self.base().get_size())).grown(-self.margin);
        if is_shown
            && let Some(map) = graphics::Minimap::of(app, room, &self.sizes, &self.ink.colors)
        {
            self.renderer
                .show(self.base().clone(), DrawList::of(&map.graphic, &self.ink));
            self.map = map;
        }
    }
}

fn read_sizes(node: &Gd<Node>) -> MinimapSizes {
    MinimapSizes::read(theme_constants(node, MinimapSizes::THEME_TYPE))
}
