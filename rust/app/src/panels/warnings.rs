//! What the banner says for as long as it is true.

use history::Index;
use protocol::printable;
use world::Ending;

use super::findings::sentence;
use crate::{App, ShownGame};

/// How much of an error's text is shown.
const CAUSE_CHARS: usize = 200;

/// Returns every warning that holds now, each safe to show.
pub(super) fn warnings(app: &App) -> Vec<String> {
    let Some(game) = app.game() else {
        return Vec::new();
    };
    let history = game.history();
    let warnings = [
        trouble(app, game),
        early_end(app, game),
        history
            .index()
            .why_board_is_wrong(history.start.lines_before),
        past_limit(game),
        full_index(game),
        not_recording(app),
    ];
    warnings.into_iter().flatten().collect()
}

/// Returns how a game ended, if not by a win. An audience must not learn that ahead of time.
pub(super) fn unfinished_ending(app: &App, game: &ShownGame) -> Option<Ending> {
    if app.is_presenting() || app.is_rendering() {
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
    if game.touched {
        return None;
    }
    if !app.is_presenting() {
        return Some(trouble.to_owned());
    }
    // Nor need the audience, when the host restarts the server between games.
    if game.playback.world().winner().is_some() {
        return None;
    }
    Some("Waiting for the server…".to_owned())
}

/// Says why there is no more of a game, once the playhead has come to its last line.
fn early_end(app: &App, game: &ShownGame) -> Option<String> {
    // While the server is followed, its trouble says the same.
    let is_following = app.connection().is_some() && !game.touched;
    let is_at_end = game.playback.now().tick >= game.history().index().last_tick;
    if is_following || !is_at_end {
        return None;
    }
    Some(sentence(unfinished_ending(app, game)?.explanation()))
}

fn past_limit(game: &ShownGame) -> Option<String> {
    let limit = game.playback.world().exceeded()?;
    Some(format!("Not all is shown: {limit}."))
}

fn full_index(game: &ShownGame) -> Option<String> {
    if !game.history().index().is_full {
        return None;
    }
    Some(format!(
        "This game has more than {} lives, rituals or changes of the time unit. \
         Later ones have no marker and no explanation.",
        Index::MOST_RECORDS
    ))
}

fn not_recording(app: &App) -> Option<String> {
    let cause = app.why_not_recorded.as_ref()?;
    // In a presentation the heading says so, and the board stays clear.
    if app.is_presenting() {
        return None;
    }
    Some(format!(
        "Not recording: {}. \"Save a copy\" still works.",
        printable(cause.as_bytes(), CAUSE_CHARS)
    ))
}
