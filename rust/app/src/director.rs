//! Moves the camera in presentation mode. It sees only the present, so it gives nothing away.

use scenery::{Camera, Terrain};
use world::{Level, RitualId, WorldState};

const SHORTEST_SHOT: f64 = 4.0;
/// Stays on a ritual's end, to show how it went.
const LINGER: f64 = 1.8;
const YIELDS_FOR: f64 = 8.0;
const CLOSE_UP_TILES: f32 = 11.0;

#[derive(Debug, Default)]
pub(crate) struct Director {
    subject: Option<(RitualId, Level)>,
    cuts_at: f64,
    yields_until: f64,
}

impl Director {
    pub fn yield_to_user(&mut self, clock: f64) {
        *self = Self { subject: None, cuts_at: 0.0, yields_until: clock + YIELDS_FOR };
    }

    pub fn is_in_charge(&self, clock: f64) -> bool {
        clock >= self.yields_until
    }

    /// Goes from the whole board to the ritual that matters most, and back.
    pub fn direct(&mut self, world: &WorldState, camera: &mut Camera, clock: f64) {
        let top = world.players().filter_map(|player| player.level).max().map_or(0, Level::get);
        let worth_a_look =
            world.rituals().filter(|ritual| ritual.level.get() >= top.max(2) && world.winner().is_none());
        let best = worth_a_look.max_by_key(|ritual| (ritual.level, std::cmp::Reverse(ritual.id)));
        let outranked = best.zip(self.subject).is_some_and(|(best, (_, level))| best.level > level);
        if self.subject.is_some_and(|(id, _)| world.ritual(id).is_some()) && !outranked {
            self.cuts_at = self.cuts_at.max(clock + LINGER);
        }
        if clock < self.cuts_at {
            return;
        }
        match best.filter(|_| self.subject.is_none() || outranked) {
            Some(ritual) => {
                camera.close_up(Terrain::center_of(ritual.position), CLOSE_UP_TILES);
                (self.subject, self.cuts_at) = (Some((ritual.id, ritual.level)), clock + SHORTEST_SHOT);
            }
            None if !camera.is_framed() => {
                camera.frame();
                (self.subject, self.cuts_at) = (None, clock + SHORTEST_SHOT);
            }
            None => {}
        }
    }
}
