//! The piles of resources.

use app::shading;
use geometry::Instance;
use godot::prelude::*;

use super::mesh_batch::MeshBatch;
use crate::view::View;

/// The resources on the ground. Its seven children draw them, in protocol order.
#[derive(GodotClass)]
#[class(tool, init, base = Node3D)]
pub struct TileMarkers {
    #[init(val = OnReady::from_base_fn(|node| node.get_children().iter_shared().map(Gd::cast).collect()))]
    batches: OnReady<Vec<Gd<MeshBatch>>>,
    piles: [Vec<Instance>; 7],
    /// The frame for which the piles were last built.
    shown_frame: u64,
    base: Base<Node3D>,
}

#[godot_api]
impl TileMarkers {
    #[func]
    fn _on_tiles_changed(&mut self, view: View) {
        self.show_piles(&view);
    }

    /// The quality decides whether small piles are simplified.
    #[func]
    fn _on_settings_changed(&mut self, view: View) {
        self.show_piles(&view);
    }

    /// Only the piles that are on screen are drawn.
    #[func]
    fn _on_camera_moved(&mut self, view: View) {
        self.show_piles(&view);
    }
}

impl TileMarkers {
    fn show_piles(&mut self, view: &View) {
        if self.shown_frame == view.frame {
            return;
        }
        self.shown_frame = view.frame;
        view.app().build_piles(&mut self.piles);
        let tile_pixels = shading::tile_pixels_for_simplifying(&view.app());
        for (batch, pile) in self.batches.iter_mut().zip(&self.piles) {
            let mut batch = batch.bind_mut();
            batch.suit_zoom(tile_pixels);
            batch.show_instances(pile);
        }
    }
}
