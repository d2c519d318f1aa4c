//! The banner over the board, which says what the user should know right now.

use history::Index;
use protocol::printable;
use words::tr;
use world::Ending;

use super::findings::sentence;
use super::lead::last_lead;
use super::{Caption, Tone, grid_game};
use crate::{App, ShownGame};

/// How much of a notice is shown.
const NOTICE_CHARS: usize = 400;

/// How much of an error's text is shown.
const CAUSE_CHARS: usize = 200;

/// Returns the banner's text.
///
/// A passing notice has the banner to itself. Otherwise it holds every warning that is true.
pub fn banner(app: &App) -> Option<Caption> {
    if let Some(text) = notice(app) {
        return Some(Caption {
            text,
            tone: Tone::Normal,
        });
    }

    let mut paragraphs = warnings(app);
    let tone = if paragraphs.is_empty() {
        Tone::Normal
    } else {
        Tone::Warning
    };
    if app.games.offered.is_some() {
        paragraphs.push(tr!("banner-new-game"));
    }
    if paragraphs.is_empty() {
        return grid_game::outcome(app);
    }
    Some(Caption {
        text: paragraphs.join("\n\n"),
        tone,
    })
}

/// Returns the message that shows for a few seconds, such as where a copy was saved.
pub(super) fn notice(app: &App) -> Option<String> {
    if app.is_rendering() {
        return None;
    }
    let text = app.messages.notice()?;
    Some(printable(text.as_bytes(), NOTICE_CHARS))
}

/// Returns every warning that holds now, each safe to show.
fn warnings(app: &App) -> Vec<String> {
    let Some(game) = app.game() else {
        return Vec::new();
    };
    let history = game.history();
    let warnings = [
        trouble(app, game),
        early_end(app, game),
        who_led(app, game),
        history
            .index()
            .why_board_is_wrong(history.start.lines_before),
        past_limit(game),
        full_index(game),
        not_recording(app, game),
    ];
    warnings.into_iter().flatten().collect()
}

/// Returns how a game ended, if not by a win. Spectators must not learn that ahead of time.
pub(super) fn unfinished_ending(app: &App, game: &ShownGame) -> Option<Ending> {
    // A grid game has no win, and its own words for how it ended.
    if app.is_presenting() || app.is_rendering() || game.history().board.is_some() {
        return None;
    }
    match game.history().index().ending? {
        Ending::Won => None,
        ending => Some(ending),
    }
}

/// Says why the server or the file has stopped giving lines.
fn trouble(app: &App, game: &ShownGame) -> Option<String> {
    let trouble = app.trouble()?;
    if app.connection().is_none() {
        return Some(trouble.to_owned());
    }
    // Someone who has gone back into the game need not hear of it.
    if game.has_user_taken_playhead {
        return None;
    }
    if !app.is_presenting() {
        return Some(trouble.to_owned());
    }
    // Nor need spectators, when the host restarts the server between games.
    if game.playback.world().winner().is_some() || app.shows_end_screen() {
        return None;
    }
    Some(tr!("banner-waiting-for-server"))
}

/// Says why there is no more of a game, once the playhead has come to its last line.
fn early_end(app: &App, game: &ShownGame) -> Option<String> {
    // While the server is followed, its trouble says the same.
    let is_following =
        app.connection().is_some() && !app.is_play_over() && !game.has_user_taken_playhead;
    let is_at_end = game.playback.now().tick >= game.history().index().last_tick;
    if is_following || !is_at_end {
        return None;
    }
    Some(sentence(&unfinished_ending(app, game)?.explanation()))
}

/// Says who led a game that was cut short. In a presentation, the end screen does.
fn who_led(app: &App, game: &ShownGame) -> Option<String> {
    let is_at_end = game.playback.now().tick >= game.history().index().last_tick;
    if !is_at_end || unfinished_ending(app, game).is_none() {
        return None;
    }
    last_lead(game)
}

fn past_limit(game: &ShownGame) -> Option<String> {
    let limit = game.playback.world().exceeded()?;
    Some(tr!("banner-past-limit", limit = limit.to_string()))
}

fn full_index(game: &ShownGame) -> Option<String> {
    if !game.history().index().is_full {
        return None;
    }
    Some(tr!("banner-index-full", most = Index::MOST_RECORDS))
}

fn not_recording(app: &App, game: &ShownGame) -> Option<String> {
    let cause = game.sourced.why_not_recorded.as_ref()?;
    // In a presentation the heading says so, and the board stays clear.
    if app.is_presenting() {
        return None;
    }
    let cause = printable(cause.as_bytes(), CAUSE_CHARS);
    Some(tr!("banner-not-recording", cause = cause))
}
