//! Whether a game runs, and what stops it.

use protocol::{PlayerId, Position};
use simulation::News;

/// Whether game time passes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    /// It passes.
    Running,
    /// It stands still. Commands are still queued, and those that take no time are answered.
    Paused,
    /// It stands still at an event of which the bots have not been told yet. So their author can
    /// attach a debugger, and see the news arrive.
    Stopped(StopCause),
}

/// The events at which a game stops by itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct StopOn {
    /// Whether it stops when a ritual that had begun fails.
    pub failed_ritual: bool,
    /// Whether it stops when a player starves, or its bot leaves.
    pub death: bool,
}

/// The event at which a game has stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StopCause {
    /// The ritual on this tile has failed.
    FailedRitual(Position),
    /// This player has died.
    Death(PlayerId),
}

impl StopOn {
    /// Returns why a piece of news stops the game, if it does.
    pub(crate) fn cause_in(self, news: &News) -> Option<StopCause> {
        match *news {
            News::RitualEnded {
                success: false,
                position,
                ..
            } if self.failed_ritual => Some(StopCause::FailedRitual(position)),
            News::Died { id, .. } if self.death => Some(StopCause::Death(id)),
            _ => None,
        }
    }
}
