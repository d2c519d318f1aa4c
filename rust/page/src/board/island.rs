//! Draws the island and all that is on it, with the window's own meshes and materials.

use std::collections::BTreeMap;
use std::rc::Rc;

use app::shading::{self, Uniform, UniformValue};
use app::{App, Changes, Quality};
use geometry::{
    Color, Daylight, EngineView, Instance, Island, PileLists, Prop, Surface as Ground, Terrain,
    Vec3, WrappedGround,
};
use glam::{Mat4, UVec2};
use page_assets::{Material, Mesh, Shader};
use web_sys::WebGl2RenderingContext as Gl;
use world::Resource;

use super::Surface;
use super::batch::{Corner, MeshBatch};
use super::images::canvas_of;
use super::program::Program;
use super::shadows::ShadowMap;
use super::texture::{Filter, Texture};
use crate::resources::Resources;

/// The two things that the scenes draw with no `MeshBatch`. Each has the material of the same name.
const GROUND: &str = "ground";
const SKY: &str = "sky";
/// In perspective, nothing is drawn that is nearer than this.
const NEAREST_IN_PERSPECTIVE: f32 = 0.1;

/// Everything that is drawn in three dimensions.
pub struct IslandRenderer {
    gl: Gl,
    resources: Rc<Resources>,
    /// In the order in which they are drawn.
    parts: Vec<Part>,
    programs: Vec<Program>,
    /// The uniforms that the app sets, by name. They come before those of a material.
    numbers: BTreeMap<&'static str, Vec<f32>>,
    /// The project's pictures by their own names, and the app's by the names of their samplers.
    textures: BTreeMap<String, Texture>,
    /// Only the high quality has one.
    shadow_map: Option<ShadowMap>,
    island: Island,
    /// Whether the meshes of the views that wrap have been made for this island.
    has_wrapped_meshes: bool,
    piles: PileLists,
    light: Option<Daylight>,
}

/// What one node of the scenes draws.
struct Part {
    /// The node's name.
    name: String,
    batch: MeshBatch,
    material: String,
    /// The place of its program in the renderer's list.
    program: usize,
    /// The same for the program with which it casts a shadow, if it does.
    shadow_program: Option<usize>,
}

impl IslandRenderer {
    /// Compiles the shaders of a quality, and uploads the models. The error is the compiler's.
    pub fn new(gl: &Gl, resources: &Rc<Resources>, quality: Quality) -> Result<Self, String> {
        let mut shaders = Vec::new();
        let parts = make_parts(gl, resources, quality, &mut shaders);
        let mut programs = Vec::new();
        for shader in shaders {
            programs.push(Program::new(gl, shader)?);
        }
        let mut textures = BTreeMap::new();
        for (name, filter) in [("palette", Filter::Nearest), ("badges", Filter::Mipmaps)] {
            let canvas = canvas_of(&resources.images[name]);
            textures.insert(
                name.to_owned(),
                Texture::of_canvas(gl, &canvas.element, filter),
            );
        }
        let mut renderer = Self {
            gl: gl.clone(),
            resources: Rc::clone(resources),
            parts,
            programs,
            numbers: BTreeMap::new(),
            textures,
            shadow_map: (quality == Quality::High).then(|| ShadowMap::new(gl)),
            island: Island::default(),
            has_wrapped_meshes: false,
            piles: PileLists::default(),
            light: None,
        };
        renderer.show(SKY, &[in_place()]);
        Ok(renderer)
    }

    /// Uploads what has changed. Returns whether the light or the ground's shading has.
    pub fn update(&mut self, app: &App, changes: Changes) -> bool {
        let terrain = app.terrain();
        if changes.contains(Changes::GAME) {
            self.build(terrain);
        }
        if changes.intersects(Changes::CAMERA | Changes::GAME) {
            self.show_scenery(app, terrain);
        }
        if changes.intersects(Changes::TINT | Changes::GAME) {
            self.upload_tint(app, terrain);
        }
        if changes.intersects(Changes::TILES | Changes::CAMERA) {
            self.upload_piles(app);
        }
        if changes.contains(Changes::PICTURE) {
            for prop in Prop::ALL {
                self.show(prop.into(), &app.instances().props[*prop]);
            }
            self.show("Clouds", &shading::clouds(app));
        }
        if !changes.intersects(Changes::INTERFACE | Changes::CAMERA) {
            return false;
        }
        let light = app.daylight(shading::DAY_SECONDS);
        self.light = Some(light);
        let mut uniforms = shading::daylight_uniforms(&light);
        uniforms.extend(shading::ground_uniforms(app, shading::GRID_STRENGTH));
        self.set_uniforms(uniforms)
    }

