//! The moment and the view that a picture is built for.

use glam::{Vec2, Vec3};
use protocol::Facing;
use world::rules::ACTION_TICKS;
use world::{Compass, Heading, Player, TeamId, WorldState};

use crate::figures::HEIGHT;
use crate::palette::rgb;
use crate::{Camera, Color, TILE, TeamLook, Terrain, ease};

/// A slow game's step is shown no later than this after it was told.
const LONGEST_STEP_SECONDS: f64 = 0.24;
const DIMMED: Color = rgb(0x7d8a80);

/// All that one frame's picture is a function of.
#[derive(Clone, Copy)]
pub struct Stage<'a> {
    pub world: &'a WorldState,
    pub compass: &'a Compass,
    pub terrain: &'a Terrain,
    pub camera: &'a Camera,
    pub looks: &'a [TeamLook],
    pub tick: f64,
    /// Ticks a second of game time.
    pub rate: f64,
    pub speed: f64,
    /// The tick of the win, once the game has got there.
    pub won_at: Option<f64>,
    /// The other teams are dimmed.
    pub focus: Option<TeamId>,
    pub labels: bool,
    pub reduced_motion: bool,
}

impl Stage<'_> {
    #[inline]
    pub(crate) fn is_dimmed(&self, team: Option<TeamId>) -> bool {
        self.focus.is_some() && self.focus != team
    }

    #[inline]
    pub(crate) fn is_cheering(&self, player: &Player) -> bool {
        self.won_at.is_some() && player.team == self.world.winner()
    }

    #[inline]
    pub(crate) fn look(&self, team: Option<TeamId>) -> TeamLook {
        let look = TeamLook::of(self.looks, team);
        if self.is_dimmed(team) {
            TeamLook {
                color: look.color.lerp(DIMMED, 0.88),
                ..look
            }
        } else {
            look
        }
    }

    /// From 0 to 1 over some seconds of game time after a tick, and on past 1.
    #[inline]
    pub(crate) fn progress(&self, since: f64, seconds: f64) -> f32 {
        ((self.tick - since) / (seconds * self.rate)) as f32
    }

    /// How far along a step that was told at a tick is.
    #[inline]
    pub(crate) fn step_progress(&self, since: f64) -> f32 {
        (((self.tick - since) / f64::from(ACTION_TICKS).min(LONGEST_STEP_SECONDS * self.rate))
            as f32)
            .clamp(0.0, 1.0)
    }

    #[inline]
    pub(crate) fn tile_pixels(&self) -> f32 {
        self.camera.scale() * TILE
    }

    /// Figures grow as the camera leaves, so that they never become specks.
    #[inline]
    pub(crate) fn boost(&self) -> f32 {
        let pixels = HEIGHT * self.camera.scale();
        (34.0 / pixels).clamp(1.0, 1.4).max(8.5 / pixels)
    }

    /// From very far, groups and rings grow too, or they would shrink to specks.
    #[inline]
    pub(crate) fn spread(&self) -> f32 {
        (self.boost() / 1.4).max(1.0)
    }

    /// Whether anything within `reach` of a point on the ground can be on screen.
    #[inline]
    pub(crate) fn sees(&self, at: Vec2, reach: f32) -> bool {
        let margin = (reach + 2.0 * self.terrain.hills.height) * self.camera.scale() + 24.0;
        self.camera
            .screen()
            .is_within(margin, self.camera.project(Vec3::new(at.x, 0.0, at.y)))
    }

    #[inline]
    pub(crate) fn heading(&self, facing: Option<Facing>) -> Heading {
        facing.map_or(Heading::PlusY, |facing| self.compass.heading(facing))
    }

    /// Where a player's tile-to-tile walk has got to, and how much of it shows: crossing an edge,
    /// it shrinks away on one side and grows back on the other.
    #[inline]
    pub fn walk(&self, player: &Player) -> Option<(Vec2, f32)> {
        let (to, progress) = (player.position?, self.step_progress(player.motion.tick));
        let Some(from) = player
            .motion
            .from
            .filter(|from| *from != to && progress < 1.0)
        else {
            return Some((Terrain::center_of(to), 1.0));
        };
        let (dx, dy) = self.terrain.size.way(from, to);
        let (start, end, way) = (
            Terrain::center_of(from),
            Terrain::center_of(to),
            Vec2::new(dx as f32, dy as f32) * TILE,
        );
        if start + way == end && way.length_squared() < (4.0 * TILE).powi(2) {
            return Some((start + way * progress, 1.0));
        }
        let (way, shown) = (
            way.clamp_length_max(TILE),
            ease((progress - 0.5).abs() * 3.0),
        );
        Some((
            if progress < 0.5 {
                start + way * progress
            } else {
                end - way * (1.0 - progress)
            },
            shown,
        ))
    }
}
