//! The director moves the camera in a presentation, as one does in a sports broadcast.
//!
//! It sees only the present state, so it gives nothing away. Every `clock` is the app's, in seconds.

use std::cmp::Reverse;

use analysis::winning_ritual;
use geometry::{Camera, Terrain};
use world::{Level, Ritual, RitualId, WorldState};

/// A shot is one view: a close-up, or the whole board. None is shorter than this.
const SHORTEST_SHOT_SECONDS: f64 = 4.0;

/// The camera stays this long after a ritual's end, to show how it went.
const SECONDS_AFTER_RITUAL: f64 = 1.8;

/// After any input, the user has the camera for this long.
const USER_CONTROL_SECONDS: f64 = 8.0;

/// How many tiles a close-up of a ritual spans.
const CLOSE_UP_TILES: f32 = 11.0;

#[derive(Debug, Default)]
pub(crate) struct Director {
    /// The ritual of which a close-up is being shown.
    subject: Option<Highlight>,
    /// The earliest time for the next shot.
    next_shot_at: f64,
    user_has_camera_until: f64,
}

#[derive(Clone, Copy, Debug)]
struct Highlight {
    ritual: RitualId,
    level: Level,
}

impl Director {
    /// Leaves the camera to the user for a while.
    pub fn yield_to_user(&mut self, clock: f64) {
        *self = Self {
            user_has_camera_until: clock + USER_CONTROL_SECONDS,
            ..Self::default()
        };
    }

    /// Returns whether the director may move the camera, which it may not just after any input.
    pub fn has_camera(&self, clock: f64) -> bool {
        clock >= self.user_has_camera_until
    }

    /// Goes from the whole board to the ritual that matters most, and back.
    pub fn direct(&mut self, world: &WorldState, camera: &mut Camera, clock: f64) {
        let best = best_ritual(world);
        let winning = winning_ritual(world).map(|winning| winning.ritual);
        let subject_id = self.subject.map(|subject| subject.ritual);
        // The ritual that would win the game waits for no other shot.
        if let Some(ritual) = winning
            && subject_id != Some(ritual.id)
        {
            self.close_in_on(ritual, camera, clock);
            return;
        }

        // Only a ritual for a higher level may cut a close-up short.
        let new_subject = match (best, self.subject) {
            (Some(ritual), Some(subject)) if ritual.level <= subject.level => None,
            _ => best,
        };

        let is_subject_under_way = self
            .subject
            .is_some_and(|subject| world.ritual(subject.ritual).is_some());
        if is_subject_under_way && new_subject.is_none() {
            self.next_shot_at = self.next_shot_at.max(clock + SECONDS_AFTER_RITUAL);
        }
        if clock < self.next_shot_at {
            return;
        }

        if let Some(ritual) = new_subject {
            self.close_in_on(ritual, camera, clock);
        } else if !camera.is_framed() {
            camera.frame();
            self.subject = None;
            self.next_shot_at = clock + SHORTEST_SHOT_SECONDS;
        }
    }

    fn close_in_on(&mut self, ritual: &Ritual, camera: &mut Camera, clock: f64) {
        camera.close_up(Terrain::center_of(ritual.position), CLOSE_UP_TILES);
        self.subject = Some(Highlight {
            ritual: ritual.id,
            level: ritual.level,
        });
        self.next_shot_at = clock + SHORTEST_SHOT_SECONDS;
    }
}

/// Returns the oldest of the rituals that would take a team higher than anyone is now.
///
/// Rituals from the first level are too common to be worth a close-up.
pub(crate) fn best_ritual(world: &WorldState) -> Option<&Ritual> {
    if world.winner().is_some() {
        return None;
    }
    // The last level is no record to beat, since a win takes six players there.
    let levels = world.players().filter_map(|player| player.level);
    let top_level = levels.filter(|level| *level < Level::LAST).max();
    let is_worth_a_look =
        |ritual: &&Ritual| ritual.level > Level::FIRST && Some(ritual.level) >= top_level;
    let rituals = world.rituals().filter(is_worth_a_look);
    rituals.max_by_key(|ritual| (ritual.level, Reverse(ritual.id)))
}
