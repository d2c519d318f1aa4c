//! Copies of a mesh, laid out as a MultiMesh's buffer wants them.

use glam::{Mat3, Vec3, Vec4};
use strum::{EnumCount, VariantArray};
use world::Level;

use crate::Color;

#[derive(Clone, Copy, Debug, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Instance {
    rows: [[f32; 4]; 3],
    color: [f32; 4],
    /// What each shader makes of these is written at its top.
    custom: [f32; 4],
}

impl Instance {
    /// Models face +z; `yaw` turns them towards +x.
    #[inline]
    pub fn new(origin: Vec3, yaw: f32, scale: Vec3) -> Self {
        Self::facing(origin, glam::Vec2::from_angle(yaw), scale)
    }

    /// As [`Instance::new`], with the yaw's cosine and sine.
    #[inline]
    pub(crate) fn facing(origin: Vec3, turn: glam::Vec2, scale: Vec3) -> Self {
        let rows = [
            [turn.x * scale.x, 0.0, turn.y * scale.z, origin.x],
            [0.0, scale.y, 0.0, origin.y],
            [-turn.y * scale.x, 0.0, turn.x * scale.z, origin.z],
        ];
        Self {
            rows,
            color: [1.0; 4],
            custom: [0.0; 4],
        }
    }

    #[inline]
    pub(crate) fn at(origin: Vec3, scale: f32) -> Self {
        Self::facing(origin, glam::Vec2::X, Vec3::splat(scale))
    }

    /// Lays a triangle with corners at the origin, +x and +z onto three points of the ground.
    #[inline]
    pub(crate) fn triangle([a, b, c]: [glam::Vec2; 3]) -> Self {
        let rows = [
            [b.x - a.x, 0.0, c.x - a.x, a.x],
            [0.0, 1.0, 0.0, 0.0],
            [b.y - a.y, 0.0, c.y - a.y, a.y],
        ];
        Self {
            rows,
            ..Self::at(Vec3::ZERO, 1.0)
        }
    }

    /// Tips it forwards about its feet.
    #[inline]
    pub(crate) fn leaning(mut self, radians: f32) -> Self {
        if radians != 0.0 {
            let tip = Mat3::from_rotation_x(radians).transpose();
            for row in &mut self.rows {
                *row = (tip * Vec3::from_slice(row)).extend(row[3]).to_array();
            }
        }
        self
    }

    #[inline]
    pub(crate) fn colored(self, color: Color) -> Self {
        Self {
            color: color.to_array(),
            ..self
        }
    }

    #[inline]
    pub(crate) fn with(self, custom: Vec4) -> Self {
        Self {
            custom: custom.to_array(),
            ..self
        }
    }

    pub fn origin(&self) -> Vec3 {
        Vec3::from(self.rows.map(|row| row[3]))
    }
}

/// Each is one mesh and one draw call, and names the node that draws it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumCount, strum::VariantArray, strum::IntoStaticStr)]
#[rustfmt::skip]
pub enum Prop {
    /// What each level wears.
    Gear1, Gear2, Gear3, Gear4, Gear5, Gear6, Gear7, Gear8,
    Figures,
    /// A plainer figure, for when each is a few pixels tall.
    FarFigures,
    /// Plainer still, in one colour, for when a face would only be a speck of white.
    Pawns,
    Eggs, Graves, Ghosts, Sparks, Shadows, Patches, Rings, Beams, Badges,
}

impl Prop {
    pub const ALL: &[Self] = Self::VARIANTS;

    #[inline]
    pub(crate) fn gear(level: Option<Level>) -> Self {
        Self::ALL[level.map_or(0, Level::index)]
    }
}

#[derive(Debug, Default)]
pub struct Props([Vec<Instance>; Prop::COUNT]);

impl std::ops::Index<Prop> for Props {
    type Output = Vec<Instance>;

    #[inline]
    fn index(&self, prop: Prop) -> &Vec<Instance> {
        &self.0[prop as usize]
    }
}

impl std::ops::IndexMut<Prop> for Props {
    #[inline]
    fn index_mut(&mut self, prop: Prop) -> &mut Vec<Instance> {
        &mut self.0[prop as usize]
    }
}

impl Props {
    /// A ring on the ground, `width` thick, drawn for `share` of its way round.
    pub(crate) fn ring(
        &mut self,
        center: glam::Vec2,
        radius: f32,
        width: f32,
        share: f32,
        color: Color,
    ) {
        let (origin, inner) = (
            Vec3::new(center.x, 0.0, center.y),
            (1.0 - width / radius).max(0.0),
        );
        self[Prop::Rings].push(
            Instance::at(origin, radius)
                .colored(color)
                .with(Vec4::new(inner, share, 0.0, 0.0)),
        );
    }

    /// A rectangle on the ground.
    pub(crate) fn patch(&mut self, center: glam::Vec2, size: glam::Vec2, color: Color) {
        let (origin, scale) = (
            Vec3::new(center.x, 0.0, center.y),
            Vec3::new(size.x, 1.0, size.y),
        );
        self[Prop::Patches].push(Instance::facing(origin, glam::Vec2::X, scale).colored(color));
    }

    pub(crate) fn spark(&mut self, origin: Vec3, size: f32, spin: f32, color: Color) {
        self[Prop::Sparks].push(
            Instance::new(origin, spin, Vec3::splat(size))
                .colored(color)
                .with(Vec4::new(0.0, 0.0, 0.0, 0.7)),
        );
    }

    /// `symbol` is a cell of the badge sheet's first row, or from 8 on of its third.
    #[inline]
    pub(crate) fn badge(&mut self, origin: Vec3, size: f32, look: crate::TeamLook, symbol: u8) {
        let custom = Vec4::new(symbol.into(), look.shape.into(), look.ink().x, 0.0);
        self[Prop::Badges].push(Instance::at(origin, size).colored(look.color).with(custom));
    }
}

/// Everyone and everything that moves, rebuilt for each frame into the same memory.
#[derive(Debug, Default)]
pub struct BoardInstances {
    pub props: Props,
    /// Those on screen.
    pub figures: Vec<crate::Figure>,
    pub(crate) crowds: crate::figures::Crowds,
}

impl BoardInstances {
    pub fn clear(&mut self) {
        self.props.0.iter_mut().for_each(Vec::clear);
        self.figures.clear();
    }

    pub fn build(
        &mut self,
        stage: &crate::Stage<'_>,
        history: &history::History,
        guides: &crate::Guides,
    ) {
        self.clear();
        self.add_players(stage);
        self.add_badges(stage, guides.player);
        self.add_eggs(stage);
        self.add_effects(stage, history);
        self.add_guides(stage, guides);
    }
}
