//! A ritual under way: a circle that fills as it goes, a column of light, and the stones rising in it.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec4};
use world::rules::{RITUAL_TICKS, ritual_needs};
use world::{Level, Ritual};

use super::GOLD;
use crate::figures::ritual_radius;
use crate::{BoardInstances, Instance, Prop, Stage, Terrain, ease, resource_color};

impl BoardInstances {
    pub(super) fn add_ritual(&mut self, stage: &Stage<'_>, ritual: &Ritual) {
        let (center, spread) = (Terrain::center_of(ritual.position), stage.spread());
        // Where a tile is a speck, the first ritual, which every player does alone, is only noise.
        if !stage.sees(center, 6.0) || stage.tile_pixels() < 7.0 && ritual.level == Level::FIRST {
            return;
        }
        let team = ritual
            .players
            .iter()
            .find_map(|id| stage.world.player(*id))
            .and_then(|leader| leader.team);
        let (color, radius) = (
            stage.look(team).color,
            ritual_radius(ritual.players.len() as u32) * spread,
        );
        let done = (((stage.tick - ritual.started.tick) / f64::from(RITUAL_TICKS)) as f32).min(1.0);
        let is_deserted = !ritual.players.is_empty()
            && ritual
                .players
                .iter()
                .filter_map(|id| stage.world.player(*id))
                .all(|it| it.position != Some(ritual.position));
        let begun = ease(stage.progress(ritual.started.tick, 0.3) + 0.3);
        let (strength, ground) = (
            if stage.is_dimmed(team) || is_deserted {
                0.3
            } else {
                begun
            },
            stage.terrain.on_ground(center),
        );

        // From afar there may be hundreds, and a lone player's column thins to a thread.
        let is_near = stage.tile_pixels() >= 22.0;
        let height = (3.8 + 0.5 * f32::from(ritual.level.get())) * (0.8 + 0.4 * done) * spread;
        let left_out = usize::from(!is_near && ritual.players.len() < 2);
        let beams = [(0.34, color.lerp(GOLD, 0.6).with_w(0.6)), (0.13, GOLD)];
        for (width, color) in beams.into_iter().skip(left_out) {
            let beam = Instance::new(
                ground,
                0.0,
                Vec3::new(width * spread, height, width * spread),
            );
            self.props[Prop::Beams].push(beam.colored(color.with_w(color.w * strength)));
        }
        if !is_near {
            return self.props.ring(
                center,
                radius * 1.25,
                1.5 / stage.camera.scale(),
                1.0,
                color.with_w(strength),
            );
        }
        let line = (3.5 / stage.camera.scale()).max(0.18);
        self.props
            .ring(center, radius, radius, 1.0, GOLD.with_w(0.36 * strength));
        self.props.ring(
            center,
            radius + line,
            line,
            1.0,
            (color * 0.45).with_w(0.55 * strength),
        );
        self.props.ring(
            center,
            radius + line,
            line,
            done,
            GOLD.lerp(Vec4::ONE, 0.3).with_w(strength),
        );

        let Some(needs) = ritual_needs(ritual.level) else {
            return;
        };
        let stones = needs
            .stones
            .iter()
            .flat_map(|(stone, count)| std::iter::repeat_n(stone, count as usize));
        let count = needs.stones.0.iter().sum::<u32>() as f32;
        let spin = if stage.reduced_motion {
            0.0
        } else {
            stage.progress(ritual.started.tick, 3.0) * TAU
        };
        for (index, stone) in stones.enumerate() {
            let around =
                Vec2::from_angle(spin + TAU * index as f32 / count) * radius * (0.55 - 0.15 * done);
            let origin = ground + Vec3::new(around.x, 3.3 + 1.2 * done, around.y);
            self.props
                .spark(origin, 0.19 * begun, spin * 2.0, resource_color(stone));
        }
    }
}
