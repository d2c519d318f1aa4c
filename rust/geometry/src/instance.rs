//! One copy of a mesh: where it stands, its colour, and a few numbers for its shader.

mod moving;

use glam::{Mat3, Vec2, Vec3, Vec4};

use crate::{Color, palette};

/// One copy of a mesh, laid out as the buffer of Godot's `MultiMesh` wants it.
///
/// A list of these is uploaded as it is, and drawn in a single call.
#[derive(Clone, Copy, Debug, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Instance {
    /// The transform from the model to the world. The first three columns are where the model's
    /// x, y and z axes go, and the last is where its origin goes.
    rows: [[f32; 4]; 3],
    color: [f32; 4],
    /// Each shader in `assets/shaders` says at its top what it makes of these.
    shader_data: [f32; 4],
}

/// The column of [`Instance::rows`] that holds the origin.
const ORIGIN_COLUMN: usize = 3;

/// What the shader of solid models, `model.gdshaderinc`, reads from an instance.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ModelStyle {
    /// Which foot is ahead and how far, from -1 to 1.
    pub stride: f32,
    /// How far the arms are raised, from 0 to 1.
    pub raised_arms: f32,
    /// How far the colours have faded into the ground's, from 0 to 1.
    pub faded: f32,
    /// How much the model shines by itself whatever the light, from 0 to 1.
    pub glow: f32,
}

impl Instance {
    /// Places a model. Models face +z, and a positive `yaw` turns them towards +x.
    #[inline]
    pub fn new(origin: Vec3, yaw: f32, scale: Vec3) -> Self {
        Self::turned(origin, Vec2::from_angle(yaw), scale)
    }

    /// Returns where the model's origin is in the world.
    pub fn origin(&self) -> Vec3 {
        Vec3::from(self.rows.map(|row| row[ORIGIN_COLUMN]))
    }

    /// Returns how much the model is stretched along each of its own axes.
    pub fn scale(&self) -> Vec3 {
        Vec3::from(self.axes().map(Vec3::length))
    }

    /// Returns where the model's x, y and z axes go in the world.
    #[inline]
    pub(crate) fn axes(&self) -> [Vec3; 3] {
        std::array::from_fn(|column| Vec3::from(self.rows.map(|row| row[column])))
    }

    /// Returns the colour by which the model's own is multiplied.
    pub fn color(&self) -> Color {
        Vec4::from(self.color)
    }

    /// Returns the numbers that its shader gets.
    pub(crate) fn shader_data(&self) -> [f32; 4] {
        self.shader_data
    }

    /// Places a model as [`Self::new`] does, for a caller who has the yaw's cosine and sine.
    #[inline]
    pub(crate) fn turned(origin: Vec3, turn: Vec2, scale: Vec3) -> Self {
        let Vec2 { x: cos, y: sin } = turn;
        Self::from_rows([
            [cos * scale.x, 0.0, sin * scale.z, origin.x],
            [0.0, scale.y, 0.0, origin.y],
            [-sin * scale.x, 0.0, cos * scale.z, origin.z],
        ])
    }

    /// Places a model without turning it.
    #[inline]
    pub(crate) fn stretched(origin: Vec3, scale: Vec3) -> Self {
        // The cosine and sine of no turn are 1 and 0.
        Self::turned(origin, Vec2::X, scale)
    }

    /// Places a model without turning it, at the same scale along every axis.
    #[inline]
    pub(crate) fn at(origin: Vec3, scale: f32) -> Self {
        Self::stretched(origin, Vec3::splat(scale))
    }

    /// Lays a triangle whose corners are the origin, +x and +z onto three points on the ground.
    #[inline]
    pub(crate) fn triangle([origin, second, third]: [Vec2; 3]) -> Self {
        let x_axis = second - origin;
        let z_axis = third - origin;
        Self::from_rows([
            [x_axis.x, 0.0, z_axis.x, origin.x],
            [0.0, 1.0, 0.0, 0.0],
            [x_axis.y, 0.0, z_axis.y, origin.y],
        ])
    }

    /// Tips the model forwards about its feet.
    #[inline]
    pub(crate) fn leaning(mut self, radians: f32) -> Self {
        // Most players stand upright, and the rotation is the dearest part of placing one.
        if radians == 0.0 {
            return self;
        }
        // To turn about the model's own x axis, the transform is multiplied by the rotation on the
        // right. For each row, that is the same as applying the rotation's transpose.
        let rotation = Mat3::from_rotation_x(radians).transpose();
        for row in &mut self.rows {
            let axes = rotation * Vec3::from_slice(row);
            *row = axes.extend(row[ORIGIN_COLUMN]).to_array();
        }
        self
    }

    #[inline]
    pub(crate) fn colored(mut self, color: Color) -> Self {
        self.color = color.to_array();
        self
    }

    #[inline]
    pub(crate) fn styled(self, style: ModelStyle) -> Self {
        self.with_shader_data([style.stride, style.raised_arms, style.faded, style.glow])
    }

    /// Gives a solid model a style that has nothing but [glow](ModelStyle::glow).
    #[inline]
    pub(crate) fn glowing(self, glow: f32) -> Self {
        self.styled(ModelStyle {
            glow,
            ..ModelStyle::default()
        })
    }

    #[inline]
    pub(crate) fn with_shader_data(mut self, shader_data: [f32; 4]) -> Self {
        self.shader_data = shader_data;
        self
    }

    #[inline]
    fn from_rows(rows: [[f32; 4]; 3]) -> Self {
        Self {
            rows,
            color: palette::WHITE.to_array(),
            shader_data: [0.0; 4],
        }
    }
}
