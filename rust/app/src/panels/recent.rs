//! What has only just happened at the playhead.
//!
//! It is read from the history and not from a timer, so it is right after a seek and in a render.

use history::{Entry, EntryKind, MarkerKind, Mode};
use world::{Level, TeamId};

use crate::ShownGame;

/// A team's new level is news for this long.
const MILESTONE_SECONDS: f64 = 3.5;
/// A death is news for this long.
const DEATH_SECONDS: f64 = 2.5;
/// No more of the latest events than this are looked at, which bounds the work of a refresh.
const MOST_LOOKED_AT: usize = 256;

/// A team's first time at a level.
#[derive(Clone, Copy)]
pub(super) struct Milestone {
    pub team: TeamId,
    pub level: Level,
}

/// Returns the levels that teams have just reached for the first time, the latest first.
pub(super) fn recent_milestones(game: &ShownGame) -> Vec<Milestone> {
    let since = tick_ago(game, MILESTONE_SECONDS);
    let index = game.history().index();
    let markers = index
        .markers
        .first_levels
        .back_from(game.playback.now().line);

    let mut milestones = Vec::new();
    for marker in markers.take_while(|marker| marker.at.tick >= since) {
        if let MarkerKind::FirstAtLevel { team, level, .. } = marker.kind {
            milestones.push(Milestone { team, level });
        }
    }
    milestones
}

/// Returns the deaths that have just happened, the latest first.
pub(super) fn recent_deaths(game: &ShownGame) -> Vec<Entry> {
    let since = tick_ago(game, DEATH_SECONDS);
    let line = game.playback.now().line;
    let events = game.history().rare_entries.between(0, line, MOST_LOOKED_AT);
    let recent = events.rev().take_while(|entry| entry.tick >= since);
    recent
        .filter(|entry| entry.kind() == EntryKind::Died)
        .collect()
}

/// Returns the tick that was on screen so many real seconds ago, at the present speed.
fn tick_ago(game: &ShownGame, seconds: f64) -> f64 {
    let playhead = game.playback.playhead();
    let speed = if playhead.mode == Mode::Paused {
        1.0
    } else {
        playhead.speed
    };
    playhead.tick - seconds * speed * game.playback.rate()
}
