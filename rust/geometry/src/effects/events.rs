//! The rare events: a ritual's end, a new level, a death, an eject, and what befalls eggs.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec4};
use history::{Entry, EntryKind, History};
use world::Outcome;

use super::GOLD;
use crate::figures::{growth, nest, ritual_radius};
use crate::palette::rgb;
use crate::symbols::{CROSS, QUESTION};
use crate::{
    BoardInstances, Color, Instance, Prop, Stage, TILE, TeamLook, Terrain, bump, ease, scatter,
};

const ALARM: Color = rgb(0xff4d4d);
const SMOKE: Color = rgb(0x3b3946);
const SHELL: Color = rgb(0xfff4dc);
const DOUBT: Color = rgb(0x747b8c);
const EFFECT_SECONDS: f64 = 1.2;
/// A grave stays for this many effects' time.
const GRAVE_SPANS: f32 = 3.0;
/// Past this, the picture would turn to noise. The rarest are drawn first.
const MOST_EVENTS: usize = 48;
const MOST_LOOKED_AT: usize = 1024;

impl BoardInstances {
    pub(super) fn add_events(&mut self, stage: &Stage<'_>, history: &History) {
        let (seconds, line) = (
            EFFECT_SECONDS * stage.speed.max(1.0).powf(0.75),
            stage.world.now().line,
        );

        let age = |entry: &Entry| stage.progress(entry.tick, seconds);
        let recent = history.rare_entries.between(0, line, MOST_LOOKED_AT).rev();
        let recent = recent.take_while(|entry| entry.tick > 0.0 && age(entry) < GRAVE_SPANS);
        let shown = |entry: &Entry| {
            (age(entry) < 1.0 || entry.kind() == EntryKind::Died)
                && !stage.is_dimmed(entry.team())
                && entry
                    .position()
                    .is_some_and(|tile| stage.sees(Terrain::center_of(tile), 6.0))
        };
        let mut events: Vec<_> = recent.filter(shown).collect();
        // The same thing again on one tile adds nothing but noise, except for graves.
        let mut seen = foldhash::HashSet::default();
        events.retain(|entry| {
            entry.kind() == EntryKind::Died || seen.insert((entry.kind() as u8, entry.position()))
        });
        events
            .sort_by_cached_key(|entry| std::cmp::Reverse((age(entry) < 1.0, entry.kind() as u8)));
        for entry in events.iter().take(MOST_EVENTS) {
            let ritual = entry.ritual().and_then(|id| {
                history
                    .index()
                    .ritual(id)
                    .map(|it| (it.ended, it.players.len()))
            });
            let ending = ritual
                .and_then(|(ended, players)| Some((ended?.outcome, ritual_radius(players as u32))));
            self.add_event(stage, entry, age(entry), ending);
        }
    }

