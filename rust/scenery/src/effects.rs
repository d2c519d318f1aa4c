//! What shows that something happened. Each effect is a function of how long ago that was.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec4};
use replay::{Entry, EntryKind, History};
use world::rules::{RITUAL_TICKS, ritual_needs};
use world::{Gesture, Outcome, Player, Ritual};

use crate::figures::{HEIGHT, growth, nest, ritual_radius};
use crate::palette::rgb;
use crate::{
    Cast, Color, Instance, Prop, Stage, TILE, TeamLook, Terrain, bump, ease, resource_color, scatter,
};

const GOLD: Color = rgb(0xffe08a);
const ALARM: Color = rgb(0xff4d4d);
const SMOKE: Color = rgb(0x3b3946);
const SHELL: Color = rgb(0xfff4dc);
const CROSS: u8 = 9;

const EFFECT_SECONDS: f64 = 1.2;
/// A grave stays for this many effects' time.
const GRAVE_SPANS: f32 = 3.0;
/// Past these, the picture would turn to noise. The rare events are drawn first.
const MOST_EVENTS: usize = 48;
const MOST_RIPPLES: usize = 14;
const MOST_HANDLINGS: usize = 60;
const MOST_LOOKED_AT: usize = 1024;
/// Faster than this, only rare events get an effect.
const FASTEST_WITH_ALL: f64 = 4.0;

impl Cast {
    pub(crate) fn add_effects(&mut self, stage: &Stage<'_>, history: &History) {
        for ritual in stage.world.rituals().filter(|ritual| stage.tick < stage.world.ritual_deadline(ritual))
        {
            self.add_ritual(stage, ritual);
        }
        self.add_events(stage, history);
        if stage.speed <= FASTEST_WITH_ALL {
            self.add_ripples(stage);
            if stage.tile_pixels() >= 22.0 && !stage.reduced_motion {
                self.add_handlings(stage);
            }
        }
    }

    fn add_ritual(&mut self, stage: &Stage<'_>, ritual: &Ritual) {
        let (center, boost) = (Terrain::center_of(ritual.position), stage.boost().max(1.4) / 1.4);
        if !stage.sees(center, 6.0) {
            return;
        }
        let team =
            ritual.players.iter().find_map(|id| stage.world.player(*id)).and_then(|leader| leader.team);
        let (color, radius) = (stage.look(team).color, ritual_radius(ritual.players.len() as u32) * boost);
        let done = (((stage.tick - ritual.started.tick) / f64::from(RITUAL_TICKS)) as f32).min(1.0);
        let begun = ease(stage.progress(ritual.started.tick, 0.3) + 0.3);
        let strength = if stage.is_dimmed(team) { 0.3 } else { begun };
        let ground = stage.terrain.on_ground(center);
        let scale = Vec3::new(
            radius * 0.42,
            (3.2 + 0.4 * f32::from(ritual.level.get())) * (0.7 + 0.5 * done) * boost,
            radius * 0.42,
        );
        self.props[Prop::Beams]
            .push(Instance::new(ground, 0.0, scale).colored(color.lerp(GOLD, 0.45).with_w(0.8 * strength)));
        if stage.tile_pixels() < 8.0 {
            return;
        }
        let line = (2.5 / stage.camera.scale()).max(0.13);
        self.props.ring(center, radius, radius, 1.0, color.with_w(0.4 * strength));
        self.props.ring(center, radius + line, line, 1.0, SMOKE.with_w(0.45 * strength));
        self.props.ring(center, radius + line, line, done, GOLD.with_w(strength));

        let Some(needs) = ritual_needs(ritual.level).filter(|_| stage.tile_pixels() >= 22.0) else { return };
        let stones =
            needs.stones.iter().flat_map(|(stone, count)| std::iter::repeat_n(stone, count as usize));
        let count = needs.stones.0.iter().sum::<u32>() as f32;
        let spin = if stage.reduced_motion { 0.0 } else { stage.progress(ritual.started.tick, 3.0) * TAU };
        for (index, stone) in stones.enumerate() {
            let around = Vec2::from_angle(spin + TAU * index as f32 / count) * radius * (0.6 - 0.3 * done);
            self.props.spark(
                ground + Vec3::new(around.x, 1.5 + 1.5 * done, around.y),
                0.17 * begun,
                spin * 2.0,
                resource_color(stone),
            );
        }
    }

