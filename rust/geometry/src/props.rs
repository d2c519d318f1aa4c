//! The meshes that a frame is made of, and a list of instances for each.

mod badge;

use std::ops::{Index, IndexMut};

use glam::{Vec2, Vec3};
use strum::{EnumCount, IntoStaticStr, VariantArray};
use world::Level;

use crate::terrain::at_height;
use crate::{Color, Instance};
pub(crate) use badge::{Badge, Symbol, shape};

/// How much a spark shines by itself, from 0 to 1.
const SPARK_GLOW: f32 = 0.7;

/// A kind of thing on the board. Each is one mesh and one draw call.
///
/// A variant's name is also the name of the node that draws it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumCount, VariantArray, IntoStaticStr)]
pub enum Prop {
    /// What a player of level 1 wears.
    Gear1,
    /// What a player of level 2 wears.
    Gear2,
    /// What a player of level 3 wears.
    Gear3,
    /// What a player of level 4 wears.
    Gear4,
    /// What a player of level 5 wears.
    Gear5,
    /// What a player of level 6 wears.
    Gear6,
    /// What a player of level 7 wears.
    Gear7,
    /// What a player of level 8 wears.
    Gear8,
    /// The full model of a player.
    Figures,
    /// A plainer model, for when a player is a few pixels tall.
    FarFigures,
    /// A model in one colour, for when a face would only be a speck of white.
    Pawns,
    /// Eggs, both living and just destroyed.
    Eggs,
    /// The stones that mark for a while where players died.
    Graves,
    /// The ghosts that rise from players who have just died.
    Ghosts,
    /// Small things in the air: sparks, confetti and flying resources.
    Sparks,
    /// The dark spots under players and eggs.
    Shadows,
    /// Rectangles on the ground.
    Patches,
    /// Rings, arcs and discs on the ground.
    Rings,
    /// Columns of light.
    Beams,
    /// Symbols on a coloured shape, which always face the camera.
    Badges,
    /// Numbers on a plate, which always face the camera.
    Labels,
}

impl Prop {
    /// Every prop, in the order of declaration.
    pub const ALL: &[Self] = Self::VARIANTS;

    /// Returns what a player of a level wears.
    #[inline]
    pub(crate) fn gear(level: Level) -> Self {
        // The gear is declared first, in the order of the levels.
        Self::ALL[level.index()]
    }
}

/// A ring on the ground.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ring {
    pub center: Vec2,
    /// The radius of its outer edge.
    pub radius: f32,
    /// How far it reaches inwards from that edge.
    pub width: f32,
    pub color: Color,
}

/// A small thing in the air.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Spark {
    pub center: Vec3,
    pub size: f32,
    pub yaw: f32,
    pub color: Color,
}

/// The instances of every prop. Index it with a [`Prop`].
#[derive(Debug, Default)]
pub struct Props([Vec<Instance>; Prop::COUNT]);

impl Index<Prop> for Props {
    type Output = Vec<Instance>;

    #[inline]
    fn index(&self, prop: Prop) -> &Vec<Instance> {
        &self.0[prop as usize]
    }
}

impl IndexMut<Prop> for Props {
    #[inline]
    fn index_mut(&mut self, prop: Prop) -> &mut Vec<Instance> {
        &mut self.0[prop as usize]
    }
}

// Marks on the ground are placed at height 0. `mark.gdshader` lays them on the hills.
impl Props {
    /// Empties every list, and keeps its memory for the next frame.
    pub(crate) fn clear(&mut self) {
        for instances in &mut self.0 {
            instances.clear();
        }
    }

    pub(crate) fn add_ring(&mut self, ring: Ring) {
        self.add_arc(ring, 1.0);
    }

    /// Adds a share of the way round a ring.
    pub(crate) fn add_arc(&mut self, ring: Ring, share: f32) {
        let hole_share = (1.0 - ring.width / ring.radius).max(0.0);
        let instance = Instance::at(at_height(ring.center, 0.0), ring.radius)
            .colored(ring.color)
            .with_shader_data([hole_share, share, 0.0, 0.0]);
        self[Prop::Rings].push(instance);
    }

    /// Adds a filled circle on the ground.
    pub(crate) fn add_disc(&mut self, center: Vec2, radius: f32, color: Color) {
        self.add_ring(Ring {
            center,
            radius,
            width: radius,
            color,
        });
    }

    /// Adds a rectangle on the ground.
    pub(crate) fn add_patch(&mut self, center: Vec2, size: Vec2, color: Color) {
        let scale = Vec3::new(size.x, 1.0, size.y);
        let instance = Instance::stretched(at_height(center, 0.0), scale);
        self[Prop::Patches].push(instance.colored(color));
    }

    /// Adds a column of light that stands on `foot`.
    pub(crate) fn add_beam(&mut self, foot: Vec3, radius: f32, height: f32, color: Color) {
        let instance = Instance::stretched(foot, Vec3::new(radius, height, radius));
        self[Prop::Beams].push(instance.colored(color));
    }

    pub(crate) fn add_spark(&mut self, spark: Spark) {
        let instance = Instance::new(spark.center, spark.yaw, Vec3::splat(spark.size));
        self[Prop::Sparks].push(instance.colored(spark.color).glowing(SPARK_GLOW));
    }

    #[inline]
    pub(crate) fn add_badge(&mut self, badge: Badge) {
        self[Prop::Badges].push(badge.instance());
    }
}
