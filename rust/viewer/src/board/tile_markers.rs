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
            match app
                .on_board()
                .and_then(|game| game.playback.world().tiles().zip(game.terrain.as_deref()))
            {
                Some((tiles, terrain)) => {
                    geometry::piles(tiles, terrain, app.camera(), &mut self.piles)
                }
                None => self.piles.iter_mut().for_each(Vec::clear),
            }
            self.batches
                .iter_mut()
                .zip(&self.piles)
                .for_each(|(batch, pile)| batch.bind_mut().show_instances(pile));
        });
    }
}