    fn add_events(&mut self, stage: &Stage<'_>, history: &History) {
        let (seconds, line) = (EFFECT_SECONDS * stage.speed.max(1.0).powf(0.75), stage.world.now().line);
        let end = history.rare_entries.partition_point(|entry| entry.line <= line);
        let age = |entry: &Entry| stage.progress(entry.tick, seconds);
        let recent = history.rare_entries.rows(end.saturating_sub(MOST_LOOKED_AT)..end).rev();
        let recent = recent.take_while(|entry| entry.tick > 0.0 && age(entry) < GRAVE_SPANS);
        let shown = |entry: &Entry| {
            (age(entry) < 1.0 || entry.kind() == EntryKind::Died)
                && !stage.is_dimmed(entry.team())
                && entry.position().is_some_and(|tile| stage.sees(Terrain::center_of(tile), 6.0))
        };
        let mut events: Vec<_> = recent.filter(shown).collect();
        // The same thing again on one tile adds nothing but noise, except for graves.
        let mut seen = foldhash::HashSet::default();
        events.retain(|entry| {
            entry.kind() == EntryKind::Died || seen.insert((entry.kind() as u8, entry.position()))
        });
        events.sort_by_key(|entry| std::cmp::Reverse((age(entry) < 1.0, entry.kind() as u8)));
        for entry in events.iter().take(MOST_EVENTS) {
            let ritual = entry
                .ritual()
                .and_then(|id| history.index().ritual(id).map(|it| (it.ended, it.players.len())));
            let ending = ritual.and_then(|(ended, players)| Some((ended?.1, ritual_radius(players as u32))));
            self.add_event(stage, entry, age(entry), ending);
        }
    }

