//! Players and eggs on the board.

mod badges;
mod crowds;
mod jostle;
mod posture;

use std::f32::consts::{FRAC_PI_2, PI};

use glam::{Vec2, Vec3, Vec4};
use world::{Level, Life, Player, PlayerId, Position, TeamId};

use crate::{BoardInstances, Camera, Instance, Prop, Stage, Terrain, ease, scatter};
pub(crate) use crowds::{Crowds, ritual_radius};
use jostle::{Stand, jostle};

/// The model's height, about two thirds of a tile.
pub(crate) const HEIGHT: f32 = 1.3;
/// Players shine a little by themselves, which keeps their colours true from behind and at night.
pub(crate) const GLOW: f32 = 0.8;

/// A player as it is drawn, for picking and for marking.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Figure {
    pub life: Life,
    pub id: PlayerId,
    pub tile: Option<Position>,
    pub team: Option<TeamId>,
    pub level: Option<Level>,
    pub feet: Vec3,
    pub height: f32,
}

pub(crate) fn growth(level: Option<Level>) -> f32 {
    1.0 + 0.04 * level.map_or(0, Level::index) as f32
}

impl BoardInstances {
    pub(crate) fn add_players(&mut self, stage: &Stage<'_>) {
        let pixels = stage.tile_pixels();
        let detailed = pixels >= 24.0 || pixels >= 12.0 && stage.world.players().len() <= 150;
        self.crowds.gather(stage);
        let mut stands: Vec<_> = stage
            .world
            .players()
            .enumerate()
            .filter_map(|(index, player)| self.stand(stage, index, player))
            .collect();
        if detailed {
            jostle(&mut stands);
        }
        for Stand {
            player,
            at,
            offset,
            size,
        } in stands
        {
            let ((yaw, posture), feet) = (
                posture::pose(stage, player, offset),
                stage.terrain.on_ground(at),
            );
            let scale = Vec3::new(
                1.0 - posture.stretch / 2.0,
                1.0 + posture.stretch,
                1.0 - posture.stretch / 2.0,
            ) * size;
            let body = Instance::new(feet + Vec3::Y * posture.hop * size, yaw, scale)
                .leaning(posture.lean)
                .colored(stage.look(player.team).color)
                .with(Vec4::new(posture.stride, posture.arms, 0.0, GLOW));
            if detailed {
                self.props[Prop::Figures].push(body);
                self.props[Prop::gear(player.level)].push(body);
            } else {
                self.props[if pixels < 7.0 {
                    Prop::Pawns
                } else {
                    Prop::FarFigures
                }]
                .push(body);
            }
            if pixels >= 10.0 {
                self.props[Prop::Shadows].push(Instance::at(feet, 0.66 * size));
            }

            self.figures.push(Figure {
                life: player.life,
                id: player.id,
                tile: player.position,
                team: player.team,
                level: player.level,
                feet,
                height: HEIGHT * size,
            });
        }
    }

    /// `None` off screen.
    #[inline]
    fn stand<'a>(&self, stage: &Stage<'_>, index: usize, player: &'a Player) -> Option<Stand<'a>> {
        let (boost, spread) = (stage.boost(), stage.spread());
        let (walked, shown) = stage
            .walk(player)
            .filter(|(at, _)| stage.sees(*at, 3.0 * boost))?;
        let spot = self
            .crowds
            .place(index, growth(player.level) * boost / spread);
        let arrival = if player.joined_at > 0.0 {
            ease(stage.progress(player.joined_at, 0.18) + 0.35)
        } else {
            1.0
        };
        Some(Stand {
            player,
            at: walked + spot.offset * spread,
            offset: spot.offset,
            size: spot.room * spread * shown * arrival,
        })
    }

    pub(crate) fn add_eggs(&mut self, stage: &Stage<'_>) {
        let (boost, shadowed) = (stage.boost().powf(0.7), stage.tile_pixels() >= 10.0);
        for egg in stage
            .world
            .eggs()
            .filter(|egg| stage.sees(Terrain::center_of(egg.position), 2.0 * boost))
        {
            let feet = stage.terrain.on_ground(nest(egg.position, egg.id));
            let size = boost
                * if egg.laid_at > 0.0 {
                    ease(stage.progress(egg.laid_at, 0.3) + 0.3)
                } else {
                    1.0
                };
            self.props[Prop::Eggs].push(
                Instance::new(feet, egg.id.0 as f32, Vec3::splat(size))
                    .colored(stage.look(egg.team).color)
                    .with(Vec4::W * GLOW),
            );
            if shadowed {
                self.props[Prop::Shadows].push(Instance::at(feet, 0.36 * size));
            }
        }
    }

    /// The player under a pixel. Asking again with the last answer gives the next of those there, or on the same tile.
    pub fn pick(&self, camera: &Camera, pixel: Vec2, last: Option<Life>) -> Option<&Figure> {
        let distance = |figure: &Figure| {
            camera
                .project(figure.feet + Vec3::Y * figure.height * 0.5)
                .distance(pixel)
        };
        let is_hit =
            |figure: &&Figure| distance(figure) < (figure.height * camera.scale() * 0.55).max(9.0);
        let nearest = self
            .figures
            .iter()
            .filter(is_hit)
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
        let mut hits: Vec<_> = self
            .figures
            .iter()
            .filter(|it| is_hit(it) || it.tile == nearest.tile)
            .collect();
        hits.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
        let next = hits
            .iter()
            .position(|figure| Some(figure.life) == last)
            .map_or(0, |index| (index + 1) % hits.len());
        hits.get(next).copied()
    }
}

/// The tile where most of the winning team's best stand.
pub fn podium(world: &world::WorldState) -> Option<Position> {
    let winners = world
        .players()
        .filter(|player| player.team.is_some() && player.team == world.winner());
    let best = winners.clone().map(|player| player.level).max()?;
    let mut counts = std::collections::BTreeMap::<_, u32>::new();
    for tile in winners
        .filter(|player| player.level == best)
        .filter_map(|player| player.position)
    {
        *counts.entry(tile).or_default() += 1;
    }
    counts
        .into_iter()
        .max_by_key(|(_, count)| *count)
        .map(|(tile, _)| tile)
}

/// Eggs lie towards a tile's corners, clear of its resources.
pub(crate) fn nest(tile: Position, egg: protocol::EggId) -> Vec2 {
    let angle = (egg.0 % 4) as f32 * FRAC_PI_2 + PI / 4.0 + (scatter(egg.0, 30) - 0.5) * 0.5;
    Terrain::center_of(tile) + Vec2::from_angle(angle) * 0.92
}
