//! Everything that moves on the board.

use app::{Command, StyleChange, shading};
use geometry::Prop;
use godot::prelude::*;

use super::mesh_batch::MeshBatch;
use crate::commands::ZappyCommand;
use crate::convert::vec4;
use crate::view::View;

/// Players, eggs, rituals, ripples and every other effect. Each child draws all the copies of one model.
#[derive(GodotClass)]
#[class(tool, init, base = Node3D)]
pub struct EntityManager {
    /// The colours of the first teams. The others get theirs by their names, or from `assets/palette.svg`.
    #[export]
    #[var(set)]
    team_colors: PackedColorArray,
    #[init(val = OnReady::from_base_fn(find_batches))]
    batches: OnReady<Vec<Option<Gd<MeshBatch>>>>,
    base: Base<Node3D>,
}

#[godot_api]
impl INode3D for EntityManager {
    fn ready(&mut self) {
        self.send_style();
    }
}

#[godot_api]
impl EntityManager {
    /// [member team_colors] has been set.
    #[signal]
    fn restyled(command: Gd<ZappyCommand>);

    /// Sets [member team_colors].
    #[func]
    fn set_team_colors(&mut self, colors: PackedColorArray) {
        self.team_colors = colors;
        self.send_style();
    }

    #[func]
    fn _on_picture_changed(&mut self, view: View) {
        let app = view.app();
        let tile_pixels = shading::tile_pixels_for_simplifying(&app);
        for (batch, prop) in self.batches.iter_mut().zip(Prop::ALL) {
            if let Some(batch) = batch {
                let mut batch = batch.bind_mut();
                batch.suit_zoom(tile_pixels);
                batch.show_instances(&app.instances().props[*prop]);
            }
        }
    }
}

impl EntityManager {
    fn send_style(&mut self) {
        let colors = self.team_colors.as_slice().iter().copied().map(vec4);
        let command = Command::Restyle(StyleChange::TeamColors(colors.collect()));
        self.signals().restyled().emit(&ZappyCommand::of(command));
    }
}

/// Finds the child that is named after each prop. A prop without one is not drawn.
fn find_batches(node: &Gd<Node>) -> Vec<Option<Gd<MeshBatch>>> {
    let names = Prop::ALL.iter().map(<&str>::from);
    names.map(|name| node.try_get_node_as(name)).collect()
}
