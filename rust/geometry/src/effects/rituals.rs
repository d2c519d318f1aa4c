//! A ritual under way: a column of light, a ring that fills as time passes, and circling stones.

use std::f32::consts::TAU;

use glam::Vec2;
use world::rules::RITUAL_TICKS;
use world::{Level, Ritual};

use super::LARGE_EFFECT_REACH;
use crate::curves::Interval;
use crate::figures::ritual_ring_radius;
use crate::palette::WHITE;
use crate::palette::effect::GOLD;
use crate::picture_inputs::{FadeIn, VisibleLength};
use crate::props::{Ring, Spark};
use crate::terrain::at_height;
use crate::{Color, PictureInputs, Props, Terrain, detail, resource_color};

/// How a ritual's light and stones appear.
const START: FadeIn = FadeIn {
    seconds: 0.3,
    head_start: 0.3,
};
/// The opacity of a ritual whose team is dimmed, or whose players have all left.
const FAINT_OPACITY: f32 = 0.3;

/// The full height of the column: a base, and more for each level.
const COLUMN_BASE_HEIGHT: f32 = 3.8;
const COLUMN_HEIGHT_PER_LEVEL: f32 = 0.5;
/// The share of that height that the column has, from the ritual's start to its end.
const COLUMN_HEIGHT_SHARE: Interval = Interval::new(0.8, 1.2);
/// The column is a thin beam of gold inside a wide one.
const INNER_BEAM_RADIUS: f32 = 0.13;
const OUTER_BEAM_RADIUS: f32 = 0.34;
const OUTER_BEAM_OPACITY: f32 = 0.6;
/// The share of gold that is mixed into the team's colour for the wide beam.
const OUTER_BEAM_GOLD_SHARE: f32 = 0.6;

/// From afar there is one thin ring, whose radius is this many times the ritual's own.
const FAR_RING_SCALE: f32 = 1.25;
const FAR_RING_WIDTH_PIXELS: f32 = 1.5;

/// The opacity of the golden disc on which the players stand.
const FLOOR_OPACITY: f32 = 0.36;
const RING_WIDTH: VisibleLength = VisibleLength {
    world_units: 0.18,
    least_pixels: 3.5,
};
/// The part of the ring that is still to fill has the team's colour, this bright and this opaque.
const EMPTY_RING_BRIGHTNESS: f32 = 0.45;
const EMPTY_RING_OPACITY: f32 = 0.55;
/// The share of white that is mixed into gold for the part that has filled.
const FILLED_RING_WHITE_SHARE: f32 = 0.3;

/// How long the stones take to go round the column once.
const ORBIT_SECONDS: f64 = 3.0;
/// The radius of their orbit as a share of the ring's, from the ritual's start to its end.
const ORBIT_RADIUS_SHARE: Interval = Interval::new(0.55, 0.4);
/// The height of their orbit, from the ritual's start to its end.
const ORBIT_HEIGHT: Interval = Interval::new(3.3, 4.5);
/// How often a stone spins round itself during one orbit.
const SPINS_PER_ORBIT: f32 = 2.0;
const STONE_SIZE: f32 = 0.19;

pub(super) fn add_rituals(props: &mut Props, inputs: &PictureInputs<'_>) {
    for ritual in inputs.world.rituals() {
        if !is_shown(inputs, ritual) {
            continue;
        }
        let effect = RitualEffect::new(inputs, ritual);
        if inputs.tile_pixels() >= detail::SMALL_EFFECTS {
            effect.add_from_near(props);
        } else {
            effect.add_from_afar(props);
        }
    }
}

fn is_shown(inputs: &PictureInputs<'_>, ritual: &Ritual) -> bool {
    let is_overdue = inputs.tick >= inputs.world.ritual_deadline(ritual);
    // Every player does the first ritual, and does it alone. From very far, those are only noise.
    let is_noise = ritual.level == Level::FIRST && inputs.tile_pixels() < detail::SPECK;
    let center = Terrain::center_of(ritual.position);
    !is_overdue && !is_noise && inputs.may_be_on_screen(center, LARGE_EFFECT_REACH)
}

/// What the parts of one ritual's effect have in common.
struct RitualEffect<'a> {
    inputs: &'a PictureInputs<'a>,
    ritual: &'a Ritual,
    center: Vec2,
    /// The radius of the ring round its players.
    radius: f32,
    team_color: Color,
    /// The share of the ritual's time that has passed.
    progress: f32,
    /// The opacity of the whole effect. Each part multiplies it by its own.
    opacity: f32,
}

