//! The sun's picture of the island, from which the high quality takes its shadows.

use geometry::{Camera, Rect, Space, TILE, Terrain, Vec3};
use glam::Mat4;
use web_sys::{WebGl2RenderingContext as Gl, WebGlFramebuffer};

use super::texture::{Filter, Texture};

/// The picture's side, in pixels.
const SIDE: i32 = 2048;
/// How far past the board the trees of its rim may stand, as a share of the board's longer side.
const RIM_SHARE: f32 = 0.15;
/// What is this far off the screen may still cast a shadow onto it.
const MARGIN: f32 = 2.0 * TILE;
/// Things are taken to reach this far above and below the ground.
const HEIGHT: f32 = 3.0 * TILE;
/// A point is looked up this many of the picture's pixels off its surface.
const NORMAL_OFFSET_PIXELS: f32 = 2.0;

/// A texture of how near the sun each place is, which can be drawn into.
pub struct ShadowMap {
    gl: Gl,
    pub depths: Texture,
    framebuffer: Option<WebGlFramebuffer>,
}

/// How the sun looks at the island.
pub struct SunView {
    pub view: Mat4,
    pub projection: Mat4,
    /// How far off its surface a point is to be looked up, in world units.
    pub normal_offset: f32,
}

impl ShadowMap {
    /// What `web/shaders/spatial.frag` calls the texture.
    pub const SAMPLER: &str = "shadow_map";

    /// Makes an empty picture.
    pub fn new(gl: &Gl) -> Self {
        let depths = Texture::new(gl, Filter::Linear);
        gl.tex_storage_2d(Gl::TEXTURE_2D, 1, Gl::DEPTH_COMPONENT24, SIDE, SIDE);
        gl.tex_parameteri(
            Gl::TEXTURE_2D,
            Gl::TEXTURE_COMPARE_MODE,
            Gl::COMPARE_REF_TO_TEXTURE as i32,
        );
        gl.tex_parameteri(Gl::TEXTURE_2D, Gl::TEXTURE_COMPARE_FUNC, Gl::GEQUAL as i32);

        let framebuffer = gl.create_framebuffer();
        gl.bind_framebuffer(Gl::FRAMEBUFFER, framebuffer.as_ref());
        gl.framebuffer_texture_2d(
            Gl::FRAMEBUFFER,
            Gl::DEPTH_ATTACHMENT,
            Gl::TEXTURE_2D,
            depths.handle.as_ref(),
            0,
        );
        Self {
            gl: gl.clone(),
            depths,
            framebuffer,
        }
    }

    /// Empties the picture and has what follows drawn into it. It covers only what the camera
    /// sees, which keeps shadows sharp from near.
    pub fn begin(&self, camera: &Camera, terrain: &Terrain, towards_sun: Vec3) -> SunView {
        let gl = &self.gl;
        gl.bind_framebuffer(Gl::FRAMEBUFFER, self.framebuffer.as_ref());
        gl.viewport(0, 0, SIDE, SIDE);
        gl.depth_mask(true);
        gl.clear(Gl::DEPTH_BUFFER_BIT);

        let view = Mat4::look_to_rh(Vec3::ZERO, -towards_sun, Vec3::Y);
        let mut min = Vec3::INFINITY;
        let mut max = Vec3::NEG_INFINITY;
        let space = if camera.wraps() {
            camera.wrapped_space()
        } else {
            Space {
                ground: ground_on_screen(camera, terrain),
                half_height: 0.0,
            }
        };
        let reach = space.half_height + HEIGHT;
        for corner in space.ground.grown(MARGIN).corners() {
            for height in [-reach, reach] {
                let seen = view.transform_point3(Vec3::new(corner.x, height, corner.y));
                min = min.min(seen);
                max = max.max(seen);
            }
        }
        let pixel = (max - min).truncate().max_element() / SIDE as f32;
        SunView {
            view,
            // The sun looks along -z. Near and far are swapped, because depth runs backwards.
            projection: Mat4::orthographic_rh_gl(min.x, max.x, min.y, max.y, -min.z, -max.z),
            normal_offset: pixel * NORMAL_OFFSET_PIXELS,
        }
    }
}

fn ground_on_screen(camera: &Camera, terrain: &Terrain) -> Rect {
    let island =
        Rect::from_size(terrain.extent()).grown(terrain.extent().max_element() * RIM_SHARE);
    let corners = camera
        .screen()
        .corners()
        .map(|pixel| camera.ground_under(pixel));
    let seen = Rect::around(corners);
    Rect {
        min: seen.min.max(island.min),
        max: seen.max.min(island.max),
    }
}