    fn add_event(
        &mut self,
        stage: &Stage<'_>,
        entry: &Entry,
        age: f32,
        ending: Option<(Outcome, f32)>,
    ) {
        let Some(tile) = entry.position() else { return };
        let (center, look, boost) = (
            Terrain::center_of(tile),
            stage.look(entry.team()),
            stage.boost(),
        );
        let (ground, fade, out) = (
            stage.terrain.on_ground(center),
            1.0 - ease(age),
            1.0 - (1.0 - age.min(1.0)).powi(3),
        );
        let burst = |at: Vec2, count, reach, rise, color| Burst {
            at,
            count,
            reach,
            rise,
            color,
            seed: entry.line,
            age,
        };
        match (entry.kind(), entry.egg(), ending) {
            (EntryKind::RitualEnded, _, Some((Outcome::Succeeded, radius))) => {
                let scale = Vec3::new(radius * 0.5 * fade, 5.0 + 6.0 * out, radius * 0.5 * fade);
                self.props[Prop::Beams]
                    .push(Instance::new(ground, 0.0, scale).colored(GOLD.with_w(0.9)));
                self.props.ring(
                    center,
                    radius + 2.4 * out,
                    0.5 * fade,
                    1.0,
                    GOLD.with_w(fade),
                );
            }
            (EntryKind::RitualEnded, _, Some((outcome, radius))) => {
                // With no result it has most likely failed, but the server may only be late.
                let (color, symbol) = if outcome == Outcome::Failed {
                    (ALARM, CROSS)
                } else {
                    (DOUBT, QUESTION)
                };
                self.props.ring(
                    center,
                    (radius + 0.5) * (1.0 - 0.5 * ease(age)),
                    0.35,
                    1.0,
                    color.with_w(fade),
                );
                let size = (26.0 / stage.camera.scale()).max(0.9) * ease(4.0 - 4.0 * age);
                self.props.badge(
                    ground + Vec3::Y * (2.6 + 0.6 * out) * boost,
                    size,
                    TeamLook { color, shape: 0 },
                    symbol,
                );
                self.add_burst(stage, burst(center, 9, radius, 1.6, SMOKE));
            }
            (EntryKind::Leveled, ..) => self.add_burst(
                stage,
                burst(center, 14, 1.6, 4.0, GOLD.lerp(look.color, 0.25)),
            ),
            (EntryKind::Died, ..) => {
                let (spot, standing) = (
                    center + Vec2::from_angle(scatter(entry.line, 1) * TAU) * 0.5,
                    ease(age * 4.0).min(ease((GRAVE_SPANS - age) * 3.0)),
                );
                self.props[Prop::Graves].push(
                    Instance::new(
                        stage.terrain.on_ground(spot),
                        0.4,
                        Vec3::splat(boost * standing),
                    )
                    .colored(look.color),
                );
                if age < 1.0 {
                    let size = boost * growth(entry.level()) * ease(2.5 - 2.5 * age);
                    let ghost = Instance::new(
                        ground + Vec3::Y * 2.6 * ease(age) * boost,
                        stage.camera.yaw() + 0.5 * (age * 9.0).sin(),
                        Vec3::splat(size),
                    );
                    self.props[Prop::Ghosts].push(ghost.colored(look.color).with(Vec4::W * 0.7));
                }
            }
            (EntryKind::Ejected, ..) => {
                let quick = (age * 2.2).min(1.0);
                for lag in [0.0, 0.45] {
                    self.props.ring(
                        center,
                        0.5 + (TILE - lag) * quick.sqrt(),
                        0.3,
                        1.0,
                        Vec4::ONE.with_w(1.0 - quick),
                    );
                }
                self.add_burst(
                    stage,
                    Burst {
                        age: quick,
                        ..burst(center, 8, TILE * 1.2, 0.2, Vec4::ONE)
                    },
                );
            }
            (EntryKind::EggHatched, Some(egg), _) => {
                self.add_burst(stage, burst(nest(tile, egg), 7, 0.9, 1.3, SHELL))
            }
            (EntryKind::EggDied, Some(egg), _) => {
                let (spot, flat) = (
                    nest(tile, egg),
                    Vec3::new(1.0 + out * 0.6, fade * (1.0 - 0.8 * out), 1.0 + out * 0.6),
                );
                self.props[Prop::Eggs].push(
                    Instance::new(
                        stage.terrain.on_ground(spot),
                        0.0,
                        flat * boost * fade.sqrt(),
                    )
                    .colored(SMOKE),
                );
                self.props.ring(
                    spot,
                    0.25 + 0.45 * out,
                    1.0,
                    1.0,
                    rgb(0xf0b93a).with_w(0.85 * fade),
                );
            }
            (EntryKind::EggLaid, Some(egg), _) if entry.player().is_some() => {
                self.props.ring(
                    nest(tile, egg),
                    0.3 + 0.5 * out,
                    0.1,
                    1.0,
                    SHELL.with_w(fade),
                );
            }
            _ => {}
        }
    }

    fn add_burst(
        &mut self,
        stage: &Stage<'_>,
        Burst {
            at,
            count,
            reach,
            rise,
            color,
            seed,
            age,
        }: Burst,
    ) {
        if stage.reduced_motion || stage.tile_pixels() < 8.0 {
            return;
        }
        let (ground, out) = (stage.terrain.on_ground(at), 1.0 - (1.0 - age).powi(2));
        for index in 0..count {
            let (roll, angle) = (
                scatter(seed, index),
                TAU * (index as f32 + scatter(index, seed)) / count as f32,
            );
            let around = Vec2::from_angle(angle) * reach * out * (0.5 + 0.5 * roll);
            let height = 0.4 + rise * (0.4 + 0.6 * roll) * bump(age * 0.7);
            self.props.spark(
                ground + Vec3::new(around.x, height, around.y),
                0.15 * stage.boost() * ease(2.0 - 2.0 * age),
                angle + age * 6.0,
                color,
            );
        }
    }
}

/// Sparks thrown out from a point.
#[derive(Clone, Copy)]
struct Burst {
    at: Vec2,
    count: u32,
    reach: f32,
    rise: f32,
    color: Color,
    seed: u32,
    age: f32,
}