    /// Draws the picture. `on_ground` are the bots' shapes that lie on the hills.
    pub fn draw(&mut self, surface: &Surface, app: &App, on_ground: &[Instance]) {
        self.show("GroundDrawings", on_ground);
        self.draw_shadow_map(app);

        let view = app.camera().engine_view();
        let screen = app.camera().screen().size();
        self.look_through(
            view_matrix(&view),
            projection_matrix(&view, screen.x / screen.y),
        );
        surface.clear(Color::W);
        self.draw_parts(|part| Some(part.program));
    }

    fn draw_shadow_map(&mut self, app: &App) {
        let terrain = app.terrain();
        let (Some(map), Some(light), Some(terrain)) = (&self.shadow_map, self.light, terrain)
        else {
            return;
        };
        let sun = map.begin(app.camera(), terrain, light.sun_direction);
        self.numbers.insert(
            "shadow_matrix",
            (sun.projection * sun.view).to_cols_array().into(),
        );
        self.numbers
            .insert("shadow_normal_offset", vec![sun.normal_offset]);
        self.look_through(sun.view, sun.projection);
        self.draw_parts(|part| part.shadow_program);
    }

    fn look_through(&mut self, view: Mat4, projection: Mat4) {
        self.numbers
            .insert("VIEW_MATRIX", view.to_cols_array().into());
        self.numbers
            .insert("PROJECTION_MATRIX", projection.to_cols_array().into());
    }

    fn draw_parts(&mut self, program_of: fn(&Part) -> Option<usize>) {
        let mut selected_material = None;
        for part in self.parts.iter().filter(|part| !part.batch.is_empty()) {
            let Some(program) = program_of(part) else {
                continue;
            };
            if selected_material != Some(&part.material) {
                selected_material = Some(&part.material);
                let material = &self.resources.assets.materials[&part.material];
                let numbers_of = |name: &str| {
                    let numbers = self.numbers.get(name).or(material.numbers.get(name));
                    numbers.map(Vec::as_slice)
                };
                let texture_of = |name: &str| match material.images.get(name) {
                    Some(image) => self.textures.get(image),
                    None if name == ShadowMap::SAMPLER => Some(&self.shadow_map.as_ref()?.depths),
                    None => self.textures.get(name),
                };
                self.programs[program].select(numbers_of, texture_of);
            }
            part.batch.draw();
        }
    }

    /// Returns whether any of the uniforms had another value.
    fn set_uniforms(&mut self, uniforms: Vec<Uniform>) -> bool {
        let mut has_changed = false;
        for uniform in uniforms {
            let numbers: Vec<f32> = match uniform.value {
                UniformValue::Float(value) => vec![value],
                UniformValue::Vec2(value) => value.to_array().into(),
                UniformValue::Vec3(value) => value.to_array().into(),
                UniformValue::Vec4(value) => value.to_array().into(),
            };
            has_changed |= self.numbers.get(uniform.name) != Some(&numbers);
            self.numbers.insert(uniform.name, numbers);
        }
        has_changed
    }

    fn batch(&mut self, name: &str) -> &mut MeshBatch {
        match self
            .parts
            .iter_mut()
            .find(|part| part.name.eq_ignore_ascii_case(name))
        {
            Some(part) => &mut part.batch,
            None => panic!("the scenes have no MeshBatch named {name}"),
        }
    }

    fn show(&mut self, name: &str, instances: &[Instance]) {
        self.batch(name).set_instances(instances);
    }

    fn build(&mut self, terrain: Option<&Terrain>) {
        let island = terrain.map(Island::new).unwrap_or_default();
        self.set_ground(GROUND, &island.surface);
        self.island = island;
        self.has_wrapped_meshes = false;

        if let Some(terrain) = terrain {
            let size = shading::hills_texture_size(terrain).as_uvec2();
            let hills = Texture::of_heights(&self.gl, size, &terrain.heights);
            self.textures.insert("hills".to_owned(), hills);
            self.set_uniforms(shading::terrain_uniforms(terrain));
        }
    }

    /// Shows the island, or the ground that replaces it in a view that wraps.
    fn show_scenery(&mut self, app: &App, terrain: Option<&Terrain>) {
        let camera = app.camera();
        if camera.wraps()
            && !self.has_wrapped_meshes
            && let Some(terrain) = terrain
        {
            for (name, surface) in WrappedGround::new(terrain).by_name() {
                self.set_ground(name, surface);
            }
            self.has_wrapped_meshes = true;
        }
        self.set_uniforms(shading::wrapping_uniforms(app));
        if camera.wraps() {
            self.show(GROUND, &[]);
        } else {
            self.show(GROUND, &[in_place()]);
        }
        for batch in self.island.scenery(camera) {
            self.show(batch.name, &batch.instances);
        }
    }

