//! What the picture holds at a moment of a game, as plain geometry.
//!
//! The picture is a pure function of the game, the tick and the camera. Nothing is animated by a
//! timer, so a paused, rewound or rendered game looks exactly like one that is played. The engine
//! only uploads what is built here.
//!
//! # Where to start
//!
//! - [`Terrain`] is the shape of the board, and [`Island`] is the mesh and scenery built from it.
//! - [`Camera`] decides what is on screen, and converts between the world and pixels.
//! - [`BoardInstances::build`] turns [`PictureInputs`] into players, eggs, effects and guides.
//! - [`piles()`] and [`Tint`] show the resources, from near and from far.
//! - [`BoardInstances::build_for_view`] and [`piles_for_view`] carry both over to the views in which
//!   the world wraps: the repeated map, the torus, and the view from a player.
//! - [`draw_scene`] turns overlays and grid games into strokes.
//!
//! # Units
//!
//! - A length is in **world units** unless its name or its comment says pixels or tiles. A tile's
//!   side is [`TILE`] world units.
//! - In the world, y points up. A **point on the ground** is a [`Vec2`] that holds the world's x
//!   and z, which run along the map's x and y.
//! - On the screen, pixels count from the top left corner, and y points down.
//! - Angles are in radians. A **yaw** is a turn about the vertical axis.
//! - A **share** runs from 0 to 1. So do the **progress** of a move and the **age** of an effect.
//! - Seconds are seconds of the game: at twice the speed, they pass twice as fast.

mod board_instances;
mod camera;
mod coverage;
mod curves;
mod daylight;
mod detail;
mod drawings;
mod effects;
mod eggs;
mod figures;
mod flat_mesh;
mod guides;
mod instance;
mod island;
mod labels;
mod model_icon;
mod palette;
mod picture_inputs;
mod piles;
mod props;
mod random;
mod rect;
mod style;
mod team_looks;
mod terrain;
mod tint;

mod winners;
mod wrapped_picture;

pub use board_instances::BoardInstances;
pub use camera::{
    BoardShape, Bounds, Camera, EngineView, Eyes, Seat, Space, TileRange, WrappingUniforms,
};
pub use coverage::Outline;
pub use daylight::Daylight;
pub use drawings::*;
pub use figures::{Figure, WalkPoint};
pub use flat_mesh::{FlatMesh, FlatVertex};
pub use glam::{Vec2, Vec3, Vec4};
pub use guides::{BroadcastSource, Guides};
pub use instance::Instance;
pub use island::{Island, SceneryBatch, Surface, WrappedGround};
pub use labels::text_of_label;
pub use model_icon::{IconFace, ModelFace, ModelIcon};
pub use palette::{Color, resource_color};
pub use picture_inputs::PictureInputs;
pub use piles::{PileLists, piles};
pub use props::{Prop, Props};
pub use rect::Rect;
pub use style::BoardStyle;
pub use team_looks::{KnownLook, TeamLook, team_looks, team_looks_after};
pub use terrain::{Hills, TILE, Terrain};
pub use tint::{Heat, Tint};
pub use winners::winners_tile;
pub use wrapped_picture::piles_for_view;
