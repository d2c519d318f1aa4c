//! What shows that something happened. Each effect is a function of how long ago that was.

mod events;
mod rituals;
mod victory;

use glam::{Vec2, Vec3};
use history::History;
use world::{Gesture, Player};

use crate::figures::{HEIGHT, growth};
use crate::palette::rgb;
use crate::{BoardInstances, Color, Stage, ease, resource_color, scatter};

const GOLD: Color = rgb(0xffe08a);
/// Past these, the picture would turn to noise.
const MOST_RIPPLES: usize = 14;
const MOST_HANDLINGS: usize = 60;
/// Faster than this, only rare events get an effect.
const FASTEST_WITH_ALL: f64 = 4.0;

impl BoardInstances {
    pub(crate) fn add_effects(&mut self, stage: &Stage<'_>, history: &History) {
        for ritual in stage
            .world
            .rituals()
            .filter(|ritual| stage.tick < stage.world.ritual_deadline(ritual))
        {
            self.add_ritual(stage, ritual);
        }
        self.add_events(stage, history);
        self.add_confetti(stage);
        if stage.speed <= FASTEST_WITH_ALL {
            self.add_ripples(stage);
            if stage.tile_pixels() >= 22.0 && !stage.reduced_motion {
                self.add_handlings(stage);
            }
        }
    }

    fn add_ripples(&mut self, stage: &Stage<'_>) {
        let shouts = stage
            .world
            .players()
            .filter(|player| !stage.is_dimmed(player.team))
            .filter_map(|player| {
                let age = Some(stage.progress(player.shouted_at?, Player::SHOUT_SECONDS * 0.8))
                    .filter(|age| *age < 1.0)?;
                Some((
                    player,
                    age,
                    stage
                        .walk(player)
                        .map(|(at, _)| at)
                        .filter(|at| stage.sees(*at, 4.0))?,
                ))
            });
        let shouts: Vec<_> = shouts.collect();
        // In a crowd the same few keep their ripples, so that none is cut off halfway.
        let one_in = shouts.len().div_ceil(MOST_RIPPLES).next_power_of_two() as u32;
        let (boost, line) = (stage.spread(), (2.0 / stage.camera.scale()).max(0.09));
        for (player, age, at) in shouts
            .into_iter()
            .filter(|(player, ..)| scatter(player.life.0, 2) * (one_in as f32) < 1.0)
        {
            let radius = (0.6 + 2.6 * (1.0 - (1.0 - age).powi(2))) * boost;
            self.props.ring(
                at,
                radius,
                line,
                1.0,
                stage
                    .look(player.team)
                    .color
                    .with_w(0.9 * (1.0 - ease(age))),
            );
        }
    }

    /// A resource flies up from the tile into a player's hands, or the other way.
    fn add_handlings(&mut self, stage: &Stage<'_>) {
        let handlings = stage
            .world
            .players()
            .filter(|player| !stage.is_dimmed(player.team))
            .filter_map(|player| {
                let (gesture, tick) = player.gesture?;
                let age = Some(stage.progress(tick, 0.4)).filter(|age| *age < 1.0)?;
                let at = stage
                    .walk(player)
                    .map(|(at, _)| at)
                    .filter(|at| stage.sees(*at, 2.0))?;
                match gesture {
                    Gesture::Take(resource) => Some((player, at, resource, ease(age), age)),
                    Gesture::Drop(resource) => Some((player, at, resource, 1.0 - ease(age), age)),
                    Gesture::Eject | Gesture::Lay => None,
                }
            });
        for (player, at, resource, lifted, age) in handlings.take(MOST_HANDLINGS) {
            let ((dx, dy), size) = (
                stage.heading(player.facing).step(),
                stage.boost() * growth(player.level),
            );
            let ground = stage
                .terrain
                .on_ground(at + Vec2::new(dx as f32, dy as f32) * (0.9 - 0.4 * lifted));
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