    fn set_ground(&mut self, name: &str, ground: &Ground) {
        let corners = corners_of_ground(ground);
        let indices: Vec<u32> = (0..corners.len() as u32).collect();
        self.batch(name).set_mesh(&corners, &indices);
    }

    fn upload_tint(&mut self, app: &App, terrain: Option<&Terrain>) {
        if let Some(game) = app.on_board()
            && let Some(terrain) = terrain
        {
            let size = UVec2::new(terrain.size.width().into(), terrain.size.height().into());
            let tint = Texture::of_pixels(&self.gl, size, &game.tint.pixels);
            self.textures.insert("tint".to_owned(), tint);
        }
    }

    fn upload_piles(&mut self, app: &App) {
        let mut piles = std::mem::take(&mut self.piles);
        app.build_piles(&mut piles);

        for (resource, pile) in Resource::ALL.into_iter().zip(&piles) {
            self.show(&resource.to_string(), pile);
        }
        self.piles = piles;
    }
}

/// Makes a part for each node, in the order in which the engine draws them. `shaders` gets each
/// shader that they need, once.
fn make_parts<'a>(
    gl: &Gl,
    resources: &'a Resources,
    quality: Quality,
    shaders: &mut Vec<&'a Shader>,
) -> Vec<Part> {
    let assets = &resources.assets;
    let mut place_of = |shader: &'a Shader| {
        shaders
            .iter()
            .position(|listed| *listed == shader)
            .unwrap_or_else(|| {
                shaders.push(shader);
                shaders.len() - 1
            })
    };
    let own_node = |name: &str| page_assets::Batch {
        name: name.to_owned(),
        mesh: Mesh::QUAD.to_owned(),
        material: name.to_owned(),
        casts_shadow: false,
    };

    let mut parts = Vec::new();
    for node in assets
        .batches
        .iter()
        .chain(&[own_node(GROUND), own_node(SKY)])
    {
        let material = &assets.materials[&node.material];
        let mesh = &assets.meshes[&node.mesh];
        let mut batch = MeshBatch::new(gl);
        batch.set_mesh(&corners_of_mesh(mesh), &mesh.indices);
        let casts_shadow = quality == Quality::High && node.casts_shadow && material.high.is_some();
        parts.push(Part {
            name: node.name.clone(),
            batch,
            material: node.material.clone(),
            program: place_of(shader_of(material, quality)),
            shadow_program: casts_shadow.then(|| place_of(&material.low)),
        });
    }
    parts.sort_by_key(|part| {
        let material = &assets.materials[&part.material];
        (material.low.is_transparent, material.priority)
    });
    parts
}

fn shader_of(material: &Material, quality: Quality) -> &Shader {
    match &material.high {
        Some(high) if quality == Quality::High => high,
        _ => &material.low,
    }
}

fn corners_of_mesh(mesh: &Mesh) -> Vec<Corner> {
    let mut corners = Vec::new();
    for vertex in &mesh.vertices {
        corners.push(Corner {
            position: vertex.position,
            normal: vertex.normal,
            uv: vertex.uv,
            color: Color::ONE.into(),
        });
    }
    corners
}

fn corners_of_ground(ground: &Ground) -> Vec<Corner> {
    let mut corners = Vec::new();
    for (index, position) in ground.positions.iter().enumerate() {
        corners.push(Corner {
            position: position.to_array(),
            normal: ground.normals[index].into(),
            uv: [0.0; 2],
            color: ground.colors[index].into(),
        });
    }
    corners
}

/// Returns the instance that draws a mesh where its own corners say.
fn in_place() -> Instance {
    Instance::new(Vec3::ZERO, 0.0, Vec3::ONE)
}

fn view_matrix(view: &EngineView) -> Mat4 {
    Mat4::look_to_rh(view.position, -view.back, view.up)
}

fn projection_matrix(view: &EngineView, aspect: f32) -> Mat4 {
    // Near and far are swapped, because depth runs backwards.
    if let Some(angle) = view.field_of_view {
        return Mat4::perspective_rh_gl(angle, aspect, view.depth, NEAREST_IN_PERSPECTIVE);
    }
    let top = view.height / 2.0;
    let right = top * aspect;
    Mat4::orthographic_rh_gl(-right, right, -top, top, view.depth, 0.0)
}
