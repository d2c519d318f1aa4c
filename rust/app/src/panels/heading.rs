//! The line in the top left corner, which says what is being watched.

use history::Mode;
use protocol::printable;
use session::Status;
use words::tr;

use super::banner::unfinished_ending;
use super::grid_game::program_heading;
use super::{Caption, Tone};
use crate::source_state::FileState;
use crate::{App, ShownGame};

/// How much of a server's or a file's name is shown.
const NAME_CHARS: usize = 80;

/// Returns what is being watched, after anything that is amiss with its recording.
///
/// The tone is that of the light beside it: good while connected, bad once the connection is
/// lost, and muted for a file.
pub fn heading(app: &App) -> Option<Caption> {
    let source = app.source.as_ref()?;
    let name = printable(source.name.as_bytes(), NAME_CHARS);
    if app.shows_waiting_screen() {
        return Some(Caption {
            text: name,
            tone: Tone::Muted,
        });
    }

    let game = app.game()?;
    let mut heading = match source.file() {
        Some(file) => Caption {
            text: file_heading(app, game, file, name),
            tone: Tone::Muted,
        },
        None if source.is_programs() => program_heading(app, game, &name),
        None => server_heading(app, game, &name),
    };
    // There is room for one tag. It goes in front, since a long name is cut at its end.
    if game.sourced.why_not_recorded.is_some() {
        heading.text = format!("[{}]  {}", tr!("heading-not-recording"), heading.text);
    } else if source.file().is_some()
        && let Some(ending) = unfinished_ending(app, game)
    {
        // For a server, the heading already says that it is disconnected.
        heading.text = format!("[{}]  {}", ending.label(), heading.text);
    }
    Some(heading)
}

fn file_heading(app: &App, game: &ShownGame, file: &FileState, name: String) -> String {
    if app.is_rendering() && !app.shows_zappy() {
        return tr!("heading-step", step = game.playback.steps());
    }
    // A file's name or its number of games may tell spectators how it ends.
    if app.is_rendering() || app.is_presenting() {
        return game.clock();
    }
    if let Some(share) = file.progress {
        return tr!(
            "heading-reading",
            percent = (share * 100.0).round(),
            name = name
        );
    }
    if file.game_count > 1 {
        let number = game.history().start.number;
        return tr!(
            "heading-game-of",
            number = number,
            count = file.game_count,
            name = name
        );
    }
    name
}

fn server_heading(app: &App, game: &ShownGame, name: &str) -> Caption {
    let is_connected = app.connection() == Some(&Status::Ready);
    if app.is_presenting() {
        let number = app.games.shown_number();
        // A host stops the server after each game, which is no fault.
        let is_over = game.playback.world().winner().is_some();
        let tone = if is_connected || is_over {
            Tone::Good
        } else {
            Tone::Bad
        };
        return Caption {
            text: tr!("heading-game", number = number, time = game.clock()),
            tone,
        };
    }

    if app.is_play_over() {
        return Caption {
            text: tr!("heading-over", name = name),
            tone: Tone::Muted,
        };
    }
    if !is_connected {
        return Caption {
            text: tr!("heading-disconnected", name = name),
            tone: Tone::Bad,
        };
    }
    let text = match game.playback.playhead().mode {
        Mode::Live => tr!("heading-live", name = name),
        Mode::Playing | Mode::Rewinding | Mode::Paused => tr!("heading-behind-live", name = name),
    };
    Caption {
        text,
        tone: Tone::Good,
    }
}
