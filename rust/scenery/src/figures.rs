//! Players and eggs: where each stands and how it holds itself at a tick.

mod crowds;

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use glam::{Vec2, Vec3, Vec4};
use protocol::Facing;
use world::rules::{ACTION_TICKS, FORK_TICKS};
use world::{Compass, Gesture, Heading, Level, Life, Player, PlayerId, Position, TeamId, WorldState};

use crate::palette::rgb;
use crate::{Camera, Cast, Color, Instance, Prop, TILE, TeamLook, Terrain, bump, ease, scatter};
pub(crate) use crowds::{Crowds, ritual_radius};

/// The model's height, about two thirds of a tile.
pub(crate) const HEIGHT: f32 = 1.3;
/// A slow game's step is shown no later than this after it was told.
const LONGEST_STEP_SECONDS: f64 = 0.24;
const DIMMED: Color = rgb(0x7d8a80);
const UNKNOWN_LEVEL: u8 = 8;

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
    pub(crate) fn look(&self, team: Option<TeamId>) -> TeamLook {
        let look = TeamLook::of(self.looks, team);
        if self.is_dimmed(team) { TeamLook { color: look.color.lerp(DIMMED, 0.88), ..look } } else { look }
    }

    /// From 0 to 1 over some seconds of game time after a tick, and on past 1.
    #[inline]
    pub(crate) fn progress(&self, since: f64, seconds: f64) -> f32 {
        ((self.tick - since) / (seconds * self.rate)) as f32
    }

    /// How far along a step that was told at a tick is.
    #[inline]
    pub(crate) fn step_progress(&self, since: f64) -> f32 {
        (((self.tick - since) / f64::from(ACTION_TICKS).min(LONGEST_STEP_SECONDS * self.rate)) as f32)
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

    /// Whether anything within `reach` of a point on the ground can be on screen.
    #[inline]
    pub(crate) fn sees(&self, at: Vec2, reach: f32) -> bool {
        let margin = (reach + 2.0 * self.terrain.hills.height) * self.camera.scale() + 24.0;
        self.camera.screen().is_within(margin, self.camera.project(Vec3::new(at.x, 0.0, at.y)))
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
        let Some(from) = player.motion.from.filter(|from| *from != to && progress < 1.0) else {
            return Some((Terrain::center_of(to), 1.0));
        };
        let (dx, dy) = self.terrain.size.way(from, to);
        let (start, end, way) =
            (Terrain::center_of(from), Terrain::center_of(to), Vec2::new(dx as f32, dy as f32) * TILE);
        if start + way == end && way.length_squared() < (4.0 * TILE).powi(2) {
            return Some((start + way * progress, 1.0));
        }
        let (way, shown) = (way.clamp_length_max(TILE), ease((progress - 0.5).abs() * 3.0));
        Some((if progress < 0.5 { start + way * progress } else { end - way * (1.0 - progress) }, shown))
    }
}

/// A player as it is drawn, for picking and for marking.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Figure {
    pub life: Life,
    pub id: PlayerId,
    pub tile: Option<Position>,
    pub feet: Vec3,
    pub height: f32,
}

#[derive(Default)]
struct Posture {
    hop: f32,
    /// Above 0 taller and thinner, below 0 squashed.
    stretch: f32,
    lean: f32,
    stride: f32,
    arms: f32,
}

fn yaw_of(heading: Heading) -> f32 {
    [PI, FRAC_PI_2, 0.0, -FRAC_PI_2][heading as usize]
}

fn turn(from: f32, to: f32, share: f32) -> f32 {
    from + ((to - from + PI).rem_euclid(TAU) - PI) * share
}

pub(crate) fn growth(level: Option<Level>) -> f32 {
    1.0 + 0.05 * level.map_or(0, Level::index) as f32
}

impl Cast {
    pub(crate) fn add_players(&mut self, stage: &Stage<'_>, selected: Option<Life>) {
        let (boost, pixels) = (stage.boost(), stage.tile_pixels());
        let detailed = pixels >= 24.0 || pixels >= 12.0 && stage.world.players().len() <= 150;
        // Where badges would cover the board, only those who have climbed keep theirs.
        let roomy = stage.world.players().len() as f32 * 1500.0
            < (pixels * pixels * stage.terrain.size.area() as f32).max(1.0)
            || pixels >= 44.0;
        let top_level = stage.world.players().filter_map(|player| player.level).max();
        let badge_size = (pixels * 0.3).clamp(15.0, 26.0) / stage.camera.scale();
        self.crowds.gather(stage);
        for (index, player) in stage.world.players().enumerate() {
            let Some((walked, shown)) = stage.walk(player).filter(|(at, _)| stage.sees(*at, 3.0 * boost))
            else {
                continue;
            };
            let (offset, room) = self.crowds.place(index);
            let (yaw, posture) = pose(stage, player, offset);
            let arrival = if player.joined_at > 0.0 {
                ease(stage.progress(player.joined_at, 0.18) + 0.35)
            } else {
                1.0
            };
            // A circle has no room for the size that figures gain from afar.
            let boost = if player.ritual.is_some() && room < 0.85 { (boost / 1.25).max(1.0) } else { boost };
            let size = growth(player.level) * boost * room * shown * arrival;
            let (feet, look) = (stage.terrain.on_ground(walked + offset), stage.look(player.team));

            let scale =
                Vec3::new(1.0 - posture.stretch / 2.0, 1.0 + posture.stretch, 1.0 - posture.stretch / 2.0)
                    * size;
            let body = Instance::new(feet + Vec3::Y * posture.hop * size, yaw, scale)
                .leaning(posture.lean)
                .colored(look.color);
            let body = body.with(Vec4::new(posture.stride, posture.arms, 0.0, 0.0));
            if detailed {
                self.props[Prop::Figures].push(body);
                self.props[Prop::gear(player.level)].push(body);
            } else {
                self.props[Prop::FarFigures].push(body);
            }
            if pixels >= 10.0 {
                self.props[Prop::Shadows].push(Instance::at(feet, 0.66 * size));
            }
            let leads =
                player.level == top_level && top_level > Level::new(2) && self.props[Prop::Badges].len() < 60;
            if stage.labels && !stage.is_dimmed(player.team) && (roomy && room > 0.68 || leads)
                || selected == Some(player.life)
            {
                let symbol = player.level.map_or(UNKNOWN_LEVEL, |level| level.index() as u8);
                self.props.badge(
                    feet + Vec3::Y * (HEIGHT + 0.42) * size,
                    badge_size * shown * room.sqrt(),
                    look,
                    symbol,
                );
            }
            self.figures.push(Figure {
                life: player.life,
                id: player.id,
                tile: player.position,
                feet,
                height: HEIGHT * size,
            });
        }
    }

