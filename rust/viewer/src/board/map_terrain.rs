//! The island.

use std::sync::Arc;

use app::{App, Command, ShownGame, StyleChange, shading};
use geometry::{BoardStyle, Hills, Island, Surface, Terrain, Vec2, WrappedGround};
use godot::classes::image::Format;
use godot::classes::mesh::ArrayType;
use godot::classes::{
    ArrayMesh, Engine, IMeshInstance3D, Image, ImageTexture, MeshInstance3D, ShaderMaterial,
};
use godot::prelude::*;
use world::Position;

use super::mesh_batch::MeshBatch;
use super::{set_global, set_globals};
use crate::commands::ZappyCommand;
use crate::convert::{color, variant, vector3};
use crate::meshes::mesh_from;
use crate::view::View;

/// The floating island, with gentle hills. A tile is 2 units wide.
#[derive(GodotClass)]
#[class(tool, init, base = MeshInstance3D)]
pub struct MapTerrain {
    /// Mixed with the map's size, so that one recording always gets the same hills.
    #[export]
    #[var(set)]
    hill_seed: u32,
    /// How tall the hills are, in world units.
    #[export(range = (0.0, 2.0))]
    #[var(set)]
    #[init(val = Hills::default().height)]
    hill_height: f32,
    /// How large a tile is beside the figures and resources on it.
    #[export(range = (0.5, 3.0))]
    #[var(set)]
    #[init(val = BoardStyle::default().tile_size)]
    tile_size: f32,
    /// How dark the grid's lines are.
    #[export(range = (0.0, 1.0))]
    #[init(val = shading::GRID_STRENGTH)]
    grid_strength: f32,
    /// The material of the island.
    #[export]
    ground: OnEditor<Gd<ShaderMaterial>>,
    /// The material of the ground in the views that wrap.
    #[export]
    wrapped_ground: OnEditor<Gd<ShaderMaterial>>,
    #[init(node = "Clouds")]
    clouds: OnReady<Gd<MeshBatch>>,
    terrain: Option<Arc<Terrain>>,
    island: Island,
    island_mesh: Option<Gd<ArrayMesh>>,
    /// Whether the meshes of the views that wrap have been made for this terrain.
    has_wrapped_meshes: bool,
    heights: Option<Gd<ImageTexture>>,
    tint: Option<Gd<ImageTexture>>,
    base: Base<MeshInstance3D>,
}

#[godot_api]
impl IMeshInstance3D for MapTerrain {
    fn ready(&mut self) {
        self.send_style();
    }
}

#[godot_api]
impl MapTerrain {
    /// An exported property has been set.
    #[signal]
    fn restyled(command: Gd<ZappyCommand>);

    /// The middle of a tile, on the ground.
    #[func]
    fn tile_to_world(&self, x: u16, y: u16) -> Vector3 {
        let center = Terrain::center_of(Position { x, y });
        Vector3::new(center.x, self.get_height_at(center.x, center.y), center.y)
    }

    /// The ground's height at a point of the world.
    #[func]
    fn get_height_at(&self, x: f32, z: f32) -> f32 {
        self.terrain
            .as_ref()
            .map_or(0.0, |terrain| terrain.height_at(Vec2::new(x, z)))
    }

    /// Grows other hills.
    #[func]
    fn randomize_seed(&mut self) {
        self.set_hill_seed(godot::global::randi() as u32);
    }

    /// Sets [member hill_seed].
    #[func]
    fn set_hill_seed(&mut self, value: u32) {
        self.hill_seed = value;
        self.send_style();
    }

    /// Sets [member hill_height].
    #[func]
    fn set_hill_height(&mut self, value: f32) {
        self.hill_height = value;
        self.send_style();
    }

    /// Sets [member tile_size].
    #[func]
    fn set_tile_size(&mut self, value: f32) {
        self.tile_size = value;
        self.send_style();
    }

    #[func]
    fn _on_game_changed(&mut self, view: View) {
        self.build(view.app().on_board().and_then(|game| game.terrain.clone()));
        self.show_scenery(&view.app());
    }

    #[func]
    fn _on_tint_changed(&mut self, view: View) {
        if let Some(game) = view.app().on_board() {
            self.upload_tint(game);
        }
    }

    #[func]
    fn _on_camera_moved(&mut self, view: View) {
        self.show_scenery(&view.app());
        self.shade(&view.app());
    }

    /// The grid or a heat map may have been switched on or off.
    #[func]
    fn _on_controls_changed(&mut self, view: View) {
        self.shade(&view.app());
    }

    #[func]
    fn _on_picture_changed(&mut self, view: View) {
        self.clouds
            .bind_mut()
            .show_instances(&shading::clouds(&view.app()));
    }
}

