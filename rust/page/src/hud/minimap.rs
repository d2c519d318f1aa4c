//! The small map in the corner.

use std::cell::RefCell;
use std::rc::Rc;

use app::App;
use app::graphics::{InkColors, Minimap, MinimapSizes};
use geometry::Rect;

use super::painter::Painter;
use crate::input::{self, Touch};
use crate::resources::Resources;
use crate::{commands, dom};

/// The whole map from above. A press on it sends the camera there.
pub struct MinimapView {
    painter: Painter,
    sizes: MinimapSizes,
    ink: InkColors,
    shown: Rc<RefCell<Minimap>>,
}

impl MinimapView {
    /// Finds the map, and begins to listen to it.
    pub fn new(resources: &Rc<Resources>) -> Self {
        let painter = Painter::new("minimap", resources);
        let shown = Rc::<RefCell<Minimap>>::default();
        let on_touch = Rc::clone(&shown);
        input::listen_to_panel(&painter.element, move |touch| {
            if let Touch::Pressed(at) | Touch::Dragged(at) = touch {
                commands::send(on_touch.borrow().command_at(at));
            }
        });
        Self {
            painter,
            sizes: MinimapSizes::read(resources.constants_of(MinimapSizes::THEME_TYPE)),
            ink: resources.ink,
            shown,
        }
    }

    /// Shows the map while the camera is away from the overview.
    pub fn show(&mut self, app: &App) {
        dom::set_shown(&dom::by_id("minimap-card"), Minimap::is_shown(app));
        if Minimap::is_shown(app)
            && let Some(mut minimap) = Minimap::of(
                app,
                Rect::from_size(self.painter.size()),
                &self.sizes,
                &self.ink,
            )
        {
            self.painter.show(std::mem::take(&mut minimap.graphic));
            self.shown.replace(minimap);
        }
    }
}
