//! The short texts round the board.

use analysis::{list_stock, resource_name};
use geometry::{Heat, Vec2};
use session::Status;
use words::tr;
use world::{Position, Severity};

use super::Tone;
use super::grid_game::{describe_place, describe_renderable};

use crate::{App, ShownGame};

/// A text with the tone in which to show it.
#[derive(Clone, Debug, PartialEq)]
pub struct Caption {
    /// Plain text, never markup.
    pub text: String,
    /// Whether it is good news, bad news or neither.
    pub tone: Tone,
}

/// What the Server tab says of the time unit.
#[derive(Clone, Debug, PartialEq)]
pub struct TimeUnitText {
    /// The time unit itself, in words.
    pub value: String,
    /// What changing it does, or why it cannot be changed.
    pub hint: String,
}

/// Describes the tile under the pointer, or else gives the heat map's legend.
pub fn hover(game: &ShownGame) -> Option<String> {
    if let Some(place) = game.pointed_place {
        return describe_place(game, place);
    }
    if let Some(tile) = game.hovered {
        return Some(describe_tile(game, tile));
    }
    let hottest = game.tint.hottest.to_string();
    Some(match game.heat? {
        Heat::Resource(resource) => {
            tr!(
                "heat-of-resource",
                resource = resource_name(resource),
                hottest = hottest
            )
        }
        Heat::Visits => tr!("heat-of-visits", hottest = hottest),
        Heat::Deaths => tr!("heat-of-deaths", hottest = hottest),
    })
}

fn describe_tile(game: &ShownGame, tile: Position) -> String {
    let world = game.playback.world();
    let players = world.players_on(tile).count();
    let eggs = world.eggs().filter(|egg| egg.position == tile).count();

    let mut parts = Vec::new();
    if players > 0 {
        parts.push(tr!("hover-players", count = players));
    }
    if eggs > 0 {
        parts.push(tr!("hover-eggs", count = eggs));
    }
    if game.heat == Some(Heat::Visits)
        && let Some(tiles) = world.tiles()
        && tiles.visits(tile) > 0
    {
        parts.push(tr!("hover-visits", count = tiles.visits(tile)));
    }
    parts.push(match world.tile(tile) {
        Some(stock) => list_stock(stock),
        None => tr!("hover-untold"),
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
        parts.push(tr!("hover-empty"));
    }
    format!("{tile}  {}", parts.join(", "))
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
        Some(ticks) => tr!("time-unit-value", ticks = ticks),
        None => tr!("time-unit-unknown"),
    };
    let hint = match app.connection() {
        Some(Status::Ready) if app.can_set_time_unit() => {
            tr!("time-unit-hint")
        }
        Some(Status::Ready) if app.is_play_over() => tr!("time-unit-off-game-over"),
        Some(Status::Ready) => tr!("time-unit-off-passive"),
        Some(_) => tr!("time-unit-off-disconnected"),
        None => tr!("time-unit-off-replay"),
    };
    TimeUnitText { value, hint }
}