impl<'a> RitualEffect<'a> {
    fn new(inputs: &'a PictureInputs<'a>, ritual: &'a Ritual) -> Self {
        let ids = ritual.players.iter();
        let mut living_players = ids.filter_map(|id| inputs.world.player(*id));
        let team = living_players.clone().next().and_then(|first| first.team);
        let is_attended = living_players.any(|player| player.position == Some(ritual.position));
        // A server that names no players says nothing about whether they have left.
        let is_deserted = !is_attended && !ritual.players.is_empty();

        let opacity = if is_deserted || inputs.is_dimmed(team) {
            FAINT_OPACITY
        } else {
            inputs.faded_in(ritual.started.tick, START)
        };
        let progress = inputs.progress_in_ticks(ritual.started.tick, f64::from(RITUAL_TICKS));
        Self {
            inputs,
            ritual,
            center: Terrain::center_of(ritual.position),
            radius: ritual_ring_radius(ritual.players.len()) * inputs.group_enlargement(),
            team_color: inputs.look(team).color,
            progress: progress.min(1.0),
            opacity,
        }
    }

    fn add_from_near(&self, props: &mut Props) {
        self.add_outer_beam(props);
        self.add_beam(props, INNER_BEAM_RADIUS, GOLD);
        props.add_disc(self.center, self.radius, self.faded(GOLD, FLOOR_OPACITY));
        self.add_progress_ring(props);
        self.add_stones(props);
    }

    /// Hundreds of rituals may be on screen, so each gets less, and a lone player's the least.
    fn add_from_afar(&self, props: &mut Props) {
        if self.ritual.players.len() > 1 {
            self.add_outer_beam(props);
        }
        self.add_beam(props, INNER_BEAM_RADIUS, GOLD);
        props.add_ring(Ring {
            center: self.center,
            radius: self.radius * FAR_RING_SCALE,
            width: self.inputs.camera.pixels_to_world(FAR_RING_WIDTH_PIXELS),
            color: self.team_color.with_w(self.opacity),
        });
    }

    fn add_outer_beam(&self, props: &mut Props) {
        let color = self.team_color.lerp(GOLD, OUTER_BEAM_GOLD_SHARE);
        self.add_beam(props, OUTER_BEAM_RADIUS, color.with_w(OUTER_BEAM_OPACITY));
    }

    fn add_beam(&self, props: &mut Props, radius: f32, color: Color) {
        let level = f32::from(self.ritual.level.get());
        let full_height = COLUMN_BASE_HEIGHT + COLUMN_HEIGHT_PER_LEVEL * level;
        let height = full_height * COLUMN_HEIGHT_SHARE.at(self.progress);
        let enlargement = self.inputs.group_enlargement();
        props.add_beam(
            self.inputs.terrain.on_ground(self.center),
            radius * enlargement,
            height * enlargement,
            self.faded(color, color.w),
        );
    }

    fn add_progress_ring(&self, props: &mut Props) {
        let width = self.inputs.length(RING_WIDTH);
        let empty = Ring {
            center: self.center,
            radius: self.radius + width,
            width,
            color: self.faded(self.team_color * EMPTY_RING_BRIGHTNESS, EMPTY_RING_OPACITY),
        };
        props.add_ring(empty);

        let light_gold = GOLD.lerp(WHITE, FILLED_RING_WHITE_SHARE);
        let filled = Ring {
            color: light_gold.with_w(self.opacity),
            ..empty
        };
        props.add_arc(filled, self.progress);
    }

    /// Adds the stones that the ritual needs, evenly spaced on an orbit over the players' heads.
    fn add_stones(&self, props: &mut Props) {
        let Some(needs) = self.inputs.world.ritual_needs(self.ritual.level) else {
            return;
        };
        let start_tick = self.ritual.started.tick;
        let orbit_angle = if self.inputs.reduced_motion {
            0.0
        } else {
            self.inputs.progress(start_tick, ORBIT_SECONDS) * TAU
        };
        let orbit_radius = self.radius * ORBIT_RADIUS_SHARE.at(self.progress);
        let ground = self.inputs.terrain.on_ground(self.center);
        let size = STONE_SIZE * self.inputs.faded_in(start_tick, START);

        let total: u32 = needs.stones.iter().map(|(_, count)| count).sum();
        let kinds = needs.stones.iter();
        let stones = kinds.flat_map(|(stone, count)| std::iter::repeat_n(stone, count as usize));
        for (index, stone) in stones.enumerate() {
            let angle = orbit_angle + TAU * index as f32 / total as f32;
            let outwards = Vec2::from_angle(angle) * orbit_radius;
            props.add_spark(Spark {
                center: ground + at_height(outwards, ORBIT_HEIGHT.at(self.progress)),
                size,
                yaw: orbit_angle * SPINS_PER_ORBIT,
                color: resource_color(stone),
            });
        }
    }

    /// Returns a colour with a part's own opacity, times that of the whole effect.
    fn faded(&self, color: Color, own_opacity: f32) -> Color {
        color.with_w(own_opacity * self.opacity)
    }
}