    pub(crate) fn add_eggs(&mut self, stage: &Stage<'_>) {
        let (boost, shadowed) = (stage.boost().powf(0.7), stage.tile_pixels() >= 10.0);
        for egg in stage.world.eggs().filter(|egg| stage.sees(Terrain::center_of(egg.position), 2.0 * boost))
        {
            let feet = stage.terrain.on_ground(nest(egg.position, egg.id));
            let size =
                boost * if egg.laid_at > 0.0 { ease(stage.progress(egg.laid_at, 0.3) + 0.3) } else { 1.0 };
            self.props[Prop::Eggs].push(
                Instance::new(feet, egg.id.0 as f32, Vec3::splat(size)).colored(stage.look(egg.team).color),
            );
            if shadowed {
                self.props[Prop::Shadows].push(Instance::at(feet, 0.36 * size));
            }
        }
    }

    /// The player under a pixel. Asking again with the last answer gives the next of those there, or on the same tile.
    pub fn pick(&self, camera: &Camera, pixel: Vec2, last: Option<Life>) -> Option<&Figure> {
        let distance =
            |figure: &Figure| camera.project(figure.feet + Vec3::Y * figure.height * 0.5).distance(pixel);
        let is_hit = |figure: &&Figure| distance(figure) < (figure.height * camera.scale() * 0.55).max(9.0);
        let nearest =
            self.figures.iter().filter(is_hit).min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
        let mut hits: Vec<_> =
            self.figures.iter().filter(|it| is_hit(it) || it.tile == nearest.tile).collect();
        hits.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
        let next = hits
            .iter()
            .position(|figure| Some(figure.life) == last)
            .map_or(0, |index| (index + 1) % hits.len());
        hits.get(next).copied()
    }
}

/// Eggs lie towards a tile's corners, clear of its resources.
pub(crate) fn nest(tile: Position, egg: protocol::EggId) -> Vec2 {
    let angle = (egg.0 % 4) as f32 * FRAC_PI_2 + PI / 4.0 + (scatter(egg.0, 30) - 0.5) * 0.5;
    Terrain::center_of(tile) + Vec2::from_angle(angle) * 0.92
}

#[inline]
fn pose(stage: &Stage<'_>, player: &Player, offset: Vec2) -> (f32, Posture) {
    let (progress, mut posture) = (stage.step_progress(player.motion.tick), Posture::default());
    let mut yaw = yaw_of(stage.heading(player.facing));
    if progress < 1.0 && player.motion.from.is_some() {
        yaw = turn(yaw_of(stage.heading(player.motion.from_facing.or(player.facing))), yaw, ease(progress));
        let walking = player.motion.from != player.position;
        posture.hop = bump(progress) * if walking { 0.16 } else { 0.06 };
        posture.stride = (progress * TAU).sin() * if walking { 1.0 } else { 0.4 };
        posture.lean = if walking { 0.12 * bump(progress) } else { 0.0 };
    }
    if let Some(ritual) = player.ritual.and_then(|id| stage.world.ritual(id)) {
        let begun = ease(stage.progress(ritual.started.tick, 0.3) + 0.2);
        let sway = (stage.progress(ritual.started.tick, 1.2) * TAU + offset.to_angle() * 2.0).sin();
        if offset != Vec2::ZERO {
            yaw = turn(yaw, (-offset.x).atan2(-offset.y), begun);
        }
        (posture.arms, posture.hop) = (begun, begun * (0.1 + 0.06 * sway));
    } else if let Some((gesture, tick)) = player.gesture.filter(|(_, tick)| *tick >= player.motion.tick) {
        let beat = bump(stage.progress(tick, 0.3));
        match gesture {
            Gesture::Take(_) => (posture.lean, posture.stretch) = (0.55 * beat, -0.08 * beat),
            Gesture::Drop(_) => (posture.lean, posture.arms) = (-0.2 * beat, 0.7 * beat),
            Gesture::Eject => (posture.lean, posture.arms, posture.stretch) = (0.4 * beat, beat, 0.25 * beat),
            Gesture::Lay => {
                let laid = ((stage.tick - tick) / f64::from(FORK_TICKS)) as f32;
                posture.stretch = -bump(laid).sqrt() * (0.24 + 0.06 * (laid * 4.0 * TAU).sin());
            }
        }
    }
    if stage.reduced_motion {
        posture = Posture { arms: posture.arms, ..Posture::default() };
    }
    (yaw, posture)
}
