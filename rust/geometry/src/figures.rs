//! The players on the board. A figure is a player as it is drawn.
//!
//! A figure is made in steps, each of which has a module:
//!
//! 1. `walk` finds how far the player has got on its way from one tile to the next.
//! 2. `crowds` gives it a spot among the others on its tile, in one of the `formations`.
//! 3. `avoidance` moves it aside if it would still overlap another.
//! 4. `posture` turns and bends it for what it is doing.

mod avoidance;
mod crowds;
mod formations;

mod picking;
mod posture;
mod walk;

use glam::{Vec2, Vec3};
use world::{Level, Life, Player, PlayerId, Position, TeamId};

use crate::instance::ModelStyle;
use crate::picture_inputs::FadeIn;
use crate::{Instance, PictureInputs, Prop, Props, detail};
pub(crate) use crowds::{Crowds, HeadCount};
pub(crate) use formations::ritual_ring_radius;

pub(crate) use picking::pick;
use posture::Posture;
pub use walk::WalkPoint;

/// The height of a figure of size 1 without its hat, which is about two thirds of a tile.
pub(crate) const MODEL_HEIGHT: f32 = 1.3;
/// Players and eggs shine this much, which keeps their colours true from behind and at night.
pub(crate) const TEAM_COLOR_GLOW: f32 = 0.8;

/// Each level adds this to a figure's size, which starts at 1.
const SIZE_PER_LEVEL: f32 = 0.04;
/// The radius of the shadow under a figure of size 1.
const SHADOW_RADIUS: f32 = 0.66;
/// How far from its tile's middle any part of a figure of size 1 can be.
const REACH: f32 = 3.0;
/// How a player who has just joined grows to its size.
const JOINING: FadeIn = FadeIn {
    seconds: 0.18,
    head_start: 0.35,
};

/// A player as it is drawn, for finding it under the pointer and for marking it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Figure {
    /// Which life it is. No two players of a game share one.
    pub life: Life,
    /// The id by which the server and the user know it.
    pub id: PlayerId,
    /// The tile on which it stands, or to which it is walking.
    pub tile: Option<Position>,
    /// Its team, if the server has told.
    pub team: Option<TeamId>,
    /// Its level, if the server has told.
    pub level: Option<Level>,
    /// The point of the world on which it stands.
    pub feet: Vec3,
    /// How tall it is without its hat, in world units.
    pub height: f32,
}

impl Figure {
    /// Returns how many times larger than the model it is drawn.
    pub(crate) fn size(&self) -> f32 {
        self.height / MODEL_HEIGHT
    }
}

/// Where a player is to be drawn, and how large.
struct PlacedPlayer<'a> {
    player: &'a Player,
    /// The point on the ground where it stands.
    at: Vec2,
    /// Its spot in its formation, measured from the formation's middle.
    formation_offset: Vec2,
    /// How many times larger than the model it is.
    size: f32,
}

/// Which model the players are drawn with.
#[derive(Clone, Copy, PartialEq)]
enum Model {
    /// The full figure, with the gear of its level.
    Full,
    Far,
    Pawn,
}

impl Model {
    fn for_view(inputs: &PictureInputs<'_>) -> Self {
        let full_from = if inputs.world.players().len() <= detail::FEW_PLAYERS {
            detail::FULL_MODELS_FOR_FEW
        } else {
            detail::FULL_MODELS
        };
        if inputs.tile_pixels() >= full_from {
            Self::Full
        } else if inputs.tile_pixels() >= detail::SPECK {
            Self::Far
        } else {
            Self::Pawn
        }
    }
}

/// Adds the players who are on screen to `props`, and lists them in `figures`.
pub(crate) fn add_players(
    props: &mut Props,
    figures: &mut Vec<Figure>,
    inputs: &PictureInputs<'_>,
    crowds: &Crowds,
) {
    let model = Model::for_view(inputs);
    let has_shadows = inputs.tile_pixels() >= detail::SHADOWS;
    let mut placed_players = place_players(inputs, crowds);
    // From farther away an overlap cannot be seen, and there may be thousands of players.
    if model == Model::Full {
        avoidance::push_apart(&mut placed_players);
    }

    for placed in &placed_players {
        let player = placed.player;
        let feet = inputs.terrain.on_ground(placed.at);
        let body = body(inputs, placed, feet);
        match model {
            Model::Full => {
                props[Prop::Figures].push(body);
                props[Prop::gear(shown_level(player.level))].push(body);
            }
            Model::Far => props[Prop::FarFigures].push(body),
            Model::Pawn => props[Prop::Pawns].push(body),
        }
        if has_shadows {
            props[Prop::Shadows].push(Instance::at(feet, SHADOW_RADIUS * placed.size));
        }
        figures.push(Figure {
            life: player.life,
            id: player.id,
            tile: player.position,
            team: player.team,
            level: player.level,
            feet,
            height: MODEL_HEIGHT * placed.size,
        });
    }
}

/// Returns the size of a player of some level who stands alone and is seen from close by.
#[inline]
pub(crate) fn size_at_level(level: Option<Level>) -> f32 {
    1.0 + SIZE_PER_LEVEL * shown_level(level).index() as f32
}

/// A player whose level the server has not told looks like one of the first level.
#[inline]
pub(crate) fn shown_level(level: Option<Level>) -> Level {
    level.unwrap_or(Level::FIRST)
}

/// Works out where each player on screen stands, before any steps aside for another.
fn place_players<'a>(inputs: &PictureInputs<'a>, crowds: &Crowds) -> Vec<PlacedPlayer<'a>> {
    let figure_enlargement = inputs.figure_enlargement();
    let group_enlargement = inputs.group_enlargement();
    let mut placed_players = Vec::new();
    for (index, player) in inputs.world.players().enumerate() {
        let Some(walk) = inputs.walk_point(player) else {
            continue;
        };
        if !inputs.may_be_on_screen(walk.at, REACH * figure_enlargement) {
            continue;
        }
        // A formation is laid out at its natural size, and then enlarged as a whole.
        let size_alone = size_at_level(player.level) * figure_enlargement / group_enlargement;
        let spot = crowds.spot(index, size_alone);
        let grown_share = inputs.grown_share(player.joined_at, JOINING);
        placed_players.push(PlacedPlayer {
            player,
            at: walk.at + spot.offset * group_enlargement,
            formation_offset: spot.offset,
            size: spot.size * group_enlargement * walk.size_share * grown_share,
        });
    }
    placed_players
}

/// Returns the instance that draws a player's body, and its gear too.
#[inline]
fn body(inputs: &PictureInputs<'_>, placed: &PlacedPlayer<'_>, feet: Vec3) -> Instance {
    let posture = Posture::of(inputs, placed.player, placed.formation_offset);
    let origin = feet + Vec3::Y * posture.lift * placed.size;
    // What is gained in height is lost half in width and half in depth, which keeps the volume.
    let width = 1.0 - posture.stretch / 2.0;
    let scale = Vec3::new(width, 1.0 + posture.stretch, width) * placed.size;
    Instance::new(origin, posture.yaw, scale)
        .leaning(posture.lean)
        .colored(inputs.look(placed.player.team).color)
        .styled(ModelStyle {
            stride: posture.stride,
            raised_arms: posture.raised_arms,
            faded: 0.0,
            glow: TEAM_COLOR_GLOW,
        })
}
