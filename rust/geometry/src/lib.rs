//! The picture as plain geometry: a pure function of the game, the tick and the camera.
//! The engine only uploads what is built here.

mod camera;
mod daylight;
mod drawings;
mod effects;
mod figures;
mod guides;
mod instances;
mod island;
mod palette;
mod piles;
mod stage;
mod symbols;
mod terrain;
mod tint;

pub use camera::{Bounds, Camera, Rect};
pub use daylight::Daylight;
pub use drawings::*;
pub use figures::{Figure, podium};
pub use glam::{Vec2, Vec3, Vec4};
pub use guides::Guides;
pub use instances::{BoardInstances, Instance, Prop, Props};
pub use island::{Island, Surface};
pub use palette::{Color, TeamLook, resource_color, team_looks};
pub use piles::piles;
pub use stage::Stage;
pub use terrain::{Hills, TILE, Terrain};
pub use tint::{Heat, Tint};

/// A number from 0 to 1 that looks random and is always the same for the same inputs.
fn scatter(a: u32, b: u32) -> f32 {
    use std::hash::BuildHasher;
    (foldhash::quality::FixedState::with_seed(7).hash_one((a, b)) >> 40) as f32 / (1 << 24) as f32
}

/// From 0 to 1, slow at both ends.
fn ease(progress: f32) -> f32 {
    let t = progress.clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// From 0 up to 1 and back to 0.
fn bump(progress: f32) -> f32 {
    let t = progress.clamp(0.0, 1.0);
    4.0 * t * (1.0 - t)
}