    fn add_event(&mut self, stage: &Stage<'_>, entry: &Entry, age: f32, ending: Option<(Outcome, f32)>) {
        let Some(tile) = entry.position() else { return };
        let (center, look, boost) = (Terrain::center_of(tile), stage.look(entry.team()), stage.boost());
        let (ground, fade, out) =
            (stage.terrain.on_ground(center), 1.0 - ease(age), 1.0 - (1.0 - age.min(1.0)).powi(3));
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
                let scale = Vec3::new(radius * 0.7 * fade, 5.0 + 6.0 * out, radius * 0.7 * fade);
                self.props[Prop::Beams].push(Instance::new(ground, 0.0, scale).colored(GOLD.with_w(0.9)));
                self.props.ring(center, radius + 2.4 * out, 0.5 * fade, 1.0, GOLD.with_w(fade));
            }
            (EntryKind::RitualEnded, _, Some((_, radius))) => {
                self.props.ring(
                    center,
                    (radius + 0.5) * (1.0 - 0.5 * ease(age)),
                    0.35,
                    1.0,
                    ALARM.with_w(fade),
                );
                let size = (26.0 / stage.camera.scale()).max(0.9) * ease(4.0 - 4.0 * age);
                self.props.badge(
                    ground + Vec3::Y * (2.6 + 0.6 * out) * boost,
                    size,
                    TeamLook { color: ALARM, shape: 0 },
                    CROSS,
                );
                self.add_burst(stage, burst(center, 9, radius, 1.6, SMOKE));
            }
            (EntryKind::Leveled, ..) => {
                self.add_burst(stage, burst(center, 14, 1.6, 4.0, GOLD.lerp(look.color, 0.25)))
            }
            (EntryKind::Died, ..) => {
                let (spot, standing) = (
                    center + Vec2::from_angle(scatter(entry.line, 1) * TAU) * 0.5,
                    ease(age * 4.0).min(ease((GRAVE_SPANS - age) * 3.0)),
                );
                self.props[Prop::Graves].push(
                    Instance::new(stage.terrain.on_ground(spot), 0.4, Vec3::splat(boost * standing))
                        .colored(look.color),
                );
                if age < 1.0 {
                    let size = boost * growth(entry.level()) * ease(2.5 - 2.5 * age);
                    let ghost = Instance::new(
                        ground + Vec3::Y * 2.6 * ease(age) * boost,
                        age * 5.0,
                        Vec3::splat(size),
                    );
                    self.props[Prop::FarFigures].push(
                        ghost
                            .colored(look.color.lerp(Vec4::ONE, 0.4 + 0.5 * out))
                            .with(Vec4::new(0.0, 0.0, 0.0, 0.8)),
                    );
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
                self.add_burst(stage, Burst { age: quick, ..burst(center, 8, TILE * 1.2, 0.2, Vec4::ONE) });
            }
            (EntryKind::EggHatched, Some(egg), _) => {
                self.add_burst(stage, burst(nest(tile, egg), 7, 0.9, 1.3, SHELL))
            }
            (EntryKind::EggDied, Some(egg), _) => {
                let (spot, flat) =
                    (nest(tile, egg), Vec3::new(1.0 + out * 0.6, fade * (1.0 - 0.8 * out), 1.0 + out * 0.6));
                self.props[Prop::Eggs].push(
                    Instance::new(stage.terrain.on_ground(spot), 0.0, flat * boost * fade.sqrt())
                        .colored(SMOKE),
                );
                self.props.ring(spot, 0.25 + 0.45 * out, 1.0, 1.0, rgb(0xf0b93a).with_w(0.85 * fade));
            }
            (EntryKind::EggLaid, Some(egg), _) if entry.player().is_some() => {
                self.props.ring(nest(tile, egg), 0.3 + 0.5 * out, 0.1, 1.0, SHELL.with_w(fade));
            }
            _ => {}
        }
    }

    fn add_burst(&mut self, stage: &Stage<'_>, Burst { at, count, reach, rise, color, seed, age }: Burst) {
        if stage.reduced_motion || stage.tile_pixels() < 8.0 {
            return;
        }
        let (ground, out) = (stage.terrain.on_ground(at), 1.0 - (1.0 - age).powi(2));
        for index in 0..count {
            let (roll, angle) =
                (scatter(seed, index), TAU * (index as f32 + scatter(index, seed)) / count as f32);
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

    fn add_ripples(&mut self, stage: &Stage<'_>) {
        let shouts =
            stage.world.players().filter(|player| !stage.is_dimmed(player.team)).filter_map(|player| {
                let age = Some(stage.progress(player.shouted_at?, Player::SHOUT_SECONDS * 0.8))
                    .filter(|age| *age < 1.0)?;
                Some((player, age, stage.walk(player).map(|(at, _)| at).filter(|at| stage.sees(*at, 4.0))?))
            });
        let shouts: Vec<_> = shouts.collect();
        // In a crowd the same few keep their ripples, so that none is cut off halfway.
        let one_in = shouts.len().div_ceil(MOST_RIPPLES).next_power_of_two() as u32;
        let (boost, line) = (stage.boost().max(1.4) / 1.4, (2.0 / stage.camera.scale()).max(0.09));
        for (player, age, at) in
            shouts.into_iter().filter(|(player, ..)| scatter(player.life.0, 2) * (one_in as f32) < 1.0)
        {
            let radius = (0.6 + 2.6 * (1.0 - (1.0 - age).powi(2))) * boost;
            self.props.ring(
                at,
                radius,
                line,
                1.0,
                stage.look(player.team).color.with_w(0.9 * (1.0 - ease(age))),
            );
        }
    }

    /// A resource flies up from the tile into a player's hands, or the other way.
    fn add_handlings(&mut self, stage: &Stage<'_>) {
        let handlings =
            stage.world.players().filter(|player| !stage.is_dimmed(player.team)).filter_map(|player| {
                let (gesture, tick) = player.gesture?;
                let age = Some(stage.progress(tick, 0.4)).filter(|age| *age < 1.0)?;
                let at = stage.walk(player).map(|(at, _)| at).filter(|at| stage.sees(*at, 2.0))?;
                match gesture {
                    Gesture::Take(resource) => Some((player, at, resource, ease(age), age)),
                    Gesture::Drop(resource) => Some((player, at, resource, 1.0 - ease(age), age)),
                    Gesture::Eject | Gesture::Lay => None,
                }
            });
        for (player, at, resource, lifted, age) in handlings.take(MOST_HANDLINGS) {
            let ((dx, dy), size) =
                (stage.heading(player.facing).step(), stage.boost() * growth(player.level));
            let ground = stage.terrain.on_ground(at + Vec2::new(dx as f32, dy as f32) * (0.9 - 0.4 * lifted));
            let origin = ground + Vec3::Y * (0.15 + HEIGHT * 1.1 * size * lifted);
            self.props.spark(
                origin,
                0.24 * size * ease(4.0 - 4.0 * age),
                age * 4.0,
                resource_color(resource),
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
