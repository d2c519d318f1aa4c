//! Gives bots the time to start their children.
//!
//! A program takes a moment to start, in which a fast clock could jump thousands of ticks.

use std::time::Duration;

use simulation::Game;

/// For each team, until when a new bot is expected.
#[derive(Debug)]
pub(crate) struct ExpectedBots {
    patience: Duration,
    /// A wait that has run out stays here until the team's next bot joins. So a team that never
    /// fills its eggs holds the clock back once, and not at every fork.
    expected_until: Vec<Option<Duration>>,
}

impl ExpectedBots {
    /// Expects nobody yet.
    pub fn new(teams: usize, patience: Duration) -> Self {
        Self {
            patience,
            expected_until: vec![None; teams],
        }
    }

    /// Notes that a bot has joined, after which it may start another for the next free slot.
    pub fn note_join(&mut self, game: &Game, team: usize, now: Duration) {
        self.expected_until[team] = None;
        if game.free_slots(team) > 0 {
            self.expected_until[team] = Some(now + self.patience);
        }
    }

    /// Notes that a remote player has laid an egg.
    pub fn note_fork(&mut self, team: usize, now: Duration) {
        self.expected_until[team].get_or_insert(now + self.patience);
    }

    /// Returns until when any bot is expected. That time may have passed.
    pub fn until(&self) -> Option<Duration> {
        self.expected_until.iter().copied().flatten().max()
    }
}
