//! Which sound, if any, goes with what the playhead has just passed.

use history::{EntryKind, History};
use world::Outcome;

/// No two cues come closer than this, in seconds, and no cue follows itself sooner than the second.
const BETWEEN_CUES: f64 = 0.25;
const BETWEEN_REPEATS: f64 = 1.2;
const MOST_LOOKED_AT: usize = 256;

/// From the least important to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cue {
    Hatch,
    Death,
    RitualFailed,
    LevelUp,
    Win,
}

#[derive(Debug, Default)]
pub(crate) struct Cues {
    quiet_until: f64,
    resting_until: [f64; Cue::Win as usize + 1],
}

impl Cues {
    pub fn for_lines(
        &mut self,
        history: &History,
        after: u32,
        until: u32,
        clock: f64,
    ) -> Option<Cue> {
        let cues = history
            .rare_entries
            .between(after, until, MOST_LOOKED_AT)
            .filter_map(|entry| match entry.kind() {
                EntryKind::EggHatched => Some(Cue::Hatch),
                EntryKind::Died => Some(Cue::Death),
                EntryKind::Leveled => Some(Cue::LevelUp),
                EntryKind::GameOver => Some(Cue::Win),
                EntryKind::RitualEnded => {
                    let outcome = history.index().ritual(entry.ritual()?)?.outcome()?;
                    (outcome == Outcome::Failed).then_some(Cue::RitualFailed)
                }
                _ => None,
            });
        let due = |cue: &Cue| {
            *cue == Cue::Win || clock >= self.quiet_until.max(self.resting_until[*cue as usize])
        };
        let cue = cues.filter(due).max()?;
        (self.quiet_until, self.resting_until[cue as usize]) =
            (clock + BETWEEN_CUES, clock + BETWEEN_REPEATS);
        Some(cue)
    }
}
