//! Steers the clock of a game that `play` runs. Unlike the playhead, it moves the game itself.

use server::{ClockState, Pace, Steering};

use super::App;
use crate::source_state::SourceKind;
use crate::{Changes, SystemRequest};

impl App {
    /// Returns the state of the game's own clock, while there is one to steer.
    pub fn game_clock(&self) -> Option<ClockState> {
        match self.source.as_ref()?.kind {
            SourceKind::Play { clock, .. } => clock,
            _ => None,
        }
    }

    /// Returns whether the source is a game that `play` has run to its end.
    pub(crate) fn is_play_over(&self) -> bool {
        let kind = self.source.as_ref().map(|source| &source.kind);
        matches!(kind, Some(SourceKind::Play { clock: None, .. })) && self.game().is_some()
    }

    pub(super) fn set_game_clock(&mut self, state: Option<ClockState>) {
        if let Some(source) = &mut self.source
            && let SourceKind::Play { clock, .. } = &mut source.kind
        {
            *clock = state;
            self.changes.add(Changes::INTERFACE);
        }
    }

    pub(super) fn steer_game(&mut self, steering: Steering) {
        if self.game_clock().is_some() {
            self.system_requests.push(SystemRequest::Steer(steering));
        }
    }

    /// Returns whether the button for a wish is lit.
    pub(super) fn is_steering_active(&self, steering: Steering) -> bool {
        let Some(clock) = self.game_clock() else {
            return false;
        };
        match steering {
            Steering::TogglePause => clock.pace != Pace::Running,
            Steering::ToggleStopOnFailedRitual => clock.stop_on.failed_ritual,
            Steering::ToggleStopOnDeath => clock.stop_on.death,
            Steering::Step | Steering::SetTimeUnit(_) => false,
        }
    }
}
