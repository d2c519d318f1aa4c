//! Moves the camera in presentation mode, and to the winners at the end.
//! It sees only the present, so it gives nothing away.

use geometry::{Camera, Terrain, podium};
use world::{Level, RitualId, WorldState};

const SHORTEST_SHOT: f64 = 4.0;
/// Stays on a ritual's end, to show how it went.
const LINGER: f64 = 1.8;
const YIELDS_FOR: f64 = 8.0;
const CLOSE_UP_TILES: f32 = 11.0;
const PODIUM_TILES: f32 = 6.5;

#[derive(Debug, Default)]
pub(crate) struct Director {
    subject: Option<(RitualId, Level)>,
    cuts_at: f64,
    yields_until: f64,
    is_over: bool,
    at_podium: bool,
}

impl Director {
    pub fn yield_to_user(&mut self, clock: f64) {
        (self.subject, self.cuts_at, self.yields_until) = (None, 0.0, clock + YIELDS_FOR);
    }

    pub fn take_charge(&mut self) {
        (self.subject, self.cuts_at, self.yields_until) = (None, 0.0, 0.0);
    }

    pub fn is_in_charge(&self, clock: f64) -> bool {
        clock >= self.yields_until
    }

    /// Goes to the winners when the end screen opens, unless the user has chosen a view, and back when it closes.
    /// Returns whether the camera is there.
    pub fn show_winners(
        &mut self,
        world: &WorldState,
        is_over: bool,
        camera: &mut Camera,
        presenting: bool,
    ) -> bool {
        if std::mem::replace(&mut self.is_over, is_over) != is_over {
            let tile = podium(world).filter(|_| is_over && (presenting || camera.is_framed()));
            match (tile, std::mem::replace(&mut self.at_podium, tile.is_some())) {
                (Some(tile), _) => camera.close_up(Terrain::center_of(tile), PODIUM_TILES),
                (None, true) => camera.frame(),
                (None, false) => {}
            }
        }
        self.at_podium
    }

    /// The user has taken the camera, so it stays where they put it.
    pub fn leave_podium(&mut self) {
        self.at_podium = false;
    }

    /// Goes from the whole board to the ritual that matters most, and back.
    pub fn direct(&mut self, world: &WorldState, camera: &mut Camera, clock: f64) {
        let top = world
            .players()
            .filter_map(|player| player.level)
            .max()
            .map_or(0, Level::get);
        let worth_a_look = world
            .rituals()
            .filter(|ritual| ritual.level.get() >= top.max(2) && world.winner().is_none());
        let best = worth_a_look.max_by_key(|ritual| (ritual.level, std::cmp::Reverse(ritual.id)));
        let outranked = best
            .zip(self.subject)
            .is_some_and(|(best, (_, level))| best.level > level);
        if self
            .subject
            .is_some_and(|(id, _)| world.ritual(id).is_some())
            && !outranked
        {
            self.cuts_at = self.cuts_at.max(clock + LINGER);
        }
        if clock < self.cuts_at {
            return;
        }
        match best.filter(|_| self.subject.is_none() || outranked) {
            Some(ritual) => {
                camera.close_up(Terrain::center_of(ritual.position), CLOSE_UP_TILES);
                (self.subject, self.cuts_at) =
                    (Some((ritual.id, ritual.level)), clock + SHORTEST_SHOT);
            }
            None if !camera.is_framed() => {
                camera.frame();
                (self.subject, self.cuts_at) = (None, clock + SHORTEST_SHOT);
            }
            None => {}
        }
    }
}