impl MapTerrain {
    fn send_style(&mut self) {
        let hills = Hills {
            seed: self.hill_seed,
            height: self.hill_height,
        };
        for change in [
            StyleChange::Hills(hills),
            StyleChange::TileSize(self.tile_size),
        ] {
            let command = ZappyCommand::of(Command::Restyle(change));
            self.signals().restyled().emit(&command);
        }
    }

    fn build(&mut self, terrain: Option<Arc<Terrain>>) {
        self.island = terrain.as_deref().map(Island::new).unwrap_or_default();
        self.has_wrapped_meshes = false;
        self.terrain = terrain.clone();
        // The material is a file of the project, which the editor's preview must not change.
        if Engine::singleton().is_editor_hint() {
            *self.ground = self.ground.duplicate_resource();
            *self.wrapped_ground = self.wrapped_ground.duplicate_resource();
        }
        self.tint = None;
        self.set_ground_uniform("tint", &Variant::nil());
        let Some(terrain) = terrain else {
            self.island_mesh = None;
            return;
        };

        let mut mesh = mesh_of(&self.island.surface);
        mesh.surface_set_material(0, &*self.ground);
        self.island_mesh = Some(mesh);
        self.upload_heights(&terrain);
    }

    /// Gives every shader the hills as a texture, so that flat marks can lie on them.
    fn upload_heights(&mut self, terrain: &Terrain) {
        let bytes = PackedByteArray::from(bytemuck::cast_slice::<f32, u8>(&terrain.heights));
        let size = shading::hills_texture_size(terrain).as_ivec2();
        let Some(mut image) = Image::create_from_data(size.x, size.y, false, Format::RF, &bytes)
        else {
            return;
        };
        // Not every GL ES filters full floats.
        image.convert(Format::RH);
        self.heights = ImageTexture::create_from_image(&image);
        set_global("hills", self.heights.clone());
        set_globals(shading::terrain_uniforms(terrain));
    }

    fn upload_tint(&mut self, game: &ShownGame) {
        let Some(size) = self.terrain.as_ref().map(|terrain| terrain.size) else {
            return;
        };
        let pixels = PackedByteArray::from(game.tint.pixels.as_flattened());
        let Some(image) = Image::create_from_data(
            size.width().into(),
            size.height().into(),
            false,
            Format::RGBA8,
            &pixels,
        ) else {
            return;
        };
        match &mut self.tint {
            Some(texture) => texture.update(&image),
            None => {
                self.tint = ImageTexture::create_from_image(&image);
                self.set_ground_uniform("tint", &self.tint.to_variant());
            }
        }
    }

    fn shade(&mut self, app: &App) {
        for uniform in shading::ground_uniforms(app, self.grid_strength) {
            self.set_ground_uniform(uniform.name, &variant(uniform.value));
        }
    }

    fn set_ground_uniform(&mut self, name: &str, value: &Variant) {
        self.ground.set_shader_parameter(name, value);
        self.wrapped_ground.set_shader_parameter(name, value);
    }

    /// Shows the island, or the ground that replaces it in a view that wraps.
    fn show_scenery(&mut self, app: &App) {
        let camera = app.camera();
        if camera.wraps() && !self.has_wrapped_meshes {
            self.make_wrapped_meshes();
        }
        set_globals(shading::wrapping_uniforms(app));
        // Hiding the node would hide its children too.
        let mut mesh = self.island_mesh.clone();
        if camera.wraps() {
            mesh = None;
        }
        self.base_mut().set_mesh(mesh.as_ref());
        for batch in self.island.scenery(camera) {
            self.batch(batch.name)
                .bind_mut()
                .show_instances(&batch.instances);
        }
    }

    /// Most games are only ever seen as an island, so these are made when first needed.
    fn make_wrapped_meshes(&mut self) {
        let Some(terrain) = &self.terrain else {
            return;
        };
        let ground = WrappedGround::new(terrain);
        for (name, surface) in ground.by_name() {
            self.batch(name)
                .bind_mut()
                .use_mesh(&mesh_of(surface).upcast());
        }
        self.has_wrapped_meshes = true;
    }

    fn batch(&self, name: &str) -> Gd<MeshBatch> {
        self.base().get_node_as(name)
    }
}

fn mesh_of(surface: &Surface) -> Gd<ArrayMesh> {
    let positions: PackedVector3Array = surface.positions.iter().copied().map(vector3).collect();
    let normals: PackedVector3Array = surface.normals.iter().copied().map(vector3).collect();
    let colors: PackedColorArray = surface.colors.iter().copied().map(color).collect();

    mesh_from([
        (ArrayType::VERTEX, positions.to_variant()),
        (ArrayType::NORMAL, normals.to_variant()),
        (ArrayType::COLOR, colors.to_variant()),
    ])
}
