//! What the controls of a game's own clock say. Only a game that `play` runs has them.

use server::{Pace, StopCause};
use words::tr;

use super::{Caption, Tone};
use crate::App;

/// Says whether the game runs, or returns `None` if there is no clock to steer.
pub fn game_clock(app: &App) -> Option<Caption> {
    let stopped = |event: String| Caption {
        text: tr!("clock-stopped", event = event),
        tone: Tone::Warning,
    };
    let caption = match app.game_clock()?.pace {
        Pace::Running => Caption {
            text: tr!("clock-running"),
            tone: Tone::Muted,
        },
        Pace::Paused => Caption {
            text: tr!("clock-paused"),
            tone: Tone::Warning,
        },
        Pace::Stopped(StopCause::FailedRitual(tile)) => {
            stopped(tr!("clock-failed-ritual", tile = tile.to_string()))
        }
        Pace::Stopped(StopCause::Death(player)) => {
            stopped(tr!("clock-death", player = player.to_string()))
        }
    };
    Some(caption)
}
