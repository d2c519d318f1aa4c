//! Marks on the board for what the user points at or has selected.

use glam::{Vec2, Vec3, Vec4};
use world::rules::{heard_from, vision};
use world::{Life, North, Player, Position};

use crate::figures::HEIGHT;
use crate::palette::rgb;
use crate::symbols::ZERO;
use crate::{BoardInstances, Color, Prop, Stage, TILE, TeamLook, Terrain};

pub(crate) const ACCENT: Color = rgb(0xffc95e);

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Guides {
    pub player: Option<Life>,
    pub pinned: Option<Position>,
    pub hovered: Option<Position>,
    /// Who sent the selected broadcast, and where: each other player shows the direction it heard it from.
    pub heard: Option<(Life, Position)>,
}

impl BoardInstances {
    pub(crate) fn add_guides(&mut self, stage: &Stage<'_>, guides: &Guides) {
        let line = (2.0 / stage.camera.scale()).max(0.07);
        if let Some(tile) = guides.hovered {
            self.outline(tile, line * 0.7, Vec4::ONE.with_w(0.45));
        }
        if let Some(tile) = guides.pinned {
            self.outline(tile, line, Vec4::ONE);
        }
        if let Some(player) = guides
            .player
            .and_then(|life| stage.world.players().find(|player| player.life == life))
        {
            self.add_selection(stage, player, line);
        }
        if let Some(source) = guides.heard {
            self.add_hearing(stage, source, line);
        }
    }

    fn outline(&mut self, tile: Position, line: f32, color: Color) {
        for side in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
            self.props.patch(
                Terrain::center_of(tile) + side * TILE / 2.0,
                side.perp().abs() * TILE + line,
                color,
            );
        }
    }

    fn add_selection(&mut self, stage: &Stage<'_>, player: &Player, line: f32) {
        let (Some(position), size, color) = (
            player.position,
            stage.terrain.size,
            stage.look(player.team).color,
        ) else {
            return;
        };
        if let Some(level) = player.level.filter(|_| player.facing.is_some()) {
            let mut seen: Vec<_> =
                vision(size, position, stage.heading(player.facing), level).collect();
            seen.sort();
            seen.dedup();
            for tile in seen {
                self.props.patch(
                    Terrain::center_of(tile),
                    Vec2::splat(TILE - line),
                    Vec4::new(1.0, 0.98, 0.8, 0.34),
                );
            }
        }
        // Each step is two halves, one on each tile, so a step across an edge needs no case of its own.
        for (age, (from, heading)) in player.trail.walk_back(size, position).enumerate() {
            let (step @ (dx, dy), color) = (heading.step(), color.with_w(0.9 - 0.025 * age as f32));
            let quarter = Vec2::new(dx as f32, dy as f32) * TILE / 4.0;
            for center in [
                Terrain::center_of(from) + quarter,
                Terrain::center_of(size.offset(from, step)) - quarter,
            ] {
                self.props.patch(
                    center,
                    (quarter.abs() * 1.3).max(Vec2::splat(line * 1.6)),
                    color,
                );
            }
        }
        if let Some(figure) = self
            .figures
            .iter()
            .find(|figure| figure.life == player.life)
        {
            let (center, radius) = (
                Vec2::new(figure.feet.x, figure.feet.z),
                figure.height / HEIGHT * 0.72 + line,
            );
            self.props.ring(
                center,
                radius + line * 1.6,
                line * 3.2,
                1.0,
                Vec4::new(0.08, 0.09, 0.12, 0.6),
            );
            self.props
                .ring(center, radius + line, line * 2.0, 1.0, ACCENT);
            // In a ritual its body faces the circle, so a pip shows the way that it really faces.
            if player.facing.is_some() {
                let (dx, dy) = stage.heading(player.facing).step();
                self.props.ring(
                    center + Vec2::new(dx as f32, dy as f32) * (radius + line * 2.0),
                    line * 2.6,
                    1.0,
                    1.0,
                    ACCENT,
                );
            }
        }
    }

    fn add_hearing(&mut self, stage: &Stage<'_>, (sender, source): (Life, Position), line: f32) {
        let (size, north) = (
            stage.terrain.size,
            stage.compass.north().unwrap_or(North::MinusY),
        );
        self.props.ring(
            Terrain::center_of(source),
            TILE * 0.7,
            line * 1.5,
            1.0,
            Vec4::ONE,
        );
        // The directions take the levels' place, so that no figure shows two numbers.
        self.props[Prop::Badges].clear();
        for figure in self.figures.iter().filter(|figure| figure.life != sender) {
            let Some(Player {
                position: Some(at),
                facing: facing @ Some(_),
                ..
            }) = stage.world.player(figure.id)
            else {
                continue;
            };
            let direction = heard_from(size, north, *at, stage.heading(*facing), source);
            let (look, origin) = (
                TeamLook {
                    color: Vec4::ONE,
                    shape: 1,
                },
                figure.feet + Vec3::Y * figure.height * 1.3,
            );
            self.props.badge(
                origin,
                20.0 / stage.camera.scale(),
                look,
                direction.checked_sub(1).unwrap_or(ZERO),
            );
        }
    }
}
