//! The short texts round the board.

use analysis::{list_stock, team_name};
use geometry::{Color, Heat, Vec2};
use session::Status;
use world::{Position, Severity};

use super::Tone;
use super::grid_game::{describe_place, describe_renderable};
use crate::source_state::SourceState;
use crate::{App, ShownGame};

/// A text with the tone in which to show it.
#[derive(Clone, Debug, PartialEq)]
pub struct Caption {
    /// Plain text, never markup.
    pub text: String,
    /// Whether it is good news, bad news or neither.
    pub tone: Tone,
}

/// The large line that a presentation shows over the board.
#[derive(Clone, Debug, PartialEq)]
pub struct Announcement {
    /// Plain text, never markup.
    pub text: String,
    /// The colour of the team that it is about, or else white.
    pub color: Color,
}

/// What the Server tab says of the time unit.
#[derive(Clone, Debug, PartialEq)]
pub struct TimeUnitText {
    /// The time unit itself, in words.
    pub value: String,
    /// What changing it does, or why it cannot be changed.
    pub hint: &'static str,
}

/// Returns what a presentation announces now: a new level, or that a game is awaited.
pub fn announcement(app: &App) -> Option<Announcement> {
    let in_white = |text: &str| Announcement {
        text: text.to_owned(),
        color: Color::ONE,
    };
    if let Some(source) = &app.source
        && source.is_programs()
        && app.shows_waiting_screen()
    {
        return Some(in_white(&format!(
            "Waiting for a program on {}",
            source.name
        )));
    }
    let is_play = app.source.as_ref().is_some_and(SourceState::is_play);
    if is_play && app.shows_waiting_screen() {
        return Some(in_white("Waiting for the bots to join"));
    }
    if !app.is_presenting() {
        return None;
    }
    if app.shows_waiting_screen() {
        return Some(in_white("The game begins soon"));
    }
    if app.shows_end_screen() {
        let has_server_gone = app.connection().is_some() && app.trouble().is_some();
        return has_server_gone.then(|| in_white("Next game soon"));
    }

    let milestone = app.messages.milestone()?;
    let game = app.game()?;
    let name = team_name(&game.history().index(), Some(milestone.team));
    Some(Announcement {
        text: format!("Level {} for {name}", milestone.level),
        color: game.look(Some(milestone.team)).on_dark(),
    })
}

/// Describes the tile under the pointer, or else gives the heat map's legend.
pub fn hover(game: &ShownGame) -> Option<String> {
    if let Some(place) = game.pointed_place {
        return describe_place(game, place);
    }
    if let Some(tile) = game.hovered {
        return Some(describe_tile(game, tile));
    }
    let what = match game.heat? {
        Heat::Resource(resource) => resource.to_string(),
        Heat::Visits => "visits".to_owned(),
        Heat::Deaths => "deaths".to_owned(),
    };
    let hottest = game.tint.hottest;
    Some(format!(
        "Heat map of {what}: dark is none, brightest is {hottest}"
    ))
}

fn describe_tile(game: &ShownGame, tile: Position) -> String {
    let world = game.playback.world();
    let players = world.players_on(tile).count();
    let eggs = world.eggs().filter(|egg| egg.position == tile).count();

    let mut parts = vec![counted(players, "player"), counted(eggs, "egg")];
    if game.heat == Some(Heat::Visits)
        && let Some(tiles) = world.tiles()
    {
        parts.push(counted(tiles.visits(tile) as usize, "visit"));
    }
    parts.push(match world.tile(tile) {
        Some(stock) => list_stock(stock),
        None => "not told yet".to_owned(),
    });
    // A bot's plain dots and lines have nothing to tell.
    let middle = Vec2::new(f32::from(tile.x), f32::from(tile.y)) + 0.5;
    if let Some(drawing) = game.renderable_at(middle)
        && (drawing.look.display_name.is_some() || drawing.look.state.is_some())
    {
        parts.push(describe_renderable(drawing));
    }
    parts.retain(|part| !part.is_empty());

    if parts.is_empty() {
        return format!("{tile}  empty");
    }
    format!("{tile}  {}", parts.join(", "))
}

/// Returns such as "1 egg" or "3 eggs", and nothing for none.
fn counted(count: usize, noun: &str) -> String {
    match count {
        0 => String::new(),
        1 => format!("1 {noun}"),
        _ => format!("{count} {noun}s"),
    }
}

/// Returns how many kinds of fault the server has shown, in the tone of the worst.
pub fn findings_badge(game: &ShownGame) -> Option<Caption> {
    let index = game.history().index();
    let errors = index.findings.count(Severity::Error);
    let total = errors + index.findings.count(Severity::Warning);
    if total == 0 {
        return None;
    }
    let tone = if errors > 0 { Tone::Bad } else { Tone::Warning };
    Some(Caption {
        text: total.to_string(),
        tone,
    })
}

/// Describes the server's time unit, or in a replay the one at the playhead.
pub fn time_unit(app: &App) -> TimeUnitText {
    let at_playhead = app
        .playback()
        .and_then(|playback| playback.world().time_unit());
    let value = match app.server_time_unit().or(at_playhead) {
        Some(ticks) => format!("{ticks} ticks a second"),
        None => "unknown".to_owned(),
    };
    let hint = match app.connection() {
        Some(Status::Ready) if app.can_set_time_unit() => {
            "Changes the game for every bot. To only watch it slower, use the timeline."
        }
        Some(Status::Ready) if app.is_play_over() => "Off: the game is over.",
        Some(Status::Ready) => "Off: the viewer was started with --passive.",
        Some(_) => "Off while disconnected.",
        None => "Off in a replay. Use the timeline's speed.",
    };
    TimeUnitText { value, hint }
}
