//! Whether a game runs, and what stops it.

use protocol::{PlayerId, Position};
use simulation::News;

/// A wish of whoever owns a game's clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Steering {
    /// Pause a game that runs, or let one that does not go on.
    TogglePause,
    /// Play up to the next moment at which anything happens, and pause there. If the game has
    /// stopped at an event, the step is to tell the bots of that event.
    Step,
    /// Start or cease to stop at failed rituals.
    ToggleStopOnFailedRitual,
    /// Start or cease to stop at deaths.
    ToggleStopOnDeath,
    /// Let this many ticks pass in a second. It must be one of [`TIME_UNITS`](crate::TIME_UNITS).
    SetTimeUnit(u32),
}

/// All that the controls of a game's clock show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ClockState {
    /// Whether game time passes.
    pub pace: Pace,
    /// The events at which the game stops by itself.
    pub stop_on: StopOn,
}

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
