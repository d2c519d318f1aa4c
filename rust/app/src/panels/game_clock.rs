//! What the controls of a game's own clock say. Only a game that `play` runs has them.

use server::{Pace, StopCause};

use super::{Caption, Tone};
use crate::App;

/// Says whether the game runs, or returns `None` if there is no clock to steer.
pub fn game_clock(app: &App) -> Option<Caption> {
    let stopped = |event: String| Caption {
        text: format!("Stopped: {event}. The bots have not been told."),
        tone: Tone::Warning,
    };
    let caption = match app.game_clock()?.pace {
        Pace::Running => Caption {
            text: "The game is running.".to_owned(),
            tone: Tone::Muted,
        },
        Pace::Paused => Caption {
            text: "The game is paused for every bot.".to_owned(),
            tone: Tone::Warning,
        },
        Pace::Stopped(StopCause::FailedRitual(tile)) => {
            stopped(format!("the ritual on {tile} failed"))
        }
        Pace::Stopped(StopCause::Death(player)) => stopped(format!("{player} died")),
    };
    Some(caption)
}
