//! The values that the shaders of `assets/shaders` are given, which are the same in every front.

use geometry::{
    BoardShape, Daylight, Instance, Island, Rect, TILE, Terrain, Tint, Vec2, Vec3, Vec4,
};

use crate::{App, Quality};

/// The usual length of a day, in seconds of game time.
pub const DAY_SECONDS: f64 = 180.0;
/// How dark the grid's lines usually are, from 0 to 1.
pub const GRID_STRENGTH: f32 = 0.11;

/// The grid fades in as a tile grows from one of these widths to the other, in pixels.
const GRID_APPEARS_AT: f32 = 6.0;
const GRID_IS_FULL_AT: f32 = 16.0;
/// Clouds move in steps too small to see, which spares most frames an upload.
const CLOUD_STEPS_PER_SECOND: f64 = 20.0;

/// The names by which renderers without a GPU are known, in lower case.
const SOFTWARE_RENDERERS: [&str; 5] = [
    "llvmpipe",
    "softpipe",
    "swiftshader",
    "basic render",
    "software",
];

/// A value for one of a shader's uniforms.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Uniform {
    /// What the shaders call it.
    pub name: &'static str,
    /// Its value.
    pub value: UniformValue,
}

/// The kinds of value that a [`Uniform`] may have.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum UniformValue {
    /// A `float`.
    Float(f32),
    /// A `vec2`.
    Vec2(Vec2),
    /// A `vec3`.
    Vec3(Vec3),
    /// A `vec4`.
    Vec4(Vec4),
}

const fn uniform(name: &'static str, value: UniformValue) -> Uniform {
    Uniform { name, value }
}

/// Returns whether the renderer of this name is one that needs no GPU.
pub fn is_software_renderer(name: &str) -> bool {
    let name = name.to_lowercase();
    SOFTWARE_RENDERERS.iter().any(|known| name.contains(known))
}

/// Returns the global uniforms for the light and the sky.
pub fn daylight_uniforms(light: &Daylight) -> Vec<Uniform> {
    let rgb = |color: Vec4| UniformValue::Vec3(color.truncate());
    vec![
        uniform("sun_light", rgb(light.sun)),
        uniform("ambient_light", rgb(light.ambient)),
        uniform("sky_top", rgb(light.sky_top)),
        uniform("sky_bottom", rgb(light.sky_bottom)),
        uniform("sun_direction", UniformValue::Vec3(light.sun_direction)),
        uniform("stars", UniformValue::Float(light.stars)),
    ]
}

/// Returns the size of the texture `hills`, which has one pixel for each of a terrain's heights.
pub fn hills_texture_size(terrain: &Terrain) -> Vec2 {
    Vec2::from(terrain.cells.map(|cells| cells as f32 + 1.0))
}

/// Returns the global uniforms by which flat marks find their place on the hills.
pub fn terrain_uniforms(terrain: &Terrain) -> Vec<Uniform> {
    // The board's corners map to the middles of the texture's corner pixels.
    let corners = hills_texture_size(terrain);
    let scale = (corners - 1.0) / corners / terrain.extent();
    let offset = 0.5 / corners;
    let placement = Vec4::new(scale.x, scale.y, offset.x, offset.y);
    vec![
        uniform("hills_placement", UniformValue::Vec4(placement)),
        uniform("board_extent", UniformValue::Vec2(terrain.extent())),
    ]
}

/// Returns the ground's own uniforms, which follow the camera and the settings.
pub fn ground_uniforms(app: &App, grid_strength: f32) -> Vec<Uniform> {
    let Some(game) = app.on_board() else {
        return Vec::new();
    };
    let Some(terrain) = game.terrain.as_deref() else {
        return Vec::new();
    };
    let tile_pixels = app.camera().tile_pixels();
    let mut grid = 0.0;
    if app.settings().grid {
        let fade = (tile_pixels - GRID_APPEARS_AT) / (GRID_IS_FULL_AT - GRID_APPEARS_AT);
        grid = grid_strength * fade.clamp(0.0, 1.0);
    }
    let tint = if game.heat.is_some() {
        1.0
    } else {
        Tint::strength(app.camera(), terrain)
    };
    vec![
        uniform("tiles", UniformValue::Vec2(terrain.extent() / TILE)),
        uniform("tile_pixels", UniformValue::Float(tile_pixels)),
        uniform("grid_strength", UniformValue::Float(grid)),
        uniform("tint_strength", UniformValue::Float(tint)),
    ]
}

/// Returns the global uniforms for the views that wrap, which follow the camera.
pub fn wrapping_uniforms(app: &App) -> Vec<Uniform> {
    let mut uniforms = Vec::new();
    for (name, value) in app.camera().wrapping_uniforms() {
        uniforms.push(uniform(name, UniformValue::Vec4(value)));
    }
    uniforms
}

/// Returns the clouds as they are at the playhead.
pub fn clouds(app: &App) -> Vec<Instance> {
    let Some(terrain) = app.terrain() else {
        return Vec::new();
    };
    // They drift below the board, where a ground without an edge hides them.
    if app.camera().is_riding() || app.camera().shape() == BoardShape::Repeated {
        return Vec::new();
    }
    let mut seconds = 0.0;
    if !app.settings().reduced_motion
        && let Some(game) = app.game()
    {
        seconds = (game.seconds() * CLOUD_STEPS_PER_SECOND).round() / CLOUD_STEPS_PER_SECOND;
    }
    Island::clouds(terrain, seconds as f32)
}

/// Returns whether the window should give up small things for speed, as it does without a GPU.
///
/// What `render` draws is looked at closely and never waited for frame by frame, so it gives up nothing.
pub fn is_thrifty(app: &App) -> bool {
    app.has_software_renderer() && app.quality() == Quality::Low && !app.is_rendering()
}

/// Returns whether the sky and the island may be kept as a picture, with all else drawn over it.
///
/// That is only right while the ground hides nothing that moves, and only pays while the camera rests.
pub fn keeps_scenery(app: &App) -> bool {
    let Some(terrain) = app.terrain() else {
        return false;
    };
    let camera = app.camera();
    is_thrifty(app) && !camera.is_moving() && !camera.wraps() && !terrain.can_hide_models()
}

/// Returns whether the sky should be painted in 2D, behind all that is 3D.
///
/// That covers the whole screen, but a 2D pixel costs a third of a 3D one. So it pays where most is sky.
pub fn paints_sky_flat(app: &App) -> bool {
    let Some(terrain) = app.terrain() else {
        return false;
    };
    let camera = app.camera();
    if !is_thrifty(app) || camera.is_riding() {
        return false;
    }
    match camera.shape() {
        BoardShape::Repeated => false,
        BoardShape::Torus => camera.sees_whole_board(),
        BoardShape::Island => {
            let board = Rect::from_size(terrain.extent());
            let corners = camera.screen().corners();
            !corners
                .into_iter()
                .any(|pixel| board.contains(camera.ground_under(pixel)))
        }
    }
}

/// Returns how many of the screen's own pixels wide a tile is, if small models may be simplified.
pub fn tile_pixels_for_simplifying(app: &App) -> Option<f32> {
    // In perspective, the nearest tiles are far larger than the others.
    if !is_thrifty(app) || app.camera().is_riding() {
        return None;
    }
    Some(app.camera().tile_pixels() * app.screen_scale())
}
