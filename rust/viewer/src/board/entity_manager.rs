//! Everything that moves on the board.

use app::Changes;
use geometry::Prop;
use godot::prelude::*;

use super::mesh_batch::MeshBatch;
use crate::frame::Frame;

/// Players, eggs, rituals, ripples and every other effect. Each child draws all the copies of one model.
#[derive(GodotClass)]
#[class(init, base = Node3D)]
pub struct EntityManager {
    #[init(val = OnReady::from_base_fn(find_batches))]
    batches: OnReady<Vec<Gd<MeshBatch>>>,
    base: Base<Node3D>,
}

#[godot_api]
impl EntityManager {
    #[func]
    fn _on_frame(&mut self, frame: Gd<Frame>) {
        Frame::on(&frame, Changes::PICTURE, |app| {
            for (batch, prop) in self.batches.iter_mut().zip(Prop::ALL) {
                batch
                    .bind_mut()
                    .show_instances(&app.instances().props[*prop]);
            }
        });
    }
}

/// Finds the child that is named after each prop.
fn find_batches(node: &Gd<Node>) -> Vec<Gd<MeshBatch>> {
    let names = Prop::ALL.iter().map(<&str>::from);
    names.map(|name| node.get_node_as(name)).collect()
}
