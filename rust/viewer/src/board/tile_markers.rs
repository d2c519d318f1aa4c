//! The piles of resources.

use app::Changes;
use geometry::Instance;
use godot::prelude::*;

use super::mesh_batch::MeshBatch;
use crate::frame::Frame;

/// The resources on the ground. Its seven children draw them, in protocol order.
#[derive(GodotClass)]
#[class(init, base = Node3D)]
pub struct TileMarkers {
    #[init(val = OnReady::from_base_fn(|node| node.get_children().iter_shared().map(Gd::cast).collect()))]
    batches: OnReady<Vec<Gd<MeshBatch>>>,
    piles: [Vec<Instance>; 7],
    base: Base<Node3D>,
}

#[godot_api]
impl TileMarkers {
    #[func]
    fn _on_frame(&mut self, frame: Gd<Frame>) {
        Frame::on(&frame, Changes::TILES | Changes::CAMERA, |app| {
            if let Some(game) = app.on_board()
                && let Some(tiles) = game.playback.world().tiles()
                && let Some(terrain) = &game.terrain
            {
                geometry::piles(tiles, terrain, app.camera(), &mut self.piles);
            } else {
                self.piles = Default::default();
            }
            for (batch, pile) in self.batches.iter_mut().zip(&self.piles) {
                batch.bind_mut().show_instances(pile);
            }
        });
    }
}
